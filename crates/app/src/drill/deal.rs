//! Choosing a drill's next card.

use std::collections::HashSet;

use hindsight_explain::Motif;
use hindsight_library::{DrillId, Reader, Standing};
use hindsight_mining::Urgency;
use hindsight_training::{CardId, Day, Next, Order, mode::Mode, rehearsal};

use super::{Drill, Showing, State, save};
use crate::{App, Error, Result, confirm::load_question, jobs::open_jobs, settings::Settings};

/// The cards that a drill has not asked yet.
pub(super) struct Stock {
    /// In order.
    pub fresh: Vec<CardId>,
    /// Whether mining may yet bring a card that the drill would take.
    pub may_grow: bool,
}

impl Stock {
    pub fn of(db: &Reader<'_>, state: &State, today: Day) -> Result<Self> {
        let limit = state
            .new_limit
            .map_or_else(|| Settings::read(db).map(|settings| settings.drill.new_per_day), Ok)?;
        let room = limit.saturating_sub(db.count_introduced(&state.filter, today)?);
        let seen = state.sitting.seen().iter().map(|seen| seen.card);
        let seen: HashSet<CardId> = seen.chain(state.skipped.iter().copied()).collect();
        let cards = db.cards(&state.filter)?.into_iter();
        let unseen =
            cards.filter(|(card, standing)| *standing == Standing::Active && !seen.contains(&card.id));
        let unseen = Vec::from_iter(unseen.map(|(card, _)| card));
        if let Some(chosen) = &state.chosen {
            let is_unseen = |id: &CardId| unseen.iter().any(|card| card.id == *id);
            return Ok(Self { fresh: chosen.iter().copied().filter(is_unseen).collect(), may_grow: false });
        }
        let fresh = if state.filter.repertoire.is_some() && state.order == Order::Random {
            rehearsal(unseen, state.seed)
        } else {
            state.order.arrange(unseen, today, room as usize, state.seed)
        };
        let is_being_mined = open_jobs(db)?.iter().any(|job| job.fills(state.filter.deck));
        let is_being_mined = is_being_mined && state.filter.repertoire.is_none();
        Ok(Self {
            fresh: fresh.iter().map(|card| card.id).collect(),
            may_grow: is_being_mined && (room > 0 || state.order != Order::Due),
        })
    }
}

impl App {
    /// Gives a drill that has no card its next one, or ends it. While its deck is being mined there may
    /// be neither yet, and the drill is left waiting.
    pub fn deal(&self, id: DrillId) -> Result<Drill> {
        let (revision, mut state) = self.library.read(|db| State::load(db, id))?;
        if let Some(showing) = &state.showing
            && self.library.read(|db| load_question(db, showing.mode.card(showing.card)))?.is_none()
        {
            state.showing = None;
        }
        if state.showing.is_none() && !state.is_over && self.draw(&mut state)? {
            match self.library.write(|db| save(db, id, revision, &state)) {
                // Another tab dealt first, which serves as well.
                Ok(()) | Err(Error::Conflict(_)) => {}
                Err(error) => return Err(error),
            }
        }
        self.drill(id)
    }

    /// False if the drill has to wait.
    fn draw(&self, state: &mut State) -> Result<bool> {
        if let Some(round) = state.round {
            return self.draw_puzzle(state, round).map(|()| true);
        }
        let mut passed_over = Vec::new();
        loop {
            let mut stock = self.library.read(|db| Stock::of(db, state, self.clock.today()))?;
            stock.fresh.retain(|card| !passed_over.contains(card));
            let card = match state.sitting.next(!stock.fresh.is_empty()) {
                Next::Again(card) => card,
                Next::Fresh => {
                    if stock.may_grow && state.order == Order::Due {
                        self.put_readiest_first(&mut stock.fresh)?;
                    }
                    stock.fresh.remove(0)
                }
                Next::Nothing => {
                    state.is_over = !stock.may_grow;
                    return Ok(state.is_over);
                }
            };
            let active =
                self.library.read(|db| db.card(card))?.filter(|card| card.standing == Standing::Active);
            if let Some(active) = active
                && self.confirm_card(card, Urgency::Now)?
                && self.still_shows(card, state.filter.motif)?
                && let Some(mode) = Mode::start(active.kind)
                    .map_or_else(|| self.plan_line(state, card, &stock.fresh), |mode| Ok(Some(mode)))?
            {
                self.confirm_ahead(stock.fresh);
                let ending = self.library.read(|db| db.ending(card))?;
                let is_asked_once = ending.is_some_and(|ending| !ending.is_one_move());
                state.showing = Some(Showing { card, mode, is_asked_once });
                state.dealt += 1;
                return Ok(true);
            }
            state.sitting.withdraw(card);
            passed_over.push(card);
        }
    }

    /// A card's motifs are only a sketch until it is confirmed.
    fn still_shows(&self, card: CardId, motif: Option<Motif>) -> Result<bool> {
        let Some(motif) = motif else { return Ok(true) };
        Ok(self.library.read(|db| db.card(card))?.is_some_and(|card| card.motifs.contains(&motif)))
    }
}
