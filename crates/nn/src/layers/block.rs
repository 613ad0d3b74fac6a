//! A transformer block: the tokens of a group look at one another, and then each is worked on alone.

use std::{iter::zip, ops::Range};

use super::{
    Dense, add_scaled,
    attention::{attend, attend_back},
    dot, rectify, rectify_back,
};
use crate::Kernels;

pub const WIDTH: usize = 64;
const INNER: usize = 192;

#[derive(Clone, Copy, Debug)]
pub struct Block {
    split: Dense,
    merge: Dense,
    widen: Dense,
    narrow: Dense,
}

/// What the way back needs of the way forward.
pub struct BlockPass {
    entering: Normalised,
    parts: Vec<f32>,
    shares: Vec<f32>,
    gathered: Vec<f32>,
    informed: Normalised,
    inner: Vec<f32>,
}

impl Block {
    pub const WIDTH: usize = WIDTH;

    pub const fn at(start: usize) -> Self {
        let split = Dense::at(start, WIDTH, 3 * WIDTH);
        let merge = Dense::at(split.end(), WIDTH, WIDTH);
        let widen = Dense::at(merge.end(), WIDTH, INNER);
        Self { split, merge, widen, narrow: Dense::at(widen.end(), INNER, WIDTH) }
    }

    pub const fn end(self) -> usize {
        self.narrow.end()
    }

    /// A new block changes its tokens little.
    pub fn initialise(self, weights: &mut [f32], noise: &mut impl FnMut() -> f32) {
        for (layer, gain) in [(self.split, 0.7), (self.merge, 0.2), (self.widen, 1.0), (self.narrow, 0.2)] {
            layer.initialise(weights, gain, noise);
        }
    }

    pub fn layers(self) -> [Dense; 4] {
        [self.split, self.merge, self.widen, self.narrow]
    }

    #[inline(always)]
    pub fn forward(
        self,
        kernels: Kernels,
        weights: &[f32],
        tokens: &mut [f32],
        groups: &[Range<usize>],
    ) -> BlockPass {
        let entering = Normalised::of(tokens);
        let parts = self.split.forward(kernels, weights, &entering.values);
        let (gathered, shares) = attend(&parts, groups);
        add_scaled(tokens, 1.0, &self.merge.forward(kernels, weights, &gathered));

        let informed = Normalised::of(tokens);
        let mut inner = self.widen.forward(kernels, weights, &informed.values);
        rectify(&mut inner);
        add_scaled(tokens, 1.0, &self.narrow.forward(kernels, weights, &inner));
        BlockPass { entering, parts, shares, gathered, informed, inner }
    }

    /// Turns the slope of the tokens that left into that of the tokens that entered.
    #[inline(always)]
    pub fn backward(
        self,
        kernels: Kernels,
        turned: &[f32],
        gradient: &mut [f32],
        pass: &BlockPass,
        groups: &[Range<usize>],
        slope: &mut [f32],
    ) {
        let mut inner = self.narrow.backward(kernels, turned, gradient, &pass.inner, slope);
        rectify_back(&mut inner, &pass.inner);
        let informed = self.widen.backward(kernels, turned, gradient, &pass.informed.values, &inner);
        pass.informed.add_slope(slope, &informed);

        let gathered = self.merge.backward(kernels, turned, gradient, &pass.gathered, slope);
        let parts = attend_back(&pass.parts, groups, &pass.shares, &gathered);
        let entering = self.split.backward(kernels, turned, gradient, &pass.entering.values, &parts);
        pass.entering.add_slope(slope, &entering);
    }
}

/// Tokens scaled to a mean square of one.
struct Normalised {
    values: Vec<f32>,
    factors: Vec<f32>,
}

impl Normalised {
    #[inline(always)]
    fn of(tokens: &[f32]) -> Self {
        let (mut values, mut factors) = (Vec::with_capacity(tokens.len()), Vec::new());
        for token in tokens.as_chunks::<WIDTH>().0 {
            let factor = (dot(token, token) / WIDTH as f32 + 1e-4).sqrt().recip();
            values.extend(token.iter().map(|value| value * factor));
            factors.push(factor);
        }
        Self { values, factors }
    }

    #[inline(always)]
    fn add_slope(&self, token_slope: &mut [f32], own_slope: &[f32]) {
        let own = zip(self.values.as_chunks::<WIDTH>().0, own_slope.as_chunks::<WIDTH>().0);
        for ((sum, &factor), (values, slope)) in
            zip(zip(token_slope.as_chunks_mut::<WIDTH>().0, &self.factors), own)
        {
            add_scaled(sum, factor, slope);
            add_scaled(sum, -factor * dot(values, slope) / WIDTH as f32, values);
        }
    }
}
