//! Drills: the pure steps of `hindsight-training`, with their effects carried out and their state stored.

mod deal;
mod lines;
mod puzzles;
mod race;
mod view;

use hindsight_engine::Stop;
use hindsight_library::{CardFilter, DrillId, LoggedAttempt, Reader, Standing, Writer};
use hindsight_mining::judge;
pub use hindsight_training::scene::Action;
use hindsight_training::{
    CardId, Order, Outcome, Sitting, SittingRules, Verdict,
    mode::{Effect, Input, Mode, Question},
};
pub use puzzles::{PuzzleChoice, PuzzleRound};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
pub use view::{Drill, DrillSummary, Tally, Turn};

use crate::{
    App, Error, Result,
    confirm::load_question,
    decks::live_deck,
    endgames::wrong_move,
    error::within,
    puzzles::gather_missed_puzzle,
    repertoire::{gather_miss, live_repertoire},
    settings::Settings,
};

#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct DrillRequest {
    #[serde(default)]
    pub filter: CardFilter,
    /// Else the one in Settings.
    pub order: Option<Order>,
    /// This many new cards, whatever is left of the daily limit.
    pub new_cards: Option<u32>,
}

/// What is stored of a drill.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct State {
    filter: CardFilter,
    order: Order,
    /// Just these cards of the filter, in this order, whether they are due or not.
    chosen: Option<Vec<CardId>>,
    /// How many cards may have been introduced today; else the number in Settings.
    new_limit: Option<u32>,
    seed: u64,
    sitting: Sitting,
    showing: Option<Showing>,
    /// Cards whose line began after them, and which are not dealt again.
    skipped: Vec<CardId>,
    /// Counts the cards dealt, so that the page can tell a card from its own repeat.
    dealt: u32,
    is_over: bool,
    /// Its puzzles are dealt instead of the filter's cards.
    round: Option<puzzles::Round>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Showing {
    card: CardId,
    mode: Mode,
    /// A whole ending is too long to be repeated within a drill.
    is_asked_once: bool,
}

impl Showing {
    fn attempts(&self) -> Vec<(CardId, Outcome)> {
        self.mode.attempts(self.card)
    }
}

impl State {
    fn load(db: &Reader<'_>, id: DrillId) -> Result<(u32, Self)> {
        db.drill(id)?.ok_or(Error::NotFound("drill"))
    }

    fn put_away_card(&mut self) {
        let Some(showing) = self.showing.take() else { return };
        for (card, outcome) in showing.attempts() {
            self.sitting.settle(card, outcome.is_right());
        }
        if showing.is_asked_once {
            self.sitting.withdraw(showing.card);
        }
    }
}

pub(crate) fn is_over(db: &Reader<'_>, id: DrillId) -> Result<bool> {
    Ok(State::load(db, id)?.1.is_over)
}

fn stale() -> Error {
    Error::Conflict("The drill has moved on, perhaps in another tab. That input was not counted.".into())
}

fn save(db: &Writer<'_>, id: DrillId, revision: u32, state: &State) -> Result<()> {
    if db.advance_drill(id, revision, state)? { Ok(()) } else { Err(stale()) }
}

impl App {
    /// The drill has no card until [`Self::deal`] gives it one.
    pub fn start_drill(&self, request: DrillRequest) -> Result<Drill> {
        self.start_drill_of(request, None)
    }

    pub(crate) fn start_drill_of(&self, request: DrillRequest, chosen: Option<Vec<CardId>>) -> Result<Drill> {
        let DrillRequest { filter, order, new_cards } = request;
        within("The number of new cards", new_cards.unwrap_or(0), 0, 1000)?;
        self.hold_new_games_against_repertoires()?;
        let id = self.library.write(|db| {
            filter.deck.map(|deck| live_deck(db, deck)).transpose()?;
            filter.repertoire.map(|repertoire| live_repertoire(db, repertoire)).transpose()?;
            let settings = Settings::read(db)?.drill;
            let introduced = db.count_introduced(&filter, self.clock.today())?;
            let rules =
                SittingRules { open_cards: settings.open_cards, rights_to_close: settings.rights_to_close };
            Ok::<_, Error>(db.create_drill(&State {
                filter,
                order: order.unwrap_or(settings.order),
                chosen,
                new_limit: new_cards.map(|more| introduced + more),
                seed: fastrand::u64(..),
                sitting: Sitting::new(rules),
                showing: None,
                skipped: Vec::new(),
                dealt: 0,
                is_over: false,
                round: None,
            })?)
        })?;
        self.drill(id)
    }

