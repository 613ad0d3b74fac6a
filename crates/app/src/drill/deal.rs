//! Choosing a drill's next card.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use hindsight_explain::Motif;
use hindsight_library::{Card, DrillId, Standing};
use hindsight_mining::Urgency;
use hindsight_training::{
    CardId, Next, Order,
    mode::{CardKind, Mode},
};

use super::{Drill, Showing, State, queue::Queue, save, why::why};
use crate::{App, Error, Result};

/// So many fair cards are kept ready.
const CARDS_AHEAD: usize = 3;

impl App {
    /// Gives a drill that has no card its next one, or ends it. While its deck is being mined there may
    /// be neither yet, and the drill is left waiting.
    pub fn deal(&self, id: DrillId) -> Result<Drill> {
        let (revision, mut state) = self.library.read(|db| State::load(db, id))?;
        if let Some(showing) = &state.showing
            && self.library.read(|db| showing.question(db))?.is_none()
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
        state.showing = match state.wanted_motif.take() {
            Some(motif) => self.similar_card(state, motif)?,
            None => None,
        };
        let mut is_stale = state.queue.follows_mining;
        while state.showing.is_none() {
            let may_have_more = state.queue.beyond > 0 || state.queue.may_grow;
            if is_stale || (may_have_more && state.fresh().is_empty()) {
                state.queue = self.library.read(|db| Queue::plan(db, state, self.clock.today()))?;
            }
            let mut fresh = state.fresh();
            let card = match state.sitting.next(!fresh.is_empty()) {
                Next::Again(card) => card,
                Next::Fresh => {
                    if state.queue.may_grow && state.order == Order::Due {
                        self.put_readiest_first(&mut fresh)?;
                    }
                    fresh[0]
                }
                Next::Nothing => {
                    state.is_over = !state.queue.may_grow;
                    return Ok(state.is_over);
                }
            };
            state.showing = match self.quiet_position_before(state, card)? {
                None => self.show(state, card, state.filter.motif)?,
                quiet => quiet,
            };
            // Another card may take the place of one that is passed over.
            is_stale = state.showing.is_none();
            if is_stale {
                state.skip(card);
            }
        }
        state.dealt += 1;
        self.look_ahead(state);
        Ok(true)
    }

    /// None for a card that turns out to be unfair, not to have the motif, or no longer to be wanted.
    pub(super) fn show(
        &self,
        state: &mut State,
        id: CardId,
        motif: Option<Motif>,
    ) -> Result<Option<Showing>> {
        let wanted = || self.wanted_card(state, id);
        if wanted()?.is_none() || !self.confirm_card(id, Urgency::Now)? {
            return Ok(None);
        }
        // A card's motifs are only a sketch until it is confirmed.
        let Some(card) = wanted()?.filter(|card| motif.is_none_or(|motif| card.motifs.contains(&motif)))
        else {
            return Ok(None);
        };
        let Some(mode) =
            Mode::start(card.kind).map_or_else(|| self.plan_line(state, id), |mode| Ok(Some(mode)))?
        else {
            return Ok(None);
        };
        self.library.read(|db| {
            Ok(Some(Showing {
                card: id,
                mode,
                is_asked_once: db.ending(id)?.is_some_and(|ending| !ending.is_one_move()),
                why: Some(why(db, &card, state, self.clock.today())?),
                quiet: None,
            }))
        })
    }

    /// Since the queue was planned, a card may have been suspended, left its deck, or been answered elsewhere.
    fn wanted_card(&self, state: &State, id: CardId) -> Result<Option<Card>> {
        self.library.read(|db| {
            let Some(card) = db.card(id)? else { return Ok(None) };
            let progress = card.facts.progress;
            let only_if_due =
                state.order == Order::Due && state.chosen.is_none() && !state.sitting.has_seen(id);
            let is_wanted = card.standing == Standing::Active
                && (!only_if_due || progress.is_new() || progress.is_due(self.clock.today()))
                && (card.kind == CardKind::PlayRepertoire || db.is_in_a_deck(id)?);
            Ok(is_wanted.then_some(card))
        })
    }

    /// Gets the next cards ready in the background, while the user thinks about the current one.
    fn look_ahead(&self, state: &State) {
        static IS_BUSY: AtomicBool = AtomicBool::new(false);
        if IS_BUSY.swap(true, Ordering::AcqRel) {
            return;
        }
        let (app, current) = (self.clone(), state.showing.as_ref().map(|showing| showing.card));
        let (cards, wants_quiet) = (state.fresh(), state.will_want_quiet_position());
        thread::spawn(move || {
            // A failure is met again, and reported, by whatever needs the result.
            app.my_level().ok();
            let next = cards.iter().filter(|&&card| Some(card) != current);
            let verdicts = next.map_while(|&card| app.confirm_card(card, Urgency::Background).ok());
            verdicts.filter(|&is_fair| is_fair).take(CARDS_AHEAD).for_each(drop);
            if wants_quiet {
                app.find_quiet_position(&cards).ok();
            }
            IS_BUSY.store(false, Ordering::Release);
        });
    }
}
