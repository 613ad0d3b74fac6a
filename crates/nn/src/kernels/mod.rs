//! Vector arithmetic in the widest instructions that this processor has. Every form gives the same whole
//! numbers: sums wrap, so their order does not matter. Fractions may differ in their last bits.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::{Buffer, Matrix};

/// Activations are clipped to this, so that one times a weight within ±127 fits sixteen bits.
pub const ACTIVATION_CEILING: i16 = 255;

/// `N` must be a multiple of 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(64))]
pub struct Row<const N: usize>(pub [i16; N]);

impl<const N: usize> Row<N> {
    pub const ZERO: Self = Self([0; N]);

    /// Values that do not fill a last row are dropped.
    pub fn split(values: &[i16]) -> Buffer<Self> {
        let rows = values.as_chunks().0;
        Buffer::from_fn(rows.len(), |index| Self(rows[index]))
    }
}

/// A set of instructions that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernels(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

macro_rules! dispatch {
    ($kernels:expr, $kernel:ident($($argument:expr),*)) => {
        match $kernels.0 {
            Instructions::Portable => portable::$kernel($($argument),*),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `Kernels::available` gives this only where the processor has the features.
            Instructions::Avx2 => unsafe { x86::avx2::$kernel($($argument),*) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            Instructions::Avx512 => unsafe { x86::avx512::$kernel($($argument),*) },
        }
    };
}

impl Kernels {
    pub const PORTABLE: Self = Self(Instructions::Portable);

    /// Slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [
            (Instructions::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512, x86::has_avx512()),
        ];
        all.into_iter().filter_map(|(instructions, present)| present.then_some(Self(instructions)))
    }

    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::PORTABLE)
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            Instructions::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => "AVX-512",
        }
    }

    /// Lets the compiler vectorise plain loops for these instructions. It reaches only what is inlined, so mark
    /// the closure, and the functions that it calls, `#[inline(always)]`.
    #[inline]
    pub fn vectorised<T>(self, work: impl FnOnce() -> T) -> T {
        dispatch!(self, vectorised(work))
    }

    /// Sets `sum` to `start` plus and minus the rows of `table` with the given numbers.
    #[inline]
    pub fn add_rows<const N: usize>(
        self,
        sum: &mut Row<N>,
        start: &Row<N>,
        table: &[Row<N>],
        added: &[u16],
        removed: &[u16],
    ) {
        dispatch!(self, add_rows(sum, start, table, added, removed));
    }

    #[inline]
    pub fn dot<const N: usize>(self, inputs: &Row<N>, weights: &Row<N>) -> i32 {
        dispatch!(self, dot(inputs, weights))
    }

    /// The dot product after each input is clipped to `0..=ACTIVATION_CEILING` and squared.
    #[inline]
    pub fn clipped_square_dot<const N: usize>(self, inputs: &Row<N>, weights: &Row<N>) -> i32 {
        dispatch!(self, clipped_square_dot(inputs, weights))
    }

    /// Adds `left` times `right` to `sums`. These two are row after row, with a multiple of 64 columns.
    pub fn add_product(self, sums: &mut [f32], left: Matrix, right: &[f32]) {
        let Some(columns) = right.len().checked_div(left.columns()) else { return };
        assert!(columns.is_multiple_of(64) && sums.len() == left.rows() * columns);
        dispatch!(self, add_product(sums, left, right, columns));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_portable_form_does_the_arithmetic() {
        let table = [Row([3; 128]), Row([-10; 128]), Row([400; 128])];
        let mut sum = Row::ZERO;
        Kernels::PORTABLE.add_rows(&mut sum, &table[0], &table, &[2, 0], &[1]);
        assert_eq!(sum, Row([416; 128]));
        assert_eq!(Kernels::PORTABLE.dot(&table[1], &table[0]), 128 * -30);
        let squares = table.map(|inputs| Kernels::PORTABLE.clipped_square_dot(&inputs, &table[1]));
        assert_eq!(squares, [128 * -90, 0, 128 * -10 * 255 * 255]);
    }

    #[test]
    fn every_form_multiplies_matrices() {
        let mut random = fastrand::Rng::with_seed(4);
        // Small whole numbers, so that no order of adding rounds.
        let mut numbers = |count| Vec::from_iter((0..count).map(|_| f32::from(random.i8(-9..9))));
        for (rows, inner, columns) in [(1, 3, 64), (6, 5, 128), (23, 64, 192)] {
            let (left, right) = (numbers(rows * inner), numbers(inner * columns));
            for left in [Matrix::new(&left, inner), Matrix::new(&left, rows).transposed()] {
                let product = |row, column| -> f32 {
                    (0..inner).map(|step| left.at(row, step) * right[step * columns + column]).sum()
                };
                let expected = (0..rows * columns).map(|cell| 1.0 + product(cell / columns, cell % columns));
                for kernels in Kernels::available() {
                    let mut sums = vec![1.0; rows * columns];
                    kernels.add_product(&mut sums, left, &right);
                    assert!(sums.into_iter().eq(expected.clone()), "{}", kernels.name());
                }
            }
        }
    }

    #[test]
    fn every_form_that_this_processor_has_gives_the_same_numbers() {
        let mut random = fastrand::Rng::with_seed(3);
        for kernels in Kernels::available() {
            println!("checking {}", kernels.name());
            for reach in [127, 400, i16::MAX].repeat(20) {
                let table =
                    [(); 9].map(|()| Row::<384>(std::array::from_fn(|_| random.i16(-reach - 1..=reach))));
                let mut pick = || (0..random.usize(..6)).map(|_| random.u16(..9)).collect::<Vec<_>>();
                let (added, removed) = (pick(), pick());
                let results = |kernels: Kernels| {
                    let mut sum = Row::ZERO;
                    kernels.add_rows(&mut sum, &table[0], &table, &added, &removed);
                    (sum, kernels.dot(&sum, &table[1]), kernels.clipped_square_dot(&sum, &table[2]))
                };
                assert_eq!(results(kernels), results(Kernels::PORTABLE), "{}", kernels.name());
            }
        }
    }
}
