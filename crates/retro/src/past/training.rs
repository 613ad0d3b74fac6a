//! Trains the model. `retro-bench train` runs it.

use std::iter::zip;

use fastrand::Rng;
use hindsight_nn::{Adam, Kernels, Parameters};
use shakmaty::{Bitboard, Chess, Move, Position};

use super::{
    Model, inputs,
    network::{
        GLANCE, HEAD_BIASES, HEADS, ROWS, Reading, Row, STUDY_DETAIL, STUDY_OUTLINE, TRUNK, WIDTH, add,
        distinct, dot, for_each_firing,
    },
};
use crate::Diagram;

const BATCH: usize = 1024;
const PEAK_RATE: f32 = 0.006;
const WEIGHT_DECAY: f32 = 0.06;
/// A slope below this is not worth fetching a row for.
const NEGLIGIBLE: f32 = 0.0005;
/// The positions of this many games are shuffled together.
const LOAD: usize = 2048;

/// Gives the weights file. `report` is told, after each load of games, the share done and the mean loss in nats.
pub fn train(games: &[Vec<Move>], epochs: usize, report: &mut dyn FnMut(f32, f32)) -> Vec<u8> {
    let mut random = Rng::with_seed(1);
    let mut parameters = Parameters::new(&first_weights(&mut random), 8.0);
    let (mut adam, mut reading, mut seen) = (Adam::new(WEIGHT_DECAY), Reading::default(), 0);
    let mut slopes = vec![0.0; inputs::OUTLINE];
    let total = epochs * games.iter().map(Vec::len).sum::<usize>();
    let mut games = Vec::from_iter(games);
    for _ in 0..epochs {
        random.shuffle(&mut games);
        for load in games.chunks(LOAD) {
            let mut samples = Vec::from_iter(load.iter().flat_map(|game| samples(game)));
            random.shuffle(&mut samples);
            let mut loss = 0.0;
            for batch in samples.chunks(BATCH) {
                let (weights, gradient) =
                    (parameters.values.as_chunks().0, parameters.gradient.as_chunks_mut().0);
                for (diagram, played) in batch {
                    reading.read(weights, diagram);
                    let Some(truth) = reading.unmoves.iter().position(|unmove| unmove == played) else {
                        continue;
                    };
                    loss -= reading.chances[truth].ln();
                    Kernels::fastest().vectorised(
                        #[inline(always)]
                        || backward(&reading, truth, weights, gradient, &mut slopes),
                    );
                }
                seen += batch.len();
                let done = seen as f32 / total as f32;
                adam.step(PEAK_RATE * (done * 50.0).min(1.0 - done), [&mut parameters]);
            }
            report(seen as f32 / total as f32, loss / samples.len() as f32);
        }
    }
    Model::file(parameters.values.as_chunks().0)
}

/// Without their rights, which the positions that a search steps back to have lost as well.
fn samples(game: &[Move]) -> impl Iterator<Item = (Diagram, Move)> {
    game.iter().scan(Chess::default(), |position, &played| {
        position.play_unchecked(played);
        let (board, turn) = (position.board().clone(), position.turn());
        Some((Diagram { board, turn, castling: Bitboard::EMPTY, en_passant: None }, played))
    })
}

fn first_weights(random: &mut Rng) -> Vec<f32> {
    let reach = |row| if (GLANCE..STUDY_OUTLINE).contains(&row) { 0.02 } else { 0.08 };
    Vec::from_iter((0..ROWS * WIDTH).map(|index| reach(index / WIDTH) * (2.0 * random.f32() - 1.0)))
}

/// Adds the gradient of two cross-entropies: the glance's over all un-moves, and the studies' over theirs.
/// `slopes` is room to work in, and is left as zeros.
#[inline(always)]
fn backward(reading: &Reading, truth: usize, weights: &[Row], gradient: &mut [Row], slopes: &mut [f32]) {
    let error = |unmove: usize, chance: f32| chance - f32::from(unmove == truth);
    let mut heads = [[0.0; WIDTH]; 3];

    for (unmove, (outline, &chance)) in zip(&reading.outlines, &reading.glances).enumerate() {
        outline.iter().for_each(|&feature| slopes[usize::from(feature)] += error(unmove, chance));
    }
    for feature in distinct(&reading.outlines) {
        let slope = std::mem::take(&mut slopes[feature]);
        if slope.abs() > NEGLIGIBLE {
            add(&mut heads[0], slope, &weights[GLANCE + feature]);
            add(&mut gradient[GLANCE + feature], slope, &reading.heads[0]);
        }
    }

    if reading.studies.iter().any(|study| study.unmove == truth) {
        for study in &reading.studies {
            let slope = error(study.unmove, study.chance);
            let hidden: Row =
                std::array::from_fn(
                    |lane| if study.hidden[lane] > 0.0 { reading.heads[2][lane] } else { 0.0 },
                );
            add(&mut heads[1], slope, &hidden);
            add(&mut heads[2], slope, &study.hidden);
            for &feature in &reading.outlines[study.unmove] {
                add(&mut gradient[STUDY_OUTLINE + usize::from(feature)], slope, &hidden);
            }
            for &feature in &study.detail {
                add(&mut gradient[STUDY_DETAIL + usize::from(feature)], slope, &hidden);
            }
        }
    }

    let mut trunk = [[0.0; WIDTH]; TRUNK];
    for (head, slope) in heads.iter().enumerate() {
        add(&mut gradient[HEAD_BIASES + head], 1.0, slope);
    }
    for_each_firing(
        &reading.trunk,
        #[inline(always)]
        |unit, value| {
            for (head, slope) in heads.iter().enumerate() {
                trunk.as_flattened_mut()[unit] += dot(slope, &weights[HEADS + unit * 3 + head]);
                add(&mut gradient[HEADS + unit * 3 + head], value, slope);
            }
        },
    );
    for &feature in &reading.position {
        for (part, slope) in trunk.iter().enumerate() {
            add(&mut gradient[usize::from(feature) * TRUNK + part], 1.0, slope);
        }
    }
}
