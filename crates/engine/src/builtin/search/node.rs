//! One node of the principal variation search, up to the point where its moves have to be tried.

use super::{
    Searcher,
    budget::Spent,
    table::{Bound, Record},
    value::{DRAW, MAX_PLY, Value, mated_at},
};
use crate::builtin::board::{Board, Move};

/// What a node is expected to be, which decides how boldly it is pruned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expect {
    /// On the principal variation: searched with an open window.
    Principal,
    /// Some move will refute the last one.
    Cut,
    /// No move will.
    All,
}

impl Expect {
    /// For a child that is searched with a closed window.
    pub fn flipped(self) -> Self {
        if self == Self::Cut { Self::All } else { Self::Cut }
    }
}

#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Value,
    pub beta: Value,
}

impl Window {
    /// Asks only whether the value reaches `beta`.
    pub fn at(beta: Value) -> Self {
        Self { alpha: beta - 1, beta }
    }

    pub fn for_opponent(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What is known about a node before its moves are tried.
#[derive(Clone, Copy)]
pub struct Node {
    pub window: Window,
    pub depth: i32,
    pub expect: Expect,
    pub record: Option<Record>,
    /// The hash table's move, known to be legal.
    pub remembered: Option<Move>,
    /// A move to leave out, when the question is whether it is the only good one.
    pub excluded: Option<Move>,
    pub raw_evaluation: Value,
    /// None in check.
    pub evaluation: Option<Value>,
    /// Whether the side to move stands better than at its last turn.
    pub improving: bool,
    pub was_principal: bool,
}

impl Searcher {
    pub(super) fn search(
        &mut self,
        board: &Board,
        mut window: Window,
        depth: i32,
        expect: Expect,
    ) -> Result<Value, Spent> {
        let ply = self.ply;
        if depth <= 0 || ply >= MAX_PLY - 1 {
            return self.quiesce(board, window, expect == Expect::Principal);
        }
        self.frames[ply].principal_variation.clear();
        if self.is_drawn(board) {
            return Ok(DRAW);
        }
        // No line from here can beat a mate that is nearer the root. A principal node goes on, for its line.
        if expect != Expect::Principal {
            window =
                Window { alpha: window.alpha.max(mated_at(ply)), beta: window.beta.min(-mated_at(ply + 1)) };
            if window.alpha >= window.beta {
                return Ok(window.alpha);
            }
        }

        let record = self.table.find(board.key, ply);
        if let Some(record) = record
            && expect != Expect::Principal
            && record.depth >= depth
            && record.decides(window.beta)
            && board.clock < 90
        {
            return Ok(record.value);
        }

        let mut node = self.assess(board, window, depth.min(MAX_PLY as i32), expect, record);
        self.frames[ply + 1].killer = None;
        self.frames[ply + 1].cutoffs = 0;
        if expect != Expect::Principal
            && let Some(value) = self.try_shortcuts(board, &node)?
        {
            return Ok(value);
        }
        // With no move remembered the ordering is poor; a shallower search will find one for next time.
        if node.remembered.is_none() && expect != Expect::All && node.depth >= 4 {
            node.depth -= 1;
        }
        self.try_moves(board, &node)
    }

    fn assess(
        &mut self,
        board: &Board,
        window: Window,
        depth: i32,
        expect: Expect,
        record: Option<Record>,
    ) -> Node {
        let was_principal = expect == Expect::Principal || record.is_some_and(|record| record.was_principal);
        let raw_evaluation = self.raw_evaluation(board, record, was_principal);
        let evaluation = (!board.in_check()).then(|| self.corrected(board, raw_evaluation));
        self.frames[self.ply].evaluation = evaluation;
        let before = [2, 4].into_iter().find_map(|plies| self.frame_before(plies)?.evaluation);
        Node {
            window,
            depth,
            expect,
            record,
            remembered: record.and_then(|record| record.best).filter(|&best| board.is_legal(best)),
            excluded: None,
            raw_evaluation,
            evaluation,
            improving: evaluation > before,
            was_principal,
        }
    }

    /// The network's verdict, which is computed once and then kept in the table. It means nothing in check.
    #[inline]
    pub(super) fn raw_evaluation(
        &mut self,
        board: &Board,
        record: Option<Record>,
        was_principal: bool,
    ) -> Value {
        match record {
            Some(record) => record.evaluation,
            None if board.in_check() => DRAW,
            None => {
                let evaluation = self.evaluator.evaluate(self.ply, board);
                let record = Record {
                    best: None,
                    value: DRAW,
                    evaluation,
                    depth: 0,
                    bound: Bound::None,
                    was_principal,
                };
                self.table.store(board.key, self.ply, record);
                evaluation
            }
        }
    }

    #[inline]
    pub(super) fn remember(
        &mut self,
        board: &Board,
        node: &Node,
        best: Option<Move>,
        value: Value,
        bound: Bound,
    ) {
        let Node { depth, raw_evaluation: evaluation, was_principal, .. } = *node;
        self.table.store(
            board.key,
            self.ply,
            Record { best, value, evaluation, depth, bound, was_principal },
        );
    }
}
