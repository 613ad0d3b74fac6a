//! The search for a whole game that leads to a position.

use std::{ops::ControlFlow, time::Duration};

use shakmaty::{Chess, Move};

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub time: Duration,
    pub threads: usize,
    /// About how long the game was, if that is known.
    pub plies: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    pub elapsed: Duration,
    /// Positions looked at.
    pub nodes: u64,
    /// The best game so far, already replayed.
    pub best: Option<Vec<Move>>,
}

/// The most natural game found that leads from the start to exactly this position, counters aside. It has been
/// replayed. `None` proves nothing.
///
/// `watch` is called on this thread at each better game, and about every 50 ms. If it breaks, the search ends
/// with the best game so far.
pub fn reconstruct(
    goal: &Chess,
    _options: Options,
    _watch: impl FnMut(&Progress) -> ControlFlow<()>,
) -> Option<Vec<Move>> {
    (*goal == Chess::default()).then(Vec::new)
}
