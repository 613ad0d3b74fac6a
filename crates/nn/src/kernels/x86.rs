//! The kernels in AVX2 and AVX-512: one text, stamped out for each register width.

pub fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")
}

pub fn has_avx512() -> bool {
    has_avx2() && is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw")
}

/// Expects `Register`, `Floats`, `STRIP`, `total` and the lane-wise operations in scope.
macro_rules! kernels {
    ($features:literal) => {
        use std::iter::zip;

        use crate::{ACTIVATION_CEILING, Matrix, Row};

        /// This many registers are summed at once, so that each is stored only once.
        const TILE: usize = 128 * size_of::<i16>() / size_of::<Register>();

        #[inline]
        fn tiles<const N: usize>(row: &Row<N>) -> &[[Register; TILE]] {
            const { assert!(N.is_multiple_of(128)) };
            // SAFETY: a row is aligned for any register, holds N / 128 whole tiles, and any bits are valid.
            unsafe { std::slice::from_raw_parts(row.0.as_ptr().cast(), N / 128) }
        }

        #[inline]
        fn tiles_mut<const N: usize>(row: &mut Row<N>) -> &mut [[Register; TILE]] {
            // SAFETY: as in `tiles`.
            unsafe { std::slice::from_raw_parts_mut(row.0.as_mut_ptr().cast(), N / 128) }
        }

        #[target_feature(enable = $features)]
        pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
            work()
        }

        #[target_feature(enable = $features)]
        pub fn add_rows<const N: usize>(
            sum: &mut Row<N>,
            start: &Row<N>,
            table: &[Row<N>],
            added: &[u16],
            removed: &[u16],
        ) {
            for (tile, sum) in tiles_mut(sum).iter_mut().enumerate() {
                let mut registers = tiles(start)[tile];
                for &row in added {
                    for (register, &term) in zip(&mut registers, &tiles(&table[usize::from(row)])[tile]) {
                        *register = add_16(*register, term);
                    }
                }
                for &row in removed {
                    for (register, &term) in zip(&mut registers, &tiles(&table[usize::from(row)])[tile]) {
                        *register = subtract_16(*register, term);
                    }
                }
                *sum = registers;
            }
        }

        #[target_feature(enable = $features)]
        pub fn dot<const N: usize>(inputs: &Row<N>, weights: &Row<N>) -> i32 {
            let mut sum = splat_16(0);
            for (&input, &weight) in zip(tiles(inputs).as_flattened(), tiles(weights).as_flattened()) {
                sum = add_32(sum, multiply_and_add_pairs(input, weight));
            }
            total(sum)
        }

        /// Multiplies by the weight first, which stays in sixteen bits where the square would not.
        #[target_feature(enable = $features)]
        pub fn clipped_square_dot<const N: usize>(inputs: &Row<N>, weights: &Row<N>) -> i32 {
            let (floor, ceiling) = (splat_16(0), splat_16(ACTIVATION_CEILING));
            let mut sum = splat_16(0);
            for (&input, &weight) in zip(tiles(inputs).as_flattened(), tiles(weights).as_flattened()) {
                let clipped = min_16(max_16(input, floor), ceiling);
                sum = add_32(sum, multiply_and_add_pairs(multiply_16(clipped, weight), clipped));
            }
            total(sum)
        }

        #[target_feature(enable = $features)]
        pub fn add_product(sums: &mut [f32], left: Matrix, right: &[f32], columns: usize) {
            let mut row = 0;
            while row < left.rows() {
                row += match left.rows() - row {
                    6.. => add_band::<6>(sums, left, right, columns, row),
                    4.. => add_band::<4>(sums, left, right, columns, row),
                    _ => add_band::<1>(sums, left, right, columns, row),
                };
            }
        }

        /// Does `ROWS` rows of the product, a strip of columns at a time, with all their sums in registers.
        #[inline]
        #[target_feature(enable = $features)]
        fn add_band<const ROWS: usize>(
            sums: &mut [f32],
            left: Matrix,
            right: &[f32],
            columns: usize,
            first: usize,
        ) -> usize {
            type Strip = [Floats; STRIP];
            const SPAN: usize = size_of::<Strip>() / size_of::<f32>();
            assert!(first + ROWS <= left.rows() && left.columns() * columns <= right.len());
            let sums = &mut sums[first * columns..][..ROWS * columns];
            for column in (0..columns / SPAN).map(|strip| strip * SPAN) {
                // SAFETY: each strip ends within its row, and the rows were checked above.
                unsafe {
                    let corner = sums.as_mut_ptr().add(column);
                    let place = |row: usize| corner.add(row * columns).cast::<Strip>();
                    let mut band: [Strip; ROWS] = std::array::from_fn(|row| place(row).read_unaligned());
                    for step in 0..left.columns() {
                        let terms =
                            right.as_ptr().add(step * columns + column).cast::<Strip>().read_unaligned();
                        for (row, strip) in band.iter_mut().enumerate() {
                            let factor = splat_float(left.at_unchecked(first + row, step));
                            for (sum, term) in zip(strip, terms) {
                                *sum = multiply_and_add(factor, term, *sum);
                            }
                        }
                    }
                    for (row, &strip) in band.iter().enumerate() {
                        place(row).write_unaligned(strip);
                    }
                }
            }
            ROWS
        }
    };
}

pub mod avx2 {
    use std::arch::x86_64::{
        __m256 as Floats, __m256i as Register, _mm_add_epi32, _mm_cvtsi128_si32, _mm_shuffle_epi32,
        _mm256_add_epi16 as add_16, _mm256_add_epi32 as add_32, _mm256_castsi256_si128,
        _mm256_extracti128_si256, _mm256_fmadd_ps as multiply_and_add,
        _mm256_madd_epi16 as multiply_and_add_pairs, _mm256_max_epi16 as max_16, _mm256_min_epi16 as min_16,
        _mm256_mullo_epi16 as multiply_16, _mm256_set1_epi16 as splat_16, _mm256_set1_ps as splat_float,
        _mm256_sub_epi16 as subtract_16,
    };

    #[inline]
    #[target_feature(enable = "avx2")]
    fn total(eight: Register) -> i32 {
        let four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
        let two = _mm_add_epi32(four, _mm_shuffle_epi32::<0b11_10>(four));
        _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
    }

    const STRIP: usize = 2;

    kernels!("avx2,fma");
}

pub mod avx512 {
    use std::arch::x86_64::{
        __m512 as Floats, __m512i as Register, _mm512_add_epi16 as add_16, _mm512_add_epi32 as add_32,
        _mm512_fmadd_ps as multiply_and_add, _mm512_madd_epi16 as multiply_and_add_pairs,
        _mm512_max_epi16 as max_16, _mm512_min_epi16 as min_16, _mm512_mullo_epi16 as multiply_16,
        _mm512_reduce_add_epi32 as total, _mm512_set1_epi16 as splat_16, _mm512_set1_ps as splat_float,
        _mm512_sub_epi16 as subtract_16,
    };

    const STRIP: usize = 4;

    kernels!("avx2,fma,avx512f,avx512bw");
}
