//! What the threads of a search share: the goal, the clock, and the best game so far.

use std::{
    iter::zip,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed},
        mpsc::Sender,
    },
};

use hindsight_chess::position::after;
use hindsight_engine::internals::Appraiser;
use shakmaty::{Chess, Move, Position};

use super::{estimate::at_home, standing::Standing};
use crate::Diagram;

/// In nats: what a game pays for each ply, or for each by which it misses the length that was asked for.
const PLY: f32 = 0.5;
const PLY_OFF_LENGTH: f32 = 3.0;

const STEP_DEPTH: i32 = 1;
/// The goal gets a deeper look, since all else is measured against it.
const GOAL_DEPTH: i32 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub played: Move,
    /// To the model of last moves, in nats.
    pub surprise: f32,
    /// The price of what the move gives away, in nats.
    pub error: f32,
    /// Before the move.
    pub standing: Standing,
}

impl Step {
    pub fn cost(self) -> f32 {
        self.surprise + self.error
    }

    pub fn price(&mut self, before: &Chess, after: Standing, appraiser: &mut Appraiser) {
        (self.error, self.standing) = Standing::of(before, appraiser, STEP_DEPTH).price(before.turn(), after);
    }
}

#[derive(Clone, Debug)]
pub struct Found {
    pub moves: Vec<Move>,
    /// The moves after the opening, last first.
    pub ending: Vec<Step>,
}

pub struct Quest<'a> {
    pub goal: &'a Chess,
    pub standing: Standing,
    plies: Option<u32>,
    /// The beams' best game.
    best: Mutex<Option<Found>>,
    /// The best of their games after mending, with its score by the mender's closer look.
    mended: Mutex<Option<(f32, Vec<Move>)>>,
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
        let standing = Standing::of(goal, &mut Appraiser::default(), GOAL_DEPTH);
        Self {
            goal,
            standing,
            plies,
            best: Mutex::default(),
            mended: Mutex::default(),
            best_score,
            nodes: 0.into(),
            is_over: false.into(),
            news,
        }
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

    /// The game to show.
    pub fn answer(&self) -> Option<Vec<Move>> {
        let mended = self.mended.lock().unwrap_or_else(PoisonError::into_inner).clone();
        mended.map(|(_, moves)| moves).or_else(|| Some(self.best().as_ref()?.moves.clone()))
    }

    /// Replays a mended game, and keeps it if it is the best.
    pub fn offer_mended(&self, moves: &[Move], cost: f32) {
        let score = self.score(cost, moves.len());
        let mut mended = self.mended.lock().unwrap_or_else(PoisonError::into_inner);
        if mended.as_ref().is_none_or(|(least, _)| score < *least) && self.is_reached(Chess::default(), moves)
        {
            *mended = Some((score, moves.to_vec()));
            let _nobody_listens = self.news.send(());
        }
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
    pub fn offer(&self, mut moves: Vec<Move>, mut ending: Vec<Step>, appraiser: &mut Appraiser) -> bool {
        moves.extend(ending.iter().rev().map(|step| step.played));
        if !self.is_reached(Chess::default(), &moves) {
            return false;
        }
        let score = |ending: &[Step]| self.score(ending.iter().map(|step| step.cost()).sum(), moves.len());
        if score(&ending) >= self.best_score() {
            return true;
        }
        let mut standing = self.standing;
        for (step, before) in zip(&mut ending, positions(&moves).iter().rev().skip(1)) {
            step.price(before, standing, appraiser);
            standing = step.standing;
        }
        let score = score(&ending) + standing.debt();
        let mut best = self.best();
        if score < self.best_score() {
            *best = Some(Found { moves, ending });
            self.best_score.store(score.to_bits(), Relaxed);
            let _nobody_listens = self.news.send(());
        }
        true
    }
}

/// Before each move of a game, and at its end.
pub fn positions(moves: &[Move]) -> Vec<Chess> {
    let mut positions = vec![Chess::default()];
    for (ply, &played) in moves.iter().enumerate() {
        positions.push(after(&positions[ply], played));
    }
    positions
}
