//! A fully connected layer.

use std::ops::Range;

use super::add_scaled;
use crate::{Kernels, Matrix};

/// Its weights are a row of `outputs` for each input, and then a row of biases.
#[derive(Clone, Copy, Debug)]
pub struct Dense {
    start: usize,
    inputs: usize,
    outputs: usize,
}

impl Dense {
    /// Both sizes must be multiples of 64.
    pub const fn at(start: usize, inputs: usize, outputs: usize) -> Self {
        Self { start, inputs, outputs }
    }

    pub const fn end(self) -> usize {
        self.start + (self.inputs + 1) * self.outputs
    }

    pub(crate) fn outputs(self) -> usize {
        self.outputs
    }

    pub(crate) fn matrix(self) -> Range<usize> {
        self.start..self.end() - self.outputs
    }

    fn biases(self) -> Range<usize> {
        self.end() - self.outputs..self.end()
    }

    /// Makes the outputs `gain` times as large as the inputs, given `noise` from -1 to 1.
    pub fn initialise(self, weights: &mut [f32], gain: f32, noise: &mut impl FnMut() -> f32) {
        let reach = gain * (3.0 / self.inputs as f32).sqrt();
        weights[self.matrix()].fill_with(|| reach * noise());
    }

    /// Writes the transposed matrix, which [`Self::backward`] needs, to the same place in `turned`.
    pub fn turn(self, weights: &[f32], turned: &mut [f32]) {
        let matrix = Matrix::new(&weights[self.matrix()], self.outputs);
        turned[self.matrix()].copy_from_slice(&matrix.transposed().to_vec());
    }

    #[inline(always)]
    pub fn forward(self, kernels: Kernels, weights: &[f32], inputs: &[f32]) -> Vec<f32> {
        let inputs = Matrix::new(inputs, self.inputs);
        let mut outputs = weights[self.biases()].repeat(inputs.rows());
        kernels.add_product(&mut outputs, inputs, &weights[self.matrix()]);
        outputs
    }

    #[inline(always)]
    pub fn add_gradient(self, kernels: Kernels, gradient: &mut [f32], inputs: &[f32], slope: &[f32]) {
        kernels.add_product(
            &mut gradient[self.matrix()],
            Matrix::new(inputs, self.inputs).transposed(),
            slope,
        );
        for row in slope.chunks_exact(self.outputs) {
            add_scaled(&mut gradient[self.biases()], 1.0, row);
        }
    }

    /// Adds to the gradient, and gives the inputs' slope.
    #[inline(always)]
    pub fn backward(
        self,
        kernels: Kernels,
        turned: &[f32],
        gradient: &mut [f32],
        inputs: &[f32],
        slope: &[f32],
    ) -> Vec<f32> {
        self.add_gradient(kernels, gradient, inputs, slope);
        let mut input_slope = vec![0.0; inputs.len()];
        kernels.add_product(&mut input_slope, Matrix::new(slope, self.outputs), &turned[self.matrix()]);
        input_slope
    }
}
