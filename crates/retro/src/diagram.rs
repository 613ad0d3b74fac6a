//! A position that need not be legal, and the step back from it.

use shakmaty::{
    Bitboard, Board, CastlingMode, CastlingSide, Chess, Color, EnPassantMode, File, Move, Position, Role,
    Setup, Square,
    fen::{Fen, LossyFenError},
};

/// Any men on any squares, with what is known of the past.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagram {
    pub board: Board,
    pub turn: Color,
    /// Rooks that have never moved, nor has their king. Of the others nothing is known.
    pub castling: Bitboard,
    /// The square that a pawn has just skipped. `None` does not rule out a double step.
    pub en_passant: Option<Square>,
}

impl From<&Setup> for Diagram {
    fn from(setup: &Setup) -> Self {
        let Setup { turn, castling_rights: castling, ep_square: en_passant, .. } = *setup;
        Self { board: setup.board.clone(), turn, castling, en_passant }
    }
}

impl From<&Chess> for Diagram {
    fn from(position: &Chess) -> Self {
        Self::from(&position.to_setup(EnPassantMode::Legal))
    }
}

impl Diagram {
    /// The diagram on which one of the [un-moves](Self::unmoves) was played. It gains only the rights that
    /// the move used.
    #[must_use]
    pub fn before(&self, played: Move) -> Self {
        let mover = !self.turn;
        let mut before = Self { turn: mover, en_passant: None, ..self.clone() };
        let board = &mut before.board;
        match played {
            Move::Normal { role, from, capture, to, .. } => {
                match capture {
                    Some(victim) => board.set_piece_at(to, victim.of(self.turn)),
                    None => board.discard_piece_at(to),
                }
                board.set_piece_at(from, role.of(mover));
            }
            Move::EnPassant { from, to } => {
                board.discard_piece_at(to);
                board.set_piece_at(from, mover.pawn());
                board.set_piece_at(Square::from_coords(to.file(), from.rank()), self.turn.pawn());
                before.en_passant = Some(to);
            }
            Move::Castle { king, rook } => {
                let side = CastlingSide::from_king_side(king < rook);
                board.discard_piece_at(side.king_to(mover));
                board.discard_piece_at(side.rook_to(mover));
                board.set_piece_at(king, mover.king());
                board.set_piece_at(rook, mover.rook());
                before.castling.add(rook);
            }
            Move::Put { to, .. } => board.discard_piece_at(to),
        }
        before
    }

    /// The same with the castling rights that the move can have spoilt. A king or rook that is back on its first square
    /// had most likely never left it.
    #[must_use]
    pub fn likeliest_before(&self, played: Move) -> Self {
        let before = self.before(played);
        Self { castling: before.castling | before.rooks_at_home() & !self.rooks_at_home(), ..before }
    }

    /// The rooks that look as though they could castle.
    pub fn rooks_at_home(&self) -> Bitboard {
        let is_at_home =
            |side: &Color| self.board.king_of(*side) == Some(Square::from_coords(File::E, side.backrank()));
        let rooks = |side: Color| self.board.by_piece(side.rook()) & Bitboard::CORNERS & side.backrank();
        Color::ALL.into_iter().filter(is_at_home).flat_map(rooks).collect()
    }

    /// The men that give check to `side`.
    pub fn checkers(&self, side: Color) -> Bitboard {
        let attackers = |king| self.board.attacks_to(king, !side, self.board.occupied());
        self.board.king_of(side).map_or(Bitboard::EMPTY, attackers)
    }

    /// The kings and rooks that castling rights show never to have moved.
    pub fn unmoved(&self) -> Bitboard {
        Color::ALL.into_iter().fold(self.castling, |unmoved, side| {
            let may_castle = self.castling.intersects(side.backrank());
            if may_castle { unmoved | self.board.by_piece(Role::King.of(side)) } else { unmoved }
        })
    }

    pub fn setup(&self) -> Setup {
        Setup {
            board: self.board.clone(),
            turn: self.turn,
            castling_rights: self.castling,
            ep_square: self.en_passant,
            ..Setup::empty()
        }
    }

    /// `None` if the board alone shows that this is not a legal position.
    pub fn position(&self) -> Option<Chess> {
        self.setup().position(CastlingMode::Standard).ok()
    }

    pub fn fen(&self) -> Fen {
        Fen::try_from_setup(self.setup()).unwrap_or_else(LossyFenError::ignore)
    }
}
