//! Taking moves back until every line has met a flaw.

use std::{collections::HashSet, time::Instant};

use shakmaty::{Bitboard, Board, EnPassantMode, Move, Position, Role, Square};

use super::{
    Proof, Prover,
    flaw::{Flaw, name, noun},
};
use crate::Diagram;

/// A position with so long a past is not refuted this way.
const LONGEST_LINE: usize = 20;
const MOST_POSITIONS: usize = 500_000;

pub(super) fn refute(prover: &mut Prover, diagram: &Diagram, is_en_passant_known: bool) -> Option<Proof> {
    let (needing_a_right, unmoves): (Vec<_>, Vec<_>) = diagram
        .unmoves()
        .into_iter()
        .partition(|&played| is_en_passant_known && grants_en_passant(diagram, played));
    let mut walk = Walk { prover, seen: HashSet::new(), line: Vec::new(), longest: None };
    if is_the_start(diagram) || !walk.all_fail(diagram, unmoves.clone()) {
        return None;
    }
    let mut proof = if unmoves.is_empty() {
        dead_end(diagram).proof(&diagram.board)
    } else {
        explain(diagram, &unmoves, walk.longest)
    };
    if let Some(played) = needing_a_right.first() {
        proof.reason += &format!(" {played} is ruled out only because this position allows no en passant.");
    }
    Some(proof)
}

/// A line of un-moves, last move first, and why the position before it is impossible.
struct Failure {
    line: Vec<Move>,
    flaw: Flaw,
    board: Board,
}

struct Walk<'a> {
    prover: &'a mut Prover,
    /// The walk ends at the first line that does not fail, so a position met again needs no second look.
    seen: HashSet<Diagram>,
    line: Vec<Move>,
    longest: Option<Failure>,
}

impl Walk<'_> {
    fn all_fail(&mut self, diagram: &Diagram, mut unmoves: Vec<Move>) -> bool {
        // Quiet moves of pieces are the cheapest to judge, and the likeliest to go on and on.
        unmoves.sort_by_key(|played| (played.is_capture(), played.role() == Role::Pawn));
        unmoves.into_iter().all(|played| {
            self.line.push(played);
            let fails = self.fails(&diagram.before(played));
            self.line.pop();
            fails
        })
    }

    fn fails(&mut self, diagram: &Diagram) -> bool {
        let is_spent = self.seen.len() > MOST_POSITIONS || Instant::now() > self.prover.effort.deadline;
        if is_spent || self.line.len() > LONGEST_LINE || is_the_start(diagram) {
            return false;
        }
        if !self.seen.insert(diagram.clone()) {
            return true;
        }
        let unmoves = diagram.unmoves();
        let flaw = if unmoves.is_empty() { Some(dead_end(diagram)) } else { self.prover.flaw(diagram) };
        let Some(flaw) = flaw else { return self.all_fail(diagram, unmoves) };
        if self.longest.as_ref().is_none_or(|longest| longest.line.len() < self.line.len()) {
            self.longest = Some(Failure { line: self.line.clone(), flaw, board: diagram.board.clone() });
        }
        true
    }
}

fn is_the_start(diagram: &Diagram) -> bool {
    diagram.turn.is_white() && diagram.board == Board::new()
}

fn dead_end(diagram: &Diagram) -> Flaw {
    if diagram.checkers(diagram.turn).any() {
        Flaw::ImpossibleCheck(diagram.turn)
    } else {
        Flaw::NoLastMove(!diagram.turn)
    }
}

/// Whether a double step would have led to another position than this: one with a legal capture en passant.
fn grants_en_passant(diagram: &Diagram, played: Move) -> bool {
    let Move::Normal { role: Role::Pawn, from, to, .. } = played else { return false };
    let en_passant = Some(Square::new(from.to_u32().midpoint(to.to_u32())));
    diagram.en_passant.is_none()
        && from.distance(to) == 2
        && (Diagram { en_passant, ..diagram.clone() }.position())
            .is_some_and(|position| position.ep_square(EnPassantMode::Legal).is_some())
}

fn explain(diagram: &Diagram, unmoves: &[Move], failure: Option<Failure>) -> Proof {
    let mover = name(!diagram.turn);
    let mut reason = match unmoves {
        [only] => format!("{mover}'s last move can only have been {}, which leads nowhere.", describe(*only)),
        _ => format!("{mover} has {} last moves to take back, and each leads nowhere.", unmoves.len()),
    };
    if let Some(Failure { line, flaw, board }) = failure {
        let line = Vec::from_iter(line.into_iter().map(describe)).join(", then ");
        reason += &format!(" Suppose that we take back {line}. {}", flaw.proof(&board).reason);
    }
    let checkers = diagram.checkers(diagram.turn);
    let king = if checkers.any() { diagram.board.by_piece(diagram.turn.king()) } else { Bitboard::EMPTY };
    let movers: Bitboard = unmoves.iter().map(|played| played.to()).collect();
    Proof { reason, squares: (movers & diagram.board.occupied()) | checkers | king }
}

fn describe(played: Move) -> String {
    match played.capture() {
        Some(_) if played.is_en_passant() => format!("{played} en passant"),
        Some(victim) => format!("{played} (taking a {})", noun(victim)),
        None => played.to_string(),
    }
}
