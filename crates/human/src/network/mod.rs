//! The network. It thinks in two steps, as a player does: a glance at every move, and then a comparison of the
//! few that caught the eye.
//!
//! The glance sums a move's rows, the position's, and the product of the two, and scores the sum. The best of those
//! are told of the men round them, and go through two transformer blocks, where they see one another and have their
//! scores corrected.

mod backward;
mod forward;

use std::ops::Range;

pub use backward::{Example, Learner};
pub use forward::chances;
use hindsight_nn::layers::{Block, Dense};

use crate::inputs::{Group, Key, Neighbour, Setting, Trait};

const SETTING_WIDTH: usize = 256;
const MOVE_WIDTH: usize = 128;
const SHORTLIST: usize = 12;
pub const LATER_TURNS: usize = 2;

// Where each part lies among the weights.
/// Gives what is added to each move, and then what its key is multiplied by.
const SETTING_TO_MOVE: Dense = Dense::at(0, SETTING_WIDTH, 2 * MOVE_WIDTH);
const MOVE_TO_TOKEN: Dense = Dense::at(SETTING_TO_MOVE.end(), MOVE_WIDTH, Block::WIDTH);
const BLOCKS: [Block; 2] = {
    let first = Block::at(MOVE_TO_TOKEN.end());
    [first, Block::at(first.end())]
};
const GLANCE: Range<usize> = after(BLOCKS[1].end(), MOVE_WIDTH);
const CORRECTION: Range<usize> = after(GLANCE.end, Block::WIDTH);
/// Only for training: whether the move is played at each of the next turns instead.
const POSTPONED: Range<usize> = after(CORRECTION.end, LATER_TURNS * Block::WIDTH);
const SETTING_ROWS: Range<usize> = after(POSTPONED.end, Setting::ROWS * SETTING_WIDTH);
const TRAIT_ROWS: Range<usize> = after(SETTING_ROWS.end, Trait::ROWS * MOVE_WIDTH);
const KEY_ROWS: Range<usize> = after(TRAIT_ROWS.end, Key::ROWS * MOVE_WIDTH);
const NEIGHBOUR_ROWS: Range<usize> = after(KEY_ROWS.end, Neighbour::ROWS * Block::WIDTH);
pub const WEIGHTS: usize = NEIGHBOUR_ROWS.end;

const fn after(start: usize, length: usize) -> Range<usize> {
    start..start + length
}

pub fn dense_layers() -> impl Iterator<Item = Dense> {
    [SETTING_TO_MOVE, MOVE_TO_TOKEN].into_iter().chain(BLOCKS.into_iter().flat_map(Block::layers))
}

pub fn untrained(seed: u64) -> Vec<f32> {
    let (mut weights, mut random) = (vec![0.0; WEIGHTS], fastrand::Rng::with_seed(seed));
    let noise = &mut || 2.0 * random.f32() - 1.0;
    SETTING_TO_MOVE.initialise(&mut weights, 0.7, noise);
    MOVE_TO_TOKEN.initialise(&mut weights, 1.4, noise);
    BLOCKS.iter().for_each(|block| block.initialise(&mut weights, noise));
    let heads = [(GLANCE, 0.2), (CORRECTION, 0.1), (POSTPONED, 0.2)];
    for (part, reach) in heads.into_iter().chain([(SETTING_ROWS, 0.04), (TRAIT_ROWS, 0.03), (KEY_ROWS, 0.2)])
    {
        weights[part].fill_with(|| reach * noise());
    }
    weights
}

/// Makes the network blind to a group of inputs.
pub fn erase(weights: &mut [f32], group: Group) {
    let tables = [
        (SETTING_ROWS, SETTING_WIDTH, Setting::rows_of(group)),
        (TRAIT_ROWS, MOVE_WIDTH, Trait::rows_of(group)),
        (KEY_ROWS, MOVE_WIDTH, Key::rows_of(group)),
        (NEIGHBOUR_ROWS, Block::WIDTH, Neighbour::rows_of(group)),
    ];
    for (table, width, attributes) in tables {
        for rows in attributes {
            weights[table.start..][rows.start * width..rows.end * width].fill(0.0);
        }
    }
}
