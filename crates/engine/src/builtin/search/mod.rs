//! The search: its state, and the bookkeeping of walking down the tree and back.

mod appraisal;
mod budget;
mod history;
mod moves;
mod node;
mod picker;
mod quiescence;
mod root;
mod shortcuts;
mod table;
mod value;

use std::sync::Arc;

use arrayvec::ArrayVec;

pub use self::appraisal::Appraiser;
use self::{
    budget::{Budget, Spent},
    history::{Arrival, Context, History},
    table::Table,
    value::{MATING, MAX_PLY, Value},
};
use super::{
    board::{Board, Move},
    evaluation::{Evaluator, network::Network},
};

/// What the search remembers about one ply of the line that it is on.
#[derive(Clone, Default)]
struct Frame {
    /// None in check.
    evaluation: Option<Value>,
    /// The move being searched; none for a pass.
    played: Option<Move>,
    arrival: Arrival,
    /// A quiet move that refuted a sibling of this node.
    killer: Option<Move>,
    /// How many children of the previous ply's node have failed high.
    cutoffs: u32,
    /// The length of the line since a pass, beyond which no position counts as repeated.
    plies_since_pass: usize,
    principal_variation: ArrayVec<Move, MAX_PLY>,
}

pub struct Searcher {
    table: Table,
    history: History,
    evaluator: Evaluator,
    budget: Budget,
    frames: Box<[Frame]>,
    /// The keys of the positions before the current one, from the game and then from the search.
    keys: Vec<u64>,
    ply: usize,
    root_depth: i32,
}

impl Searcher {
    pub fn new(network: Arc<Network>, hash_megabytes: usize) -> Self {
        Self {
            table: Table::new(hash_megabytes),
            history: History::new(),
            evaluator: Evaluator::new(network, MAX_PLY + 1),
            budget: Budget::default(),
            frames: vec![Frame::default(); MAX_PLY + 2].into(),
            keys: Vec::new(),
            ply: 0,
            root_depth: 0,
        }
    }

    pub fn clear(&mut self) {
        self.table.clear();
        self.history.clear();
    }

    /// Runs `search` on the position after a move or a pass. Its value is for the opponent.
    #[inline]
    fn descend(
        &mut self,
        board: &Board,
        played: Option<Move>,
        search: impl FnOnce(&mut Self, &Board) -> Result<Value, Spent>,
    ) -> Result<Value, Spent> {
        self.budget.count_node()?;
        if let Some(played) = played {
            self.table.prefetch(board.likely_key_after(played));
        }
        let next = played.map_or_else(|| board.after_pass(), |played| board.after(played));

        let frame = &mut self.frames[self.ply];
        frame.played = played;
        frame.arrival = played.map_or_else(Arrival::default, |m| Arrival::new(board.mover(m), m.to()));
        let plies_since_pass = played.map_or(0, |_| frame.plies_since_pass + 1);
        self.keys.push(board.key);
        self.ply += 1;
        self.frames[self.ply].plies_since_pass = plies_since_pass;
        self.frames[self.ply].principal_variation.clear();
        self.evaluator.note(self.ply, board, played);
        let value = search(self, &next);
        self.ply -= 1;
        self.keys.pop();
        value
    }

    /// Makes `best`, and the line just found after it, this ply's principal variation.
    fn extend_principal_variation(&mut self, best: Move) {
        let [frame, child, ..] = &mut self.frames[self.ply..] else { return };
        frame.principal_variation.clear();
        frame.principal_variation.push(best);
        frame.principal_variation.extend(child.principal_variation.iter().copied());
    }

    #[inline]
    fn is_drawn(&self, board: &Board) -> bool {
        if board.clock >= 100 {
            return !board.in_check() || !board.legal_moves().is_empty();
        }
        board.is_dead() || self.is_repeated(board)
    }

    /// One repetition inside the search is a draw, since it could be repeated again. A position of the game
    /// itself must really come a third time.
    #[inline]
    fn is_repeated(&self, board: &Board) -> bool {
        let reach = usize::from(board.clock).min(self.frames[self.ply].plies_since_pass);
        let mut seen = false;
        (4..reach + 1).step_by(2).any(|back| {
            self.keys[self.keys.len() - back] == board.key
                && (back < self.ply || std::mem::replace(&mut seen, true))
        })
    }

    /// The network's verdict, corrected by experience and drawn towards zero by the 50-move rule.
    #[inline]
    fn corrected(&self, board: &Board, raw: Value) -> Value {
        let faded = raw * (256 - Value::from(board.clock)) / 256;
        (faded + self.history.correction(board)).clamp(1 - MATING, MATING - 1)
    }

    #[inline]
    fn context(&self, board: &Board) -> Context {
        let earlier = [1, 2].map(|back| self.frame_before(back).map_or_else(Arrival::default, |f| f.arrival));
        Context { threats: board.threats(), earlier }
    }

    #[inline]
    fn frame_before(&self, plies: usize) -> Option<&Frame> {
        self.frames.get(self.ply.wrapping_sub(plies))
    }
}
