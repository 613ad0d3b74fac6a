//! Endings to play out: the course, the user's studies, and those spoiled in their games.

mod course;
mod referee;
mod spoiled;
mod studies;
mod thrown_wins;

pub use course::CourseRequest;
use course::CourseTheme;
use hindsight_library::{DeckId, Standing, Writer};
use hindsight_training::{CardId, play_out::Ending};
pub(crate) use referee::wrong_move;
use serde::Serialize;
pub use studies::{LARGEST_STUDY_FILE, StudyReport};
use utoipa::ToSchema;

use crate::{
    App, Error, Result,
    decks::{Deck, ensure_deck},
};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Endgames {
    pub course: Vec<CourseTheme>,
    /// Those that hold endings.
    pub decks: Vec<Deck>,
    /// Mined mistakes in endings that have yet to be collected.
    pub spoiled: usize,
}

impl App {
    pub fn endgames(&self) -> Result<Endgames> {
        let (course, spoiled, decks) = self.library.read(|db| {
            Ok::<_, Error>((
                self.course_themes(db)?,
                spoiled::uncollected(db)?.len(),
                db.decks_with_endings()?,
            ))
        })?;
        Ok(Endgames {
            course,
            spoiled,
            decks: decks.into_iter().map(|deck| self.deck(deck)).collect::<Result<_>>()?,
        })
    }

    /// A position has one ending. It keeps the one that it has, unless that asks for less or is in no deck.
    fn add_ending(&self, db: &Writer<'_>, ending: &Ending, deck: DeckId) -> Result<CardId> {
        let position = ending.position().ok_or(Error::NotFound("position"))?;
        let card = db.ensure_ending_card(&position, self.clock.now())?;
        let is_replaced = match db.ending(card)? {
            Some(old) if old.is_one_move() || ending.is_one_move() => !ending.is_one_move(),
            Some(_) => !db.is_in_a_deck(card)?,
            None => true,
        };
        if is_replaced {
            db.put_ending(card, ending)?;
            db.set_standing(card, Standing::Active, None)?;
        }
        db.add_to_deck(deck, card)?;
        Ok(card)
    }
}
