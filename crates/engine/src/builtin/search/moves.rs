//! Trying a node's moves: which to skip, which to search less or more deeply, and what to learn from them.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::{
    Searcher,
    budget::Spent,
    history::Context,
    node::{Expect, Node, Window},
    picker::Picker,
    table::Bound,
    value::{DRAW, INFINITE, MATING, Value, is_mate, mated_at},
};
use crate::builtin::board::{Board, Move, worth};

/// Reductions are reckoned in these fractions of a ply.
pub const PLY: i32 = 1024;

/// Natural logarithms in thirty-seconds: whole numbers, so that every platform searches the same tree.
static LOGARITHMS: LazyLock<[i32; 64]> =
    LazyLock::new(|| std::array::from_fn(|n| (32.0 * (n.max(1) as f64).ln()) as i32));

/// How much less deeply the `count`th move deserves to be searched, in fractions of a ply.
#[inline]
pub fn lateness(depth: i32, count: i32) -> i32 {
    let log = |n: i32| LOGARITHMS[n.clamp(0, 63) as usize];
    PLY * 3 / 4 + log(depth) * log(count) * 7 / 16
}

/// A move in its place among a node's moves.
#[derive(Clone, Copy)]
struct Candidate {
    played: Move,
    /// From 1.
    count: i32,
    quiet: bool,
    merit: i32,
}

enum Singularity {
    Extend(i32),
    /// Another move beats beta too.
    Refuted(Value),
}

impl Searcher {
    pub(super) fn try_moves(&mut self, board: &Board, node: &Node) -> Result<Value, Spent> {
        let context = self.context(board);
        let mut picker = Picker::new(node.remembered, self.frames[self.ply].killer);
        let mut failed = ArrayVec::<Move, 32>::new();
        let (mut window, mut best, mut best_value, mut count) = (node.window, None, -INFINITE, 0);

        while let Some(played) = picker.next(board, &self.history, &context) {
            if Some(played) == node.excluded {
                continue;
            }
            count += 1;
            let quiet = board.is_quiet(played);
            let merit = if quiet {
                self.history.quiet(board, &context, played)
            } else {
                self.history.noisy(board, played)
            };
            let candidate = Candidate { played, count, quiet, merit };
            if best_value > -MATING
                && board.has_pieces()
                && is_futile(board, node, window.alpha, candidate, &mut picker)
            {
                continue;
            }
            let depth = match self.singularity(board, node, played)? {
                Singularity::Extend(plies) => node.depth - 1 + plies,
                Singularity::Refuted(value) => return Ok(value),
            };
            let value = -self.descend(board, Some(played), |this, next| {
                this.search_child(next, node, window, depth, candidate)
            })?;

            best_value = best_value.max(value);
            if value <= window.alpha {
                let _ = failed.try_push(played);
                continue;
            }
            (best, window.alpha) = (Some(played), value);
            if node.expect == Expect::Principal {
                self.extend_principal_variation(played);
            }
            if value >= window.beta {
                self.learn_from_cutoff(board, &context, node.depth, played, &failed);
                break;
            }
        }

        if node.excluded.is_some() {
            return Ok(if count == 0 { window.alpha } else { best_value });
        }
        if count == 0 {
            return Ok(if board.in_check() { mated_at(self.ply) } else { DRAW });
        }
        self.conclude(board, node, best, best_value);
        Ok(best_value)
    }

    /// Searches a move as cheaply as its place in the order allows, and again if it turns out better than that.
    #[inline]
    fn search_child(
        &mut self,
        next: &Board,
        node: &Node,
        window: Window,
        depth: i32,
        candidate: Candidate,
    ) -> Result<Value, Spent> {
        // A check on the horizon is answered in full, since quiescence would try only one way out.
        let depth =
            depth + i32::from(depth == 0 && next.in_check() && (self.ply as i32) < 2 * self.root_depth + 4);
        let principal = node.expect == Expect::Principal;
        if principal && candidate.count == 1 {
            return self.search(next, window.for_opponent(), depth, Expect::Principal);
        }
        let closed = Window::at(window.alpha + 1).for_opponent();
        if node.depth >= 2 && candidate.count > 1 {
            let reduced = (depth - self.reduction(next, node, candidate) / PLY).max(1);
            if reduced < depth {
                let value = self.search(next, closed, reduced, Expect::Cut)?;
                if -value <= window.alpha {
                    return Ok(value);
                }
            }
        }
        match self.search(next, closed, depth, node.expect.flipped())? {
            value if principal && -value > window.alpha => {
                self.search(next, window.for_opponent(), depth, Expect::Principal)
            }
            value => Ok(value),
        }
    }

