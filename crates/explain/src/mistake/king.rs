//! Mistakes about the kings: one left in the centre, or in an ending, the wrong one let in.

use hindsight_chess::Score;
use shakmaty::{Color, Position, Rank, Role, Square};

use super::{Mistake, contrast::COMPARED_PLIES};
use crate::{Cause, Explanation, board::Men, line::Line, reason::Reason};

/// The most centipawns that a king left in the centre can account for.
const COST_OF_THE_CENTRE: i32 = 375;

impl Mistake {
    /// Castling was best, and the king is checked before he gets away.
    pub(super) fn king_in_the_centre(&self) -> Option<Explanation> {
        let best = self.best.turns.first().filter(|best| best.played.is_castle())?;
        let (line, king) = (&self.refutation, best.from);
        let is_at_home = |&plies: &usize| line.position(plies).board().kings().contains(king);
        let mut early = (1..=line.turns.len().min(3)).take_while(is_at_home);
        let plies = early.find(|&plies| plies % 2 == 1 && line.position(plies).is_check())?;
        let checker = line.position(plies).checkers().first()?;
        let reason = Reason::quoting(line, plies).showing(line, plies, vec![(checker, king)]);
        let fault =
            format!("leaves the king in the centre, where {} catches it before it castles.", line.san(plies));
        self.blame(&reason, &fault, Cause::Concession)
            .filter(|_| self.cost() <= COST_OF_THE_CENTRE && !self.keeps_secret)
    }

    /// In one line a king walks in among the pawns, and in the other he does not.
    pub(super) fn king_walk(&self) -> Option<Explanation> {
        let walk = |line: &Line, other: &Line| {
            let (plies, king) = entry(line, line.attacker(), COMPARED_PLIES - 1)?;
            let is_his_walk =
                line.turns[0].role() == Role::King && entry(other, line.attacker(), usize::MAX).is_none();
            let clause = format!("walks the king in to {king}{}", line.sequel(plies));
            is_his_walk.then(|| Reason::new(line, clause, plies).showing(line, plies, vec![(king, king)]))
        };
        let allowed = || {
            let reason = walk(&self.refutation, &self.best)?;
            self.blame(&reason, &format!("allows {}", reason.as_object()), Cause::Concession)
        };
        let missed = || {
            self.missed(&walk(&self.best, &self.refutation).filter(|_| self.best_score >= Score::Cp(100))?)
        };
        let board = self.played.board();
        (board.pieces().count() <= 2 && board.queens().is_empty()).then(|| allowed().or_else(missed))?
    }

    /// In a pawn ending, the result turns on who has to give way.
    pub(super) fn opposition(&self) -> Option<Explanation> {
        let takes_it = |line: &Line| {
            let first = line
                .turns
                .first()
                .filter(|first| first.role() == Role::King && !first.played.is_capture())?;
            let (board, other) = (first.board(), first.board().king_of(first.after.turn())?);
            let faces_him = first.to.distance(other) == 2
                && (first.to.file() == other.file() || first.to.rank() == other.rank());
            let gives_way = line
                .turns
                .get(1)
                .is_some_and(|reply| reply.role() == Role::King && !reply.played.is_capture());
            let clause = "takes the opposition, so that the other king has to give way".to_owned();
            let circles = vec![(first.to, first.to), (other, other)];
            let has_no_spare_move = || first.after.legal_moves().iter().all(|it| it.role() == Role::King);
            (board.pieces().is_empty() && faces_him && gives_way && has_no_spare_move())
                .then(|| Reason::new(line, clause, 1).showing(line, 1, circles))
        };
        let allowed = takes_it(&self.refutation).and_then(|reason| {
            self.blame(&reason, &format!("allows {}", reason.as_object()), Cause::Concession)
        });
        allowed.or_else(|| self.missed(&takes_it(&self.best)?))
    }
}

/// When and where the king of `side` first crosses into the other half, with enemy pawns to go for.
fn entry(line: &Line, side: Color, longest: usize) -> Option<(usize, Square)> {
    let is_in = |plies: usize| {
        let board = line.position(plies).board();
        let king = board.king_of(side).filter(|king| side.relative_rank(king.rank()) >= Rank::Fifth)?;
        board
            .by_piece((!side).pawn())
            .into_iter()
            .any(|pawn| pawn.distance(king) <= 2)
            .then_some((plies, king))
    };
    (0..=line.turns.len().min(longest))
        .find_map(is_in)
        .filter(|&(plies, _)| plies > 0 || longest == usize::MAX)
}
