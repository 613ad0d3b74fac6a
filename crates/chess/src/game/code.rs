//! A move in twelve bits.

use shakmaty::{Chess, Position, Rank, Role, Square, uci::UciMove};

use super::Ply;

const PROMOTIONS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// From and to, with castling as king takes rook. A promotion's rank goes without saying, so its piece
/// stands there instead. It is stored, so it must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveCode(u16);

impl MoveCode {
    pub const BITS: u32 = 12;
    pub const COUNT: usize = 1 << Self::BITS;
    const PASS: Self = Self(0);
    /// What follows a game's last position.
    pub const END: Self = Self(Self::COUNT as u16 - 1);

    pub fn of(ply: Ply) -> Self {
        let Ply::Move(played) = ply else { return Self::PASS };
        let to = match PROMOTIONS.iter().position(|&role| Some(role) == played.promotion()) {
            Some(piece) => Square::from_coords(played.to().file(), Rank::ALL[piece]),
            None => played.to(),
        };
        Self(played.from().map_or(0, u16::from) << 6 | u16::from(to))
    }

    /// From the lowest bits.
    pub fn from_bits(bits: u16) -> Self {
        Self(bits % Self::COUNT as u16)
    }

    pub fn bits(self) -> u16 {
        self.0
    }

    /// None unless it is legal here.
    pub fn ply(self, position: &Chess) -> Option<Ply> {
        if self == Self::PASS {
            return Ply::Pass.play(position).map(|_| Ply::Pass);
        }
        let [from, mut to] = [self.0 >> 6, self.0 & 63].map(|square| Square::new(square.into()));
        let (mover, mut promotion) = (position.turn(), None);
        if position.our(Role::Pawn).contains(from) && from.rank() == mover.relative_rank(Rank::Seventh) {
            promotion = Some(*PROMOTIONS.get(usize::from(to.rank()))?);
            to = Square::from_coords(to.file(), (!mover).backrank());
        }
        UciMove::Normal { from, to, promotion }.to_move(position).ok().map(Ply::Move)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::parse_fen;

    #[test]
    fn castling_en_passant_and_every_promotion_come_back() {
        for fen in [
            "r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6 0 1",
            "r3k2r/1P6/8/8/3pP3/8/1p4p1/R3K2R b KQkq e3 0 1",
        ] {
            let position = parse_fen(fen).unwrap();
            for ply in position.legal_moves().into_iter().map(Ply::Move).chain([Ply::Pass]) {
                assert_eq!(MoveCode::of(ply).ply(&position), Some(ply));
            }
            assert_eq!(MoveCode::END.ply(&position), None);
        }
    }
}
