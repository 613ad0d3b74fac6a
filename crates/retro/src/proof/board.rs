//! What a glance at the board rules out: kings, pawns, rights, material and checks.

use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, Color, File, PositionError, PositionErrorKinds, Square, attacks,
};

use super::flaw::Flaw;
use crate::{Diagram, material::Missing};

pub(super) fn admit(diagram: &Diagram) -> Result<Chess, Flaw> {
    let (board, turn) = (&diagram.board, diagram.turn);
    if let Some(side) = Color::ALL.into_iter().find(|side| board.by_piece(side.king()).count() != 1) {
        return Err(Flaw::Kings(side));
    }
    if board.pawns().intersects(Bitboard::BACKRANKS) {
        return Err(Flaw::PawnsOnEndRanks);
    }
    if board.kings().into_iter().any(|king| attacks::king_attacks(king).intersects(board.kings())) {
        return Err(Flaw::KingsTouch);
    }
    if diagram.checkers(!turn).any() {
        return Err(Flaw::CheckOutOfTurn(!turn));
    }
    if let Some(rook) = diagram.castling.into_iter().find(|&rook| !may_castle_with(board, rook)) {
        return Err(Flaw::Castling(rook));
    }
    Color::ALL.into_iter().try_for_each(|side| material(board, side))?;
    let position = diagram
        .setup()
        .position::<Chess>(CastlingMode::Standard)
        .or_else(PositionError::ignore_impossible_check);
    if let (Some(square), Err(error)) = (diagram.en_passant, &position)
        && error.kinds().contains(PositionErrorKinds::INVALID_EP_SQUARE)
    {
        return Err(Flaw::EnPassant(square));
    }
    // Only the check is left to object to. On the way through a position, an idle en passant square is lost.
    let diagram = position.ok().map(|position| Diagram::from(&position));
    diagram.and_then(|diagram| diagram.position()).ok_or(Flaw::ImpossibleCheck(turn))
}

fn may_castle_with(board: &Board, rook: Square) -> bool {
    Color::ALL.into_iter().any(|side| {
        (Bitboard::CORNERS & side.backrank() & board.by_piece(side.rook())).contains(rook)
            && board.king_of(side) == Some(Square::from_coords(File::E, side.backrank()))
    })
}

/// Each piece beyond the original set, bishops counted by the colour of their squares, has cost a pawn.
pub(super) fn material(board: &Board, side: Color) -> Result<(), Flaw> {
    let (pawns, missing) = (board.by_piece(side.pawn()).count(), Missing::of(board, side));
    if pawns > 8 {
        return Err(Flaw::TooManyPawns(side));
    }
    if missing.pawns >= 0 {
        return Ok(());
    }
    let is_extra =
        |&square: &Square| board.role_at(square).is_some_and(|role| missing.like(role, square) < 0);
    let pieces = (board.by_color(side) & !board.pawns()).into_iter().filter(is_extra).collect();
    Err(Flaw::TooManyPromotions { side, promoted: 8 - pawns + missing.pawns.unsigned_abs() as usize, pieces })
}
