//! Keys of boards, and tables that are looked up by them.

use std::hash::{BuildHasherDefault, Hasher};

use shakmaty::{Board, Color};

pub fn key(board: &Board, turn: Color) -> u64 {
    let sets =
        [board.white(), board.pawns(), board.knights(), board.bishops_and_queens(), board.rooks_and_queens()];
    mix(sets.into_iter().fold(mix(turn as u64, board.kings().0), |key, set| mix(key, set.0)), 0)
}

pub fn mix(key: u64, more: u64) -> u64 {
    let product = u128::from(key ^ more ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    let folded = (product >> 64) as u64 ^ product as u64;
    folded.wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29)
}

/// For maps whose keys are hashes already.
pub type Plain = BuildHasherDefault<PlainHasher>;

#[derive(Default)]
pub struct PlainHasher(u64);

impl Hasher for PlainHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |key, &byte| mix(key, byte.into()));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

/// Remembers the latest result for each of a fixed number of slots.
pub struct Memo<T>(Vec<Option<(u64, T)>>);

impl<T> Memo<T> {
    pub fn new(slots: usize) -> Self {
        Self(Vec::from_iter((0..slots.next_power_of_two()).map(|_| None)))
    }

    pub fn get(&mut self, key: u64, compute: impl FnOnce() -> T) -> &T {
        let index = key as usize & (self.0.len() - 1);
        let slot = &mut self.0[index];
        if slot.as_ref().is_some_and(|(known, _)| *known != key) {
            *slot = None;
        }
        &slot.get_or_insert_with(|| (key, compute())).1
    }
}
