//! A small network that tells, from shallow searches, what a deep one would make of a move.
//!
//! It answers with a logistic distribution, on a scale that stretches small losses apart. The centre is our
//! estimate of the loss; the spread says whether searching further could change the verdict.

use std::sync::LazyLock;

use super::{FEATURES, Features};

/// The spread of a network that has learned nothing.
const PRIOR_SPREAD: f32 = 0.04;
/// Keeps the scale from being infinitely steep at no loss.
const SCALE_OFFSET: f32 = 0.01;

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub units: Vec<Unit>,
}

/// A hidden unit's weights: one a feature, then the one to the centre and the one to the spread.
pub type Unit = [f32; FEATURES + 2];

/// What a move's loss may be.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub centre: f32,
    pub spread: f32,
}

impl Model {
    /// Fitted to Lichess's server analysis of games in its open database (CC0) by `bench/mining`.
    pub fn fitted() -> &'static Self {
        static FITTED: LazyLock<Model> =
            LazyLock::new(|| Model::from_bytes(include_bytes!("../../models/loss.bin")));
        &FITTED
    }

    pub fn from_bytes(bytes: &[u8]) -> Self {
        let weights: Vec<f32> =
            bytes.as_chunks().0.iter().map(|&weight| f32::from_le_bytes(weight)).collect();
        Self { units: weights.as_chunks().0.to_vec() }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.units.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()).collect()
    }

    pub fn estimate(&self, features: &Features) -> Estimate {
        let (shift, widening) = self.units.iter().fold((0.0, 0.0), |(shift, widening): (f32, f32), unit| {
            let activation = activation(unit, features);
            (shift + activation * unit[FEATURES], widening + activation * unit[FEATURES + 1])
        });
        Estimate {
            centre: stretch(features.seen_loss) + shift,
            spread: PRIOR_SPREAD * widening.clamp(-4.0, 4.0).exp(),
        }
    }
}

pub fn activation(unit: &Unit, features: &Features) -> f32 {
    // Summed in eight lanes, which the compiler may not do unasked.
    let mut lanes = [0.0; 8];
    for (weights, values) in
        unit[..FEATURES].as_chunks::<8>().0.iter().zip(features.values.as_chunks::<8>().0)
    {
        lanes = std::array::from_fn(|lane| lanes[lane] + weights[lane] * values[lane]);
    }
    lanes.iter().sum::<f32>().max(0.0)
}

pub fn stretch(loss: f32) -> f32 {
    (loss.max(0.0) + SCALE_OFFSET).sqrt()
}

impl Estimate {
    pub fn loss(self) -> f32 {
        (self.centre.max(0.0).powi(2) - SCALE_OFFSET).clamp(0.0, 1.0)
    }

    pub fn chance_of_at_least(self, loss: f32) -> f32 {
        1.0 / (1.0 + ((stretch(loss) - self.centre) / self.spread).exp())
    }
}
