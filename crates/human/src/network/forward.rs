//! From inputs to chances, for several positions at once.

use std::{iter::zip, ops::Range};

use hindsight_nn::{
    Kernels,
    layers::{Block, BlockPass, add_products, add_scaled, dot, rectify, softmax, with_rows},
};

use super::{
    BLOCKS, CORRECTION, GLANCE, KEY_ROWS, MOVE_TO_TOKEN, MOVE_WIDTH, NEIGHBOUR_ROWS, SETTING_ROWS,
    SETTING_TO_MOVE, SETTING_WIDTH, SHORTLIST, TRAIT_ROWS,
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
    /// For each position, what is added to its moves and what their keys are multiplied by.
    pub shared: Vec<f32>,
    pub moves: Vec<[f32; MOVE_WIDTH]>,
    pub glances: Vec<f32>,
    /// The moves that are compared, and what was known of them.
    pub shortlist: Vec<Listed>,
    pub listed: Vec<[f32; MOVE_WIDTH]>,
    /// Each position's part of the shortlist.
    pub groups: Vec<Range<usize>>,
    /// The rows of each listed move's neighbours.
    pub neighbours: Vec<Vec<u16>>,
    pub blocks: Vec<BlockPass>,
    pub tokens: Vec<f32>,
    pub logits: Vec<f32>,
}

#[derive(Clone, Copy)]
pub(super) struct Listed {
    pub number: usize,
    pub position: usize,
    /// Among its position's moves.
    pub index: usize,
}

impl Pass {
    #[inline(always)]
    pub fn through(kernels: Kernels, weights: &[f32], positions: &[&Inputs]) -> Self {
        let settings = sum_settings(weights, positions);
        let shared = SETTING_TO_MOVE.forward(kernels, weights, settings.as_flattened());
        let moves = sum_moves(weights, positions, halves(&shared));
        let mut glances = Vec::with_capacity(moves.len());
        for sums in &moves {
            glances.push(dot(sums, &weights[GLANCE]));
        }

        let (shortlist, groups) = shortlist(positions, &glances);
        let listed = Vec::from_iter(shortlist.iter().map(|listed| moves[listed.number]));
        let mut tokens = MOVE_TO_TOKEN.forward(kernels, weights, listed.as_flattened());
        let neighbours = Vec::from_iter(
            shortlist.iter().map(|listed| positions[listed.position].neighbours(listed.index)),
        );
        for (token, rows) in zip(tokens.as_chunks_mut::<{ Block::WIDTH }>().0, &neighbours) {
            *token = with_rows(*token, &weights[NEIGHBOUR_ROWS], rows);
        }
        let mut blocks = Vec::new();
        for block in BLOCKS {
            blocks.push(block.forward(kernels, weights, &mut tokens, &groups));
        }
        let mut logits = glances.clone();
        for (listed, token) in zip(&shortlist, tokens.as_chunks::<{ Block::WIDTH }>().0) {
            logits[listed.number] += dot(token, &weights[CORRECTION]);
        }
        Self {
            settings,
            shared,
            moves,
            glances,
            shortlist,
            listed,
            groups,
            neighbours,
            blocks,
            tokens,
            logits,
        }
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
fn sum_moves(
    weights: &[f32],
    positions: &[&Inputs],
    shared: &[[[f32; MOVE_WIDTH]; 2]],
) -> Vec<[f32; MOVE_WIDTH]> {
    let mut moves = Vec::with_capacity(positions.iter().map(|inputs| inputs.moves.len()).sum());
    for (inputs, [term, factor]) in zip(positions, shared) {
        for (traits, keys) in zip(inputs.traits(), inputs.keys()) {
            let mut sums = with_rows(*term, &weights[TRAIT_ROWS], traits);
            add_products(&mut sums, factor, &with_rows([0.0; MOVE_WIDTH], &weights[KEY_ROWS], &keys));
            rectify(&mut sums);
            moves.push(sums);
        }
    }
    moves
}

#[inline(always)]
pub(super) fn halves(shared: &[f32]) -> &[[[f32; MOVE_WIDTH]; 2]] {
    shared.as_chunks().0.as_chunks().0
}

fn shortlist(positions: &[&Inputs], glances: &[f32]) -> (Vec<Listed>, Vec<Range<usize>>) {
    let (mut shortlist, mut groups, mut first) = (Vec::new(), Vec::new(), 0);
    for (position, inputs) in positions.iter().enumerate() {
        let (start, count) = (shortlist.len(), inputs.moves.len());
        shortlist.extend((0..count).map(|index| Listed { number: first + index, position, index }));
        if count > SHORTLIST {
            shortlist[start..].select_nth_unstable_by(SHORTLIST, |one, other| {
                glances[other.number].total_cmp(&glances[one.number])
            });
            shortlist.truncate(start + SHORTLIST);
        }
        groups.push(start..shortlist.len());
        first += count;
    }
    (shortlist, groups)
}
