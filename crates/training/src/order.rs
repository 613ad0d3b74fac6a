//! Which cards a drill asks, and in what order.

use std::{
    cmp::Reverse,
    hash::{DefaultHasher, Hash, Hasher},
};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{CardId, Day, Progress};

const PLAIN_BLUNDER: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// What FSRS calls, longest overdue first, and then new cards.
    #[default]
    Due,
    /// Most often missed, in games and in drills, then most severe.
    Priority,
    Random,
}

/// What the orders need to know of a card.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub id: CardId,
    pub progress: Progress,
    /// In how many games the mistake was made.
    pub games: u32,
    /// The most that it cost.
    pub loss: f32,
    /// When the latest of those games was played, in Unix seconds.
    pub played_at: Option<i64>,
    /// For a repertoire's card, the share of games in which its position is met.
    pub reach: f32,
}

impl Candidate {
    /// Habits come before one-offs, plain blunders before fine points, and fresh memories before old ones.
    /// A repertoire's cards follow, the most often met first.
    pub fn rank_when_new(&self) -> impl Ord + use<> {
        // The bits of a positive float sort as the float does.
        let (loss, reach) = (self.loss.to_bits(), self.reach.to_bits());
        (Reverse((self.games, self.loss >= PLAIN_BLUNDER, self.played_at, loss, reach)), self.id)
    }
}

impl Order {
    /// The cards to ask, first to last. `new_cards` limits the due order; `seed` fixes the random one.
    pub fn arrange(
        self,
        mut cards: Vec<Candidate>,
        today: Day,
        new_cards: usize,
        seed: u64,
    ) -> Vec<Candidate> {
        cards.retain(|Candidate { progress, .. }| {
            progress.is_due(today)
                || if self == Self::Due { progress.is_new() } else { !progress.is_learned() }
        });
        match self {
            Self::Due => {
                cards.sort_by_key(|card| (card.progress.is_new(), card.progress.due, card.rank_when_new()));
                let due = cards.partition_point(|card| !card.progress.is_new());
                cards.truncate(due.saturating_add(new_cards));
            }
            Self::Priority => cards.sort_by(|one, other| {
                let missed = |card: &Candidate| card.games + card.progress.misses;
                missed(other)
                    .cmp(&missed(one))
                    .then(other.loss.total_cmp(&one.loss))
                    .then(one.id.cmp(&other.id))
            }),
            Self::Random => shuffle(&mut cards, seed),
        }
        cards
    }
}

/// The random order of a repertoire: all that has been taught, learned or not, as before a tournament.
pub fn rehearsal(mut cards: Vec<Candidate>, seed: u64) -> Vec<Candidate> {
    cards.retain(|card| !card.progress.is_new());
    shuffle(&mut cards, seed);
    cards
}

/// By a key for each card, so that cards which arrive during a drill do not reshuffle the rest.
fn shuffle(cards: &mut [Candidate], seed: u64) {
    cards.sort_by_cached_key(|card| {
        let mut hasher = DefaultHasher::new();
        (seed, card.id).hash(&mut hasher);
        hasher.finish()
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    const TODAY: Day = Day(100);

    fn card(id: i64, due: Option<i32>) -> Candidate {
        let progress = Progress { due: due.map(Day), ..Progress::default() };
        Candidate { id: CardId(id), progress, games: 1, loss: 0.2, played_at: Some(0), reach: 0.0 }
    }

    fn ids(order: Order, cards: &[Candidate], new_cards: usize, seed: u64) -> Vec<i64> {
        order.arrange(cards.to_vec(), TODAY, new_cards, seed).iter().map(|card| card.id.0).collect()
    }

    #[test]
    fn overdue_cards_come_first_and_new_ones_are_limited() {
        let recent = Candidate { played_at: Some(9), ..card(5, None) };
        let habit = Candidate { games: 3, ..card(6, None) };
        let cards = [card(1, None), card(2, Some(100)), card(3, Some(70)), card(4, Some(101)), recent, habit];
        assert_eq!(ids(Order::Due, &cards, 2, 0), [3, 2, 6, 5]);
        assert_eq!(ids(Order::Due, &cards, usize::MAX, 0), [3, 2, 6, 5, 1]);
    }

    #[test]
    fn an_old_blunder_is_taught_before_a_recent_slip() {
        let slip = Candidate { loss: 0.11, played_at: Some(9), ..card(1, None) };
        assert_eq!(ids(Order::Due, &[slip, card(2, None)], 2, 0), [2, 1]);
    }

    #[test]
    fn priority_is_most_missed_then_most_severe() {
        let mut missed = card(3, Some(200));
        missed.progress.misses = 2;
        let cards = [card(1, None), Candidate { loss: 0.6, ..card(2, None) }, missed];
        assert_eq!(ids(Order::Priority, &cards, 0, 0), [3, 2, 1]);
    }

    #[test]
    fn a_learned_card_returns_only_when_it_is_due() {
        let mut cards = [card(1, Some(101)), card(2, Some(100))];
        cards.iter_mut().for_each(|card| card.progress.streak = 5);
        for order in [Order::Due, Order::Priority, Order::Random] {
            assert_eq!(ids(order, &cards, 15, 0), [2]);
        }
    }

    #[test]
    fn the_random_order_follows_its_seed() {
        let cards = Vec::from_iter((0..20).map(|id| card(id, None)));
        assert_eq!(ids(Order::Random, &cards, 0, 1), ids(Order::Random, &cards, 0, 1));
        assert_ne!(ids(Order::Random, &cards, 0, 1), ids(Order::Random, &cards, 0, 2));
    }
}
