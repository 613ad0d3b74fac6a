//! A search of some dozens of nodes, for callers that ask thousands of times a second.

use super::{
    Searcher,
    budget::Budget,
    value::{DRAW, MATE},
};
use crate::{
    Limit, Stop,
    builtin::{board::Board, evaluation::network::Network},
};

/// A position gets no more than this, even where captures never end.
const MOST_NODES: u64 = 1000;

pub struct Appraiser(Searcher);

impl Default for Appraiser {
    fn default() -> Self {
        Self(Searcher::new(Network::embedded(), 1))
    }
}

impl Appraiser {
    /// Makes the answers that follow independent of the questions so far.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Centipawns for the side to move. A mate is worth more than any number of men.
    pub fn worth(&mut self, board: &Board, depth: i32) -> i32 {
        let searcher = &mut self.0;
        searcher.budget = Budget::new(Limit::nodes(MOST_NODES), &Stop::default());
        searcher.begin(board);
        let mut moves = searcher.root_moves(board, &[]);
        let mut worth = if board.in_check() { -MATE } else { DRAW };
        for depth in 1..=depth {
            searcher.root_depth = depth;
            if moves.is_empty() || searcher.aspire(board, &mut moves).is_err() {
                break;
            }
            worth = moves[0].value;
            searcher.budget.enforce();
        }
        worth
    }
}
