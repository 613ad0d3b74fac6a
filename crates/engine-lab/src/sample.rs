//! A labelled position, in the 26 bytes that it takes in a file of samples.

use arrayvec::ArrayVec;
use hindsight_engine::internals::{Board, Man};
use shakmaty::{Bitboard, Color, Role, Square};

/// Labels beyond this many centipawns, and mates, count as this.
pub const DECIDED: i32 = 2500;

/// The occupied squares (8 bytes), the man on each (half a byte each) and centipawns for the side to move (2).
/// The board is turned so that the side to move is White.
pub type Packed = [u8; 26];

pub struct Sample<'a>(pub &'a Packed);

pub fn pack(board: &Board, centipawns: i32) -> Packed {
    let black = board.turn.is_black();
    let occupied = if black { board.occupied().flip_vertical() } else { board.occupied() };
    let men = occupied.into_iter().filter_map(|at| board.man_at(if black { at.flip_vertical() } else { at }));
    let mut packed = Packed::default();
    packed[..8].copy_from_slice(&occupied.0.to_le_bytes());
    for (place, man) in men.enumerate() {
        let seen = Man { side: Color::from_white(man.side == board.turn), ..man };
        packed[8 + place / 2] |= (seen.index() as u8) << (place % 2 * 4);
    }
    packed[24..].copy_from_slice(&(centipawns.clamp(-DECIDED, DECIDED) as i16).to_le_bytes());
    packed
}

impl Sample<'_> {
    /// The men, and each side's king.
    #[inline(always)]
    pub fn men(&self) -> (ArrayVec<(Man, Square), 32>, [Square; 2]) {
        let occupied = Bitboard(u64::from_le_bytes(std::array::from_fn(|at| self.0[at])));
        let mut kinds = u128::from_le_bytes(std::array::from_fn(|at| self.0[8 + at]));
        let (mut men, mut last_seen) = (ArrayVec::new(), [Square::A1; Man::KINDS]);
        for square in occupied {
            let kind = kinds as usize & 15;
            kinds >>= 4;
            men.push((Man::ALL[kind], square));
            last_seen[kind] = square;
        }
        (men, [Color::Black, Color::White].map(|side| last_seen[Man { side, role: Role::King }.index()]))
    }

    #[inline]
    pub fn centipawns(&self) -> f32 {
        i16::from_le_bytes([self.0[24], self.0[25]]).into()
    }
}

#[cfg(test)]
mod tests {
    use hindsight_chess::position::parse_fen;

    use super::*;

    #[test]
    fn the_side_to_move_comes_back_as_white() {
        let packed = pack(&Board::from(&parse_fen("7k/8/2q5/8/8/8/8/K7 b").unwrap()), 9000);
        let men: Vec<_> =
            Sample(&packed).men().0.into_iter().map(|(man, square)| (man.side, man.role, square)).collect();
        let (white, black) = (Color::White, Color::Black);
        assert_eq!(
            men,
            [
                (white, Role::King, Square::H1),
                (white, Role::Queen, Square::C3),
                (black, Role::King, Square::A8)
            ]
        );
        assert_eq!(Sample(&packed).centipawns(), 2500.0);
    }
}
