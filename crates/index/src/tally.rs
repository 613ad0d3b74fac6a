//! Counting games.

use bytemuck::{Pod, Zeroable};
use hindsight_chess::game::MoveCode;

use crate::{
    entry::Visit,
    facts::{UNDATED, Vitals, dated},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Tally {
    /// As in [`OUTCOMES`](crate::facts::OUTCOMES).
    outcomes: [u32; 4],
    rating_sum: u64,
    with_rating: u64,
    last_played: i64,
}

/// The tally of one move in a popular position.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Total {
    pub visit: Visit,
    pub tally: Tally,
}

/// A tally for each move of one position.
pub struct Tallies {
    /// By move code: a place in `moves`, counted from 1.
    places: Vec<u16>,
    moves: Vec<(MoveCode, Tally)>,
}

impl Default for Tally {
    fn default() -> Self {
        Self { last_played: UNDATED, ..Self::zeroed() }
    }
}

impl Tally {
    /// With the unfinished ones.
    pub fn games(&self) -> u32 {
        self.outcomes.iter().sum()
    }

    /// White's wins, the draws, and Black's wins.
    pub fn results(&self) -> [u32; 3] {
        let [results @ .., _] = self.outcomes;
        results
    }

    pub fn mean_rating(&self) -> Option<u16> {
        (self.rating_sum + self.with_rating / 2).checked_div(self.with_rating).map(|mean| mean as u16)
    }

    pub fn last_played(&self) -> Option<i64> {
        dated(self.last_played)
    }

    pub fn join(&mut self, other: &Self) {
        self.outcomes.iter_mut().zip(other.outcomes).for_each(|(own, more)| *own += more);
        self.rating_sum += other.rating_sum;
        self.with_rating += other.with_rating;
        self.last_played = self.last_played.max(other.last_played);
    }

    pub(crate) fn add(&mut self, game: &Vitals) {
        self.outcomes[usize::from(game.outcome) % 4] += 1;
        self.rating_sum += u64::from(game.rating());
        self.with_rating += u64::from(game.rating() > 0);
        self.last_played = self.last_played.max(game.played_at);
    }
}

impl Total {
    pub fn next(&self) -> MoveCode {
        self.visit.next()
    }
}

impl Default for Tallies {
    fn default() -> Self {
        Self { places: vec![0; MoveCode::COUNT], moves: Vec::new() }
    }
}

impl Tallies {
    #[inline]
    pub fn of(&mut self, next: MoveCode) -> &mut Tally {
        let place = &mut self.places[usize::from(next.bits())];
        if *place == 0 {
            self.moves.push((next, Tally::default()));
            *place = self.moves.len() as u16;
        }
        &mut self.moves[usize::from(*place) - 1].1
    }

    pub fn into_moves(self) -> Vec<(MoveCode, Tally)> {
        self.moves
    }
}
