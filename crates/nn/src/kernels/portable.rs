//! The kernels as plain loops, which the compiler vectorises for the target's baseline (SSE2, NEON).

use std::iter::zip;

use super::{ACTIVATION_CEILING, Row};
use crate::{Matrix, layers::add_scaled};

pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline(never)]
pub fn add_rows<const N: usize>(
    sum: &mut Row<N>,
    start: &Row<N>,
    table: &[Row<N>],
    added: &[u16],
    removed: &[u16],
) {
    *sum = *start;
    for &row in added {
        zip(&mut sum.0, &table[usize::from(row)].0).for_each(|(sum, term)| *sum = sum.wrapping_add(*term));
    }
    for &row in removed {
        zip(&mut sum.0, &table[usize::from(row)].0).for_each(|(sum, term)| *sum = sum.wrapping_sub(*term));
    }
}

#[inline(never)]
pub fn dot<const N: usize>(inputs: &Row<N>, weights: &Row<N>) -> i32 {
    zip(&inputs.0, &weights.0)
        .map(|(&input, &weight)| i32::from(input) * i32::from(weight))
        .fold(0, i32::wrapping_add)
}

#[inline(never)]
pub fn clipped_square_dot<const N: usize>(inputs: &Row<N>, weights: &Row<N>) -> i32 {
    let terms = zip(&inputs.0, &weights.0).map(|(&input, &weight)| {
        let clipped = input.clamp(0, ACTIVATION_CEILING);
        i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped)
    });
    terms.fold(0, i32::wrapping_add)
}

pub fn add_product(sums: &mut [f32], left: Matrix, right: &[f32], columns: usize) {
    for (row, sums) in sums.chunks_exact_mut(columns).enumerate() {
        for (step, terms) in right.chunks_exact(columns).enumerate() {
            add_scaled(sums, left.at(row, step), terms);
        }
    }
}
