//! Ratings, and the five that have names.

use std::ops::RangeInclusive;

use serde::Serialize;
use utoipa::ToSchema;

/// Of the human-like opponent and the limited built-in engine, on the scale of Lichess's rapid games.
pub const RATINGS: RangeInclusive<u16> = 800..=2400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = OpponentLevel)]
pub struct Level {
    pub name: &'static str,
    pub rating: u16,
}

pub const LEVELS: [Level; 5] = [
    Level { name: "Easy", rating: 800 },
    Level { name: "Casual", rating: 1200 },
    Level { name: "Medium", rating: 1600 },
    Level { name: "Hard", rating: 2000 },
    Level { name: "Expert", rating: 2400 },
];

impl Level {
    pub fn nearest(rating: u16) -> Self {
        LEVELS.into_iter().min_by_key(|level| level.rating.abs_diff(rating)).unwrap_or(LEVELS[0])
    }
}

pub fn within_ratings(rating: u16) -> u16 {
    rating.clamp(*RATINGS.start(), *RATINGS.end())
}

/// Reads a table that is sorted by rating, in a straight line between its rows.
pub(super) fn interpolate<const N: usize>(table: &[(u16, [f32; N])], rating: u16) -> [f32; N] {
    let above = table.partition_point(|&(row, _)| row < rating).clamp(1, table.len() - 1);
    let ((low, from), (high, to)) = (table[above - 1], table[above]);
    let share = f32::from(rating.clamp(low, high) - low) / f32::from(high - low);
    std::array::from_fn(|column| from[column] + share * (to[column] - from[column]))
}
