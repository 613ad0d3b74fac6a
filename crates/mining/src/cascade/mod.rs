//! Spends nodes where a verdict is in doubt.
//!
//! Every position is screened by a very short search. Then, rung by rung, the two positions around a move are
//! searched deeper for as long as the model thinks that its verdict could be badly wrong. Each pass runs from the
//! last move to the first, so that the engine's hash table carries what came next back to what came before.
//!
//! Nothing here runs an engine. It is public so that `bench/mining` can record searches once and replay them.

mod course;
mod features;
mod look;
pub mod model;
mod plan;

pub use course::Course;
pub use features::{FEATURES, Features};
use hindsight_chess::{WhiteScore, uci};
pub use look::Look;
pub use model::Model;
pub use plan::{Nodes, Plan, Rung, Searcher};
use shakmaty::{ByColor, Position};

use crate::{Criteria, Mistake, criteria::REPORTED_SHARE};

/// A verdict is badly wrong when the true loss is further than this, or half the threshold, on its other side.
const LEEWAY: f32 = 0.05;

/// Where the cascade gets its searches from.
pub trait Eyes {
    type Error;

    fn look(&mut self, course: &Course, index: usize, rung: Rung) -> Result<Look, Self::Error>;

    /// Whether to search a position on this rung, given the doubt about a verdict that rests on it.
    fn is_worth(&mut self, _index: usize, rung: Rung, doubt: f32) -> bool {
        doubt > rung.doubt
    }

    /// Told of each move that the model is asked about.
    fn consulted(&mut self, _index: usize, _features: &Features) {}
}

pub struct Cascade<'a> {
    course: &'a Course,
    plan: &'a Plan<'a>,
    criteria: &'a Criteria,
    /// One a position.
    sights: Vec<Sight>,
}

/// What is known of a position so far. Chances are for its side to move.
#[derive(Clone, Copy)]
struct Sight {
    look: Look,
    rung: usize,
    chance: f32,
    former_chance: f32,
    first_chance: f32,
    changed_its_mind: bool,
}

impl Sight {
    fn first(look: Look, rung: usize) -> Self {
        let chance = look.score.win_chance().0;
        Self { look, rung, chance, former_chance: chance, first_chance: chance, changed_its_mind: false }
    }

    fn then(self, look: Look, rung: usize) -> Self {
        let changed_its_mind = look.best != self.look.best;
        Self {
            former_chance: self.chance,
            first_chance: self.first_chance,
            changed_its_mind,
            ..Self::first(look, rung)
        }
    }
}

impl<'a> Cascade<'a> {
    /// Gives every position a score.
    pub fn screen<E: Eyes>(
        course: &'a Course,
        plan: &'a Plan,
        criteria: &'a Criteria,
        eyes: &mut E,
    ) -> Result<Self, E::Error> {
        let mut sights: Vec<Sight> = Vec::with_capacity(course.positions.len());
        for index in (0..course.positions.len()).rev() {
            let forced = sights.last().filter(|_| course.choices[index] == 1);
            sights.push(match (course.given[index], forced) {
                (Some(score), _) => Sight::first(Look::given(score), plan.rungs.len() - 1),
                (None, Some(next)) => {
                    let best = Some(uci(course.moves[index]));
                    Sight::first(Look { best, ..Look::given(next.look.score.for_last_move()) }, next.rung)
                }
                (None, None) => Sight::first(eyes.look(course, index, plan.rungs[0])?, 0),
            });
        }
        sights.reverse();
        Ok(Self { course, plan, criteria, sights })
    }

