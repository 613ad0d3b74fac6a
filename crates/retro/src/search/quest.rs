//! What the threads of a search share: the goal, the clock, and the best game so far.

use std::sync::{
    Mutex, MutexGuard, PoisonError,
    atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed},
    mpsc::Sender,
};

use shakmaty::{Chess, Move, Position};

use super::estimate::at_home;
use crate::Diagram;

/// In nats: what a game pays for each ply, or for each by which it misses the length that was asked for.
const PLY: f32 = 0.5;
const PLY_OFF_LENGTH: f32 = 3.0;

/// A move, and how much it surprises the model, in nats.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub played: Move,
    pub cost: f32,
}

#[derive(Clone, Debug)]
pub struct Found {
    pub moves: Vec<Move>,
    /// The moves after the opening, last first.
    pub ending: Vec<Step>,
}

pub struct Quest<'a> {
    pub goal: &'a Chess,
    plies: Option<u32>,
    best: Mutex<Option<Found>>,
    /// The bits of an `f32`. Lower is better.
    best_score: AtomicU32,
    nodes: AtomicU64,
    is_over: AtomicBool,
    /// Hears of each better game.
    news: Sender<()>,
}

impl<'a> Quest<'a> {
    /// In plies, beyond the opening.
    pub const LONGEST: usize = 400;

    pub fn new(goal: &'a Chess, plies: Option<u32>, news: Sender<()>) -> Self {
        let best_score = f32::INFINITY.to_bits().into();
        Self { goal, plies, best: Mutex::default(), best_score, nodes: 0.into(), is_over: false.into(), news }
    }

    /// Counts a position.
    pub fn goes_on(&self) -> bool {
        self.nodes.fetch_add(1, Relaxed);
        !self.is_over()
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    pub fn end(&self) {
        self.is_over.store(true, Relaxed);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn best(&self) -> MutexGuard<'_, Option<Found>> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn best_score(&self) -> f32 {
        f32::from_bits(self.best_score.load(Relaxed))
    }

    fn score(&self, cost: f32, plies: usize) -> f32 {
        cost + self
            .plies
            .map_or(PLY * plies as f32, |wanted| PLY_OFF_LENGTH * plies.abs_diff(wanted as usize) as f32)
    }

    /// No game that has this diagram so many plies before its end scores less.
    pub fn least_score(&self, cost: f32, depth: usize, diagram: &Diagram) -> f32 {
        // Each man away from home has moved, castling two at once, and each that is missing took a move to take.
        let (men, home) = (diagram.board.occupied().count(), at_home(&diagram.board).count());
        let plies = depth + (men - home).saturating_sub(2).max(32_usize.saturating_sub(men));
        self.score(cost, plies.max(self.plies.unwrap_or(0) as usize))
    }

    /// Rules out a double step that would allow a capture en passant which the goal does not.
    pub fn can_end_with(&self, played: Move) -> bool {
        let before = Diagram::from(self.goal).before(played).position();
        before.is_some_and(|before| self.is_reached(before, &[played]))
    }

    fn is_reached(&self, start: Chess, moves: &[Move]) -> bool {
        let end = moves.iter().try_fold(start, |position, &played| position.play(played).ok());
        end.is_some_and(|end| Diagram::from(&end) == Diagram::from(self.goal))
    }

    /// Replays a game, and keeps it if it is the best. False if it does not reach the goal: the opening may
    /// have other rights than the ending needs.
    pub fn offer(&self, mut moves: Vec<Move>, ending: Vec<Step>) -> bool {
        moves.extend(ending.iter().rev().map(|step| step.played));
        if !self.is_reached(Chess::default(), &moves) {
            return false;
        }
        let score = self.score(ending.iter().map(|step| step.cost).sum(), moves.len());
        let mut best = self.best();
        if score < self.best_score() {
            *best = Some(Found { moves, ending });
            self.best_score.store(score.to_bits(), Relaxed);
            let _nobody_listens = self.news.send(());
        }
        true
    }
}
