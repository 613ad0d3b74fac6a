//! The search's own position. Unlike shakmaty's, it keeps its hash keys, checkers and pins up to date and
//! generates captures apart from quiet moves.

mod exchange;
mod generate;
mod keys;
mod play;
mod step;
#[cfg(test)]
mod tests;

pub use exchange::worth;
pub use generate::MOST_MOVES;
pub use play::{arriving, castling_rook, victim_square};
use shakmaty::{Bitboard, Chess, Color, File, Position, Role, Square, attacks};
pub use step::{Kind, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Man {
    pub side: Color,
    pub role: Role,
}

impl Man {
    pub const KINDS: usize = 12;

    /// In the order of their indices.
    pub const ALL: [Self; Self::KINDS] = {
        let mut all = [Self { side: Color::Black, role: Role::Pawn }; _];
        let mut index = 0;
        while index < Self::KINDS {
            all[index] = Self { side: Color::from_white(index >= 6), role: Role::ALL[index % 6] };
            index += 1;
        }
        all
    };

    #[inline]
    pub fn index(self) -> usize {
        self.side as usize * 6 + self.role as usize - 1
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    roles: [Bitboard; 6],
    sides: [Bitboard; 2],
    squares: [Option<Role>; 64],
    pub turn: Color,
    /// The rooks that may still castle.
    pub castling: Bitboard,
    /// Set only where the capture is legal.
    en_passant: Option<Square>,
    /// Plies since the last capture or pawn move.
    pub clock: u8,
    pub key: u64,
    pub pawn_key: u64,
    /// For each side, the key of its men other than pawns.
    pub piece_keys: [u64; 2],
    checkers: Bitboard,
    /// The men that alone shield the king of the side to move from a slider.
    pinned: Bitboard,
}

impl From<&Chess> for Board {
    fn from(position: &Chess) -> Self {
        let mut board = Self {
            roles: [Bitboard::EMPTY; 6],
            sides: [Bitboard::EMPTY; 2],
            squares: [None; 64],
            turn: position.turn(),
            castling: Bitboard::EMPTY,
            en_passant: position.legal_ep_square(),
            clock: position.halfmoves().min(100) as u8,
            key: 0,
            pawn_key: 0,
            piece_keys: [0; 2],
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
        };
        for (square, piece) in position.board().iter() {
            board.put(Man { side: piece.color, role: piece.role }, square);
        }
        for side in Color::ALL {
            if board.king(side).file() == File::E {
                board.castling |= position.castles().castling_rights() & Bitboard::CORNERS & side.backrank();
            }
        }
        board.settle();
        board
    }
}

impl Board {
    #[inline]
    pub fn role(&self, role: Role) -> Bitboard {
        self.roles[role as usize - 1]
    }

    #[inline]
    pub fn side(&self, side: Color) -> Bitboard {
        self.sides[side as usize]
    }

    #[inline]
    pub fn men(&self, side: Color, role: Role) -> Bitboard {
        self.side(side) & self.role(role)
    }

    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.sides[0] | self.sides[1]
    }

    #[inline]
    pub fn king(&self, side: Color) -> Square {
        self.men(side, Role::King).first().expect("a legal position has both kings")
    }

    #[inline]
    pub fn in_check(&self) -> bool {
        self.checkers.any()
    }

    #[inline]
    pub fn man_at(&self, square: Square) -> Option<Man> {
        let side = Color::from_white(self.side(Color::White).contains(square));
        self.squares[square as usize].map(|role| Man { side, role })
    }

    #[inline]
    pub fn mover(&self, played: Move) -> Man {
        Man { side: self.turn, role: self.squares[played.from() as usize].unwrap_or(Role::Pawn) }
    }

    #[inline]
    pub fn victim(&self, played: Move) -> Option<Role> {
        if played.kind() == Kind::EnPassant { Some(Role::Pawn) } else { self.squares[played.to() as usize] }
    }

    /// Neither a capture nor a promotion to a queen.
    #[inline]
    pub fn is_quiet(&self, played: Move) -> bool {
        self.victim(played).is_none() && played.kind() != Kind::Promotion(Role::Queen)
    }

    /// Whether the side to move has more than king and pawns, so that zugzwang is unlikely.
    #[inline]
    pub fn has_pieces(&self) -> bool {
        (self.side(self.turn) & !self.role(Role::Pawn)).more_than_one()
    }

    /// Bare kings with one minor piece at most.
    #[inline]
    pub fn is_dead(&self) -> bool {
        (self.role(Role::Pawn) | self.straight_sliders()).is_empty()
            && !(self.role(Role::Knight) | self.role(Role::Bishop)).more_than_one()
    }

    /// The men of both sides that attack a square.
    #[inline]
    fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn_attacks(Color::White, square) & self.men(Color::Black, Role::Pawn)
            | attacks::pawn_attacks(Color::Black, square) & self.men(Color::White, Role::Pawn)
            | attacks::knight_attacks(square) & self.role(Role::Knight)
            | attacks::king_attacks(square) & self.role(Role::King)
            | attacks::bishop_attacks(square, occupied) & self.diagonal_sliders()
            | attacks::rook_attacks(square, occupied) & self.straight_sliders()
    }

    #[inline]
    fn diagonal_sliders(&self) -> Bitboard {
        self.role(Role::Bishop) | self.role(Role::Queen)
    }

    #[inline]
    fn straight_sliders(&self) -> Bitboard {
        self.role(Role::Rook) | self.role(Role::Queen)
    }
}
