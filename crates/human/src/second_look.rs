//! A strong player calculates the few moves that come to mind. So the likeliest moves are searched a little, and their
//! chances are shared out again by how they fare. The stronger the player, the more that counts.

use std::{cell::RefCell, iter::zip};

use arrayvec::ArrayVec;
use hindsight_chess::Score;
use hindsight_engine::internals::Appraiser;
use hindsight_nn::{
    Adam, Parameters,
    layers::{add_scaled, softmax},
};

use crate::{Mover, RATINGS, inputs::Inputs};

const MOST_MOVES: usize = 6;
const LEAST_CHANCE: f32 = 0.03;
/// Below this rating the search foretells nothing that the networks do not, and so is saved.
const LEAST_RATING: u16 = 1700;
const DEPTH: i32 = 3;
/// In centipawns. People do not tell larger advantages apart.
const DECISIVE: i32 = 1500;
const MEASURES: usize = 6;

/// What each measure adds to a move's logit at a rating of 1600, and then what 500 points more add to that.
pub type Weights = [f32; 2 * MEASURES];

/// From `examples/second_look.rs`.
pub const FITTED: Weights =
    [-0.031, 0.674, -0.531, -0.178, 0.128, -0.046, -0.059, -0.035, -0.089, 0.061, 0.033, -0.479];

thread_local! {
    static APPRAISER: RefCell<Appraiser> = RefCell::default();
}

pub struct Look {
    /// Among the position's moves.
    indices: ArrayVec<usize, MOST_MOVES>,
    measures: ArrayVec<Weights, MOST_MOVES>,
}

impl Look {
    /// None for a weaker player, and where only one move comes to mind.
    pub fn take(inputs: &Inputs, mover: Mover, chances: &[f32]) -> Option<Self> {
        let rating = mover.rating.filter(|&rating| rating >= LEAST_RATING)?.min(*RATINGS.end());
        let mut likely = Vec::from_iter((0..chances.len()).filter(|&index| chances[index] >= LEAST_CHANCE));
        if likely.len() < 2 {
            return None;
        }
        likely.sort_by(|&one, &other| chances[other].total_cmp(&chances[one]));
        let indices = ArrayVec::from_iter(likely.into_iter().take(MOST_MOVES));
        let worths = APPRAISER.with_borrow_mut(|appraiser| {
            appraiser.clear();
            let worth = |&index: &usize| -appraiser.worth(&inputs.board.after(inputs.moves[index]), DEPTH);
            Vec::from_iter(indices.iter().map(worth).map(|worth| worth.clamp(-DECISIVE, DECISIVE)))
        });
        let best = worths.iter().copied().max()?;
        let strength = (f32::from(rating) - 1600.0) / 500.0;
        let measures = zip(&indices, worths).map(|(&index, worth)| {
            let (short, loss) = ((best - worth) as f32, Score::Cp(best).loss(Score::Cp(worth)));
            let measures: [f32; MEASURES] = [
                chances[index].ln(),
                loss,
                loss.sqrt(),
                (short / 30.0).ln_1p(),
                (short / 30.0).tanh(),
                (short / 150.0).tanh(),
            ];
            std::array::from_fn(|at| measures[at % MEASURES] * if at < MEASURES { 1.0 } else { strength })
        });
        Some(Self { measures: measures.collect(), indices })
    }

    /// The other moves keep their chances.
    pub fn revise(&self, chances: &mut [f32]) {
        let together: f32 = self.indices.iter().map(|&index| chances[index]).sum();
        zip(&self.indices, self.shares(&FITTED))
            .for_each(|(&index, share)| chances[index] = together * share);
    }

    fn shares(&self, weights: &[f32]) -> ArrayVec<f32, MOST_MOVES> {
        let logit = |measures: &Weights| {
            measures[0] + zip(measures, weights).map(|(one, other)| one * other).sum::<f32>()
        };
        let mut shares = ArrayVec::from_iter(self.measures.iter().map(logit));
        softmax(&mut shares);
        shares
    }
}

/// The weights under which the played moves, given by their indices, are likeliest.
pub fn fit(examples: &[(Look, usize)]) -> Weights {
    const STEPS: usize = 1500;
    let (mut parameters, mut adam) = (Parameters::new(&Weights::default(), f32::MAX), Adam::new(0.0));
    for step in 0..STEPS {
        for (look, played) in examples.iter().filter(|(look, played)| look.indices.contains(played)) {
            for ((index, measures), share) in
                zip(zip(&look.indices, &look.measures), look.shares(&parameters.values))
            {
                add_scaled(&mut parameters.gradient, share - f32::from(index == played), measures);
            }
        }
        adam.step(0.03 * (1.0 - step as f32 / STEPS as f32), [&mut parameters]);
    }
    std::array::from_fn(|index| parameters.values[index])
}
