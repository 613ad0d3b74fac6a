//! What the model is told: a position, how it came about, and who is to move in it.

use std::{ops::RangeInclusive, str::FromStr};

use arrayvec::ArrayVec;
use hindsight_chess::uci;
use hindsight_engine::internals::{self, Board, Kind};
use shakmaty::{Chess, Move, Position};

/// A rating outside these counts as the nearest of them.
pub const RATINGS: RangeInclusive<u16> = 600..=2800;

#[derive(Clone, Debug)]
pub struct Situation {
    position: Chess,
    pub(crate) trail: Trail,
    pub mover: Mover,
}

/// The player who is to move. Whatever is not known may be left out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mover {
    /// On Lichess's scale.
    pub rating: Option<u16>,
    pub opponent_rating: Option<u16>,
    pub time_control: Option<TimeControl>,
    /// Seconds left.
    pub clock: Option<f32>,
}

/// In seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub base: u32,
    pub increment: u32,
}

/// A board with the last few moves that led to it.
#[derive(Clone, Debug)]
pub(crate) struct Trail {
    pub board: Board,
    /// Latest first, each with the board on which it was played.
    pub earlier: ArrayVec<(Board, internals::Move), { Self::REMEMBERED }>,
    /// Plies since the start of the game.
    pub ply: usize,
    /// For the man on each square, as far as the moves are known.
    pub careers: [Career; 64],
    began_at_start: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Career {
    pub moves: u8,
    /// The ply of the last one.
    pub arrived: u16,
}

impl Situation {
    pub fn of(position: &Chess) -> Self {
        Self { position: position.clone(), trail: Trail::of(position), mover: Mover::default() }
    }

    pub fn after(start: &Chess, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut situation = Self::of(start);
        moves.into_iter().for_each(|played| situation.play(played));
        situation
    }

    /// Plays a legal move. `mover` is left as it is.
    pub fn play(&mut self, played: Move) {
        self.trail.play(compact(played));
        self.position.play_unchecked(played);
    }

    pub fn position(&self) -> &Chess {
        &self.position
    }
}

impl Trail {
    pub const REMEMBERED: usize = 6;

    pub fn of(position: &Chess) -> Self {
        let ply = (position.fullmoves().get() as usize - 1) * 2 + position.turn().fold_wb(0, 1);
        Self {
            board: position.into(),
            earlier: ArrayVec::new(),
            ply,
            careers: [Career::default(); 64],
            began_at_start: *position == Chess::new(),
        }
    }

    pub fn play(&mut self, played: internals::Move) {
        let next = self.board.after(played);
        self.earlier.truncate(Self::REMEMBERED - 1);
        self.earlier.insert(0, (std::mem::replace(&mut self.board, next), played));
        self.count(played);
    }

    fn count(&mut self, played: internals::Move) {
        let Career { moves, .. } = std::mem::take(&mut self.careers[played.from() as usize]);
        self.ply += 1;
        self.careers[played.to() as usize] =
            Career { moves: moves.saturating_add(1), arrived: self.ply as u16 };
    }

    /// Whether every move of the game is known, without which the men's careers mislead.
    pub fn is_whole(&self) -> bool {
        self.began_at_start && self.earlier.len() == Self::REMEMBERED.min(self.ply)
    }

    /// Plays moves that are too long ago to be remembered.
    pub fn skip(&mut self, moves: &[internals::Move]) {
        for &played in moves {
            self.board = self.board.after(played);
            self.count(played);
        }
    }
}

pub(crate) fn compact(played: Move) -> internals::Move {
    let kind = match played {
        Move::Castle { .. } => Kind::Castle,
        Move::EnPassant { .. } => Kind::EnPassant,
        _ => played.promotion().map_or(Kind::Plain, Kind::Promotion),
    };
    let to = uci(played).to().unwrap_or(played.to());
    internals::Move::new(played.from().unwrap_or(to), to, kind)
}

impl TimeControl {
    /// What a game of forty moves takes one player.
    pub(crate) fn duration(self) -> f32 {
        self.base as f32 + 40.0 * self.increment as f32
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a time control: write seconds and increment, as in 180+2")]
pub struct BadTimeControl(String);

impl FromStr for TimeControl {
    type Err = BadTimeControl;

    /// Reads PGN's `180+2` and `600`, and the `1/86400` of a daily game.
    fn from_str(text: &str) -> Result<Self, BadTimeControl> {
        let first_period = text.split(':').next().unwrap_or(text);
        let time = first_period.rsplit('/').next().unwrap_or(first_period);
        let (base, increment) = time.split_once('+').unwrap_or((time, "0"));
        match (base.trim().parse(), increment.trim().parse()) {
            (Ok(base), Ok(increment)) => Ok(Self { base, increment }),
            _ => Err(BadTimeControl(text.to_owned())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_are_read_as_the_sites_write_them() {
        for (text, base, increment) in
            [("180+2", 180, 2), ("600", 600, 0), ("1/86400", 86400, 0), ("40/5400+30:1800+30", 5400, 30)]
        {
            assert_eq!(text.parse(), Ok(TimeControl { base, increment }));
        }
        assert!(["-", "", "3+x", "blitz"].iter().all(|text| text.parse::<TimeControl>().is_err()));
    }
}
