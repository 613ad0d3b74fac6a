//! The network. It thinks in two steps, as a player does: a glance at every move, and then a comparison of the
//! few that caught the eye.
//!
//! The glance sums a move's rows and the position's, and scores the sum. The best of those go through two
//! transformer blocks, where they see one another, and have their scores corrected.

mod backward;
mod forward;

use std::ops::Range;

pub use backward::{Example, Learner};
pub use forward::chances;
use hindsight_nn::layers::{Block, Dense};

use crate::inputs::{Group, Setting, Trait};

const SETTING_WIDTH: usize = 256;
const MOVE_WIDTH: usize = 128;
const SHORTLIST: usize = 12;

// Where each part lies among the weights.
const SETTING_TO_MOVE: Dense = Dense::at(0, SETTING_WIDTH, MOVE_WIDTH);
const MOVE_TO_TOKEN: Dense = Dense::at(SETTING_TO_MOVE.end(), MOVE_WIDTH, Block::WIDTH);
const BLOCKS: [Block; 2] = {
    let first = Block::at(MOVE_TO_TOKEN.end());
    [first, Block::at(first.end())]
};
const GLANCE: Range<usize> = after(BLOCKS[1].end(), MOVE_WIDTH);
const CORRECTION: Range<usize> = after(GLANCE.end, Block::WIDTH);
const SETTING_ROWS: Range<usize> = after(CORRECTION.end, Setting::ROWS * SETTING_WIDTH);
const TRAIT_ROWS: Range<usize> = after(SETTING_ROWS.end, Trait::ROWS * MOVE_WIDTH);
pub const WEIGHTS: usize = TRAIT_ROWS.end;

const fn after(start: usize, length: usize) -> Range<usize> {
    start..start + length
}

pub fn untrained(seed: u64) -> Vec<f32> {
    let (mut weights, mut random) = (vec![0.0; WEIGHTS], fastrand::Rng::with_seed(seed));
    let noise = &mut || 2.0 * random.f32() - 1.0;
    SETTING_TO_MOVE.initialise(&mut weights, 0.7, noise);
    MOVE_TO_TOKEN.initialise(&mut weights, 1.4, noise);
    BLOCKS.iter().for_each(|block| block.initialise(&mut weights, noise));
    for (part, reach) in [(GLANCE, 0.2), (CORRECTION, 0.1), (SETTING_ROWS, 0.04), (TRAIT_ROWS, 0.03)] {
        weights[part].fill_with(|| reach * noise());
    }
    weights
}

/// Makes the network blind to a group of inputs.
pub fn erase(weights: &mut [f32], group: Group) {
    for rows in Setting::rows_of(group) {
        weights[SETTING_ROWS][rows.start * SETTING_WIDTH..rows.end * SETTING_WIDTH].fill(0.0);
    }
    for rows in Trait::rows_of(group) {
        weights[TRAIT_ROWS][rows.start * MOVE_WIDTH..rows.end * MOVE_WIDTH].fill(0.0);
    }
}
