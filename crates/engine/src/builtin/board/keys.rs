//! The random numbers whose exclusive or is a position's hash key.

use shakmaty::{Bitboard, Square};

use super::Man;

pub const BLACK_TO_MOVE: u64 = scramble(0);

static MEN: [[u64; 64]; Man::KINDS] = {
    let mut keys = [[0; 64]; Man::KINDS];
    let mut index = 0;
    while index < Man::KINDS * 64 {
        keys[index / 64][index % 64] = scramble(index as u64 + 1);
        index += 1;
    }
    keys
};

#[inline]
pub fn man(man: Man, square: Square) -> u64 {
    MEN[man.index()][square as usize]
}

/// The squares of the rooks that may castle and the en passant square never coincide, so one set holds both.
#[inline]
pub fn rights(squares: Bitboard) -> u64 {
    scramble(!squares.0)
}

/// The output function of the `SplitMix64` generator.
#[inline]
const fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
