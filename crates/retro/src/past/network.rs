//! The network. It reads the position once, glances at every un-move, and studies the few that look best.

use std::iter::zip;

use hindsight_nn::Kernels;
use shakmaty::{Color, Move};

use super::inputs::{self, Active, Inputs, Outline};
use crate::Diagram;

pub const WIDTH: usize = 64;
pub type Row = [f32; WIDTH];

/// Rows in the layer that reads the position.
pub const TRUNK: usize = 2;
const SHORTLIST: usize = 12;

// Where each table of weights begins, in rows.
pub const HEADS: usize = inputs::POSITION * TRUNK;
pub const HEAD_BIASES: usize = HEADS + TRUNK * WIDTH * 3;
pub const GLANCE: usize = HEAD_BIASES + 3;
pub const STUDY_OUTLINE: usize = GLANCE + inputs::OUTLINE;
pub const STUDY_DETAIL: usize = STUDY_OUTLINE + inputs::OUTLINE;
pub const ROWS: usize = STUDY_DETAIL + inputs::DETAIL;

/// One reading of a diagram, with all that training needs of it. It is made to be used again.
pub struct Reading {
    kernels: Kernels,
    pub unmoves: Vec<Move>,
    /// For each un-move.
    pub chances: Vec<f32>,
    pub(super) position: Active,
    pub(super) trunk: [Row; TRUNK],
    /// What a glance looks for, where a study starts, and what a study looks for.
    pub(super) heads: [Row; 3],
    pub(super) outlines: Vec<Outline>,
    /// The chances at a glance.
    pub(super) glances: Vec<f32>,
    pub(super) studies: Vec<Study>,
    order: Vec<u64>,
    feature_scores: Vec<f32>,
}

pub struct Study {
    pub unmove: usize,
    pub detail: Active,
    pub hidden: Row,
    /// Among the studied un-moves.
    pub chance: f32,
}

impl Default for Reading {
    fn default() -> Self {
        Self {
            kernels: Kernels::fastest(),
            unmoves: Vec::new(),
            chances: Vec::new(),
            position: Active::new(),
            trunk: [[0.0; WIDTH]; TRUNK],
            heads: [[0.0; WIDTH]; 3],
            outlines: Vec::new(),
            glances: Vec::new(),
            studies: Vec::new(),
            order: Vec::new(),
            feature_scores: vec![0.0; inputs::OUTLINE],
        }
    }
}

impl Reading {
    pub fn read(&mut self, weights: &[Row], diagram: &Diagram) {
        self.unmoves.clear();
        diagram.for_each_unmove(|played| self.unmoves.push(played));
        let is_mirrored = diagram.turn.is_white();
        let board = if is_mirrored { diagram.board.clone().into_mirrored() } else { diagram.board.clone() };
        let seen = Diagram { board, turn: Color::Black, ..*diagram };
        let as_seen = |played: Move| if is_mirrored { played.to_mirrored() } else { played };
        self.kernels.vectorised(
            #[inline(always)]
            || {
                let inputs = Inputs::of(&seen);
                self.position = inputs.position();
                self.read_position(weights);
                self.outlines.clear();
                for &played in &self.unmoves {
                    self.outlines.push(inputs.outline(as_seen(played)));
                }
                self.glance(weights);
                self.studies.clear();
                for place in 0..self.shortlist() {
                    let unmove = self.order[place] as u32 as usize;
                    self.study(weights, unmove, inputs.detail(as_seen(self.unmoves[unmove])));
                }
            },
        );
        // The studies share out again what the glance gave to their un-moves.
        let share: f32 = self.studies.iter().map(|study| self.glances[study.unmove]).sum();
        let total: f32 = self.studies.iter().map(|study| study.chance).sum();
        self.chances.clone_from(&self.glances);
        for study in &mut self.studies {
            study.chance /= total;
            self.chances[study.unmove] = share * study.chance;
        }
    }

    #[inline(always)]
    fn read_position(&mut self, weights: &[Row]) {
        let mut trunk = [[0.0; WIDTH]; TRUNK];
        for &feature in &self.position {
            add_rows(&mut trunk, 1.0, &weights[usize::from(feature) * TRUNK..]);
        }
        trunk.iter_mut().for_each(rectify);
        let mut heads = [[0.0; WIDTH]; 3];
        add_rows(&mut heads, 1.0, &weights[HEAD_BIASES..]);
        for_each_firing(
            &trunk,
            #[inline(always)]
            |unit, value| add_rows(&mut heads, value, &weights[HEADS + unit * 3..]),
        );
        (self.trunk, self.heads) = (trunk, heads);
    }

