//! A later game that reaches a card's position is a review of it.

use std::time::Instant;

use hindsight_chess::uci;
use hindsight_engine::Stop;
use hindsight_library::{GameFilter, GameId, LoggedAttempt, Reader, Selected, Writer};
use hindsight_mining::{Urgency, judge};
use hindsight_training::{CardId, Outcome, Verdict, mode::Question};
use shakmaty::{Chess, Move, Position};

use super::background::CpuLimit;
use crate::{App, Error, Result, confirm::load_question, me, settings::section};

const LAST_GAME: &str = "followed up to game";

impl App {
    /// Goes over the user's games that have arrived since the last time. Going over one again changes nothing.
    pub(super) fn follow_up_games(&self, limit: CpuLimit) -> Result<()> {
        let new_games = self.library.read(|db| {
            let (names, done, last) = (me::names(db)?, GameId(section(db, LAST_GAME)?), db.last_game()?);
            let from = db.first_card_made_at()?.filter(|_| done < last && !names.is_empty());
            let filter = GameFilter { players: Some(names), from, ..GameFilter::default() };
            let mut games = from.map(|_| db.select_games(&filter, None)).transpose()?;
            games.iter_mut().for_each(|games| games.retain(|selected| selected.game > done));
            Ok::<_, Error>(games.map(|games| (games, last)))
        })?;
        let Some((games, last)) = new_games else { return Ok(()) };
        for selected in games.into_iter().rev() {
            let started = Instant::now();
            self.follow_up(selected)?;
            limit.rest_after(started, &Stop::default());
        }
        Ok(self.library.write(|db| db.set_setting(LAST_GAME, &last))?)
    }

    fn follow_up(&self, Selected { game: id, sides }: Selected) -> Result<()> {
        // One from a set position is most likely a card that the user played out, knowing its answer.
        let game = self.library.read(|db| db.game(id))?.filter(|game| game.start == Chess::new());
        let Some(game) = game else { return Ok(()) };
        for (position, played) in
            game.positions().zip(game.moves()).filter(|(position, _)| sides[position.turn()])
        {
            for card in self.library.read(|db| db.cards_at(&position))? {
                if self.library.read(|db| self.played_after(db, id, card))?.is_some()
                    && let Some(is_good) = self.is_good(card, &position, played)?
                {
                    let outcome = if is_good { Outcome::Recalled } else { Outcome::Forgotten };
                    self.library.write(|db| self.log_game_move(db, card, id, played, outcome))?;
                }
            }
        }
        Ok(())
    }

    /// As a drill of the card would judge the move. None if the card has no say.
    fn is_good(&self, card: CardId, position: &Chess, played: Move) -> Result<Option<bool>> {
        if !self.confirm_card(card, Urgency::Background)? {
            return Ok(None);
        }
        let (question, is_in_repertoire) = self.library.read(|db| {
            Ok::<_, Error>((load_question(db, card)?, db.has_repertoire_move(position, played)?))
        })?;
        Ok(match question {
            // Whether another move was a lapse depends on the rest of the game, so the repertoire's departures say.
            Some((Question::PlayRepertoire(_), _)) => is_in_repertoire.then_some(true),
            Some((Question::FindMove(question), Some(origin))) if !is_in_repertoire => {
                let verdict = self.with_any_engine(origin.engine, |engine| {
                    judge(&self.engines.pool, engine, position, &question.solution, played, &Stop::default())
                })?;
                Some(matches!(verdict, Verdict::Right(_)))
            }
            Some((Question::PlayLine(question), _)) => {
                Some(question.given.accepted().any(|right| right == uci(played)))
            }
            Some((Question::PlayOut(question), _)) if question.terms.opening.is_none() => {
                Some(self.keeps_the_result(&question, played)?)
            }
            _ => None,
        })
    }

    /// When the game was played, if that is known to have been after the card was made.
    fn played_after(&self, db: &Reader<'_>, game: GameId, card: CardId) -> Result<Option<i64>> {
        let Some(made_at) = db.card_created_at(card)? else { return Ok(None) };
        let played_at = db.game_summary(game)?.and_then(|game| game.played_at);
        Ok(played_at.filter(|at| (made_at..=self.clock.now()).contains(at)))
    }

    /// False, and nothing is logged, unless the game was played after the card was made.
    pub(crate) fn log_game_move(
        &self,
        db: &Writer<'_>,
        card: CardId,
        game: GameId,
        played: Move,
        outcome: Outcome,
    ) -> Result<bool> {
        let Some(at) = self.played_after(db, game, card)? else { return Ok(false) };
        let (day, answer) = (self.clock.day_of(at), Some(uci(played)));
        db.log_attempt(card, None, LoggedAttempt { at, day, outcome, answer, game: Some(game) })?;
        Ok(true)
    }
}
