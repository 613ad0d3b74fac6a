//! Mistakes that make the wrong trade, or avoid the right one.

use hindsight_chess::Score;
use shakmaty::{Bitboard, Board, Color, Position, Role};

use super::{Mistake, contrast::COMPARED_PLIES};
use crate::{Cause, Explanation, board::Men, line::Line, reason::Reason, win::is_calm};

/// A trade is the move's doing if it is over within this many plies of the refutation.
const PROMPT: usize = 4;
/// The most centipawns that these can account for.
const COST_OF_THE_PAIR: i32 = 225;
const COST_OF_THE_QUEENS: i32 = 300;

impl Mistake {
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

    /// Well ahead in material, the player could have had the queens off at once.
    pub(super) fn queens_kept_on(&self) -> Option<Explanation> {
        let (line, ahead) = (&self.best, self.best.position(2).board().balance(self.best.attacker()));
        let [take, back] = line.turns.first_chunk()?;
        let is_a_trade = [take, back].iter().all(|turn| turn.played.capture() == Some(Role::Queen));
        let stay_on = self.refutation.position(COMPARED_PLIES).board().queens().more_than_one();
        let reason = Reason::new(line, "trades queens while ahead in material".to_owned(), 2);
        let is_the_reason = ahead >= 2
            && line.gain(2) == 0
            && self.best_score >= Score::Cp(200)
            && self.cost() <= COST_OF_THE_QUEENS;
        self.missed(&reason).filter(|_| is_a_trade && stay_on && is_the_reason)
    }

    /// One of two bishops goes for a knight, by the move itself or by the reply, and the best line keeps both.
    pub(super) fn bishop_pair(&self) -> Option<Explanation> {
        let (line, side) = (&self.refutation, self.played.before.turn());
        let (reply, kept) = (line.turns.first()?, self.best.position(COMPARED_PLIES).board());
        let gives = self.played.role() == Role::Bishop
            && self.played.played.capture() == Some(Role::Knight)
            && reply.captures_on(self.played.to);
        let takes = reply.role() == Role::Knight
            && reply.played.capture() == Some(Role::Bishop)
            && !self.played.played.is_capture()
            && line.turns.get(1).is_some_and(|back| back.captures_on(reply.to));
        let fault = match (gives, takes) {
            (true, _) => "trades a bishop for a knight, and gives up the bishop pair.".to_owned(),
            (_, true) => format!(
                "allows {}, which trades the knight for a bishop and breaks up the bishop pair.",
                reply.san()
            ),
            _ => return None,
        };
        let is_the_reason = has_the_pair(self.played.before.board(), side)
            && has_the_pair(kept, side)
            && self.material_difference() <= 0
            && self.cost() <= COST_OF_THE_PAIR;
        self.blame(&Reason::quoting(line, 1), &fault, Cause::Concession).filter(|_| is_the_reason)
    }
}

fn has_the_pair(board: &Board, side: Color) -> bool {
    let bishops = board.by_piece(side.bishop());
    bishops.intersects(Bitboard::LIGHT_SQUARES) && bishops.intersects(Bitboard::DARK_SQUARES)
}
