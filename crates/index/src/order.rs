//! Putting the games of a query in order.

use std::{cmp::Reverse, ops::Range};

use serde::Deserialize;
use shakmaty::{ByColor, Color};
use utoipa::ToSchema;

use crate::{Found, Index, Query, facts::dated};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum SortKey {
    #[default]
    Date,
    White,
    Black,
    /// The opponent's if players are asked for, and else the mean of both.
    Rating,
    Result,
    Eco,
    Speed,
    Length,
}

/// Newest first by default. Games that lack what is sorted by come last either way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Order {
    pub by: SortKey,
    pub ascending: bool,
}

type Page = (u32, Vec<(u32, ByColor<bool>)>);

impl Index {
    /// How many games the query has, and those at these places in the order: each id, with the sides asked for.
    pub fn page(&self, query: &Query, Order { by, ascending }: Order, places: Range<usize>) -> Page {
        let known = |is_known: bool, value: i64| is_known.then_some(value);
        let number = |game: &Found<'_>| match by {
            SortKey::Rating => known(game.level() > 0, game.level().into()),
            SortKey::Result => known(game.outcome().is_known(), game.vitals.outcome.into()),
            SortKey::Eco => game.eco().map(|eco| eco.number().into()),
            SortKey::Speed => game.speed().map(|speed| speed as i64),
            SortKey::Length => Some(game.vitals.plies.into()),
            _ => dated(game.vitals.played_at),
        };
        let side = Color::from_white(by == SortKey::White);
        match by {
            SortKey::White | SortKey::Black if ascending => self.first(query, places, |game| {
                (game.player(side).is_empty(), game.player(side), Reverse(game.vitals.played_at))
            }),
            SortKey::White | SortKey::Black => {
                self.first(query, places, |game| Reverse((game.player(side), game.vitals.played_at)))
            }
            SortKey::Date if ascending => {
                self.first(query, places, |game| (number(game).unwrap_or(i64::MAX), game.id()))
            }
            _ => self.first(query, places, |game| {
                let place = number(game).map_or(i64::MAX, |number| if ascending { number } else { -number });
                (place, Reverse(game.vitals.played_at))
            }),
        }
    }

    /// Keeps only the games that may yet be among the first. Of equals, the later to arrive comes first.
    fn first<'a, K: Ord + Copy>(
        &'a self,
        query: &'a Query,
        places: Range<usize>,
        key: impl Fn(&Found<'a>) -> K,
    ) -> Page {
        let (mut total, mut best, mut bar) = (0, Vec::new(), None);
        let enough = places.end.saturating_mul(2).max(4096);
        self.each(query, |game| {
            total += 1;
            let rank = (key(&game), Reverse(game.id()));
            if bar.is_none_or(|bar| rank < bar) {
                best.push((rank, game.sides));
            }
            if best.len() > enough {
                bar = Some(best.select_nth_unstable_by_key(places.end, |&(rank, _)| rank).1.0);
                best.truncate(places.end);
            }
        });
        if 0 < places.start && places.start < best.len() {
            best.select_nth_unstable_by_key(places.start, |&(rank, _)| rank);
        }
        let mut rest = best.split_off(places.start.min(best.len()));
        if places.len() < rest.len() {
            rest.select_nth_unstable_by_key(places.len(), |&(rank, _)| rank);
            rest.truncate(places.len());
        }
        rest.sort_unstable_by_key(|&(rank, _)| rank);
        (total, rest.into_iter().map(|((_, Reverse(id)), sides)| (id, sides)).collect())
    }
}