    #[inline]
    fn reduction(&self, next: &Board, node: &Node, candidate: Candidate) -> i32 {
        let when = |condition: bool, amount: i32| if condition { amount } else { 0 };
        lateness(node.depth, candidate.count) - candidate.merit / 6 - when(!candidate.quiet, PLY)
            + when(node.expect == Expect::Cut, PLY * 3 / 2)
            + when(!node.improving, PLY * 3 / 4)
            + when(self.frames[self.ply].cutoffs > 3, PLY * 3 / 4)
            - when(node.was_principal, PLY)
            - when(next.in_check(), PLY)
    }

    /// The remembered move is searched more deeply when a shallow search finds nothing else near it.
    #[inline]
    fn singularity(&mut self, board: &Board, node: &Node, played: Move) -> Result<Singularity, Spent> {
        let worth_asking =
            node.depth >= 6 && node.remembered == Some(played) && (self.ply as i32) < 2 * self.root_depth;
        let trusted = node.record.filter(|record| {
            worth_asking
                && record.depth >= node.depth - 3
                && matches!(record.bound, Bound::Lower | Bound::Exact)
                && !is_mate(record.value)
        });
        let Some(record) = trusted else { return Ok(Singularity::Extend(0)) };

        let mark = record.value - node.depth * 3 / 2;
        let expect = if node.expect == Expect::Cut { Expect::Cut } else { Expect::All };
        let others = Node {
            window: Window::at(mark),
            depth: (node.depth - 1) / 2,
            expect,
            excluded: Some(played),
            ..*node
        };
        let value = self.try_moves(board, &others)?;
        let principal = node.expect == Expect::Principal;
        Ok(if value < mark {
            Singularity::Extend(1 + i32::from(!principal && value < mark - 25))
        } else if value >= node.window.beta && !principal && !is_mate(value) {
            Singularity::Refuted(value)
        } else if record.value >= node.window.beta || node.expect == Expect::Cut {
            Singularity::Extend(-2)
        } else {
            Singularity::Extend(0)
        })
    }

    fn learn_from_cutoff(
        &mut self,
        board: &Board,
        context: &Context,
        depth: i32,
        best: Move,
        failed: &[Move],
    ) {
        let bonus = (200 * depth - 80).min(1600);
        self.frames[self.ply].cutoffs += 1;
        let quiet = board.is_quiet(best);
        if quiet {
            self.frames[self.ply].killer = Some(best);
            self.history.reward_quiet(board, context, best, bonus);
        } else {
            self.history.reward_noisy(board, best, bonus);
        }
        for &other in failed {
            if !board.is_quiet(other) {
                self.history.reward_noisy(board, other, -bonus);
            } else if quiet {
                self.history.reward_quiet(board, context, other, -bonus);
            }
        }
    }

    fn conclude(&mut self, board: &Board, node: &Node, best: Option<Move>, value: Value) {
        let bound = match best {
            None => Bound::Upper,
            Some(_) if value >= node.window.beta => Bound::Lower,
            Some(_) => Bound::Exact,
        };
        self.remember(board, node, best, value, bound);
        // A capture says nothing about the evaluation, and a bound says something in one direction only.
        if let Some(evaluation) = node.evaluation
            && best.is_none_or(|best| board.is_quiet(best))
            && bound != if value > evaluation { Bound::Upper } else { Bound::Lower }
        {
            self.history.correct(board, value - evaluation, node.depth);
        }
    }
}

/// Whether a move is too late, too slow or too costly to matter so near the leaves.
#[inline]
fn is_futile(board: &Board, node: &Node, alpha: Value, candidate: Candidate, picker: &mut Picker) -> bool {
    let Candidate { played, count, quiet, merit } = candidate;
    if count >= (3 + node.depth * node.depth) / (2 - i32::from(node.improving)) {
        picker.skip_quiet();
    }
    let depth = (node.depth - lateness(node.depth, count) / PLY + merit / 6000).max(0);
    let hopeless =
        |gain: Value| depth < 8 && node.evaluation.is_some_and(|evaluation| evaluation + gain <= alpha);

    if !quiet {
        let slow = hopeless(200 + 200 * depth + board.victim(played).map_or(900, worth))
            && !board.gives_direct_check(played);
        return slow || !board.gains_at_least(played, -100 * node.depth);
    }
    if hopeless(90 + 100 * depth) {
        if board.gives_direct_check(played) {
            return !board.gains_at_least(played, -100 * depth);
        }
        picker.skip_quiet();
        return true;
    }
    merit < -2500 * node.depth || !board.gains_at_least(played, -25 * depth * depth)
}
