//! How many players find a card's answer, by the human model.

use hindsight_chess::{ScoredLine, game::Speed, play_line, position::parse_fen, uci};
use hindsight_human::{Mover, Situation};
use hindsight_library::Reader;
use hindsight_training::{CardId, SCRAMBLE_SECONDS};
use serde::Serialize;
use shakmaty::{Chess, Move, uci::UciMove};
use utoipa::ToSchema;

use crate::{App, Error, Result, confirm::Origin};

/// The players whom the user is about to catch up with.
const STRONGER_BY: u16 = 200;
/// A smaller change of level hardly changes the order of the cards.
const LEVEL_TOLERANCE: u16 = 100;
const CARDS_AT_A_TIME: u32 = 100;

/// The shares of players whose first move is an accepted one.
#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
pub struct FindRates {
    pub level: u16,
    pub at_level: f32,
    /// Of players 200 points above it.
    pub stronger: f32,
}

/// A card as the model sees it.
struct Task {
    situation: Situation,
    accepted: Vec<UciMove>,
    was_short_of_time: bool,
}

impl Task {
    /// None for a card that asks for something else than a good move. Until a card is confirmed, only the
    /// engine's choice is known to be one.
    fn of(db: &Reader<'_>, card: CardId) -> Result<Option<Self>> {
        if let Some(line) = db.given_line(card)? {
            return Ok(parse_fen(&line.start).ok().map(|start| Self {
                situation: situation(&start, play_line(&start, &line.lead_in).map(|(_, played)| played)),
                accepted: line.accepted().collect(),
                was_short_of_time: false,
            }));
        }
        let solution = db.solution(card)?;
        let Some(Origin { mistake, game, .. }) = Origin::of(db, card, solution.as_ref())? else {
            return Ok(None);
        };
        let plies_before = mistake.ply as usize - 1;
        let clock = plies_before.checked_sub(2).and_then(|own_last| game.main_line.get(own_last)?.clock());
        Ok(Some(Self {
            situation: situation(&game.start, game.moves().take(plies_before)),
            accepted: solution.map_or(vec![mistake.best], |solution| {
                solution.accepted.iter().filter_map(ScoredLine::first).collect()
            }),
            was_short_of_time: clock.is_some_and(|left| left.as_secs() < SCRAMBLE_SECONDS)
                && game.tags.speed() != Some(Speed::Correspondence),
        }))
    }
}

fn situation(start: &Chess, moves: impl Iterator<Item = Move>) -> Situation {
    let mut situation = Situation::of(start);
    moves.for_each(|played| situation.play(played));
    situation
}

impl App {
    pub(crate) fn find_rates(&self, db: &Reader<'_>, card: CardId) -> Result<Option<FindRates>> {
        let level = self.last_known_level()?;
        Ok(Task::of(db, card)?.and_then(|task| {
            let (at_level, stronger) =
                self.find_rate(&task, level).zip(self.find_rate(&task, level + STRONGER_BY))?;
            Some(FindRates { level, at_level, stronger })
        }))
    }

    /// None while the user's own weights cannot be read, which is no reason to stop a drill.
    fn find_rate(&self, task: &Task, rating: u16) -> Option<f32> {
        let mut situation = task.situation.clone();
        situation.mover = Mover { rating: Some(rating), opponent_rating: Some(rating), ..Mover::default() };
        let predictions = self.human_model().ok()?.predict(&situation).into_iter();
        Some(predictions.filter(|one| task.accepted.contains(&uci(one.played))).map(|one| one.chance).sum())
    }

    /// Stores what the order of new cards needs to know of these.
    pub(crate) fn rate_cards(&self, cards: &[CardId]) -> Result<()> {
        let level = self.last_known_level()?;
        let rate = |&card: &CardId| {
            let task = self.library.read(|db| Task::of(db, card))?;
            let stronger = task.as_ref().and_then(|task| self.find_rate(task, level + STRONGER_BY));
            Ok((card, stronger, task.is_some_and(|task| task.was_short_of_time)))
        };
        let rated: Vec<_> = cards.iter().map(rate).collect::<Result<_>>()?;
        self.library.write(|db| {
            let mut rated = rated.into_iter();
            rated.try_for_each(|(card, stronger, was_short)| {
                db.rate_card(card, level, stronger, was_short).map_err(Error::from)
            })
        })
    }

    /// Rates some of the cards that were rated for another level. False once there are none.
    pub(crate) fn rate_stale_cards(&self) -> Result<bool> {
        let level = self.last_known_level()?;
        let cards = self.library.read(|db| db.cards_to_rate(level, LEVEL_TOLERANCE, CARDS_AT_A_TIME))?;
        Ok(!cards.is_empty() && self.rate_cards(&cards).map(|()| true)?)
    }
}
