//! Layers in floating point, each with its derivative. A layer only knows where its weights lie in the one flat
//! slice of a model, so that the optimiser, the gradient and the file treat all layers alike.
//!
//! Activations are row after row. `slope` is always the loss's derivative by the values that it is named for.

mod attention;
mod block;
mod dense;

use std::iter::zip;

pub use block::{Block, BlockPass};
pub use dense::Dense;

const LANES: usize = 16;

/// Sums lane by lane, in an order that the compiler may vectorise. Lengths must be multiples of sixteen.
#[inline(always)]
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut lanes = [0.0; LANES];
    for (left, right) in zip(left.as_chunks::<LANES>().0, right.as_chunks::<LANES>().0) {
        lanes = std::array::from_fn(|lane| lanes[lane] + left[lane] * right[lane]);
    }
    // Left to itself, the compiler weaves the last sums into the loop and makes all of it scalar.
    let lanes = std::hint::black_box(lanes);
    let eight: [f32; 8] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 8]);
    let four: [f32; 4] = std::array::from_fn(|lane| eight[lane] + eight[lane + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}

#[inline(always)]
pub fn add_scaled(sums: &mut [f32], factor: f32, terms: &[f32]) {
    for (sum, term) in zip(sums, terms) {
        *sum += factor * term;
    }
}

#[inline(always)]
pub fn add_products(sums: &mut [f32], factors: &[f32], terms: &[f32]) {
    for (sum, (factor, term)) in zip(sums, zip(factors, terms)) {
        *sum += factor * term;
    }
}

/// `sums` plus the rows of `table` with the given numbers.
#[inline(always)]
pub fn with_rows<const N: usize>(mut sums: [f32; N], table: &[f32], rows: &[u16]) -> [f32; N] {
    for &row in rows {
        add_scaled(&mut sums, 1.0, &table.as_chunks::<N>().0[usize::from(row)]);
    }
    sums
}

/// Carries a slope back through [`with_rows`], into the table's gradient.
#[inline(always)]
pub fn spread<const N: usize>(slope: [f32; N], gradient: &mut [f32], rows: &[u16]) {
    for &row in rows {
        add_scaled(&mut gradient.as_chunks_mut::<N>().0[usize::from(row)], 1.0, &slope);
    }
}

#[inline(always)]
pub fn rectify(values: &mut [f32]) {
    for value in values {
        *value = value.max(0.0);
    }
}

/// Carries a slope back through [`rectify`], given what that left.
#[inline(always)]
pub fn rectify_back(slope: &mut [f32], rectified: &[f32]) {
    for (slope, &value) in zip(slope, rectified) {
        *slope = if value > 0.0 { *slope } else { 0.0 };
    }
}

/// Turns logits into chances.
#[inline(always)]
pub fn softmax(logits: &mut [f32]) {
    // Smaller chances would soon breed denormal numbers, which are slow.
    const FARTHEST: f32 = -30.0;
    let largest = logits.iter().copied().fold(f32::MIN, f32::max);
    for logit in &mut *logits {
        *logit = (*logit - largest).max(FARTHEST).exp();
    }
    let share = logits.iter().sum::<f32>().recip();
    for chance in logits {
        *chance *= share;
    }
}

/// Cuts `items` into runs of the given lengths.
#[inline(always)]
pub fn runs_mut<T>(
    mut items: &mut [T],
    lengths: impl IntoIterator<Item = usize>,
) -> impl Iterator<Item = &mut [T]> {
    lengths.into_iter().map_while(move |length| items.split_off_mut(..length))
}
