//! A later game that reaches a card's position is a review of it.

use hindsight_chess::uci;
use hindsight_library::{GameId, LoggedAttempt, Writer};
use hindsight_training::{CardId, Outcome};
use shakmaty::Move;

use crate::{App, Result};

impl App {
    /// False, and nothing is logged, unless the game is known to have been played after the card was made.
    pub(crate) fn log_game_move(
        &self,
        db: &Writer<'_>,
        card: CardId,
        game: GameId,
        played: Move,
        outcome: Outcome,
    ) -> Result<bool> {
        let since_it_was_made = db.card_created_at(card)?..=self.clock.now();
        let played_at = db.game_summary(game)?.and_then(|game| game.played_at);
        let Some(at) = played_at.filter(|at| since_it_was_made.contains(at)) else { return Ok(false) };
        let (day, answer) = (self.clock.day_of(at), Some(uci(played)));
        db.log_attempt(card, None, LoggedAttempt { at, day, outcome, answer, game: Some(game) })?;
        Ok(true)
    }
}
