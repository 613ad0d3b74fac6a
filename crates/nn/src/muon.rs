//! Muon, an optimiser for dense layers. It steps equally far in every direction of a matrix, where the gradient is
//! ruled by a few, and so learns more from each example than Adam does.

use std::iter::zip;

use crate::{
    Buffer, Kernels, Matrix, Parameters,
    layers::{Dense, add_scaled, dot},
};

const MEMORY: f32 = 0.95;
/// Makes a step about as large as Adam's at the same rate.
const STRIDE: f32 = 0.2;
/// Of the polynomial that draws every singular value towards one, and how often it is applied.
const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
const ROUNDS: usize = 5;

pub struct Muon {
    layers: Vec<Dense>,
    /// All that a checkpoint must keep.
    pub momentum: Buffer<f32>,
    kernels: Kernels,
}

impl Muon {
    pub fn new(layers: Vec<Dense>) -> Self {
        let length = layers.iter().map(|layer| layer.end()).max().unwrap_or(0);
        Self { layers, momentum: Buffer::filled(0.0, length), kernels: Kernels::fastest() }
    }

    /// Moves the layers' matrices and zeroes their gradient, which leaves the rest, and all decay, to Adam.
    pub fn step(&mut self, rate: f32, parameters: &mut Parameters) {
        for layer in &self.layers {
            let state = zip(&mut parameters.gradient[layer.matrix()], &mut self.momentum[layer.matrix()]);
            let direction = Vec::from_iter(state.map(|(slope, momentum)| {
                *momentum = MEMORY * *momentum + *slope;
                std::mem::take(slope) + MEMORY * *momentum
            }));
            let longer_side = layer.outputs().max(direction.len() / layer.outputs());
            let direction = evened(self.kernels, direction, layer.outputs());
            add_scaled(
                &mut parameters.values[layer.matrix()],
                -rate * STRIDE * (longer_side as f32).sqrt(),
                &direction,
            );
        }
    }
}

/// The matrix with its singular values all near one, by the Newton-Schulz iteration.
fn evened(kernels: Kernels, mut matrix: Vec<f32>, columns: usize) -> Vec<f32> {
    let rows = matrix.len() / columns;
    if rows < columns {
        let evened = evened(kernels, Matrix::new(&matrix, columns).transposed().to_vec(), rows);
        return Matrix::new(&evened, rows).transposed().to_vec();
    }
    let product = |left: Matrix, right: &[f32]| {
        let mut sums = vec![0.0; left.rows() * columns];
        kernels.add_product(&mut sums, left, right);
        sums
    };
    let shrink = (dot(&matrix, &matrix).sqrt() + 1e-9).recip();
    matrix.iter_mut().for_each(|value| *value *= shrink);
    let [linear, cubic, quintic] = COEFFICIENTS;
    for _ in 0..ROUNDS {
        let gram = product(Matrix::new(&matrix, columns).transposed(), &matrix);
        let mut factor = product(Matrix::new(&gram, columns), &gram);
        zip(&mut factor, &gram).for_each(|(square, plain)| *square = quintic * *square + cubic * plain);
        factor.iter_mut().step_by(columns + 1).for_each(|diagonal| *diagonal += linear);
        matrix = product(Matrix::new(&matrix, columns), &factor);
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strong_and_weak_directions_come_out_alike() {
        for (rows, columns) in [(64, 128), (192, 64)] {
            let mut matrix = vec![0.0; rows * columns];
            let cells = [(0, 5, 30.0), (7, 2, -1.0), (63, 63, 0.3)];
            cells.iter().for_each(|&(row, column, value)| matrix[row * columns + column] = value);
            let evened = evened(Kernels::fastest(), matrix, columns);
            for (row, column, value) in cells {
                assert!((0.6..1.3).contains(&(evened[row * columns + column] * f32::signum(value))));
            }
            assert_eq!(evened.iter().filter(|&&value| value != 0.0).count(), cells.len());
        }
    }
}
