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

use shakmaty::{Bitboard, Chess, Setup};

use self::{flaw::Flaw, origins::Army, parity::Parity, terrain::Terrain};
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
pub fn admit(setup: Setup) -> Result<Chess, Proof> {
    let board = setup.board.clone();
    board::admit(setup).map_err(|flaw| flaw.proof(&board))
}

/// Looks for a proof for at most `time`. `None` does not show that the position can arise.
pub fn refute(position: &Chess, time: Duration) -> Option<Proof> {
    let mut prover = Prover { deadline: Instant::now() + time, structures: HashMap::new() };
    let diagram = Diagram::from(position);
    match prover.flaw(&diagram) {
        Some(flaw) => Some(flaw.proof(&diagram.board)),
        None => last_moves::refute(&mut prover, &diagram),
    }
}

struct Prover {
    deadline: Instant,
    /// Most un-moves change nothing that the pawns' history depends on.
    structures: HashMap<pawns::Goal, Option<Flaw>>,
}

impl Prover {
    /// What can be shown without taking moves back, cheapest first.
    fn flaw(&mut self, diagram: &Diagram) -> Option<Flaw> {
        let terrain = Terrain::of(diagram);
        let [white, black] = match Army::both(&diagram.board, &terrain) {
            Ok(armies) => armies,
            Err(flaw) => return Some(flaw),
        };
        let parity = Parity::of(diagram, &terrain, [&white, &black]);
        let goal = pawns::Goal::new(&terrain, white, black, parity);
        let flaw = *self.structures.entry(goal).or_insert_with_key(|goal| goal.flaw(self.deadline));
        flaw.or_else(|| cage::flaw(&diagram.board, terrain.unmoved))
    }
}