    #[inline(always)]
    fn glance(&mut self, weights: &[Row]) {
        // Un-moves share most of their features, so each feature is scored once.
        for feature in distinct(&self.outlines) {
            self.feature_scores[feature] = dot(&self.heads[0], &weights[GLANCE + feature]);
        }
        let score =
            |outline: &Outline| outline.iter().map(|&at| self.feature_scores[usize::from(at)]).sum::<f32>();
        self.glances.clear();
        self.glances.extend(self.outlines.iter().map(score));
        let best = self.glances.iter().copied().fold(f32::MIN, f32::max);
        self.glances.iter_mut().for_each(|glance| *glance = odds(*glance - best));
        let total: f32 = self.glances.iter().sum();
        self.glances.iter_mut().for_each(|glance| *glance /= total);
    }

    /// Puts the best un-moves at the front of `order`, and says how many they are.
    fn shortlist(&mut self) -> usize {
        self.order.clear();
        // Positive numbers are ordered as their bits are.
        self.order.extend(
            zip(&self.glances, 0..).map(|(chance, index)| u64::from(!chance.to_bits()) << 32 | index),
        );
        if self.order.len() > SHORTLIST {
            self.order.select_nth_unstable(SHORTLIST);
        }
        self.order.len().min(SHORTLIST)
    }

    #[inline(always)]
    fn study(&mut self, weights: &[Row], unmove: usize, detail: Active) {
        let mut hidden = self.heads[1];
        for &feature in &self.outlines[unmove] {
            add(&mut hidden, 1.0, &weights[STUDY_OUTLINE + usize::from(feature)]);
        }
        for &feature in &detail {
            add(&mut hidden, 1.0, &weights[STUDY_DETAIL + usize::from(feature)]);
        }
        rectify(&mut hidden);
        let chance = self.glances[unmove] * odds(dot(&hidden, &self.heads[2]));
        self.studies.push(Study { unmove, detail, hidden, chance });
    }
}

/// The features that occur in any of the outlines.
#[inline(always)]
pub fn distinct(outlines: &[Outline]) -> impl Iterator<Item = usize> + use<> {
    let mut seen = [0_u64; inputs::OUTLINE / 64];
    for &feature in outlines.as_flattened() {
        seen[usize::from(feature / 64)] |= 1 << (feature % 64);
    }
    let members =
        |(word, bits)| shakmaty::Bitboard(bits).into_iter().map(move |bit| word * 64 + bit.to_usize());
    seen.into_iter().enumerate().flat_map(members)
}

/// Visits the units that are not zero, without a branch for each that the processor could not foresee.
#[inline(always)]
pub fn for_each_firing(trunk: &[Row; TRUNK], mut visit: impl FnMut(usize, f32)) {
    for (part, row) in trunk.iter().enumerate() {
        let mut firing = (0..WIDTH).fold(0_u64, |firing, lane| firing | u64::from(row[lane] > 0.0) << lane);
        while firing != 0 {
            let lane = firing.trailing_zeros() as usize;
            visit(part * WIDTH + lane, row[lane]);
            firing &= firing - 1;
        }
    }
}

/// Bounded, so that no chance is zero and no sum is infinite.
fn odds(score: f32) -> f32 {
    score.clamp(-25.0, 25.0).exp()
}

#[inline(always)]
pub fn add(sum: &mut Row, times: f32, row: &Row) {
    *sum = std::array::from_fn(|lane| sum[lane] + times * row[lane]);
}

#[inline(always)]
fn add_rows<const N: usize>(sums: &mut [Row; N], times: f32, rows: &[Row]) {
    zip(sums, &rows[..N]).for_each(|(sum, row)| add(sum, times, row));
}

#[inline(always)]
fn rectify(row: &mut Row) {
    row.iter_mut().for_each(|value| *value = if *value > 0.0 { *value } else { 0.0 });
}

#[inline(always)]
pub fn dot(one: &Row, other: &Row) -> f32 {
    let mut sums = [0.0; 16];
    for (one, other) in zip(one.as_chunks::<16>().0, other.as_chunks::<16>().0) {
        sums = std::array::from_fn(|lane| sums[lane] + one[lane] * other[lane]);
    }
    let quarters: [f32; 4] =
        std::array::from_fn(|lane| (sums[lane] + sums[lane + 8]) + (sums[lane + 4] + sums[lane + 12]));
    quarters.iter().sum()
}
