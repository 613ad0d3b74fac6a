//! One node of the principal variation search, up to the point where its moves have to be tried.

use super::{
    Searcher,
    budget::Spent,
    history::Context,
    picker::Picker,
    table::{Bound, Record},
    value::{DRAW, MATING, MAX_PLY, Value, is_mate, mated_at},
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

    /// Ways to settle a node without trying its moves at full depth.
    fn try_shortcuts(&mut self, board: &Board, node: &Node) -> Result<Option<Value>, Spent> {
        let Node { window: Window { alpha, beta }, depth, improving, .. } = *node;
        let Some(evaluation) = node.evaluation.filter(|_| !is_mate(beta)) else { return Ok(None) };
        let estimate =
            node.record.filter(|record| record.decides(evaluation)).map_or(evaluation, |r| r.value);

        // Reverse futility: so far ahead that the plies left will not undo it.
        if depth <= 8 && !is_mate(estimate) && estimate - 80 * (depth - i32::from(improving)) - 10 >= beta {
            return Ok(Some((estimate + beta) / 2));
        }
        // Razoring: so far behind that only a capture can help.
        if depth <= 3 && estimate + 200 + 250 * depth < alpha {
            let value = self.quiesce(board, node.window, false)?;
            if value <= alpha {
                return Ok(Some(value));
            }
        }
        // Null move: still ahead after giving the opponent two moves in a row.
        let after_pass = self.frames[self.ply].plies_since_pass == 0;
        if depth >= 3
            && estimate >= beta
            && evaluation >= beta + 120 - 20 * depth
            && board.has_pieces()
            && !after_pass
        {
            let reduced = depth - 4 - depth / 3 - ((estimate - beta) / 200).min(3);
            let value = -self.descend(board, None, |this, next| {
                this.search(next, node.window.for_opponent(), reduced, node.expect.flipped())
            })?;
            if value >= beta {
                return Ok(Some(if value >= MATING { beta } else { value }));
            }
        }
        if depth >= 5 { self.try_crushing_captures(board, node, evaluation) } else { Ok(None) }
    }

    /// `ProbCut`: a capture that beats beta by a wide margin at low depth will very likely beat it at full depth.
    fn try_crushing_captures(
        &mut self,
        board: &Board,
        node: &Node,
        evaluation: Value,
    ) -> Result<Option<Value>, Spent> {
        let (raised, depth) = (node.window.beta + 200, node.depth - 4);
        if is_mate(raised) || node.record.is_some_and(|record| record.depth > depth && record.value < raised)
        {
            return Ok(None);
        }
        let window = Window::at(raised).for_opponent();
        let mut picker = Picker::new(node.remembered.filter(|&best| !board.is_quiet(best)), None);
        picker.skip_quiet();
        while let Some(capture) = picker.next(board, &self.history, &Context::default()) {
            if !board.gains_at_least(capture, raised - evaluation) {
                continue;
            }
            let value = -self.descend(board, Some(capture), |this, next| {
                match this.quiesce(next, window, false)? {
                    value if -value < raised => Ok(value),
                    _ => this.search(next, window, depth, node.expect.flipped()),
                }
            })?;
            if value >= raised {
                self.remember(board, &Node { depth: depth + 1, ..*node }, Some(capture), value, Bound::Lower);
                return Ok(Some(value));
            }
        }
        Ok(None)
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
