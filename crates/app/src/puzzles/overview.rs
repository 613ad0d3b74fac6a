//! Which puzzles there are, and how the user has fared. The rating is derived from the log of attempts.

use hindsight_library::{PuzzleCard, Puzzles, Reader};
use hindsight_puzzles::{Rating, Theme, ThemeGroup};
use hindsight_training::{Day, Outcome};
use jiff::civil::Date;
use serde::Serialize;
use utoipa::ToSchema;

use super::MISSED_DECK;
use crate::{App, Result, decks::Deck};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct PuzzleOverview {
    #[serde(flatten)]
    pub record: PuzzleRecord,
    pub rating: PuzzleRating,
    /// The rating at the end of each day with a puzzle, oldest first.
    pub history: Vec<RatedDay>,
    /// Those that have puzzles.
    pub themes: Vec<ThemeRecord>,
    /// The deck in which missed puzzles gather.
    pub missed: Option<Deck>,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct PuzzleRecord {
    pub puzzles: u32,
    pub played: usize,
    /// At the first try, and without help.
    pub solved: usize,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct PuzzleRating {
    pub value: u16,
    /// While it rests on few puzzles.
    pub is_provisional: bool,
}

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct RatedDay {
    #[schema(value_type = String, format = Date)]
    pub date: Date,
    pub rating: u16,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ThemeRecord {
    #[schema(value_type = String)]
    pub theme: Theme,
    pub group: ThemeGroup,
    pub label: &'static str,
    pub meaning: &'static str,
    #[serde(flatten)]
    pub record: PuzzleRecord,
}

type FirstTry = (PuzzleCard, Day, Outcome);

/// The rating after each day's last puzzle.
fn ratings(tries: &[FirstTry]) -> Vec<(Day, Rating)> {
    let mut days: Vec<(Day, Rating)> = Vec::new();
    for &(ref puzzle, day, outcome) in tries {
        let (last, rating) = days.last().copied().unwrap_or((day, Rating::default()));
        days.pop_if(|_| last == day);
        days.push((day, rating.after(puzzle.rating, outcome.is_right(), (day - last).max(0).unsigned_abs())));
    }
    days
}

fn latest(ratings: &[(Day, Rating)]) -> PuzzleRating {
    let rating = ratings.last().map(|&(_, rating)| rating).unwrap_or_default();
    PuzzleRating { value: rating.value(), is_provisional: rating.is_provisional() }
}

pub(crate) fn solver_rating(db: &Reader<'_>) -> Result<PuzzleRating> {
    Ok(latest(&ratings(&db.first_tries()?)))
}

impl App {
    pub fn puzzles(&self) -> Result<PuzzleOverview> {
        let puzzles = Puzzles::open(self.library.folder());
        let tries = self.library.read(|db| db.first_tries())?;
        let record = |theme: Option<Theme>| -> Result<PuzzleRecord> {
            let played =
                tries.iter().filter(|(card, ..)| theme.is_none_or(|theme| card.themes.contains(&theme)));
            Ok(PuzzleRecord {
                puzzles: puzzles.as_ref().map_or(Ok(0), |puzzles| puzzles.count(theme))?,
                solved: played.clone().filter(|(.., outcome)| outcome.is_right()).count(),
                played: played.count(),
            })
        };
        let mut themes = Vec::new();
        for theme in Theme::all() {
            let (group, label, meaning) = (theme.group(), theme.label(), theme.meaning());
            themes.push(ThemeRecord { theme, group, label, meaning, record: record(Some(theme))? });
        }
        themes.retain(|theme| theme.record.puzzles > 0);
        let (ratings, missed) = (ratings(&tries), self.library.read(|db| db.deck_named(MISSED_DECK))?);
        Ok(PuzzleOverview {
            record: record(None)?,
            rating: latest(&ratings),
            history: ratings
                .iter()
                .map(|&(day, rating)| RatedDay { date: day.date(), rating: rating.value() })
                .collect(),
            themes,
            missed: missed.map(|deck| self.deck(deck)).transpose()?,
        })
    }
}
