//! Numbers that start on a cache line, so that no vector load straddles two.

use std::ops::{Deref, DerefMut};

const LINE: usize = 64;

pub struct Floats {
    padded: Box<[f32]>,
    start: usize,
    length: usize,
}

impl Floats {
    pub fn zeros(length: usize) -> Self {
        let padded: Box<[f32]> = vec![0.0; length + LINE / size_of::<f32>()].into();
        let start = padded.as_ptr().addr().wrapping_neg() % LINE / size_of::<f32>();
        Self { padded, start, length }
    }
}

impl From<&[f32]> for Floats {
    fn from(values: &[f32]) -> Self {
        let mut floats = Self::zeros(values.len());
        floats.copy_from_slice(values);
        floats
    }
}

impl Deref for Floats {
    type Target = [f32];

    #[inline]
    fn deref(&self) -> &[f32] {
        &self.padded[self.start..][..self.length]
    }
}

impl DerefMut for Floats {
    #[inline]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.padded[self.start..][..self.length]
    }
}
