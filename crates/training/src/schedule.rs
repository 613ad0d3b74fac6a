//! FSRS-6's parameters: its defaults, until others foretell the user's own answers better.

use fsrs::{ComputeParametersInput, FSRS, FSRSItem, FSRSReview, compute_parameters};
use serde::{Deserialize, Serialize};

use crate::{Attempt, Day, progress::reviews};

/// Fewer than so many reviews on a later day are not worth fitting to.
pub const REVIEWS_TO_FIT: usize = 400;
/// One card in so many is kept out of the fit, to test it.
const HELD_OUT: usize = 5;
const AGAIN: u32 = 1;
const GOOD: u32 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    /// Empty for the defaults.
    parameters: Vec<f32>,
    /// How many reviews there were at the last attempt to fit.
    pub reviews: usize,
}

impl Schedule {
    /// From each card's attempts, oldest first.
    pub fn fit(logs: &[Vec<Attempt>]) -> Self {
        let (mut train_set, mut test_set) = (Vec::new(), Vec::new());
        for (place, log) in logs.iter().enumerate() {
            if place % HELD_OUT == 0 { &mut test_set } else { &mut train_set }.extend(items(log));
        }
        let [train_set, test_set] = [train_set, test_set].map(in_order_of_time);
        let defaults = Self { parameters: Vec::new(), reviews: train_set.len() + test_set.len() };
        if defaults.reviews < REVIEWS_TO_FIT {
            return defaults;
        }
        let input = ComputeParametersInput { train_set, enable_short_term: false, ..Default::default() };
        let fitted = Self { parameters: compute_parameters(input).unwrap_or_default(), ..defaults };
        let error =
            |schedule: &Self| schedule.fsrs().evaluate(test_set.clone(), |_| true).map(|it| it.log_loss);
        match (error(&fitted), error(&defaults)) {
            (Ok(own), Ok(usual)) if own < usual => fitted,
            _ => defaults,
        }
    }

    pub fn is_fitted(&self) -> bool {
        !self.parameters.is_empty()
    }

    pub(crate) fn fsrs(&self) -> FSRS {
        FSRS::new(&self.parameters).unwrap_or_default()
    }
}

/// FSRS takes them so, and gives the later ones more weight.
fn in_order_of_time(mut items: Vec<(Day, FSRSItem)>) -> Vec<FSRSItem> {
    items.sort_by_key(|&(day, _)| day);
    items.into_iter().map(|(_, item)| item).collect()
}

/// Each review on a later day, with those before it.
fn items(log: &[Attempt]) -> impl Iterator<Item = (Day, FSRSItem)> {
    let mut so_far = Vec::new();
    reviews(log).filter_map(move |(attempt, delta_t)| {
        so_far.push(FSRSReview { rating: if attempt.outcome.is_right() { GOOD } else { AGAIN }, delta_t });
        (delta_t > 0).then(|| (attempt.day, FSRSItem { reviews: so_far.clone() }))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Outcome, Progress};

    /// Each card is asked when it is due, and recalled with that chance.
    fn logs(cards: usize, recall: f32) -> Vec<Vec<Attempt>> {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut log = || {
            let mut log = Vec::new();
            for _ in 0..4 {
                let day = Progress::replay(&log, &Schedule::default()).due.unwrap_or(Day(0));
                log.push(Attempt {
                    day,
                    outcome: if rng.f32() < recall { Outcome::Right } else { Outcome::Wrong },
                });
            }
            log
        };
        (0..cards).map(|_| log()).collect()
    }

    #[test]
    fn the_reviews_of_all_cards_are_learned_in_the_order_of_time() {
        let log = |days: [_; 3]| days.map(|day| Attempt { day: Day(day), outcome: Outcome::Right });
        let ordered =
            in_order_of_time([log([0, 1, 9]), log([0, 3, 5])].iter().flat_map(|log| items(log)).collect());
        assert_eq!(
            Vec::from_iter(ordered.iter().map(|item| item.reviews.last().unwrap().delta_t)),
            [1, 3, 2, 8]
        );
    }

    fn third_due(schedule: &Schedule) -> Option<Day> {
        Progress::replay(&[0, 2].map(|day| Attempt { day: Day(day), outcome: Outcome::Right }), schedule).due
    }

    #[test]
    fn a_forgetful_player_is_asked_sooner_and_a_retentive_one_later() {
        let dues = [Schedule::fit(&logs(300, 0.6)), Schedule::default(), Schedule::fit(&logs(300, 0.99))];
        assert!(dues.each_ref().map(third_due).is_sorted_by(|one, other| one < other), "{dues:?}");
    }

    #[test]
    fn too_few_reviews_leave_the_defaults() {
        let schedule = Schedule::fit(&logs(100, 0.6));
        assert_eq!((schedule.is_fitted(), schedule.reviews), (false, 300));
    }
}
