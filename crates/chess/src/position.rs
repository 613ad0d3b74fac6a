//! Reading, writing and telling apart positions.

use shakmaty::{
    Bitboard, Board, CastlingMode, Chess, EnPassantMode, Move, Position, PositionError,
    PositionErrorKinds as Kinds,
    fen::{Epd, Fen, ParseFenError},
    zobrist::Zobrist64,
};

/// A position's identity: placement, side to move, castling rights, and en passant where a capture is legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PositionKey(pub u64);

impl PositionKey {
    pub fn of(position: &Chess) -> Self {
        Self(position.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0)
    }
}

/// The same identity as [`PositionKey`], as text that cannot collide: a FEN without its counters.
pub fn epd(position: &Chess) -> String {
    Epd::from_position(position, EnPassantMode::Legal).to_string()
}

pub fn fen(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

/// The position after a legal move.
pub fn after(position: &Chess, played: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(played);
    next
}

/// Every man but the kings and pawns.
#[inline]
pub fn pieces(board: &Board) -> Bitboard {
    board.occupied() & !board.pawns() & !board.kings()
}

#[derive(Debug, thiserror::Error)]
pub enum FenError {
    #[error("not a FEN ({0})")]
    Syntax(#[from] ParseFenError),
    #[error("not a legal position: {}", .0.join("; "))]
    Illegal(Vec<&'static str>),
}

/// Reads a FEN as people paste it: the counters may be missing, spaces stray, and castling or en passant
/// rights that the board rules out are dropped. What it gives is safe to hand to any engine.
pub fn parse_fen(text: &str) -> Result<Chess, FenError> {
    let tidy = text.split_whitespace().collect::<Vec<_>>().join(" ");
    tidy.parse::<Fen>()?
        .into_position(CastlingMode::Standard)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .map_err(|error| FenError::Illegal(reasons(error.kinds())))
}

fn reasons(kinds: Kinds) -> Vec<&'static str> {
    [
        (Kinds::EMPTY_BOARD, "the board is empty"),
        (Kinds::MISSING_KING, "each side needs a king"),
        (Kinds::TOO_MANY_KINGS, "a side has more than one king"),
        (Kinds::PAWNS_ON_BACKRANK, "a pawn stands on the first or last rank"),
        (Kinds::OPPOSITE_CHECK, "the side that has just moved is in check"),
        (Kinds::IMPOSSIBLE_CHECK, "no move could have given this check"),
        (Kinds::TOO_MUCH_MATERIAL, "a side has more men than promotions could give it"),
        (Kinds::VARIANT, "it belongs to a chess variant"),
    ]
    .into_iter()
    .filter_map(|(kind, reason)| kinds.contains(kind).then_some(reason))
    .collect()
}

/// The position after moves in standard notation, for tests and tables.
///
/// # Panics
/// If a move is not legal.
pub fn from_moves(moves: &str) -> Chess {
    crate::Game::from_moves(moves).positions().last().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn same(one: &str, other: &str) -> bool {
        let (one, other) = (from_moves(one), from_moves(other));
        assert_eq!(PositionKey::of(&one) == PositionKey::of(&other), epd(&one) == epd(&other));
        epd(&one) == epd(&other)
    }

    #[test]
    fn en_passant_counts_only_where_it_can_be_played() {
        assert!(same("d4 Nf6 c4", "c4 Nf6 d4"));
        assert!(!same("e4 e6 e5 d5", "e4 d5 e5 e6"));
    }

    #[test]
    fn castling_rights_count() {
        assert!(!same("e4 e5 Nf3 Nf6 Bc4 Bc5 Kf1 d6 Ke1 h6", "e4 e5 Nf3 Nf6 Bc4 Bc5 Ng1 d6 Nf3 h6"));
    }

    #[test]
    fn rights_that_the_board_rules_out_are_dropped() {
        for (pasted, read) in [
            ("6k1/5ppp/8/8/8/8/5PPP/3R2K1 w KQkq - 0 1", "6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1"),
            ("r3k2r/8/8/8/8/8/8/R4RK1 w HQkq - 0 1", "r3k2r/8/8/8/8/8/8/R4RK1 w kq - 0 1"),
            ("  4k3/8/8/8/8/8/8/4KB1R   w K e6 ", "4k3/8/8/8/8/8/8/4KB1R w K - 0 1"),
        ] {
            assert_eq!(fen(&parse_fen(pasted).unwrap()), read);
        }
    }

    #[test]
    fn every_reason_for_a_refusal_is_named() {
        let error = parse_fen("P7/8/8/8/8/8/8/4K3 w - - 0 1").unwrap_err().to_string();
        assert!(error.contains("needs a king") && error.contains("first or last rank"), "{error}");
    }
}
