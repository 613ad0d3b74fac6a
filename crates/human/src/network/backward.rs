//! The loss and its gradient.

use std::iter::zip;

use hindsight_engine::internals::Move;
use hindsight_nn::{
    Buffer, Kernels,
    layers::{Block, add_products, add_scaled, dot, rectify_back, runs_mut, softmax, spread, with_rows},
};

use super::{
    BLOCKS, CORRECTION, GLANCE, KEY_ROWS, LATER_TURNS, MOVE_TO_TOKEN, MOVE_WIDTH, NEIGHBOUR_ROWS, POSTPONED,
    SETTING_ROWS, SETTING_TO_MOVE, SETTING_WIDTH, TRAIT_ROWS, dense_layers,
    forward::{Pass, halves},
};
use crate::inputs::Inputs;

/// The glance is scored by itself too, with this weight, so that it draws up a good shortlist.
const GLANCE_SHARE: f32 = 0.2;
/// A move that is played a turn later was a candidate now. Learning that too teaches more from each position.
const POSTPONED_SHARE: f32 = 0.5;
/// The log odds that a listed move is played at a given later turn.
const POSTPONED_ODDS: f32 = -2.5;

pub struct Example {
    pub inputs: Inputs,
    /// The index of the move that was played.
    pub played: usize,
    /// Those of the mover's next moves, where they are legal already.
    pub later: [Option<usize>; LATER_TURNS],
}

impl Example {
    /// `moves` are those of the game from here on.
    pub fn of(inputs: Inputs, moves: &[Move]) -> Option<Self> {
        let at_turn = |turn: usize| inputs.index_of(*moves.get(2 * turn)?);
        Some(Self { played: at_turn(0)?, later: std::array::from_fn(|turn| at_turn(turn + 1)), inputs })
    }
}

/// Weights, made ready for working out gradients.
pub struct Learner<'a> {
    weights: &'a [f32],
    turned: Buffer<f32>,
    kernels: Kernels,
}

impl<'a> Learner<'a> {
    pub fn new(weights: &'a [f32]) -> Self {
        let mut turned = Buffer::filled(0.0, GLANCE.start);
        dense_layers().for_each(|layer| layer.turn(weights, &mut turned));
        Self { weights, turned, kernels: Kernels::fastest() }
    }

    /// Adds the gradient of the examples' summed loss, and gives that loss.
    pub fn learn(&self, examples: &[Example], gradient: &mut [f32]) -> f32 {
        self.kernels.vectorised(
            #[inline(always)]
            || {
                let positions = Vec::from_iter(examples.iter().map(|example| &example.inputs));
                let pass = Pass::through(self.kernels, self.weights, &positions);
                let (loss, logit_slope) = surprise(&pass.logits, examples);
                let (glance_loss, glance_slope) = surprise(&pass.glances, examples);

                let mut move_slope = vec![[0.0; MOVE_WIDTH]; pass.moves.len()];
                for (number, slope) in move_slope.iter_mut().enumerate() {
                    let pull = logit_slope[number] + GLANCE_SHARE * glance_slope[number];
                    add_scaled(slope, pull, &self.weights[GLANCE]);
                    add_scaled(&mut gradient[GLANCE], pull, &pass.moves[number]);
                }
                let (postponed_loss, token_slope) = self.postponed(&pass, examples, gradient);
                self.through_comparison(&pass, &logit_slope, token_slope, &mut move_slope, gradient);
                rectify_back(move_slope.as_flattened_mut(), pass.moves.as_flattened());
                self.through_tables(&pass, &positions, &move_slope, gradient);
                loss + GLANCE_SHARE * glance_loss + postponed_loss
            },
        )
    }

    /// The loss on which moves are played later, and its slope by the tokens.
    #[inline(always)]
    fn postponed(&self, pass: &Pass, examples: &[Example], gradient: &mut [f32]) -> (f32, Vec<f32>) {
        let (mut loss, mut slope) = (0.0, vec![0.0; pass.tokens.len()]);
        let tokens =
            zip(slope.as_chunks_mut::<{ Block::WIDTH }>().0, pass.tokens.as_chunks::<{ Block::WIDTH }>().0);
        for (listed, (slope, token)) in zip(&pass.shortlist, tokens) {
            let example = &examples[listed.position];
            if listed.index == example.played {
                continue;
            }
            let heads = zip(
                self.weights[POSTPONED].as_chunks::<{ Block::WIDTH }>().0,
                gradient[POSTPONED].as_chunks_mut::<{ Block::WIDTH }>().0,
            );
            for (later, (head, head_gradient)) in zip(example.later, heads) {
                let chance = (1.0 + (-POSTPONED_ODDS - dot(token, head)).exp()).recip();
                let miss = chance - f32::from(later == Some(listed.index));
                loss -= POSTPONED_SHARE * (1.0 - miss.abs()).ln();
                add_scaled(slope, POSTPONED_SHARE * miss, head);
                add_scaled(head_gradient, POSTPONED_SHARE * miss, token);
            }
        }
        (loss, slope)
    }

