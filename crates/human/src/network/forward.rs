//! From inputs to chances, for several positions at once.

use std::{iter::zip, ops::Range};

use hindsight_nn::{
    Kernels,
    layers::{Block, BlockPass, add_scaled, dot, rectify, softmax},
};

use super::{
    BLOCKS, CORRECTION, GLANCE, MOVE_TO_TOKEN, MOVE_WIDTH, SETTING_ROWS, SETTING_TO_MOVE, SETTING_WIDTH,
    SHORTLIST, TRAIT_ROWS,
};
use crate::inputs::Inputs;

/// The chance of each of a position's moves.
pub fn chances(weights: &[f32], inputs: &Inputs) -> Vec<f32> {
    let kernels = Kernels::fastest();
    let mut chances = kernels.vectorised(
        #[inline(always)]
        || Pass::through(kernels, weights, &[inputs]).logits,
    );
    softmax(&mut chances);
    chances
}

/// Every value on the way. Moves are numbered through all the positions.
pub(super) struct Pass {
    pub settings: Vec<[f32; SETTING_WIDTH]>,
    pub moves: Vec<[f32; MOVE_WIDTH]>,
    pub glances: Vec<f32>,
    /// The numbers of the moves that are compared, and what was known of them.
    pub shortlist: Vec<usize>,
    pub listed: Vec<[f32; MOVE_WIDTH]>,
    /// Each position's part of the shortlist.
    pub groups: Vec<Range<usize>>,
    pub blocks: Vec<BlockPass>,
    pub tokens: Vec<f32>,
    pub logits: Vec<f32>,
}

impl Pass {
    #[inline(always)]
    pub fn through(kernels: Kernels, weights: &[f32], positions: &[&Inputs]) -> Self {
        let settings = sum_settings(weights, positions);
        let shared = SETTING_TO_MOVE.forward(kernels, weights, settings.as_flattened());
        let moves = sum_moves(weights, positions, shared.as_chunks().0);
        let mut glances = Vec::with_capacity(moves.len());
        for sums in &moves {
            glances.push(dot(sums, &weights[GLANCE]));
        }

        let (shortlist, groups) = shortlist(positions, &glances);
        let listed = Vec::from_iter(shortlist.iter().map(|&number| moves[number]));
        let mut tokens = MOVE_TO_TOKEN.forward(kernels, weights, listed.as_flattened());
        let mut blocks = Vec::new();
        for block in BLOCKS {
            blocks.push(block.forward(kernels, weights, &mut tokens, &groups));
        }
        let mut logits = glances.clone();
        for (&number, token) in zip(&shortlist, tokens.as_chunks::<{ Block::WIDTH }>().0) {
            logits[number] += dot(token, &weights[CORRECTION]);
        }
        Self { settings, moves, glances, shortlist, listed, groups, blocks, tokens, logits }
    }
}

#[inline(always)]
fn sum_settings(weights: &[f32], positions: &[&Inputs]) -> Vec<[f32; SETTING_WIDTH]> {
    let table = weights[SETTING_ROWS].as_chunks::<SETTING_WIDTH>().0;
    let mut settings = vec![[0.0; SETTING_WIDTH]; positions.len()];
    for (sums, inputs) in zip(&mut settings, positions) {
        for &(row, share) in &inputs.setting {
            add_scaled(sums, share, &table[usize::from(row)]);
        }
        rectify(sums);
    }
    settings
}

#[inline(always)]
fn sum_moves(weights: &[f32], positions: &[&Inputs], shared: &[[f32; MOVE_WIDTH]]) -> Vec<[f32; MOVE_WIDTH]> {
    let table = weights[TRAIT_ROWS].as_chunks::<MOVE_WIDTH>().0;
    let mut moves = Vec::with_capacity(positions.iter().map(|inputs| inputs.moves.len()).sum());
    for (inputs, shared) in zip(positions, shared) {
        for traits in inputs.traits() {
            let mut sums = *shared;
            for &row in traits {
                add_scaled(&mut sums, 1.0, &table[usize::from(row)]);
            }
            rectify(&mut sums);
            moves.push(sums);
        }
    }
    moves
}

fn shortlist(positions: &[&Inputs], glances: &[f32]) -> (Vec<usize>, Vec<Range<usize>>) {
    let (mut shortlist, mut groups, mut first_move) = (Vec::new(), Vec::new(), 0);
    for inputs in positions {
        let (start, count) = (shortlist.len(), inputs.moves.len());
        shortlist.extend(first_move..first_move + count);
        if count > SHORTLIST {
            shortlist[start..]
                .select_nth_unstable_by(SHORTLIST, |&one, &other| glances[other].total_cmp(&glances[one]));
            shortlist.truncate(start + SHORTLIST);
        }
        groups.push(start..shortlist.len());
        first_move += count;
    }
    (shortlist, groups)
}
