//! The finish line: openings that people really play.

use std::{cmp::Reverse, collections::HashMap, sync::LazyLock};

use shakmaty::{Chess, Move, Position, Square, uci::UciMove};

use super::keys::{Plain, key};

/// A line counts as an opening if this many games began with it.
const FEWEST_GAMES: usize = 4;

/// A tree of lines, the most played first. Line 0 is the empty one.
pub struct Openings {
    /// For each later line, the line before it and its last move.
    steps: Vec<(u16, Move)>,
    /// The most played line to each board and turn.
    lines: HashMap<u64, u16, Plain>,
}

impl Openings {
    pub fn embedded() -> &'static Self {
        static OPENINGS: LazyLock<Openings> = LazyLock::new(|| {
            Openings::from_file(include_bytes!("../../data/openings.bin")).expect("a test reads this file")
        });
        &OPENINGS
    }

    /// The file has four bytes a line: the number of the line before it, and the two squares of its last move.
    fn from_file(file: &[u8]) -> Option<Self> {
        let (mut positions, mut steps) = (vec![Chess::default()], Vec::new());
        for &[low, high, from, to] in file.as_chunks().0 {
            let (parent, from, to) =
                (u16::from_le_bytes([low, high]), Square::try_from(from), Square::try_from(to));
            let mut position = positions.get(usize::from(parent))?.clone();
            let played = UciMove::Normal { from: from.ok()?, to: to.ok()?, promotion: None }
                .to_move(&position)
                .ok()?;
            position.play_unchecked(played);
            positions.push(position);
            steps.push((parent, played));
        }
        let numbered = positions.iter().enumerate().rev();
        let lines =
            numbered.map(|(line, position)| (key(position.board(), position.turn()), line as u16)).collect();
        Some(Self { steps, lines })
    }

    /// The moves that lead to the board and turn with this [`key`].
    pub fn line_to(&self, key: u64) -> Option<Vec<Move>> {
        let (mut line, mut moves) = (*self.lines.get(&key)?, Vec::new());
        while let Some(step) = line.checked_sub(1) {
            let (parent, played) = self.steps[usize::from(step)];
            moves.push(played);
            line = parent;
        }
        moves.reverse();
        Some(moves)
    }
}

/// Gives the file of the openings of these games.
pub fn count_openings(games: &[Vec<Move>]) -> Vec<u8> {
    let mut counts = HashMap::<&[Move], usize>::new();
    let mut followed = Vec::from_iter(games);
    for plies in 1.. {
        followed.retain(|game| game.get(plies - 1).is_some_and(|played| !played.is_promotion()));
        followed.iter().for_each(|game| *counts.entry(&game[..plies]).or_default() += 1);
        followed.retain(|game| counts[&game[..plies]] >= FEWEST_GAMES);
        if followed.is_empty() {
            break;
        }
    }
    let squares = |&played: &Move| {
        let uci = UciMove::from_standard(played);
        [uci.from(), uci.to()].map(|square| square.map_or(0, u8::from))
    };
    let mut lines = Vec::from_iter(counts.into_iter().filter(|&(_, count)| count >= FEWEST_GAMES));
    lines.sort_by_cached_key(|&(line, count)| {
        (Reverse(count), line.len(), Vec::from_iter(line.iter().map(squares)))
    });
    let (mut numbers, mut file) = (HashMap::from([(&[][..], 0)]), Vec::new());
    for ((line, _), number) in lines.into_iter().zip(1..=u16::MAX) {
        if let [earlier @ .., last] = line {
            file.extend(u16::to_le_bytes(numbers[earlier]).into_iter().chain(squares(last)));
            numbers.insert(line, number);
        }
    }
    file
}