    #[inline(always)]
    fn through_comparison(
        &self,
        pass: &Pass,
        logit_slope: &[f32],
        mut slope: Vec<f32>,
        move_slope: &mut [[f32; MOVE_WIDTH]],
        gradient: &mut [f32],
    ) {
        let tokens =
            zip(slope.as_chunks_mut::<{ Block::WIDTH }>().0, pass.tokens.as_chunks::<{ Block::WIDTH }>().0);
        for (listed, (slope, token)) in zip(&pass.shortlist, tokens) {
            add_scaled(slope, logit_slope[listed.number], &self.weights[CORRECTION]);
            add_scaled(&mut gradient[CORRECTION], logit_slope[listed.number], token);
        }
        for (block, block_pass) in zip(BLOCKS, &pass.blocks).rev() {
            block.backward(self.kernels, &self.turned, gradient, block_pass, &pass.groups, &mut slope);
        }
        for (&slope, rows) in zip(slope.as_chunks::<{ Block::WIDTH }>().0, &pass.neighbours) {
            spread(slope, &mut gradient[NEIGHBOUR_ROWS], rows);
        }
        let slope =
            MOVE_TO_TOKEN.backward(self.kernels, &self.turned, gradient, pass.listed.as_flattened(), &slope);
        for (listed, slope) in zip(&pass.shortlist, slope.as_chunks::<MOVE_WIDTH>().0) {
            add_scaled(&mut move_slope[listed.number], 1.0, slope);
        }
    }

    #[inline(always)]
    fn through_tables(
        &self,
        pass: &Pass,
        positions: &[&Inputs],
        move_slope: &[[f32; MOVE_WIDTH]],
        gradient: &mut [f32],
    ) {
        let (mut shared, mut move_slope) = (vec![[[0.0; MOVE_WIDTH]; 2]; positions.len()], move_slope.iter());
        for (inputs, ([term_slope, factor_slope], [_, factor])) in
            zip(positions, zip(&mut shared, halves(&pass.shared)))
        {
            for ((traits, keys), &slope) in zip(zip(inputs.traits(), inputs.keys()), &mut move_slope) {
                add_scaled(term_slope, 1.0, &slope);
                spread(slope, &mut gradient[TRAIT_ROWS], traits);
                add_products(
                    factor_slope,
                    &slope,
                    &with_rows([0.0; MOVE_WIDTH], &self.weights[KEY_ROWS], &keys),
                );
                let mut key_slope = [0.0; MOVE_WIDTH];
                add_products(&mut key_slope, &slope, factor);
                spread(key_slope, &mut gradient[KEY_ROWS], &keys);
            }
        }
        let settings = pass.settings.as_flattened();
        let mut slope = SETTING_TO_MOVE.backward(
            self.kernels,
            &self.turned,
            gradient,
            settings,
            shared.as_flattened().as_flattened(),
        );
        rectify_back(&mut slope, settings);
        let table = gradient[SETTING_ROWS].as_chunks_mut::<SETTING_WIDTH>().0;
        for (inputs, slope) in zip(positions, slope.as_chunks::<SETTING_WIDTH>().0) {
            for &(row, share) in &inputs.setting {
                add_scaled(&mut table[usize::from(row)], share, slope);
            }
        }
    }
}

/// The summed log loss of the played moves, and its slope by each logit.
fn surprise(logits: &[f32], examples: &[Example]) -> (f32, Vec<f32>) {
    let (mut loss, mut slope) = (0.0, logits.to_vec());
    let lengths = examples.iter().map(|example| example.inputs.moves.len());
    for (chances, example) in zip(runs_mut(&mut slope, lengths), examples) {
        softmax(chances);
        loss -= chances[example.played].ln();
        chances[example.played] -= 1.0;
    }
    (loss, slope)
}

#[cfg(test)]
mod tests {
    use hindsight_chess::Game;

    use super::*;
    use crate::{
        Mover,
        network::{WEIGHTS, untrained},
        record::Record,
    };

    #[test]
    fn the_gradient_agrees_with_finite_differences() {
        let record = Record::of(&Game::from_moves("e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bb5+ c6"));
        let examples = [6, 11].map(|index| {
            let inputs = Inputs::of(&record.trail(index), Mover { rating: Some(1400), ..Mover::default() });
            Example::of(inputs, &record.moves[index..]).unwrap()
        });
        let (mut weights, mut gradient, mut unused) = (untrained(1), vec![0.0; WEIGHTS], vec![0.0; WEIGHTS]);
        Learner::new(&weights).learn(&examples, &mut gradient);

        // The steepest weight in each stretch: every layer is at least one stretch long.
        let small_parts = (0..GLANCE.start).step_by(2048).map(|start| start..GLANCE.start.min(start + 2048));
        for part in small_parts.chain([
            GLANCE,
            CORRECTION,
            POSTPONED,
            SETTING_ROWS,
            TRAIT_ROWS,
            KEY_ROWS,
            NEIGHBOUR_ROWS,
        ]) {
            let index =
                part.max_by(|&one, &other| gradient[one].abs().total_cmp(&gradient[other].abs())).unwrap();
            let (value, step) = (weights[index], 1e-3);
            let [above, below] = [value + step, value - step].map(|changed| {
                weights[index] = changed;
                Learner::new(&weights).learn(&examples, &mut unused)
            });
            weights[index] = value;
            let (measured, claimed) = ((above - below) / (2.0 * step), gradient[index]);
            assert!(claimed != 0.0);
            assert!(
                (measured - claimed).abs() < 6e-4 + 0.05 * claimed.abs(),
                "{index}: {measured} {claimed}"
            );
        }
    }
}
