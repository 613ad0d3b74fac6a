//! Drills: the pure steps of `hindsight-training`, with their effects carried out and their state stored.

mod deal;
mod lines;
mod puzzles;
mod queue;
mod quiet;
mod race;
mod similar;
mod step;
mod view;
mod why;

use hindsight_explain::Motif;
use hindsight_library::{CardFilter, DrillId, Reader, Writer};
pub use hindsight_training::scene::Action;
use hindsight_training::{
    CardId, Day, Order, Outcome, Sitting, SittingRules,
    mode::{Input, Mode, Question},
};
pub use puzzles::{PuzzleChoice, PuzzleRound};
use queue::Queue;
pub(crate) use queue::{Budget, ranking};
pub(crate) use quiet::Quiet;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
pub use view::{Drill, DrillSummary, Tally, Turn};

use crate::{
    App, Error, Result,
    confirm::{Origin, load_question},
    decks::live_deck,
    error::within,
    repertoire::live_repertoire,
    settings::{MOST_MINUTES, Settings},
};

#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct DrillRequest {
    #[serde(default)]
    pub filter: CardFilter,
    /// Else the one in Settings.
    pub order: Option<Order>,
    /// This many new cards, whatever is left of the daily limit.
    pub new_cards: Option<u32>,
    /// Only as many cards as fit this time, at the user's pace. 0 is no limit.
    pub minutes: Option<u32>,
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
    budget: Budget,
    seed: u64,
    queue: Queue,
    sitting: Sitting,
    showing: Option<Showing>,
    /// Not dealt again: the user skipped them, they were passed over, or their line began after them.
    skipped: Vec<CardId>,
    /// The next card is to have it.
    wanted_motif: Option<Motif>,
    /// None in a drill without quiet positions.
    cards_until_quiet: Option<u32>,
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
    why: Option<String>,
    /// Shown in the place of the card, which is still to come.
    quiet: Option<Quiet>,
}

impl Showing {
    fn attempts(&self) -> Vec<(CardId, Outcome)> {
        if self.quiet.is_some() { Vec::new() } else { self.mode.attempts(self.card) }
    }

    /// None if the card has gone.
    fn question(&self, db: &Reader<'_>) -> Result<Option<(Question, Option<Origin>)>> {
        match &self.quiet {
            Some(quiet) => Ok(quiet.question().map(|question| (Question::FindMove(question.into()), None))),
            None => load_question(db, self.mode.card(self.card)),
        }
    }
}

impl State {
    /// With an empty queue.
    fn new(db: &Reader<'_>, request: DrillRequest, today: Day) -> Result<Self> {
        let DrillRequest { filter, order, new_cards, minutes } = request;
        within("The number of new cards", new_cards.unwrap_or(0), 0, 1000)?;
        within("The minutes", minutes.unwrap_or(0), 0, MOST_MINUTES)?;
        filter.deck.map(|deck| live_deck(db, deck)).transpose()?;
        filter.repertoire.map(|repertoire| live_repertoire(db, repertoire)).transpose()?;
        let settings = Settings::read(db)?.drill;
        let introduced = db.count_introduced(&filter, today)?;
        let rules =
            SittingRules { open_cards: settings.open_cards, rights_to_close: settings.rights_to_close };
        Ok(Self {
            cards_until_quiet: (settings.quiet_positions && filter.game.is_none()).then(quiet::gap),
            filter,
            order: order.unwrap_or(settings.order),
            chosen: None,
            new_limit: new_cards.map(|more| introduced + more),
            budget: Budget::of(db, minutes.unwrap_or(0))?,
            seed: fastrand::u64(..),
            queue: Queue::default(),
            sitting: Sitting::new(rules),
            showing: None,
            skipped: Vec::new(),
            wanted_motif: None,
            dealt: 0,
            is_over: false,
            round: None,
        })
    }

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

    fn skip(&mut self, card: CardId) {
        self.sitting.withdraw(card);
        self.skipped.push(card);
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
        self.hold_new_games_against_repertoires()?;
        let state = self.library.read(|db| {
            let state = State { chosen, ..State::new(db, request, self.clock.today())? };
            let queue = self.engines.pool.make_way(|| Queue::plan(db, &state, self.clock.today()))?;
            Ok::<_, Error>(State { queue, ..state })
        })?;
        let id = self.library.write(|db| db.create_drill(&state))?;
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

    /// The card leaves this drill. An answer that it has had stands, and otherwise nothing is logged.
    pub fn skip_card(&self, id: DrillId, revision: u32) -> Result<Drill> {
        self.leave_card(id, revision, |_, state| {
            let showing = state.showing.clone().ok_or_else(stale)?;
            state.put_away_card();
            if showing.quiet.is_none() {
                state.skip(showing.card);
                state.skip(showing.mode.card(showing.card));
            }
            Ok(())
        })
    }

    /// Deals the next card, after a change that puts the current one away.
    fn leave_card(
        &self,
        id: DrillId,
        revision: u32,
        change: impl FnOnce(&Reader<'_>, &mut State) -> Result<()>,
    ) -> Result<Drill> {
        self.library.write(|db| {
            let (current, mut state) = State::load(db, id)?;
            if current != revision {
                return Err(stale());
            }
            change(db, &mut state)?;
            save(db, id, revision, &state)
        })?;
        self.deal(id)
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
}
