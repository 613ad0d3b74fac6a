//! Adam, with decoupled weight decay.

use std::iter::zip;

use crate::{Buffer, Kernels};

const MEAN_MEMORY: f32 = 0.9;
const VARIANCE_MEMORY: f32 = 0.999;
/// Keeps the averages of a parameter that gets no gradient from decaying into denormal numbers, which are slow.
const WHISPER: f32 = 1e-12;

/// Values being trained, and the gradient gathered for them since the last step.
pub struct Parameters {
    pub values: Buffer<f32>,
    pub gradient: Buffer<f32>,
    mean: Buffer<f32>,
    variance: Buffer<f32>,
    /// Values are kept within plus and minus this, so that they can be quantised.
    bound: f32,
}

impl Parameters {
    pub fn new(values: &[f32], bound: f32) -> Self {
        let zeros = || Buffer::filled(0.0, values.len());
        Self { values: values.into(), gradient: zeros(), mean: zeros(), variance: zeros(), bound }
    }

    /// All that a checkpoint must keep.
    pub fn state(&mut self) -> [(&'static str, &mut [f32]); 3] {
        [("values", &mut self.values), ("mean", &mut self.mean), ("variance", &mut self.variance)]
    }
}

pub struct Adam {
    weight_decay: f32,
    damping: f32,
    steps: i32,
    kernels: Kernels,
}

impl Adam {
    pub fn new(weight_decay: f32) -> Self {
        Self::resumed(weight_decay, 0)
    }

    pub fn resumed(weight_decay: f32, steps: i32) -> Self {
        Self { weight_decay, damping: 1e-8, steps, kernels: Kernels::fastest() }
    }

    /// Parameters whose gradient is usually below `damping` take smaller steps, so that rows which are seldom used
    /// do not learn their few examples by heart.
    pub fn damped(self, damping: f32) -> Self {
        Self { damping, ..self }
    }

    /// Moves all of a model's parameters against their gradients, and zeroes those.
    pub fn step<'a>(&mut self, rate: f32, model: impl IntoIterator<Item = &'a mut Parameters>) {
        self.steps = self.steps.saturating_add(1);
        let stride =
            rate * (1.0 - VARIANCE_MEMORY.powi(self.steps)).sqrt() / (1.0 - MEAN_MEMORY.powi(self.steps));
        let (kept, damping) = (1.0 - rate * self.weight_decay, self.damping);
        for Parameters { values, gradient, mean, variance, bound } in model {
            let (bound, state) =
                (*bound, zip(zip(&mut **values, &mut **gradient), zip(&mut **mean, &mut **variance)));
            self.kernels.vectorised(
                #[inline(always)]
                move || {
                    for ((value, slope), (mean, variance)) in state {
                        let slope = std::mem::take(slope) + WHISPER;
                        *mean += (1.0 - MEAN_MEMORY) * (slope - *mean);
                        *variance += (1.0 - VARIANCE_MEMORY) * (slope * slope - *variance);
                        *value = (*value * kept - stride * *mean / (variance.sqrt() + damping))
                            .max(-bound)
                            .min(bound);
                    }
                },
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_a_minimum_within_the_bound() {
        let (mut parameters, mut adam) = (Parameters::new(&[0.0; 3], 2.0), Adam::new(0.0));
        for _ in 0..2000 {
            for (index, target) in [0.5, -1.25, 7.0].into_iter().enumerate() {
                parameters.gradient[index] += parameters.values[index] - target;
            }
            adam.step(0.01, [&mut parameters]);
        }
        assert!(zip(&*parameters.values, [0.5, -1.25, 2.0]).all(|(found, best)| (found - best).abs() < 1e-3));
    }
}
