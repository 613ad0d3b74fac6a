//! A rate with its 95% interval. A game is the unit of chance, since its mistakes come in clusters.

use serde::Serialize;
use utoipa::ToSchema;

const Z: f64 = 1.96;
/// Of a mistake.
pub(crate) const USUAL_LOSS: f64 = 0.27;

/// What a figure counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = InsightUnit)]
pub enum Unit {
    /// Win chance lost to mistakes in 100 moves. One point is a whole game.
    Points,
    /// In 100 moves.
    Mistakes,
    /// Per cent of the cases.
    Share,
    /// From 0 to 100, as the mean of games.
    Accuracy,
}

impl Unit {
    pub fn is_a_cost(self) -> bool {
        matches!(self, Self::Points | Self::Mistakes)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[schema(as = InsightEstimate)]
pub struct Estimate {
    pub value: f32,
    pub low: f32,
    pub high: f32,
}

/// Running sums over games, for the rate of `amount` in `of`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sum {
    pub games: u32,
    pub amount: f64,
    pub of: f64,
    amount_squared: f64,
    of_squared: f64,
    product: f64,
}

impl Sum {
    pub fn add(&mut self, amount: f32, of: u32) {
        let (amount, of) = (f64::from(amount), f64::from(of));
        self.games += 1;
        self.amount += amount;
        self.of += of;
        self.amount_squared += amount * amount;
        self.of_squared += of * of;
        self.product += amount * of;
    }

    /// Of yes-or-no cases.
    pub fn of_cases(cases: impl IntoIterator<Item = bool>) -> Self {
        let mut sum = Self::default();
        cases.into_iter().for_each(|case| sum.add(case.into(), 1));
        sum
    }

    pub fn rate(&self) -> f64 {
        if self.of > 0.0 { self.amount / self.of } else { 0.0 }
    }

    /// The variance of `amount`, from how the games scatter about the rate.
    pub fn scatter(&self) -> f64 {
        let (rate, games) = (self.rate(), f64::from(self.games));
        let squares = self.amount_squared - 2.0 * rate * self.product + rate * rate * self.of_squared;
        squares.max(0.0) * games / (games - 1.0).max(1.0)
    }

    /// The variance for each unit of `amount`. It starts from that of three usual mistakes, so that a handful of
    /// like games, or none with a mistake, does not pass for certainty.
    pub(crate) fn dispersion(&self, unit: Unit) -> f64 {
        let usual = if unit == Unit::Points { USUAL_LOSS } else { 1.0 };
        (self.scatter() + 3.0 * usual * usual) / (self.amount + 3.0 * usual)
    }

    /// None without a game.
    pub fn estimate(&self, unit: Unit) -> Option<Estimate> {
        let Self { amount, of, .. } = *self;
        let (centre, reach) = match unit {
            _ if of == 0.0 => return None,
            // The score interval of a Poisson count, widened by the dispersion.
            Unit::Points | Unit::Mistakes => {
                let step = Z * Z * self.dispersion(unit);
                ((amount + step / 2.0) / of, (step * amount + step * step / 4.0).sqrt() / of)
            }
            // Wilson's.
            Unit::Share => {
                let spread = (amount * (1.0 - self.rate()) + Z * Z / 4.0).sqrt();
                ((amount + Z * Z / 2.0) / (of + Z * Z), Z * spread / (of + Z * Z))
            }
            Unit::Accuracy => {
                const USUAL_VARIANCE: f64 = 0.15 * 0.15;
                (self.rate(), Z * (self.scatter() + USUAL_VARIANCE).sqrt() / of)
            }
        };
        let most = if unit.is_a_cost() { f64::INFINITY } else { 1.0 };
        let [value, low, high] =
            [self.rate(), centre - reach, centre + reach].map(|rate| (100.0 * rate.clamp(0.0, most)) as f32);
        Some(Estimate { value, low, high })
    }
}

impl Estimate {
    /// By Newcombe's method, which keeps the lopsidedness of both intervals.
    pub(crate) fn minus(self, other: Self) -> Self {
        let value = self.value - other.value;
        Self {
            value,
            low: value - (self.value - self.low).hypot(other.high - other.value),
            high: value + (self.high - self.value).hypot(other.value - other.low),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn share(right: u32, of: u32) -> Estimate {
        Sum::of_cases((0..of).map(|case| case < right)).estimate(Unit::Share).unwrap()
    }

    #[test]
    fn shares_and_their_difference_match_newcombes_example() {
        let Estimate { value, low, high } = share(56, 70).minus(share(48, 80));
        assert_eq!(format!("{value:.1} {low:.2} {high:.2}"), "20.0 5.24 33.39");
    }

    #[test]
    fn no_mistake_in_a_few_games_is_not_certainty() {
        let mut sum = Sum::default();
        (0..5).for_each(|_| sum.add(0.0, 20));
        assert!(sum.estimate(Unit::Mistakes).unwrap().high > 3.0);
        assert_eq!(Sum::default().estimate(Unit::Points), None);
    }

    #[test]
    fn the_interval_holds_the_true_rate_though_mistakes_come_in_clusters() {
        let mut random = fastrand::Rng::with_seed(1);
        // One game in five is wild, so 0.2 × 0.3 + 0.8 × 0.05 of the moves lose a quarter point.
        let holds = (0..1000).filter(|_| {
            let mut sum = Sum::default();
            for _ in 0..60 {
                let (moves, chance) = (random.u32(10..60), if random.f32() < 0.2 { 0.3 } else { 0.05 });
                sum.add(0.25 * (0..moves).filter(|_| random.f32() < chance).count() as f32, moves);
            }
            let Estimate { low, high, .. } = sum.estimate(Unit::Points).unwrap();
            (low..high).contains(&2.5)
        });
        let holds = holds.count();
        assert!((920..980).contains(&holds), "{holds}");
    }
}
