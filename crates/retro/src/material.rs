//! Which men a side may have lost.

use shakmaty::{Bitboard, Board, Color, Role, Square};

/// What is missing of a side's sixteen men.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Missing {
    /// Pawns that are neither on the board nor needed to explain a promoted piece. Negative where the side has
    /// more men than promotions could give it.
    pub pawns: i32,
    /// These are negative where some must be promoted pawns.
    pub knights: i32,
    /// On dark and on light squares.
    pub bishops: [i32; 2],
    pub rooks: i32,
    pub queens: i32,
}

impl Missing {
    pub fn of(board: &Board, side: Color) -> Self {
        let short_of = |set: i32, men: Bitboard| set - (men & board.by_color(side)).count() as i32;
        let [knights, rooks] = [board.knights(), board.rooks()].map(|men| short_of(2, men));
        let bishops = [Bitboard::DARK_SQUARES, Bitboard::LIGHT_SQUARES];
        let bishops = bishops.map(|shade| short_of(1, board.bishops() & shade));
        let queens = short_of(1, board.queens());
        let promoted: i32 = [knights, bishops[0], bishops[1], rooks, queens].map(|n| -n.min(0)).iter().sum();
        Self { pawns: short_of(8, board.pawns()) - promoted, knights, bishops, rooks, queens }
    }

    /// How many of the original men of this kind, that could stand on this square, are missing.
    pub fn like(&self, role: Role, square: Square) -> i32 {
        match role {
            Role::Pawn => self.pawns,
            Role::Knight => self.knights,
            Role::Bishop => self.bishops[usize::from(square.is_light())],
            Role::Rook => self.rooks,
            Role::Queen => self.queens,
            Role::King => 0,
        }
    }

    /// Whether such a man can have been taken there, be it an original one or a promoted pawn.
    pub fn allows(&self, role: Role, square: Square) -> bool {
        (self.pawns > 0 || self.like(role, square) > 0)
            && !(role == Role::Pawn && Bitboard::BACKRANKS.contains(square))
    }
}
