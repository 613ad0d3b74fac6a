//! Puzzles from the Lichess database. A puzzle becomes a card when it is dealt, and joins a deck if it is missed.

mod daily;
mod import;
mod overview;

pub use daily::DailyPuzzle;
use hindsight_explain::{Motif, explain_line};
use hindsight_library::{PuzzleSearch, Puzzles, Reader, Writer};
pub use hindsight_puzzles::Theme;
use hindsight_puzzles::{Puzzle, ThemeGroup};
use hindsight_training::{CardId, mode::CardKind, play_line::GivenLine};
pub use import::PuzzleReport;
pub(crate) use import::PuzzleTask;
pub(crate) use overview::solver_rating;
pub use overview::{PuzzleOverview, PuzzleRating};

use crate::{App, Error, Result, decks::ensure_deck};

const MISSED_DECK: &str = "Missed puzzles";
/// How far from the wanted rating a search may begin, so that it does not always go to one shelf.
const SPREAD: i16 = 50;

/// Lichess's themes name all of our motifs.
fn theme_of(motif: Motif) -> Option<Theme> {
    Theme::named(serde_json::to_value(motif).ok()?.as_str()?)
}

impl App {
    /// An unseen one, as near to the user's puzzle rating as there is one.
    pub(crate) fn puzzle_with_motif(&self, motif: Motif) -> Result<Option<CardId>> {
        self.unseen_puzzle(theme_of(motif), self.library.read(solver_rating)?.value)
    }

    pub(crate) fn has_puzzles_with(&self, motif: Motif) -> Result<bool> {
        Ok(Puzzles::open(self.library.folder()).map_or(Ok(0), |puzzles| puzzles.count(theme_of(motif)))? > 0)
    }

    pub(crate) fn unseen_puzzle(&self, theme: Option<Theme>, rating: u16) -> Result<Option<CardId>> {
        let Some(puzzles) = Puzzles::open(self.library.folder()) else { return Ok(None) };
        let rating = rating.saturating_add_signed(fastrand::i16(-SPREAD..=SPREAD));
        let search = PuzzleSearch { theme, rating, seed: fastrand::u64(..), shortlist: 3 };
        let found = self.library.read(|db| puzzles.find(search, |puzzle| is_unseen(db, puzzle)))?;
        found.map(|puzzle| self.card_of_puzzle(&puzzle)).transpose()
    }

    /// A position that has a card with a line keeps that line.
    fn card_of_puzzle(&self, puzzle: &Puzzle) -> Result<CardId> {
        let line = given_line(puzzle);
        let shows = |&motif: &Motif| theme_of(motif).is_some_and(|theme| puzzle.themes.contains(&theme));
        self.library.write(|db| {
            let card = db.ensure_line_card(&puzzle.position(), self.clock.now())?;
            if db.given_line(card)?.is_none() {
                db.put_given_line(card, &line)?;
                db.put_puzzle_card(card, puzzle)?;
                db.set_motifs(card, &Vec::from_iter(Motif::ALL.into_iter().filter(shows)))?;
            }
            Ok::<_, Error>(card)
        })
    }
}

/// One that was dealt but never tried is still unseen.
fn is_unseen(db: &Reader<'_>, puzzle: &Puzzle) -> hindsight_library::Result<bool> {
    let Some(card) = db.card_at(&puzzle.position(), CardKind::PlayLine)? else { return Ok(true) };
    Ok(db.puzzle_card(card)?.is_some() && db.attempts(card)?.is_empty())
}

fn given_line(puzzle: &Puzzle) -> GivenLine {
    let (lead_in, moves) = puzzle.moves.split_at(1);
    let last = lead_in[0].to_move(&puzzle.start).ok().map(|last| (&puzzle.start, last));
    let why = Some(explain_line(&puzzle.position(), last, moves, None)).filter(|why| why.cause.is_specific());
    let themes =
        puzzle.themes.iter().filter(|theme| theme.group() != ThemeGroup::Other && theme.name() != "mate");
    let facts =
        std::iter::once(format!("Rated {}", puzzle.rating)).chain(themes.map(|theme| theme.label().into()));
    GivenLine {
        start: hindsight_chess::position::fen(&puzzle.start),
        lead_in: lead_in.to_vec(),
        moves: moves.to_vec(),
        also: Vec::new(),
        note: why.map(|why| why.text + "\n").unwrap_or_default() + &Vec::from_iter(facts).join(" · "),
    }
}

/// After an attempt at any card was logged or taken back.
pub(crate) fn gather_missed_puzzle(db: &Writer<'_>, card: CardId, now: i64) -> Result<()> {
    if db.puzzle_card(card)?.is_none() {
        return Ok(());
    }
    match (db.attempts(card)?.last(), db.deck_named(MISSED_DECK)?) {
        (Some(last), _) if !last.outcome.is_right() && !db.is_in_a_deck(card)? => {
            db.add_to_deck(ensure_deck(db, MISSED_DECK)?, card)?;
        }
        (None, Some(deck)) => db.withdraw_untried_card(deck, card, now)?,
        _ => {}
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_motif_is_the_theme_of_its_name() {
        for motif in Motif::ALL {
            assert_eq!(theme_of(motif).map(Theme::label), Some(motif.label()));
        }
    }
}
