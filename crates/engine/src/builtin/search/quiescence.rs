//! Beyond the nominal depth: captures are played out until the position is quiet enough to evaluate.

use super::{
    Searcher,
    budget::Spent,
    history::Context,
    node::Window,
    picker::Picker,
    table::{Bound, Record},
    value::{DRAW, MATING, MAX_PLY, Value, is_mate, mated_at},
};
use crate::builtin::board::{Board, Kind, worth};

/// What a capture may gain besides its victim.
const POSITIONAL_GAIN: Value = 250;

impl Searcher {
    pub(super) fn quiesce(
        &mut self,
        board: &Board,
        mut window: Window,
        principal: bool,
    ) -> Result<Value, Spent> {
        let ply = self.ply;
        self.frames[ply].principal_variation.clear();
        if self.is_drawn(board) {
            return Ok(DRAW);
        }
        if ply >= MAX_PLY - 1 {
            return Ok(self.evaluator.evaluate(ply, board));
        }
        let record = self.table.find(board.key, ply);
        if let Some(record) = record.filter(|record| !principal && record.decides(window.beta)) {
            return Ok(record.value);
        }

        let was_principal = record.is_some_and(|record| record.was_principal);
        let evaluation = self.raw_evaluation(board, record, was_principal);
        let standing = (!board.in_check()).then(|| {
            let corrected = self.corrected(board, evaluation);
            record
                .filter(|record| record.decides(corrected) && !is_mate(record.value))
                .map_or(corrected, |r| r.value)
        });
        let mut best_value = standing.unwrap_or(mated_at(ply));
        if best_value >= window.beta {
            return Ok(best_value);
        }
        window.alpha = window.alpha.max(best_value);

        let remembered = record.and_then(|record| record.best);
        let remembered =
            remembered.filter(|&best| (board.in_check() || !board.is_quiet(best)) && board.is_legal(best));
        let mut picker = Picker::new(remembered, None);
        let recapture_square = self.frame_before(1).and_then(|frame| frame.played).map(|played| played.to());
        let (mut best, mut count) = (None, 0);
        loop {
            // Quiet moves are tried only until one is known to escape mate.
            let safe = best_value > -MATING;
            if safe {
                picker.skip_quiet();
            }
            let Some(played) = picker.next(board, &self.history, &Context::default()) else { break };
            if safe && picker.is_at_losing_captures() {
                break;
            }
            count += 1;
            if let Some(standing) = standing
                && Some(played.to()) != recapture_square
                && !matches!(played.kind(), Kind::Promotion(_))
            {
                let hope = standing + POSITIONAL_GAIN + board.victim(played).map_or(0, worth);

                if (count > 2 || hope <= window.alpha) && !board.gives_direct_check(played) {
                    best_value = best_value.max(hope.min(window.alpha));
                    continue;
                }
            }

            let value = -self.descend(board, Some(played), |this, next| {
                this.quiesce(next, window.for_opponent(), principal)
            })?;
            best_value = best_value.max(value);
            if value > window.alpha {
                (best, window.alpha) = (Some(played), value);
                if principal {
                    self.extend_principal_variation(played);
                }
                if value >= window.beta {
                    break;
                }
            }
        }

        let bound = if best_value >= window.beta { Bound::Lower } else { Bound::Upper };
        self.table.store(
            board.key,
            ply,
            Record { best, value: best_value, evaluation, depth: 0, bound, was_principal },
        );
        Ok(best_value)
    }
}
