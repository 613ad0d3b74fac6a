//! Proofs that a position cannot arise in a game.
//!
//! Every rule is a necessary condition. Each describes a looser game than chess, of which any real game is
//! an instance, and finds that even that game cannot reach the position. Giving up is always allowed.

mod board;
mod cage;
mod flaw;
mod last_moves;
mod matching;
mod origins;
mod parity;
mod pawns;
mod terrain;

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use shakmaty::{Bitboard, Chess, Color};

use self::{
    flaw::Flaw,
    origins::Army,
    parity::Parity,
    pawns::{Effort, Spent},
    terrain::Terrain,
};
use crate::Diagram;

/// Why no game leads to a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub reason: String,
    /// The squares that the reason speaks of.
    pub squares: Bitboard,
}

/// The position, unless a glance at the board rules it out. An en passant square on which no capture is
/// legal is no part of a position, and is dropped.
pub fn admit(diagram: &Diagram) -> Result<Chess, Proof> {
    board::admit(diagram).map_err(|flaw| flaw.proof(&diagram.board))
}

/// Looks for a proof for at most `time`. `None` does not show that the position can arise.
pub fn refute(position: &Chess, time: Duration) -> Option<Proof> {
    Prover::with(time).refute(&Diagram::from(position), true)
}

/// The same for the diagram [before](Diagram::before) an un-move, where en passant may have been allowed.
pub fn refute_earlier(diagram: &Diagram, time: Duration) -> Option<Proof> {
    admit(diagram).map_or_else(Some, |_| Prover::with(time).refute(diagram, false))
}

/// For a search of the pawns' history. A hard one often matters less than the easy ones a few un-moves back.
const ROUNDS_OF_STEPS: [usize; 3] = [200, 5_000, 200_000];

struct Prover {
    effort: Effort,
    /// Most un-moves change nothing that the pawns' history depends on.
    structures: HashMap<pawns::Goal, Result<Option<Flaw>, Spent>>,
}

impl Prover {
    fn with(time: Duration) -> Self {
        Self { effort: Effort { steps: 0, deadline: Instant::now() + time }, structures: HashMap::new() }
    }

    fn refute(&mut self, diagram: &Diagram, is_en_passant_known: bool) -> Option<Proof> {
        // A check that no move gives is the plainest of reasons; otherwise "no last move" is the least telling.
        if diagram.checkers(diagram.turn).any() && diagram.unmoves().is_empty() {
            return Some(Flaw::ImpossibleCheck(diagram.turn).proof(&diagram.board));
        }
        for steps in ROUNDS_OF_STEPS {
            self.effort.steps = steps;
            self.structures.retain(|_, found| found.is_ok());
            let proof = self.flaw(diagram).map(|flaw| flaw.proof(&diagram.board));
            let proof = proof.or_else(|| last_moves::refute(self, diagram, is_en_passant_known));
            if proof.is_some() || self.structures.values().all(Result::is_ok) {
                return proof;
            }
        }
        None
    }

    /// What can be shown without taking moves back, cheapest first.
    fn flaw(&mut self, diagram: &Diagram) -> Option<Flaw> {
        // Taking back a promotion can make a ninth pawn.
        if let Err(flaw) = Color::ALL.into_iter().try_for_each(|side| board::material(&diagram.board, side)) {
            return Some(flaw);
        }
        let terrain = Terrain::of(diagram);
        let [white, black] = match Army::both(&diagram.board, &terrain) {
            Ok(armies) => armies,
            Err(flaw) => return Some(flaw),
        };
        let parity = Parity::of(diagram, &terrain, [&white, &black]);
        let goal = pawns::Goal::new(&terrain, white, black, parity);
        cage::flaw(&diagram.board, terrain.unmoved).or_else(|| {
            self.structures.entry(goal).or_insert_with_key(|goal| goal.flaw(self.effort)).unwrap_or(None)
        })
    }
}
