//! Mistakes that hand over an attack on the king, or miss one.

use hindsight_chess::Score;
use shakmaty::Position;

use super::{Mistake, contrast::plays_soon};
use crate::{Explanation, board::Men, line::Line, reason::Reason};

/// An attack is a reason only if it is worth this much.
pub(super) const STRONG: Score = Score::Cp(150);

impl Mistake {
    pub(super) fn attack(&self) -> Option<Explanation> {
        let allowed = || {
            let is_new = -self.played_score >= STRONG && !plays_soon(&self.best, &self.refutation);
            self.allowed(&checks(&self.refutation).filter(|_| is_new)?, false)
        };
        let missed = || {
            let is_gone = self.best_score >= STRONG && !plays_soon(&self.refutation, &self.best);
            self.missed(&checks(&self.best).filter(|_| is_gone)?)
        };
        allowed().or_else(missed)
    }
}

/// Three checks in a row that move the king, from the first move or after one trade.
fn checks(line: &Line) -> Option<Reason> {
    let opens_with_a_trade = line.turns.first_chunk().is_some_and(|[take, back]| back.captures_on(take.to));
    let is_a_run = |&first: &usize| {
        let checks = line.turns.iter().skip(first).step_by(2).take(3);
        checks.filter(|turn| turn.after.is_check()).count() == 3
    };
    let plies = 5 + [0, 2].into_iter().take(1 + usize::from(opens_with_a_trade)).find(is_a_run)?;
    let (board, defender) = (line.position(plies).board(), !line.attacker());
    let king = board.king_of(defender)?;
    let has_an_army = (board.pieces() & board.by_color(!defender)).more_than_one();
    let clause = format!("keeps the king on the run{}", line.sequel(plies));
    (has_an_army && line.start.board().king_of(defender) != Some(king))
        .then(|| Reason::new(line, clause, plies))
}
