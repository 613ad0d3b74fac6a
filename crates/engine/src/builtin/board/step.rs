//! A move in sixteen bits, so that it fits the hash table.

use std::num::NonZeroU16;

use shakmaty::{Role, Square, uci::UciMove};

/// From the lowest bit: the origin (6), the destination (6) and the kind (4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(NonZeroU16);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Plain,
    /// Written as the king's move: `e1g1`.
    Castle,
    EnPassant,
    Promotion(Role),
}

impl Move {
    /// Fills the unused part of a list; it is legal nowhere.
    pub const FILLER: Self = Self(NonZeroU16::MAX);

    #[inline]
    pub fn new(from: Square, to: Square, kind: Kind) -> Self {
        let kind = match kind {
            Kind::Plain => 1,
            Kind::Promotion(role) => role as u16,
            Kind::Castle => 6,
            Kind::EnPassant => 7,
        };
        NonZeroU16::new(from as u16 | (to as u16) << 6 | kind << 12).map_or(Self::FILLER, Self)
    }

    #[inline]
    pub fn from(self) -> Square {
        Square::new(u32::from(self.0.get() & 63))
    }

    #[inline]
    pub fn to(self) -> Square {
        Square::new(u32::from(self.0.get() >> 6 & 63))
    }

    #[inline]
    pub fn kind(self) -> Kind {
        match self.0.get() >> 12 {
            1 => Kind::Plain,
            2 => Kind::Promotion(Role::Knight),
            3 => Kind::Promotion(Role::Bishop),
            4 => Kind::Promotion(Role::Rook),
            5 => Kind::Promotion(Role::Queen),
            6 => Kind::Castle,
            _ => Kind::EnPassant,
        }
    }

    pub fn uci(self) -> UciMove {
        let promotion = match self.kind() {
            Kind::Promotion(role) => Some(role),
            _ => None,
        };
        UciMove::Normal { from: self.from(), to: self.to(), promotion }
    }
}
