//! The network while it is trained. The forward pass is the engine's own, on the quantised weights, so nothing is
//! lost to rounding afterwards; the gradients go to real-valued weights behind them.

use std::iter::zip;

use hindsight_engine::internals::network::{
    CENTIPAWNS, FEATURES, FEATURES_PER_ZONE, Network, OUTPUT_LAYERS, OUTPUT_UNIT, Sums, View, WIDTH,
    output_layer,
};
use hindsight_nn::{ACTIVATION_CEILING, Adam, Buffer, Kernels, Parameters, Row};
use shakmaty::Color;

use super::loss;
use crate::sample::{Packed, Sample};

const ROW_UNIT: f32 = ACTIVATION_CEILING as f32;
/// An output weight must fit eight bits, and 33 rows must sum within sixteen.
const BOUND: f32 = 127.0 / OUTPUT_UNIT as f32;

pub struct Model {
    /// What a man on a square means wherever the king is. Every sample teaches it, unlike a zone's own rows.
    common_rows: Parameters,
    zone_rows: Parameters,
    bias: Parameters,
    outputs: Parameters,
    output_biases: Parameters,
    optimiser: Adam,
    kernels: Kernels,
    pub network: Network,
}

/// One sample on its way through the network. What comes in pairs is for the side to move, then the other.
struct Pass {
    features: [[u16; 32]; 2],
    sums: [Sums; 2],
    men: usize,
    centipawns: f32,
}

impl Model {
    pub fn random(random: &mut fastrand::Rng) -> Self {
        let mut noise = |count: usize, middle: f32, reach: f32, bound: f32| {
            let values: Vec<_> = (0..count).map(|_| middle + reach * (2.0 * random.f32() - 1.0)).collect();
            Parameters::new(&values, bound)
        };
        let mut model = Self {
            common_rows: noise(FEATURES_PER_ZONE * WIDTH, 0.0, 0.05, BOUND),
            zone_rows: noise(FEATURES * WIDTH, 0.0, 0.0, BOUND / 2.0),
            bias: noise(WIDTH, 0.1, 0.0, BOUND),
            outputs: noise(2 * WIDTH, 0.0, 0.2, BOUND),
            output_biases: noise(OUTPUT_LAYERS, 0.0, 0.0, BOUND),
            optimiser: Adam::new(0.01),
            kernels: Kernels::fastest(),
            network: Network {
                rows: Buffer::filled(Row::ZERO, FEATURES),
                bias: Row::ZERO,
                outputs: Buffer::filled(Row::ZERO, 2 * OUTPUT_LAYERS),
                output_biases: vec![0; OUTPUT_LAYERS],
            },
        };
        // The output layers start alike, so that they pull the rows the same way.
        model.outputs = Parameters::new(&model.outputs.values.repeat(OUTPUT_LAYERS), BOUND);
        model.quantise();
        model
    }

    pub fn mean_loss(&self, samples: &[Packed]) -> f64 {
        let each = samples
            .iter()
            .map(Sample)
            .map(|sample| loss(self.forward(&sample).centipawns, sample.centipawns()).size);
        each.map(f64::from).sum::<f64>() / samples.len() as f64
    }

    pub fn learn(&mut self, batch: &[Packed], rate: f32) {
        self.kernels.vectorised(
            #[inline(always)]
            || {
                for sample in batch.iter().map(Sample) {
                    let pass = self.forward(&sample);
                    self.backward(
                        &pass,
                        loss(pass.centipawns, sample.centipawns()).slope * CENTIPAWNS as f32,
                    );
                }
                for zone in self.zone_rows.gradient.chunks(FEATURES_PER_ZONE * WIDTH) {
                    add(&mut self.common_rows.gradient, zone);
                }
                let Self { common_rows, zone_rows, bias, outputs, output_biases, optimiser, .. } = self;
                optimiser.step(rate, [common_rows, zone_rows, bias, outputs, output_biases]);
                self.quantise();
            },
        );
    }

    #[inline(always)]
    fn forward(&self, sample: &Sample) -> Pass {
        let (men, kings) = sample.men();
        let views = [Color::White, Color::Black].map(|side| View::new(side, kings[side as usize]));
        let mut pass = Pass { features: [[0; 32]; 2], men: men.len(), sums: [Row::ZERO; 2], centipawns: 0.0 };
        for (view, (features, sums)) in zip(views, zip(&mut pass.features, &mut pass.sums)) {
            for (feature, &(man, square)) in zip(&mut *features, &men) {
                *feature = view.feature(man, square);
            }
            self.kernels.add_rows(sums, &self.network.bias, &self.network.rows, &features[..men.len()], &[]);
        }
        pass.centipawns =
            self.network.output(self.kernels, pass.sums.each_ref(), output_layer(pass.men)) as f32;
        pass
    }

    /// `slope` is that of the loss by the network's output.
    #[inline(always)]
    fn backward(&mut self, pass: &Pass, slope: f32) {
        let layer = output_layer(pass.men);
        self.output_biases.gradient[layer] += slope;
        for (side, (features, sums)) in zip(&pass.features, &pass.sums).enumerate() {
            let weights = &self.outputs.values.as_chunks::<WIDTH>().0[2 * layer + side];
            let weight_slopes = &mut self.outputs.gradient.as_chunks_mut::<WIDTH>().0[2 * layer + side];
            let mut sum_slopes = [0.0; WIDTH];
            for neuron in 0..WIDTH {
                let clipped = f32::from(sums.0[neuron].clamp(0, ACTIVATION_CEILING)) * ROW_UNIT.recip();
                weight_slopes[neuron] += slope * clipped * clipped;
                let unsaturated = if sums.0[neuron] < ACTIVATION_CEILING { clipped } else { 0.0 };
                sum_slopes[neuron] = 2.0 * slope * weights[neuron] * unsaturated;
            }
            add(&mut self.bias.gradient, &sum_slopes);
            // A tile of slopes stays in registers while it is added to every row.
            let tiles = self.zone_rows.gradient.as_chunks_mut::<64>().0;
            for (column, &slopes) in sum_slopes.as_chunks::<64>().0.iter().enumerate() {
                for &feature in &features[..pass.men] {
                    add(&mut tiles[usize::from(feature) * (WIDTH / 64) + column], &slopes);
                }
            }
        }
    }

    #[inline(always)]
    fn quantise(&mut self) {
        let common = self.common_rows.values.as_chunks::<WIDTH>().0.iter().cycle();
        for (row, (own, common)) in
            zip(&mut *self.network.rows, zip(self.zone_rows.values.as_chunks::<WIDTH>().0, common))
        {
            for neuron in 0..WIDTH {
                row.0[neuron] = nearest((own[neuron] + common[neuron]) * ROW_UNIT);
            }
        }
        let scaled = |parameters: &Parameters, unit: f32| -> Vec<i16> {
            parameters.values.iter().map(|value| nearest(value * unit)).collect()
        };
        self.network.bias = Row::split(&scaled(&self.bias, ROW_UNIT))[0];
        self.network.outputs = Row::split(&scaled(&self.outputs, OUTPUT_UNIT as f32));
        self.network.output_biases = scaled(&self.output_biases, CENTIPAWNS as f32);
    }
}

#[inline(always)]
fn add(sums: &mut [f32], terms: &[f32]) {
    zip(sums, terms).for_each(|(sum, term)| *sum += term);
}

/// Unlike a cast, this vectorises: adding 1.5 × 2²³ leaves the rounded number in the low bits.
#[inline(always)]
fn nearest(value: f32) -> i16 {
    (value + 12_582_912.0).to_bits() as i16
}
