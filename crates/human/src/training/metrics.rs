//! How well a model names the moves that were played. As in the published tests, the first ten plies are not asked,
//! nor moves with under thirty seconds on the clock.

use std::{collections::BTreeMap, iter::zip, ops::ControlFlow};

use hindsight_chess::Phase;
use serde::{Deserialize, Serialize};

use super::{Error, Source, games::Admitted, in_parallel};
use crate::{
    Model, Mover,
    inputs::Inputs,
    second_look::{self, Look},
};

const BOOK_PLIES: usize = 10;
const SCRAMBLE_SECONDS: f32 = 30.0;
const BINS: usize = 10;
const RATING_BAND: u16 = 400;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub positions: u64,
    pub top1: f64,
    pub top3: f64,
    pub top5: f64,
    pub log_loss: f64,
}

/// The moves that were given about the same chance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Bin {
    pub moves: u64,
    pub predicted: f64,
    pub played: f64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Metrics {
    #[serde(flatten)]
    pub overall: Scores,
    /// By the lowest rating of each band of 400 points.
    pub by_rating: BTreeMap<u16, Scores>,
    pub by_phase: BTreeMap<Phase, Scores>,
    pub calibration: [Bin; BINS],
}

/// Measures a model on every game of a source.
pub fn evaluate(model: &Model, source: &Source, threads: usize) -> Result<Metrics, Error> {
    let mut metrics = Metrics::default();
    let tally = source.stream(|load| {
        metrics.merge(&Metrics::of(model, &load.games, threads));
        ControlFlow::Continue(())
    })?;
    if tally.games == 0 { Err(tally.too_few(1)) } else { Ok(metrics) }
}

/// Fits the second look, on games that the model has not learned from.
pub fn fit_second_look(model: &Model, source: &Source) -> Result<second_look::Weights, Error> {
    let mut examples = Vec::new();
    source.stream(|load| {
        let looks = in_parallel(&load.games, |game| {
            Vec::from_iter(questions(game).filter_map(|Question { mover, inputs, played, .. }| {
                Some((Look::take(&inputs, mover, &model.chances(&inputs))?, played))
            }))
        });
        examples.extend(looks.into_iter().flatten());
        ControlFlow::Continue(())
    })?;
    Ok(second_look::fit(&examples))
}

struct Question {
    /// Among the game's moves.
    index: usize,
    mover: Mover,
    inputs: Inputs,
    /// Among the position's moves.
    played: usize,
}

fn questions(game: &Admitted) -> impl Iterator<Item = Question> {
    game.plies().filter(|&index| index >= BOOK_PLIES).filter_map(|index| {
        let mover = game.record.mover(index);
        if mover.clock.is_some_and(|seconds| seconds < SCRAMBLE_SECONDS) {
            return None;
        }
        let inputs = Inputs::of(&game.record.trail(index), mover);
        Some(Question { index, mover, played: inputs.index_of(game.record.moves[index])?, inputs })
    })
}

impl Metrics {
    pub(super) fn of(model: &Model, games: &[Admitted], threads: usize) -> Self {
        let parts = in_parallel(games.chunks(games.len().div_ceil(threads).max(1)), |games| {
            let mut metrics = Self::default();
            games.iter().for_each(|game| metrics.add_game(model, game));
            metrics
        });
        let mut metrics = Self::default();
        parts.iter().for_each(|part| metrics.merge(part));
        metrics
    }

    fn add_game(&mut self, model: &Model, game: &Admitted) {
        let phases = game.record.phases();
        for Question { index, mover, inputs, played } in questions(game) {
            let chances = model.considered(&inputs, mover);
            let scores = Scores::of(&chances, played);
            self.overall.merge(&scores);
            self.by_phase.entry(phases[index]).or_default().merge(&scores);
            if let Some(rating) = mover.rating {
                let band = rating.saturating_sub(200) / RATING_BAND * RATING_BAND + 200;
                self.by_rating.entry(band).or_default().merge(&scores);
            }
            for (index, &chance) in chances.iter().enumerate() {
                let bin =
                    Bin { moves: 1, predicted: chance.into(), played: u8::from(index == played).into() };
                self.calibration[((chance * BINS as f32) as usize).min(BINS - 1)].merge(&bin);
            }
        }
    }

    fn merge(&mut self, other: &Self) {
        self.overall.merge(&other.overall);
        other
            .by_rating
            .iter()
            .for_each(|(&band, scores)| self.by_rating.entry(band).or_default().merge(scores));
        other
            .by_phase
            .iter()
            .for_each(|(&phase, scores)| self.by_phase.entry(phase).or_default().merge(scores));
        zip(&mut self.calibration, &other.calibration).for_each(|(bin, other)| bin.merge(other));
    }
}

impl Scores {
    fn of(chances: &[f32], played: usize) -> Self {
        // A tie goes against the model.
        let rank = chances.iter().filter(|&&chance| chance >= chances[played]).count();
        let [top1, top3, top5] = [1, 3, 5].map(|top| u8::from(rank <= top).into());
        Self { positions: 1, top1, top3, top5, log_loss: -f64::from(chances[played]).ln() }
    }

    fn merge(&mut self, other: &Self) {
        let means = [&mut self.top1, &mut self.top3, &mut self.top5, &mut self.log_loss];
        pool(
            &mut self.positions,
            means,
            other.positions,
            [other.top1, other.top3, other.top5, other.log_loss],
        );
    }
}

impl Bin {
    fn merge(&mut self, other: &Self) {
        pool(
            &mut self.moves,
            [&mut self.predicted, &mut self.played],
            other.moves,
            [other.predicted, other.played],
        );
    }
}

/// Makes means over `count` things into means over those and `more`.
fn pool<const N: usize>(count: &mut u64, means: [&mut f64; N], more: u64, their_means: [f64; N]) {
    *count += more;
    let share = more as f64 / (*count).max(1) as f64;
    zip(means, their_means).for_each(|(mean, theirs)| *mean += share * (theirs - *mean));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_are_means_over_positions() {
        let chances = [0.5, 0.25, 0.125, 0.0625, 0.0625];
        let mut scores = Scores::default();
        [0, 0, 2, 4].into_iter().for_each(|played| scores.merge(&Scores::of(&chances, played)));
        assert_eq!((scores.positions, scores.top1, scores.top3, scores.top5), (4, 0.5, 0.75, 1.0));
        assert!((scores.log_loss - 2.25 * 2_f64.ln()).abs() < 1e-9);
    }
}
