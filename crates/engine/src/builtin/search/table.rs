//! The hash table: what earlier searches found out about a position.

use hindsight_nn::Buffer;

use super::value::{Value, is_mate};
use crate::builtin::board::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// Only the static evaluation is known.
    None,
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub best: Option<Move>,
    pub value: Value,
    pub evaluation: Value,
    pub depth: i32,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub was_principal: bool,
}

impl Record {
    /// Whether the true value is known to lie on the same side of `mark` as the recorded one.
    pub fn decides(&self, mark: Value) -> bool {
        match self.bound {
            Bound::None => false,
            Bound::Upper => self.value < mark,
            Bound::Lower => self.value >= mark,
            Bound::Exact => true,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Slot {
    check: u16,
    best: Option<Move>,
    value: i16,
    evaluation: i16,
    /// One more than the depth, so that 0 marks an empty slot.
    height: u8,
    /// From the lowest bit: the bound (2), whether it was principal (1) and the search that wrote it (5).
    flags: u8,
}

/// Half a cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket {
    slots: [Slot; 3],
    /// A bucket from an earlier epoch counts as empty, which makes clearing the table free.
    epoch: u16,
}

const ONE_SEARCH: u8 = 1 << 3;

pub struct Table {
    buckets: Buffer<Bucket>,
    epoch: u16,
    search: u8,
}

impl Table {
    pub fn new(megabytes: usize) -> Self {
        let buckets = (megabytes.max(1) << 20) / size_of::<Bucket>();
        Self { buckets: Buffer::filled(Bucket::default(), buckets), epoch: 0, search: 0 }
    }

    pub fn clear(&mut self) {
        self.search = 0;
        self.epoch = self.epoch.wrapping_add(1);
        if self.epoch == 0 {
            self.buckets.fill(Bucket::default());
        }
    }

    /// Makes what is already stored the first to be replaced.
    pub fn begin_search(&mut self) {
        self.search = self.search.wrapping_add(ONE_SEARCH);
    }

    #[inline]
    pub fn prefetch(&self, key: u64) {
        self.buckets.prefetch(self.index(key));
    }

    #[inline]
    pub fn find(&self, key: u64, ply: usize) -> Option<Record> {
        let bucket = Some(&self.buckets[self.index(key)]).filter(|bucket| bucket.epoch == self.epoch)?;
        let slot = bucket.slots.iter().find(|slot| slot.check == key as u16 && slot.height > 0)?;
        Some(Record {
            best: slot.best,
            value: shift_mate(slot.value.into(), -(ply as Value)),
            evaluation: slot.evaluation.into(),
            depth: i32::from(slot.height) - 1,
            bound: [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact][usize::from(slot.flags & 3)],
            was_principal: slot.flags & 4 != 0,
        })
    }

    #[inline]
    pub fn store(&mut self, key: u64, ply: usize, record: Record) {
        let (index, check, search) = (self.index(key), key as u16, self.search);
        let bucket = &mut self.buckets[index];
        if bucket.epoch != self.epoch {
            *bucket = Bucket { epoch: self.epoch, ..Bucket::default() };
        }
        let age = |slot: &Slot| i32::from(search.wrapping_sub(slot.flags & !7) / ONE_SEARCH);
        let claim = |slot: &&mut Slot| match slot.height {
            0 => i32::MIN + 1,
            _ if slot.check == check => i32::MIN,
            height => i32::from(height) - 2 * age(slot),
        };
        let Some(slot) = bucket.slots.iter_mut().min_by_key(claim) else { return };

        let same = slot.check == check;
        if record.best.is_some() || !same {
            slot.best = record.best;
        }
        let nearly_as_deep = record.depth + 4 + 2 * i32::from(record.was_principal) >= slot.height.into();
        if !same || nearly_as_deep || record.bound == Bound::Exact || age(slot) > 0 {
            *slot = Slot {
                check,
                best: slot.best,
                value: shift_mate(record.value, ply as Value) as i16,
                evaluation: record.evaluation as i16,
                height: (record.depth + 1) as u8,
                flags: record.bound as u8 | u8::from(record.was_principal) << 2 | search,
            };
        }
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.buckets.len() as u128) >> 64) as usize
    }
}

/// The table counts a mate from its own position, the search from the root.
#[inline]
fn shift_mate(value: Value, plies: Value) -> Value {
    if is_mate(value) { value + value.signum() * plies } else { value }
}

#[cfg(test)]
mod tests {
    use super::{super::value::MATE, *};

    const MATE_AT_PLY_7: Record = Record {
        best: None,
        value: MATE - 7,
        evaluation: 40,
        depth: 5,
        bound: Bound::Lower,
        was_principal: true,
    };

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let mut table = Table::new(1);
        table.store(99, 4, MATE_AT_PLY_7);
        assert_eq!(table.find(99, 2), Some(Record { value: MATE - 5, ..MATE_AT_PLY_7 }));
    }

    #[test]
    fn nothing_returns_when_the_epochs_come_round() {
        let mut table = Table::new(1);
        table.store(99, 4, MATE_AT_PLY_7);
        for _ in 0..=u16::MAX {
            table.clear();
            assert_eq!(table.find(99, 4), None);
        }
    }
}
