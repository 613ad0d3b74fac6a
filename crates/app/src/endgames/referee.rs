//! What a drill needs for an ending: its terms, the rulings on its moves, and cards for the wrong ones.

use std::cell::LazyCell;

use hindsight_chess::uci;
use hindsight_endgames::{Counsel, Referee};
use hindsight_engine::EngineError;
use hindsight_human::Situation;
use hindsight_library::{Standing, Writer};
use hindsight_play::{
    Record,
    opponent::{Character, Style},
};
use hindsight_training::{
    CardId,
    mode::{Effect, Input, Mode, Question},
    play_out::{self, Ending, Goal, History, Task},
};
use shakmaty::Move;

use super::ensure_deck;
use crate::{App, Error, Result, play::opponents_rating};

/// The card that the move just made calls for, if it was a wrong one in an ending.
pub(crate) fn wrong_move(mode: &Mode, question: &Question) -> Option<Ending> {
    let (Mode::PlayOut(mode), Question::PlayOut(question)) = (mode, question) else { return None };
    mode.wrong_move(question)
}

impl App {
    /// Whether it makes a fair card. It is asked at each deal, since a better judge may have come.
    pub(crate) fn confirm_ending(&self, card: CardId) -> Result<bool> {
        let (stored, ending) = self.library.read(|db| Ok::<_, Error>((db.card(card)?, db.ending(card)?)))?;
        let is_open = stored.is_some_and(|card| card.standing != Standing::Dropped);
        let Some(ending) = ending.filter(|_| is_open) else { return Ok(false) };
        let settled = self.with_referee(|referee| referee.settle(&ending))?;
        if settled.as_ref().is_ok_and(|terms| ending.terms.as_ref() == Some(terms)) {
            return Ok(true);
        }
        self.library.write(|db| {
            match &settled {
                // It has been replaced or settled meanwhile, and may be in play.
                _ if db.ending(card)?.as_ref() != Some(&ending) => {}
                Ok(terms) => db.put_ending(card, &Ending { terms: Some(terms.clone()), ..ending })?,
                Err(objection) => db.set_standing(card, Standing::Dropped, Some(&objection.to_string()))?,
            }
            Ok::<_, Error>(settled.is_ok())
        })
    }

    /// The input that answers an effect, if it is one for the referee.
    pub(crate) fn consult_referee(
        &self,
        mode: &Mode,
        question: &Question,
        effect: Option<Effect>,
    ) -> Result<Option<Input>> {
        let (Mode::PlayOut(mode), Question::PlayOut(question), Some(effect)) = (mode, question, effect)
        else {
            return Ok(None);
        };
        let (history, is_strict) = (mode.history(question), self.endgame_settings()?.strict);
        Ok(match effect {
            Effect::Referee(played) if question.ending.task == Task::ThrownWin => {
                let mut ruling =
                    self.with_referee(|referee| referee.judge(&history, played, Goal::Win, false))?;
                if ruling.fault.is_none() {
                    ruling.reply = self.human_reply(&history.after(played))?.map(uci);
                }
                Some(Input::Ruled(ruling))
            }
            Effect::Referee(played) => {
                let goal = question.terms.goal;
                Some(Input::Ruled(
                    self.with_referee(|referee| referee.rule(&history, played, goal, is_strict))?,
                ))
            }
            Effect::Advise => {
                self.with_referee(|referee| referee.advise(&history, is_strict))?.map(Input::Advised)
            }
            Effect::Demonstrate(first) => {
                let history = history.followed_by(first.as_slice());
                Some(Input::Demonstrated(self.with_referee(|referee| referee.best_play(&history))?))
            }
            _ => None,
        })
    }

    /// Whether the move would pass as the first of the ending.
    pub(crate) fn keeps_the_result(&self, question: &play_out::Question, played: Move) -> Result<bool> {
        let history = History::new(question.position().clone());
        Ok(self
            .with_referee(|referee| referee.judge(&history, played, question.terms.goal, false))?
            .fault
            .is_none())
    }

    /// As a player of the user's level would. None when there is no legal move.
    fn human_reply(&self, history: &History) -> Result<Option<Move>> {
        let mut record = Record::new(history.start().clone());
        history.moves().iter().for_each(|&played| record.push(played));
        let character = Character::of(opponents_rating(self.last_known_level()?), Style::Balanced);
        Ok(self.mind()?.as_a_person(&record, &character).map(|decision| decision.played))
    }

    pub(crate) fn keep_wrong_move(&self, db: &Writer<'_>, wrong: &Ending) -> Result<()> {
        self.add_ending(db, wrong, ensure_deck(db, &deck_for(wrong))?).map(drop)
    }

    /// After a slip. A card that has been answered since stays.
    pub(crate) fn forget_wrong_move(&self, db: &Writer<'_>, wrong: &Ending) -> Result<()> {
        let card = wrong.position().map(|position| db.ending_card(&position)).transpose()?.flatten();
        if let Some((card, deck)) = card.zip(db.deck_named(&deck_for(wrong))?) {
            db.withdraw_untried_card(deck, card, self.clock.now())?;
        }
        Ok(())
    }

    fn with_referee<T>(
        &self,
        work: impl Fn(&mut Referee<'_>) -> std::result::Result<T, EngineError>,
    ) -> Result<T> {
        let (settings, tables) = (self.settings()?, self.tables()?);
        let (model, rating) = (self.human_model()?, LazyCell::new(|| self.last_known_level().ok()));
        let habits = |history: &History| {
            let mut situation = Situation::after(history.start(), history.moves().iter().copied());
            situation.mover.rating = *rating;
            model.predict(&situation).into_iter().map(|likely| (likely.played, likely.chance)).collect()
        };
        self.with_any_engine(settings.engine.spec(), |engine| {
            work(&mut Referee::new(Counsel {
                tables: &tables,
                service: &|position| {
                    settings.endgames.online.then(|| self.probe_online(position).ok()).flatten()
                },
                pool: &self.engines.pool,
                engine,
                habits: &habits,
            }))
        })
    }
}

fn deck_for(wrong: &Ending) -> String {
    format!("{}: wrong moves", wrong.source)
}
