//! One position of one game, in seven bytes.
//!
//! A position is known by the top 44 bits of its key. The first 16 choose a bucket, and so need no storing;
//! among a million games, about one look-up in 250,000 meets another position with the same 44.

use hindsight_chess::{PositionKey, game::MoveCode};

pub const BUCKETS: usize = 1 << 16;
const TAIL_BITS: u32 = 28;
const SLOT_BITS: u32 = 16;
const KEY_BITS: u32 = BUCKETS.ilog2() + TAIL_BITS;

/// From the top: the key's tail, the game's slot in its run, and the move that followed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Entry(u64);

pub type StoredEntry = [u8; 7];

/// A position and the move that followed, before its game has a slot. It sorts by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Visit(u64);

impl Visit {
    pub fn new(position: PositionKey, next: MoveCode) -> Self {
        Self(position.0 >> (u64::BITS - KEY_BITS) << MoveCode::BITS | u64::from(next.bits()))
    }

    pub fn of_entry(bucket: usize, entry: Entry, next: MoveCode) -> Self {
        Self(((bucket as u64) << TAIL_BITS | entry.tail()) << MoveCode::BITS | u64::from(next.bits()))
    }

    pub fn position(self) -> u64 {
        self.0 >> MoveCode::BITS
    }

    pub fn bucket(self) -> usize {
        (self.position() >> TAIL_BITS) as usize
    }

    pub fn tail(self) -> u64 {
        self.position() % (1 << TAIL_BITS)
    }

    pub fn next(self) -> MoveCode {
        MoveCode::from_bits(self.0 as u16)
    }
}

impl Entry {
    pub fn new(visit: Visit, slot: u16) -> Self {
        Self(visit.tail() << (SLOT_BITS + MoveCode::BITS) | u64::from(visit.next().bits())).in_slot(slot)
    }

    pub fn in_slot(self, slot: u16) -> Self {
        Self(self.0 & !(u64::from(u16::MAX) << MoveCode::BITS) | u64::from(slot) << MoveCode::BITS)
    }

    pub fn read(&[a, b, c, d, e, f, g]: &StoredEntry) -> Self {
        Self(u64::from_le_bytes([a, b, c, d, e, f, g, 0]))
    }

    pub fn stored(self) -> StoredEntry {
        let [stored @ .., _] = self.0.to_le_bytes();
        stored
    }

    pub fn tail(self) -> u64 {
        self.0 >> (SLOT_BITS + MoveCode::BITS)
    }

    pub fn slot(self) -> usize {
        usize::from((self.0 >> MoveCode::BITS) as u16)
    }

    pub fn next(self) -> MoveCode {
        MoveCode::from_bits(self.0 as u16)
    }

    /// What a bucket is sorted by. No two of its entries have the same.
    pub fn tail_and_slot(self) -> u64 {
        self.0 >> MoveCode::BITS
    }
}
