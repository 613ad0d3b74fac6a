//! A piece is attacked and has nowhere to go.

use shakmaty::{Chess, Move, Position, Square};

use super::{Blow, Tactic};
use crate::{
    Motif,
    board::{Men, value},
    exchange::{at_stake, exchange},
    line::{Line, Turn},
    words::man,
};

pub fn shows(line: &Line) -> bool {
    line.combinations().any(|[_, reply, capture]| {
        let (position, board) = (&reply.before, reply.before.board());
        let square = if reply.to == capture.to { reply.from } else { capture.to };
        let is_no_escape = |flight: Move| {
            flight.capture().map_or(0, value) < board.worth(square)
                && Turn::new(position, flight).board().is_badly_placed(flight.to())
        };
        capture.played.is_capture()
            && is_free_piece(position, square)
            && board.is_badly_placed(square)
            && flights(position, square).all(is_no_escape)
    })
}

pub fn explains(blow: Blow) -> Option<Tactic> {
    let (victim, position, board) = (blow.victim()?, &blow.turn().after, blow.turn().board());
    let is_trapped = is_free_piece(position, victim)
        && at_stake(board, victim) > 0
        && flights(position, victim).all(|flight| exchange(board, victim, flight.to()) < 0);
    is_trapped.then(|| {
        let arrows = board.attackers(victim).into_iter().map(|hunter| (hunter, victim)).collect();
        blow.tactic(Motif::TrappedPiece, format!("traps {}", man(board, victim)), arrows)
    })
}

/// A piece that neither a check nor a pin keeps from moving.
fn is_free_piece(position: &Chess, square: Square) -> bool {
    let board = position.board();
    !position.is_check()
        && !(board.pawns() | board.kings()).contains(square)
        && board.pin_to_king(square).is_none()
}

fn flights(position: &Chess, square: Square) -> impl Iterator<Item = Move> {
    position.legal_moves().into_iter().filter(move |flight| flight.from() == Some(square))
}
