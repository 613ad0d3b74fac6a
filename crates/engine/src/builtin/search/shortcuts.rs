//! Ways to settle a node without trying its moves at full depth.

use super::{
    Searcher,
    budget::Spent,
    history::Context,
    node::{Node, Window},
    picker::Picker,
    table::Bound,
    value::{MATING, Value, is_mate},
};
use crate::builtin::board::Board;

impl Searcher {
    pub(super) fn try_shortcuts(&mut self, board: &Board, node: &Node) -> Result<Option<Value>, Spent> {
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
}
