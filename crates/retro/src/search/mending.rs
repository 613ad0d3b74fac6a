//! Makes a whole game likelier by small changes that leave its end as it is: moves are played in another order, or
//! a man takes another way. The engine and the model of human moves judge each change.

use std::{iter::zip, time::Instant};

use fastrand::Rng;
use hindsight_chess::uci;
use hindsight_engine::internals::Appraiser;
use hindsight_human::{Model, Prediction, Situation};
use shakmaty::{Chess, Move, Position, uci::UciMove};

use super::{
    keys::{Memo, key, mix},
    quest::{Quest, positions},
    standing::Standing,
};
use crate::Diagram;

const DEPTH: i32 = 3;
/// What the human model's surprise counts for, beside the price of errors.
const USUALNESS: f32 = 0.5;
/// A move is shifted by at most so many of its side's turns.
const FARTHEST: usize = 6;
/// No move costs more nats than this for being unusual.
const DEAREST: f32 = 9.0;
/// A change whose errors cost this much more is not shown to the model of human moves, which is the slower judge.
const HOPELESS: f32 = 2.0;
/// In nats. A change that is this much worse is still taken one time in e, so that the way to a better one is open.
const TEMPERATURE: f32 = 0.4;

pub struct Mender<'a> {
    quest: &'a Quest<'a>,
    appraiser: Appraiser,
    standings: Memo<Standing>,
    predictions: Memo<Vec<Prediction>>,
    random: Rng,
    /// The beams' game that the draft came from.
    original: Vec<Move>,
    draft: Draft,
}

#[derive(Clone, Default)]
struct Draft {
    moves: Vec<Move>,
    /// Before each move, and at the end.
    positions: Vec<Chess>,
    /// For each move, in nats.
    errors: Vec<f32>,
    surprises: Vec<f32>,
}

impl<'a> Mender<'a> {
    pub fn new(quest: &'a Quest<'a>, random: Rng) -> Self {
        Self {
            quest,
            appraiser: Appraiser::default(),
            standings: Memo::new(1 << 14),
            predictions: Memo::new(1 << 11),
            random,
            original: Vec::new(),
            draft: Draft::default(),
        }
    }

    /// Goes on where it left off, if the game is the same as last time.
    pub fn mend(&mut self, game: &[Move], until: Instant) {
        if game != self.original {
            self.original = game.to_vec();
            let mut draft = Draft::of(game.to_vec());
            draft.errors = self.errors(&draft);
            draft.surprises = self.surprises(&draft);
            self.take(draft);
        }
        while Instant::now() < until && !self.quest.is_over() {
            let Some(mut changed) = self.change() else { continue };
            let allowed = -TEMPERATURE * self.random.f32().ln();
            changed.errors = self.errors(&changed);
            if changed.errors.iter().sum::<f32>() > self.draft.errors.iter().sum::<f32>() + HOPELESS {
                continue;
            }
            changed.surprises = self.surprises(&changed);
            if changed.cost() < self.draft.cost() + allowed {
                self.take(changed);
            }
        }
    }

    fn take(&mut self, draft: Draft) {
        self.quest.offer_mended(&draft.moves, draft.cost());
        self.draft = draft;
    }

    /// A random change near a bad move. Most are not legal.
    fn change(&mut self) -> Option<Draft> {
        let (draft, random) = (&self.draft, &mut self.random);
        let mut left = random.f32() * draft.cost();
        let bad = zip(&draft.errors, &draft.surprises).position(|(error, surprise)| {
            left -= error + surprise;
            left < 0.0
        })?;
        let ply = (bad + random.usize(..4)).checked_sub(2).filter(|&ply| ply < draft.moves.len())?;
        let mut moves = Vec::from_iter(draft.moves.iter().map(|&played| uci(played)));
        match random.u8(..4) {
            0 => reroute(&mut moves, ply, &draft.positions[ply], random)?,
            1 => shift(&mut moves, ply, 2, random)?,
            _ => shift(&mut moves, ply, 1, random)?,
        }
        draft.with(&moves)
    }

    fn errors(&mut self, draft: &Draft) -> Vec<f32> {
        let (mut errors, mut later) = (vec![0.0; draft.moves.len()], self.quest.standing);
        for (error, before) in zip(&mut errors, &draft.positions).rev() {
            let standing = || Standing::of(before, &mut self.appraiser, DEPTH);
            (*error, later) = self.standings.get(identity(before), standing).price(before.turn(), later);
        }
        errors
    }

