//! What players of a rating do, by a curve for each topic. `bench/insights` fits them to Lichess's games (CC0).

use std::{collections::HashMap, ops::RangeInclusive, sync::LazyLock};

use hindsight_chess::game::Speed;

use crate::Topic;

/// There are too few games outside these to go by.
pub const RATINGS: RangeInclusive<u16> = 800..=2500;

/// The logarithm of a rate is the sum of these times [`terms`].
pub type Curve = [f64; 6];

/// A game of unknown speed counts as rapid, and one by correspondence as classical.
pub fn terms(rating: u16, speed: Option<Speed>) -> Curve {
    let x = (f64::from(rating.clamp(*RATINGS.start(), *RATINGS.end())) - 1500.0) / 500.0;
    let [bullet, blitz] = [Speed::Bullet, Speed::Blitz].map(|one| f64::from(speed == Some(one)));
    [1.0, x, x * x, bullet, blitz, f64::from(speed >= Some(Speed::Classical))]
}

fn rate(curve: &Curve, terms: &Curve) -> f64 {
    curve.iter().zip(terms).map(|(weight, term)| weight * term).sum::<f64>().exp()
}

/// By the topics' keys.
pub(crate) struct Peers(HashMap<&'static str, Curve>);

impl Peers {
    pub fn fitted() -> &'static Self {
        static FITTED: LazyLock<Peers> = LazyLock::new(|| {
            let row = |line: &'static str| {
                let (key, weights) = line.split_once('\t')?;
                let weights: Vec<f64> = weights.split('\t').map_while(|weight| weight.parse().ok()).collect();
                Some((key, *weights.first_chunk()?))
            };
            Peers(include_str!("../data/peers.tsv").lines().filter_map(row).collect())
        });
        &FITTED
    }

    fn has(&self, topic: &Topic) -> bool {
        self.0.contains_key(topic.to_string().as_str())
    }

    /// For each speed. A rare opening has its colour's rates, and a speed has those of all mistakes.
    pub fn rates(&self, topic: &Topic, rating: u16) -> impl Fn(Option<Speed>) -> f64 + use<> {
        let key = match topic {
            _ if self.has(topic) => topic.to_string(),
            Topic::Opening(colour, _) => Topic::Colour(*colour).to_string(),
            _ => Topic::All.to_string(),
        };
        let curve = self.0[key.as_str()];
        move |speed| rate(&curve, &terms(rating, speed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_topic_has_its_curve_and_stronger_players_lose_less() {
        let peers = Peers::fitted();
        for topic in Topic::fixed().filter(|topic| !matches!(topic, Topic::Speed(_))) {
            assert!(peers.has(&topic), "{topic}");
        }
        let lost = [800, 1200, 1600, 2000, 2400].map(|rating| peers.rates(&Topic::All, rating)(None));
        assert!(lost.is_sorted_by(|weaker, stronger| weaker > stronger), "{lost:?}");
    }
}