    /// Settles the verdicts on the moves of `sides`, and gives the mistakes in the order of the game.
    pub fn settle<E: Eyes>(&mut self, sides: ByColor<bool>, eyes: &mut E) -> Result<Vec<Mistake>, E::Error> {
        let course = self.course;
        let judged: Vec<usize> = (0..course.moves.len())
            .filter(|&index| *sides.get(course.positions[index].turn()) && course.choices[index] > 1)
            .filter(|&index| self.thresholds(index).next().is_some())
            .collect();
        for (height, &rung) in self.plan.rungs.iter().enumerate().skip(1) {
            for &index in judged.iter().rev() {
                // The position after the move comes first: its refutation alone often settles the matter.
                for position in [index + 1, index] {
                    if self.sights[position].rung >= height {
                        continue;
                    }
                    let doubt = self.doubt(index, eyes);
                    if eyes.is_worth(position, rung, doubt) {
                        self.sights[position] =
                            self.sights[position].then(eyes.look(course, position, rung)?, height);
                    }
                }
            }
        }
        judged.into_iter().filter_map(|index| self.mistake(index, eyes).transpose()).collect()
    }

    pub fn scores(&self) -> impl Iterator<Item = WhiteScore> {
        self.sights
            .iter()
            .zip(&self.course.positions)
            .map(|(sight, position)| sight.look.score.for_white(position.turn()))
    }

    fn mistake<E: Eyes>(&self, index: usize, eyes: &mut E) -> Result<Option<Mistake>, E::Error> {
        let loss = self.estimate(index, eyes).map_or_else(|| self.seen_loss(index), model::Estimate::loss);
        if !self.is_reported(index, loss) {
            return Ok(None);
        }
        let (position, played) = (&self.course.positions[index], self.course.moves[index]);
        let mut best = self.sights[index].look.best;
        if best.is_none() {
            // A game's own evaluations do not say what was better.
            for &rung in self.plan.rungs.iter().skip(1.min(self.plan.rungs.len() - 1)) {
                best = eyes.look(self.course, index, rung)?.best;
                if best != Some(uci(played)) {
                    break;
                }
            }
        }
        let best = best.and_then(|best| best.to_move(position).ok()).filter(|&best| best != played);
        let (ply, in_book) = (index as u32 + 1, self.course.in_book[index]);
        Ok(best.map(|best| Mistake { ply, position: position.clone(), played, best, loss, in_book }))
    }

    /// The chance that the verdict, as it stands, is badly wrong under any of the rules.
    fn doubt(&self, index: usize, eyes: &mut impl Eyes) -> f32 {
        let Some(estimate) = self.estimate(index, eyes) else { return 0.0 };
        let under = |threshold: f32| {
            let leeway = LEEWAY.min(threshold / 2.0);
            if estimate.loss() >= threshold * REPORTED_SHARE && !self.is_best(index) {
                1.0 - estimate.chance_of_at_least(threshold - leeway)
            } else {
                estimate.chance_of_at_least(threshold + leeway)
            }
        };
        self.thresholds(index).map(under).fold(0.0, f32::max)
    }

    /// None where the scores are to be taken at their word.
    fn estimate(&self, index: usize, eyes: &mut impl Eyes) -> Option<model::Estimate> {
        let model = self.plan.model.filter(|_| self.course.given[index..=index + 1].contains(&None))?;
        let features = self.features(index);
        eyes.consulted(index, &features);
        Some(model.estimate(&features))
    }

    fn is_reported(&self, index: usize, loss: f32) -> bool {
        self.criteria.admits(self.course.move_number(index), loss, self.course.in_book[index])
    }

    fn thresholds(&self, index: usize) -> impl Iterator<Item = f32> {
        self.criteria.thresholds(self.course.move_number(index), self.course.in_book[index])
    }

    /// The engine's own choice loses nothing, whatever the two scores say.
    fn seen_loss(&self, index: usize) -> f32 {
        if self.is_best(index) {
            0.0
        } else {
            (self.sights[index].chance + self.sights[index + 1].chance - 1.0).max(0.0)
        }
    }

    /// Whether the game went on from this position with the engine's choice.
    fn is_best(&self, index: usize) -> bool {
        self.course.moves.get(index).is_some_and(|&played| self.sights[index].look.best == Some(uci(played)))
    }

    fn rung_at(&self, index: usize) -> Rung {
        self.plan.rungs[self.sights[index].rung]
    }
}
