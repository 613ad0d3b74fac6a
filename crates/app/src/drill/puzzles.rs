//! A round of puzzles: a drill whose cards are found one by one, each at the rating that the last has left.

use hindsight_library::Reader;
use hindsight_training::{CardId, mode::Mode, play_line::PlayLine};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Drill, DrillRequest, Showing, State};
use crate::{
    App, Error, Result,
    error::within,
    puzzles::{PuzzleRating, Theme, solver_rating},
};

const USUAL_SIZE: u32 = 10;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct PuzzleChoice {
    /// As Lichess names it; any when null.
    #[schema(value_type = Option<String>, example = "fork")]
    pub theme: Option<Theme>,
    /// Near this rating; near the user's when null.
    pub rating: Option<u16>,
    /// That many points harder, or easier if it is negative.
    pub offset: i16,
    /// How many puzzles; 10 when null.
    pub count: Option<u32>,
}

/// What is stored of a round.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Round {
    /// None for the puzzle of the day.
    choice: Option<PuzzleChoice>,
    first: CardId,
    rating_before: u16,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct PuzzleRound {
    /// Null for the puzzle of the day.
    pub choice: Option<PuzzleChoice>,
    pub rating: PuzzleRating,
    /// Of the rating, since the round began.
    pub change: i32,
    /// The address of the game that the puzzle on the board is from, once it is answered.
    pub game: Option<String>,
}

impl Round {
    pub fn size(&self) -> u32 {
        self.choice.map_or(1, |choice| choice.count.unwrap_or(USUAL_SIZE))
    }

    pub fn title(&self) -> String {
        match self.choice.map(|choice| choice.theme) {
            None => "Puzzle of the day".to_owned(),
            Some(None) => "Puzzles".to_owned(),
            Some(Some(theme)) => format!("Puzzles: {}", theme.label()),
        }
    }

    pub fn view(&self, db: &Reader<'_>, showing: Option<&Showing>) -> Result<PuzzleRound> {
        let answered = showing.filter(|showing| showing.mode.is_answered());
        let puzzle = answered.map(|showing| db.puzzle_card(showing.card)).transpose()?.flatten();
        let rating = solver_rating(db)?;
        Ok(PuzzleRound {
            choice: self.choice,
            rating,
            change: i32::from(rating.value) - i32::from(self.rating_before),
            game: puzzle.and_then(|puzzle| puzzle.game),
        })
    }
}

impl Showing {
    pub(super) fn of_puzzle(card: CardId) -> Self {
        Self { card, mode: Mode::PlayLine(PlayLine::default()), is_asked_once: true, why: None, quiet: None }
    }
}

impl App {
    pub fn drill_puzzles(&self, choice: PuzzleChoice) -> Result<Drill> {
        within("The rating", choice.rating.unwrap_or(0), 0, 4000)?;
        within("The offset", choice.offset, -1000, 1000)?;
        within("The number of puzzles", choice.count.unwrap_or(USUAL_SIZE), 1, 1000)?;
        self.start_round(Some(choice), self.chosen_puzzle(choice)?)
    }

    pub fn drill_daily_puzzle(&self) -> Result<Drill> {
        self.start_round(None, self.card_of_the_day()?)
    }

    fn start_round(&self, choice: Option<PuzzleChoice>, first: Option<CardId>) -> Result<Drill> {
        let first = first.ok_or_else(|| {
            let which =
                choice.and_then(|choice| choice.theme).map(|theme| format!(" under “{}”", theme.label()));
            let which = which.unwrap_or_default();
            Error::Invalid(format!(
                "There are no puzzles{which} that you have yet to try. Download or import some."
            ))
        })?;
        let state = self.library.read(|db| {
            let round = Some(Round { choice, first, rating_before: solver_rating(db)?.value });
            Ok::<_, Error>(State { round, ..State::new(db, DrillRequest::default(), self.clock.today())? })
        })?;
        self.deal(self.library.write(|db| db.create_drill(&state))?)
    }

    fn chosen_puzzle(&self, choice: PuzzleChoice) -> Result<Option<CardId>> {
        let rating =
            choice.rating.map_or_else(|| self.library.read(solver_rating).map(|own| own.value), Ok)?;
        self.unseen_puzzle(choice.theme, rating.saturating_add_signed(choice.offset))
    }

    /// A missed puzzle is not asked again in its round, but tomorrow, from its deck.
    pub(super) fn draw_puzzle(&self, state: &mut State, round: Round) -> Result<()> {
        let card = match round.choice {
            _ if state.dealt == 0 => Some(round.first),
            Some(choice) if state.dealt < round.size() => self.chosen_puzzle(choice)?,
            _ => None,
        };
        state.showing = card.map(Showing::of_puzzle);
        state.is_over = card.is_none();
        state.dealt += u32::from(card.is_some());
        Ok(())
    }
}