    fn surprises(&mut self, Draft { moves, positions, .. }: &Draft) -> Vec<f32> {
        let surprise = |(ply, played): (usize, &Move)| {
            // The model is told of the last move alone, so that a change leaves the later answers as they were.
            let last = ply.saturating_sub(1);
            let predict = || {
                Model::embedded()
                    .predict_quickly(&Situation::after(&positions[last], moves[last..ply].iter().copied()))
            };
            let predictions = self
                .predictions
                .get(mix(identity(&positions[ply]).rotate_left(1), identity(&positions[last])), predict);
            let chance = predictions.iter().find(|one| one.played == *played).map_or(0.0, |one| one.chance);
            USUALNESS * (-chance.ln()).min(DEAREST)
        };
        moves.iter().enumerate().map(surprise).collect()
    }
}

impl Draft {
    fn of(moves: Vec<Move>) -> Self {
        Self { positions: positions(&moves), moves, ..Self::default() }
    }

    fn cost(&self) -> f32 {
        self.errors.iter().chain(&self.surprises).sum()
    }

    /// The game with other moves, if those are legal and come back to it.
    fn with(&self, changed: &[UciMove]) -> Option<Self> {
        let differs = |(&played, &other): (&Move, &UciMove)| uci(played) != other;
        let stretch =
            zip(&self.moves, changed).position(differs)?..=zip(&self.moves, changed).rposition(differs)?;
        let (mut now, mut moves) = (self.positions[*stretch.start()].clone(), self.moves.clone());
        for ply in stretch.clone() {
            moves[ply] = changed[ply].to_move(&now).ok()?;
            now.play_unchecked(moves[ply]);
        }
        (Diagram::from(&now) == Diagram::from(&self.positions[stretch.end() + 1])).then(|| Self::of(moves))
    }
}

/// Has `count` moves in a row played some turns earlier or later.
fn shift(moves: &mut [UciMove], ply: usize, count: usize, random: &mut Rng) -> Option<()> {
    let (turns, is_later) = (random.usize(1..=FARTHEST).min(random.usize(1..=FARTHEST)), random.bool());
    for mut place in ply..ply + count {
        for _ in 0..turns {
            let next = if is_later { place + 2 } else { place.checked_sub(2)? };
            (place.max(next) < moves.len()).then(|| moves.swap(place, next))?;
            place = next;
        }
    }
    Some(())
}

/// Sends the man that moves at `ply` to another square, from which it makes its next move, or on which it is taken.
fn reroute(moves: &mut [UciMove], ply: usize, before: &Chess, random: &mut Rng) -> Option<()> {
    let (origin, stop) = (moves[ply].from()?, moves[ply].to()?);
    let other = random.choice(before.board().attacks_from(origin) & !before.board().occupied())?;
    // A captor ends elsewhere too, and so its own next move starts there.
    let last = (ply..moves.len()).find(|&last| moves[last].from() == Some(stop))?;
    for played in &mut moves[ply..=last] {
        if let UciMove::Normal { from, to, .. } = played {
            [from, to].into_iter().filter(|square| **square == stop).for_each(|square| *square = other);
        }
    }
    Some(())
}

fn identity(position: &Chess) -> u64 {
    mix(key(position.board(), position.turn()), position.castles().castling_rights().0)
}

#[cfg(test)]
mod tests {
    use std::{sync::mpsc, time::Duration};

    use hindsight_chess::Game;
    use shakmaty::Square;

    use super::*;

    #[test]
    fn a_queen_that_was_left_hanging_takes_another_way_to_the_same_position() {
        let game = Game::from_moves("e4 e5 Nf3 Qg5 a3 Qe7 Nc3 Nf6");
        let (goal, moves) = (game.positions().last().unwrap(), Vec::from_iter(game.moves()));
        let quest = Quest::new(&goal, None, mpsc::channel().0);
        let mut mender = Mender::new(&quest, Rng::with_seed(1));
        let is_mended = (0..3000).any(|_| {
            mender.mend(&moves, Instant::now() + Duration::from_millis(10));
            quest.answer().unwrap().iter().all(|played| played.to() != Square::G5)
        });
        assert!(is_mended);
        assert_eq!(Draft::of(quest.answer().unwrap()).positions.last().unwrap().board(), goal.board());
    }
}
