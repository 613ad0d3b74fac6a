//! Mistakes that hand over an attack, miss one, or trade an advantage away.

use hindsight_chess::Score;
use shakmaty::{Bitboard, Board, Position};

use super::Mistake;
use crate::{Cause, Explanation, attack, board::Men, line::Line, reason::Reason, win::is_calm};

/// An attack is a reason only if it is worth this much.
const STRONG: Score = Score::Cp(150);
/// A trade is the move's doing if it is over within this many plies of the refutation.
const PROMPT: usize = 4;

impl Mistake {
    pub(super) fn attack(&self) -> Option<Explanation> {
        let attack = |line| attack::checks(line).or_else(|| attack::mate_threat(line));
        let allowed = || {
            let is_new = -self.played_score >= STRONG && !comes_anyway(&self.refutation, &self.best);
            self.allowed(&attack(&self.refutation).filter(|_| is_new)?, false)
        };
        let missed = || {
            let is_gone = self.best_score >= STRONG && !comes_anyway(&self.best, &self.refutation);
            self.missed(&attack(&self.best).filter(|_| is_gone)?)
        };
        allowed().or_else(missed)
    }

    /// The last pieces, or the queens, come off at once, and the best line keeps them on.
    pub(super) fn simplification(&self) -> Option<Explanation> {
        let (Score::Cp(best), Score::Cp(played)) = (self.best_score, self.played_score) else { return None };
        let (line, board) = (&self.refutation, self.played.before.board());
        let is_dynamic = best - 100 * board.balance(self.played.before.turn()).max(0) >= 150;
        let (plies, fault) = match self.trade_of(Men::pieces) {
            Some(plies) if best >= 200 && played.abs() <= 30 => (plies, "leads to a drawn pawn ending"),
            _ if is_dynamic && (-30..=best / 2).contains(&played) && self.material_difference() <= 0 => (
                self.trade_of(Board::queens)?,
                "gives up most of the advantage by letting the queens come off",
            ),
            _ => return None,
        };
        let fault = format!("{fault} after {}.", line.san(plies));
        self.blame(&Reason::quoting(line, plies), &fault, Cause::Concession)
    }

    /// The plies of the refutation, all of them captures, that take the last of such men off the board.
    fn trade_of(&self, men: fn(&Board) -> Bitboard) -> Option<usize> {
        let line = &self.refutation;
        let are_gone = |line: &Line, plies| men(line.position(plies).board()).is_empty();
        let captures = line.turns.iter().take(PROMPT).take_while(|turn| turn.played.is_capture()).count();
        let calm = (8..).find(|&plies| is_calm(&self.best, plies))?;
        let is_avoidable = men(self.played.before.board()).more_than_one() && !are_gone(&self.best, calm);
        (1..=captures).find(|&plies| are_gone(line, plies)).filter(|_| is_avoidable)
    }
}

/// Whether the first move of `line` is soon played by the same side in the `other` line, where it defends.
fn comes_anyway(line: &Line, other: &Line) -> bool {
    let mut replies = other.turns.iter().skip(1).step_by(2).take(2);
    line.turns.first().is_some_and(|first| replies.any(|it| (it.role(), it.to) == (first.role(), first.to)))
}
