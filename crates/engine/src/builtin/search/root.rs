//! Iterative deepening: the root's moves, searched for several lines within aspiration windows.

use std::cmp::Reverse;

use hindsight_chess::{ScoredLine, uci};
use shakmaty::Position;

use super::{
    Searcher,
    budget::{Budget, Spent},
    moves::{PLY, lateness},
    node::{Expect, Window},
    picker::Picker,
    table::{Bound, Record},
    value::{DRAW, INFINITE, MATE, Value, is_mate, to_score},
};
use crate::{
    Analysis, Search, Stop,
    builtin::board::{Board, Move},
};

const MAX_DEPTH: u8 = 100;
const FIRST_WINDOW: Value = 16;

/// A move of the root with the best that is known about it. The lines to report come first, best first.
pub(super) struct RootMove {
    pub value: Value,
    /// Begins with the move itself.
    line: Vec<Move>,
}

impl Searcher {
    /// Finishes depth 1 whatever the limit, so that there is always a move.
    pub fn analyse(&mut self, search: &Search, stop: &Stop, progress: &mut dyn FnMut(&Analysis)) -> Analysis {
        self.budget = Budget::new(search.limit, stop);
        let board = self.set_up(search);
        let mut moves = self.root_moves(&board, &search.only);
        let lines = search.lines.max(1).min(moves.len());
        let mut analysis = Analysis::default();
        if moves.is_empty() {
            return analysis;
        }

        for depth in 1..=search.limit.depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
            self.root_depth = depth.into();
            let finished =
                (0..lines).take_while(|&line| self.aspire(&board, &mut moves[line..]).is_ok()).count();
            moves[..finished].sort_by_key(|root| Reverse(root.value));
            // The lines left over from the last depth have just been found no better than those before them.
            for line in finished.max(1)..lines {
                moves[line].value = moves[line].value.min(moves[line - 1].value);
            }
            if finished < lines {
                self.supply_line(&board, &mut moves[finished]);
            }
            analysis.lines = moves[..lines].iter().map(RootMove::scored).collect();
            analysis.nodes = self.budget.nodes;
            if finished < lines {
                break;
            }
            analysis.depth = depth;
            if search.only.is_empty() {
                self.remember_root(&board, &moves[0]);
            }
            progress(&analysis);
            // Far enough past a mate, more depth is unlikely to find a shorter one.
            let settled =
                |root: &RootMove| is_mate(root.value) && self.root_depth > 2 * (MATE - root.value.abs()) + 2;
            if search.limit.depth.is_none() && moves[..lines].iter().all(settled) {
                break;
            }
            self.budget.enforce();
        }
        analysis
    }

    fn set_up(&mut self, search: &Search) -> Board {
        let (mut position, recent) = search.reversible_part();
        self.keys.clear();
        for &played in recent {
            self.keys.push(Board::from(&position).key);
            position.play_unchecked(played);
        }
        let board = Board::from(&position);
        self.begin(&board);
        board
    }

    /// Makes `board` the root. `keys` holds the positions before it.
    pub(super) fn begin(&mut self, board: &Board) {
        self.table.begin_search();
        self.evaluator.set_root(board);
        for frame in &mut self.frames {
            (frame.killer, frame.cutoffs) = (None, 0);
        }
        self.frames[0].plies_since_pass = self.keys.len();
        let raw = self.evaluator.evaluate(0, board);
        self.frames[0].evaluation = (!board.in_check()).then(|| self.corrected(board, raw));
    }

    pub(super) fn root_moves(&self, board: &Board, only: &[shakmaty::Move]) -> Vec<RootMove> {
        let remembered = self.table.find(board.key, 0).and_then(|record| record.best);
        let mut picker = Picker::new(remembered.filter(|&best| board.is_legal(best)), None);
        let context = self.context(board);
        std::iter::from_fn(|| picker.next(board, &self.history, &context))
            .filter(|found| only.is_empty() || only.iter().any(|&only| uci(only) == found.uci()))
            .map(|found| RootMove { value: -INFINITE, line: vec![found] })
            .collect()
    }

    /// Brings the best of `moves` to the front, guessing that its value is near the last one.
    pub(super) fn aspire(&mut self, board: &Board, moves: &mut [RootMove]) -> Result<(), Spent> {
        let guess = moves[0].value;
        let mut margin = if self.root_depth < 4 || is_mate(guess) {
            2 * INFINITE
        } else {
            FIRST_WINDOW + guess.abs() / 16
        };
        let mut window =
            Window { alpha: (guess - margin).max(-INFINITE), beta: (guess + margin).min(INFINITE) };
        let mut depth = self.root_depth;
        loop {
            let value = self.search_root(board, moves, window, depth)?;
            margin += margin / 2;
            if value <= window.alpha {
                // Should the budget end now, this much of the bad news is certain.
                moves[0].value = moves[0].value.min(window.alpha);
                window =
                    Window { alpha: (value - margin).max(-INFINITE), beta: (window.alpha + window.beta) / 2 };
                depth = self.root_depth;
            } else if value >= window.beta {
                window.beta = (value + margin).min(INFINITE);
                depth = if is_mate(value) { self.root_depth } else { (depth - 1).max(self.root_depth - 3) };
            } else {
                return Ok(());
            }
        }
    }

    fn search_root(
        &mut self,
        board: &Board,
        moves: &mut [RootMove],
        mut window: Window,
        depth: i32,
    ) -> Result<Value, Spent> {
        let mut best_value = -INFINITE;
        for index in 0..moves.len() {
            let played = moves[index].line[0];
            let late = depth >= 3 && index >= 2 && board.is_quiet(played);
            let reduction =
                if late { (lateness(depth, index as i32) / PLY - 1).clamp(0, depth - 2) } else { 0 };
            let value = -self.descend(board, Some(played), |this, next| {
                let closed = Window::at(window.alpha + 1).for_opponent();
                let probes = [(reduction > 0).then_some(depth - reduction), (index > 0).then_some(depth)];
                for depth in probes.into_iter().flatten() {
                    let value = this.search(next, closed, depth - 1, Expect::Cut)?;
                    if -value <= window.alpha {
                        return Ok(value);
                    }
                }
                this.search(next, window.for_opponent(), depth - 1, Expect::Principal)
            })?;

            best_value = best_value.max(value);
            if value > window.alpha {
                window.alpha = value;
                let root = &mut moves[index];
                root.value = value;
                // A search that fails high has no full line, so an earlier one is kept.
                if value < window.beta || is_mate(value) {
                    root.line.truncate(1);
                    root.line.extend(&self.frames[1].principal_variation);
                }
                moves[..=index].rotate_right(1);
                if value >= window.beta {
                    break;
                }
            }
        }
        Ok(best_value)
    }

    /// A move that came to the front just as the budget ended has no line yet. A shallow search,
    /// which costs next to nothing, gives it one.
    fn supply_line(&mut self, board: &Board, root: &mut RootMove) {
        let [played] = root.line[..] else { return };
        let (open, depth) = (Window { alpha: -INFINITE, beta: INFINITE }, (self.root_depth / 2).min(5));
        self.budget.relax();
        if self
            .descend(board, Some(played), |this, next| this.search(next, open, depth, Expect::Principal))
            .is_ok()
        {
            root.line.extend(&self.frames[1].principal_variation);
        }
    }

    /// Lets a later search of the position before this one build on it.
    fn remember_root(&mut self, board: &Board, best: &RootMove) {
        let evaluation = if board.in_check() { DRAW } else { self.evaluator.evaluate(0, board) };
        let (value, depth) = (best.value, self.root_depth);
        let record = Record {
            best: Some(best.line[0]),
            value,
            evaluation,
            depth,
            bound: Bound::Exact,
            was_principal: true,
        };
        self.table.store(board.key, 0, record);
    }
}

impl RootMove {
    fn scored(&self) -> ScoredLine {
        ScoredLine {
            score: to_score(self.value),
            moves: self.line.iter().map(|played| played.uci()).collect(),
        }
    }
}
