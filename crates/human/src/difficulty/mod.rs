//! The rating at which half of the players find a line, on the scale of Lichess's puzzles.
//!
//! The model of moves says how surprising each move is to weak and strong players. A small network turns that, with
//! what the moves do, into a rating.

mod clues;

use std::{iter::zip, ops::Range, sync::LazyLock};

pub use clues::Clues;
use hindsight_nn::{
    Adam, Kernels, Parameters,
    layers::{Dense, add_scaled, dot, rectify, rectify_back, spread, with_rows},
    weights::{Reader, WeightsError, Writer},
};

use crate::inputs;

const UNITS: usize = 128;
const HIDDEN: Dense = Dense::at(0, clues::MEASURES, UNITS);
const OUTPUT: Range<usize> = HIDDEN.end()..HIDDEN.end() + UNITS;
const ROWS: Range<usize> = OUTPUT.end..OUTPUT.end + clues::ROWS;
/// A move has many rows, so each counts for little.
const ROW_SHARE: f32 = 0.1;
/// What an output of nought means, and what one more adds.
const SCALE: (f32, f32) = (1500.0, 500.0);
const PUZZLE_RATINGS: (f32, f32) = (400.0, 3200.0);

const BATCH: usize = 128;
const PASSES: usize = 16;
const RATE: f32 = 0.004;
const WEIGHT_DECAY: f32 = 0.1;
const DAMPING: f32 = 0.5;

pub struct Rater(Vec<f32>);

impl Rater {
    /// Fitted to puzzles of Lichess's open database (CC0) by `examples/difficulty.rs`.
    pub fn embedded() -> &'static Self {
        static RATER: LazyLock<Rater> = LazyLock::new(|| {
            Rater::from_bytes(include_bytes!("../../difficulty.weights")).expect("a test reads these weights")
        });
        &RATER
    }

    fn from_bytes(file: &[u8]) -> Result<Self, WeightsError> {
        Reader::new(file)?.tensor(&title(), ROWS.end).map(Self)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        Writer::default().tensor(&title(), &self.0).finish()
    }

    pub fn rate(&self, clues: &Clues) -> u16 {
        let (_, output) = forward(&self.0, clues);
        (SCALE.0 + SCALE.1 * output).clamp(PUZZLE_RATINGS.0, PUZZLE_RATINGS.1) as u16
    }

    /// By least squares, to lines with their ratings.
    pub fn fitted(examples: &[(Clues, u16)]) -> Self {
        let (mut random, mut weights) = (fastrand::Rng::with_seed(1), vec![0.0; ROWS.end]);
        HIDDEN.initialise(&mut weights, 1.0, &mut || 2.0 * random.f32() - 1.0);
        let (mut parameters, mut adam) =
            (Parameters::new(&weights, f32::MAX), Adam::new(WEIGHT_DECAY).damped(DAMPING));
        let (mut order, steps) = (Vec::from_iter(examples), PASSES * examples.len().div_ceil(BATCH));
        let mut rates = (0..steps).map(|step| RATE * (1.0 - step as f32 / steps as f32));
        for _ in 0..PASSES {
            random.shuffle(&mut order);
            for (batch, rate) in zip(order.chunks(BATCH), &mut rates) {
                batch.iter().for_each(|(clues, rating)| learn(&mut parameters, clues, *rating));
                adam.step(rate, [&mut parameters]);
            }
        }
        Self(parameters.values.to_vec())
    }
}

fn forward(weights: &[f32], clues: &Clues) -> (Vec<f32>, f32) {
    let mut hidden = HIDDEN.forward(Kernels::fastest(), weights, &clues.measures);
    rectify(&mut hidden);
    let [rows] = with_rows([0.0], &weights[ROWS], &clues.rows);
    let output = dot(&hidden, &weights[OUTPUT]) + ROW_SHARE * rows;
    (hidden, output)
}

fn learn(Parameters { values, gradient, .. }: &mut Parameters, clues: &Clues, rating: u16) {
    let (hidden, output) = forward(values, clues);
    let miss = output - (f32::from(rating) - SCALE.0) / SCALE.1;
    add_scaled(&mut gradient[OUTPUT], miss, &hidden);
    spread([ROW_SHARE * miss], &mut gradient[ROWS], &clues.rows);
    let mut slope = [0.0; UNITS];
    add_scaled(&mut slope, miss, &values[OUTPUT]);
    rectify_back(&mut slope, &hidden);
    HIDDEN.add_gradient(Kernels::fastest(), gradient, &clues.measures, &slope);
}

/// It reads the model's inputs, and so shares their version.
fn title() -> String {
    format!("difficulty-{}", inputs::VERSION)
}
