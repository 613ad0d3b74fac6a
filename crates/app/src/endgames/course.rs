//! The built-in course. An ending becomes a card, and so comes due, only once it has been chosen.

use hindsight_chess::{Colour, position::fen};
use hindsight_endgames::course::{self, Lesson};
use hindsight_library::{CardFilter, Reader, Standing};
use hindsight_training::play_out::Goal;
use serde::{Deserialize, Serialize};
use shakmaty::Position;
use utoipa::ToSchema;

use super::ensure_deck;
use crate::{
    App, Error, Result,
    cards::CardSummary,
    drill::{Drill, DrillRequest},
    error::within,
};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CourseTheme {
    pub name: &'static str,
    pub endings: Vec<CourseEnding>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct CourseEnding {
    pub title: &'static str,
    pub fen: String,
    pub side: Colour,
    pub goal: Goal,
    /// Null until it has been chosen.
    pub card: Option<CardSummary>,
}

#[derive(Clone, Debug, Deserialize, ToSchema)]
pub struct CourseRequest {
    /// Their titles, in the order in which to play them.
    pub endings: Vec<String>,
}

impl App {
    pub(super) fn course_themes(&self, db: &Reader<'_>) -> Result<Vec<CourseTheme>> {
        let describe = |lesson: &Lesson| {
            let card = db.ending_card(&lesson.position)?;
            Ok(CourseEnding {
                title: lesson.title,
                fen: fen(&lesson.position),
                side: lesson.position.turn().into(),
                goal: lesson.goal,
                card: card.map(|card| CardSummary::of(db, card, self.clock.today())).transpose()?,
            })
        };
        let theme = |theme: &course::Theme| {
            Ok(CourseTheme {
                name: theme.name,
                endings: theme.lessons.iter().map(describe).collect::<Result<_>>()?,
            })
        };
        course::themes().iter().map(theme).collect()
    }

    /// A drill of just these endings, whether they are due or not.
    pub fn drill_course(&self, request: &CourseRequest) -> Result<Drill> {
        within("The number of endings", request.endings.len(), 1, course::lessons().count())?;
        let (deck, cards) = self.library.write(|db| {
            let deck = ensure_deck(db, course::NAME)?;
            let card = |title: &String| {
                let lesson = course::lessons().find(|lesson| lesson.title == title);
                let lesson = lesson
                    .ok_or_else(|| Error::Invalid(format!("The course has no ending named “{title}”.")))?;
                let card = self.add_ending(db, &lesson.ending(), deck)?;
                // The course's text is better than none, whichever file brought the position first.
                if db.ending(card)?.is_some_and(|ending| ending.idea != lesson.idea) {
                    db.put_ending(card, &lesson.ending())?;
                }
                // Choosing it is the user's way of asking for it back.
                db.set_standing(card, Standing::Active, None)?;
                Ok(card)
            };
            Ok::<_, Error>((deck, request.endings.iter().map(card).collect::<Result<_>>()?))
        })?;
        let filter = CardFilter::of_deck(deck);
        self.start_drill_of(DrillRequest { filter, ..DrillRequest::default() }, Some(cards))
    }
}
