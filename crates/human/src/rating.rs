//! The rating at which games were played: the one under which the model finds their moves likeliest.

use std::{iter::zip, ops::Add};

use hindsight_chess::Game;
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use utoipa::ToSchema;

use crate::{
    Model, Mover, RATINGS,
    inputs::{Inputs, KNOTS},
    record::Record,
};

/// What is believed of a player before any game: the mean and spread of Lichess's ratings.
const PRIOR: (f32, f32) = (1550.0, 420.0);
/// A player's moves are not independent, since their style is in all of them. So the first game counts for this
/// share of its evidence, and no number of games for more than `MOST_GAMES_WORTH` games would.
const FIRST_GAME_WORTH: f32 = 0.7;
const MOST_GAMES_WORTH: f32 = 8.0;
/// The share of the belief that lies outside the interval, on each side.
const TAIL: f32 = 0.05;
const STEP: usize = 10;

/// How likely some moves are at each of the model's knots of rating, as logarithms.
#[derive(Clone, Copy, Debug, Default)]
pub struct Evidence {
    likelihoods: [f32; KNOTS],
    games: u32,
}

/// On Lichess's scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct RatingEstimate {
    pub rating: u16,
    /// The interval is meant to hold the true rating nine times in ten.
    pub low: u16,
    pub high: u16,
    pub games: u32,
}

impl Model {
    /// What one side's moves say about its rating. The game's rating tags are not looked at.
    pub fn evidence(&self, game: &Game, side: Color) -> Evidence {
        let (record, mut evidence) = (Record::of(game), Evidence::default());
        for index in (0..record.moves.len()).filter(|&index| record.side(index) == side) {
            let mover = Mover { opponent_rating: None, ..record.mover(index) };
            let mut inputs = Inputs::of(&record.trail(index), mover);
            let Some(played) = inputs.index_of(record.moves[index]) else { continue };
            for (knot, likelihood) in evidence.likelihoods.iter_mut().enumerate() {
                let rating = RATINGS.start() + (knot * (RATINGS.len() - 1) / (KNOTS - 1)) as u16;
                inputs.set_mover(Mover { rating: Some(rating), ..mover });
                *likelihood += self.chances(&inputs)[played].ln();
            }
            evidence.games = 1;
        }
        evidence
    }
}

impl Add for Evidence {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let likelihoods = std::array::from_fn(|knot| self.likelihoods[knot] + other.likelihoods[knot]);
        Self { likelihoods, games: self.games + other.games }
    }
}

impl Evidence {
    /// None without a move.
    pub fn estimate(&self) -> Option<RatingEstimate> {
        let others = self.games.checked_sub(1)? as f32;
        let weight = 1.0 / (1.0 / FIRST_GAME_WORTH + others / MOST_GAMES_WORTH);
        let ratings = || RATINGS.step_by(STEP);
        let mut belief = Vec::from_iter(ratings().map(|rating| {
            weight * self.likelihood_at(rating) - 0.5 * ((f32::from(rating) - PRIOR.0) / PRIOR.1).powi(2)
        }));
        hindsight_nn::layers::softmax(&mut belief);
        let quantile = |share: f32| {
            let mut below = 0.0;
            let reached = zip(ratings(), &belief).find(|&(_, chance)| {
                below += chance;
                below >= share
            });
            reached.map_or(*RATINGS.end(), |(rating, _)| rating)
        };
        Some(RatingEstimate {
            rating: quantile(0.5),
            low: quantile(TAIL),
            high: quantile(1.0 - TAIL),
            games: self.games,
        })
    }

    /// By a Catmull-Rom spline through the knots.
    fn likelihood_at(&self, rating: u16) -> f32 {
        let place = f32::from(rating - RATINGS.start()) / (RATINGS.len() - 1) as f32 * (KNOTS - 1) as f32;
        let (knot, t) = (place as usize, place.fract());
        let [a, b, c, d] = [0, 1, 2, 3].map(|step| self.likelihoods[(knot + step).clamp(1, KNOTS) - 1]);
        b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A game whose moves fit that rating best, give or take 400.
    fn game_at(rating: f32) -> Evidence {
        let at = |knot: usize| 600.0 + 2200.0 * knot as f32 / (KNOTS - 1) as f32;
        Evidence {
            likelihoods: std::array::from_fn(|knot| -0.5 * ((at(knot) - rating) / 400.0).powi(2)),
            games: 1,
        }
    }

    #[test]
    fn more_games_move_the_estimate_from_the_prior_and_narrow_it() {
        let [one, many] = [1, 50]
            .map(|games| (0..games).map(|_| game_at(2000.0)).reduce(Add::add).unwrap().estimate().unwrap());
        assert!(
            (1650..1850).contains(&one.rating) && (1900..2000).contains(&many.rating),
            "{one:?} {many:?}"
        );
        assert!(many.low < 2000 && 2000 < many.high && 2 * (many.high - many.low) < one.high - one.low + 100);
        assert_eq!(Evidence::default().estimate(), None);
    }
}