    pub fn answer(&self, id: DrillId, revision: u32, answer: &str) -> Result<Drill> {
        let answer = answer
            .parse()
            .map_err(|_| Error::Invalid(format!("“{answer}” is not a move in UCI notation.")))?;
        self.step(id, revision, Input::Answer(answer))
    }

    pub fn act(&self, id: DrillId, revision: u32, action: Action) -> Result<Drill> {
        self.step(id, revision, Input::Act(action))
    }

    pub fn end_drill(&self, id: DrillId) -> Result<Drill> {
        self.library.write(|db| {
            let (revision, mut state) = State::load(db, id)?;
            state.put_away_card();
            state.is_over = true;
            save(db, id, revision, &state)
        })?;
        self.drill(id)
    }

    fn step(&self, id: DrillId, revision: u32, input: Input) -> Result<Drill> {
        let (mut state, Showing { card, mode, is_asked_once }, question, origin) =
            self.library.read(|db| {
                let (current, state) = State::load(db, id)?;
                let showing = state.showing.clone().filter(|_| current == revision).ok_or_else(stale)?;
                let (question, origin) =
                    load_question(db, showing.mode.card(showing.card))?.ok_or_else(stale)?;
                Ok::<_, Error>((state, showing, question, origin))
            })?;
        let step = |mode: Mode, input| {
            mode.step(&question, input).map_err(|refusal| Error::Invalid(refusal.to_string()))
        };

        // The search comes before the gate, so that nothing waits for it.
        let asked = mode.card(card);
        let refused_before = wrong_move(&mode, &question);
        let (mut mode, mut effect) = step(mode, input)?;
        let repertoire = lines::repertoire_of(&mode);
        if let Some(reply) = self.reply_in_line(&state, &mode, effect)? {
            (mode, effect) = step(mode, reply)?;
        }
        if let Some(reply) = self.appraise_stray(&mode, &question, effect)? {
            (mode, effect) = step(mode, reply)?;
        }
        if let Some(reply) = self.consult_referee(&mode, &question, effect)? {
            (mode, effect) = step(mode, reply)?;
        }
        let refused = wrong_move(&mode, &question);
        let mut learned: Option<Verdict> = None;
        if let Some(Effect::Judge(answer)) = effect
            && let (Question::FindMove(question), Some(origin)) = (&question, origin)
        {
            let verdict = self.with_any_engine(origin.engine, |engine| {
                judge(
                    &self.engines.pool,
                    engine,
                    question.position(),
                    &question.solution,
                    answer,
                    &Stop::default(),
                )
            })?;
            (mode, effect) = step(mode, Input::Judged(verdict.clone()))?;
            learned = Some(verdict);
        }
        state.showing = Some(Showing { card, mode, is_asked_once });
        if effect == Some(Effect::Finish) {
            state.put_away_card();
        }
        self.library.write(|db| {
            save(db, id, revision, &state)?;
            if let Some((verdict, mut solution)) = learned.zip(db.solution(card)?) {
                solution.learn(verdict);
                db.put_solution(card, &solution)?;
            }
            effect.map_or(Ok(()), |effect| self.log(db, id, asked, effect))?;
            refused.map(|wrong| self.keep_wrong_move(db, &wrong)).transpose()?;
            let slip = refused_before.filter(|_| effect == Some(Effect::Retract));
            slip.map(|wrong| self.forget_wrong_move(db, &wrong)).transpose()?;
            match (repertoire, effect) {
                (Some(repertoire), Some(Effect::Record(..) | Effect::Retract)) => {
                    gather_miss(db, repertoire, asked)
                }
                _ => Ok(()),
            }
        })?;
        if effect == Some(Effect::Finish) { self.deal(id) } else { self.drill(id) }
    }

    fn log(&self, db: &Writer<'_>, drill: DrillId, id: CardId, effect: Effect) -> Result<()> {
        let progress = match effect {
            Effect::Record(outcome, answer) => {
                let (at, day) = (self.clock.now(), self.clock.today());
                db.log_attempt(id, Some(drill), LoggedAttempt { at, day, outcome, answer, game: None })?
            }
            Effect::Retract => db.retract_attempt(id, drill)?,
            _ => return Ok(()),
        };
        gather_missed_puzzle(db, id, self.clock.now())?;
        let card = db.card(id)?.ok_or_else(stale)?;
        match (card.standing, progress.keeps_being_missed(card.forgiven_lapses)) {
            (Standing::Active, true) => db.set_standing(id, Standing::SetAside, None)?,
            (Standing::SetAside, false) => db.set_standing(id, Standing::Active, None)?,
            _ => {}
        }
        Ok(())
    }
}
