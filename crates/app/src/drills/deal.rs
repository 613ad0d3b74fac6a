//! Choosing a drill's next card.

use hindsight_judge::Urgency;
use hindsight_library::DrillId;
use hindsight_training::{Next, Order};

use super::{
    exercises::{draw_exercise, top_up},
    puzzles::draw_puzzle,
    quiet::{find_quiet_position, quiet_position_before, will_want_quiet_position},
    race::put_readiest_first,
    show::show,
    similar::similar_card,
    state::{Queue, Showing, State, save},
    view::Drill,
};
use crate::{App, Error, Result, cards::confirm::confirm_card};

/// So many fair cards are kept ready.
const CARDS_AHEAD: usize = 3;

impl App {
    /// Gives a drill that has no card its next one, or ends it. While its deck is being mined there may
    /// be neither yet, and the drill is left waiting.
    pub fn deal(&self, id: DrillId) -> Result<Drill> {
        let (revision, mut state) = self.library.read(|db| State::load(db, id))?;
        if let Some(showing) = &state.showing
            && self.library.read(|db| showing.question(db, state.filter.deck))?.is_none()
        {
            state.showing = None;
        }
        if state.showing.is_none() && !state.is_over && draw(self, &mut state)? {
            match self.library.write(|db| save(db, id, revision, &state)) {
                // Another tab dealt first, which serves as well.
                Ok(()) | Err(Error::Conflict(_)) => {}
                Err(error) => return Err(error),
            }
        }
        self.drill(id)
    }
}

/// False if the drill has to wait.
fn draw(app: &App, state: &mut State) -> Result<bool> {
    if let Some(round) = state.round {
        return draw_puzzle(app, state, round).map(|()| true);
    }
    state.showing = match state.wanted_motif.take() {
        Some(motif) => similar_card(app, state, motif)?,
        None => None,
    };
    if state.showing.is_none()
        && let Some(skill) = state.next_skill()
    {
        state.showing = draw_exercise(app, skill)?;
        if let (None, Some(practice)) = (&state.showing, &mut state.practice) {
            practice.left = 0;
        }
    }
    let mut is_stale = state.queue.follows_mining;
    while state.showing.is_none() {
        let may_have_more = state.queue.beyond > 0 || state.queue.may_grow;
        if is_stale || (may_have_more && state.fresh().is_empty()) {
            state.queue = app.library.read(|db| Queue::plan(db, state, app.clock.today()))?;
        }
        let mut fresh = state.fresh();
        let card = match state.sitting.next(!fresh.is_empty()) {
            Next::Again(card) => card,
            Next::Fresh => {
                if state.queue.may_grow && state.order == Order::Due && !put_readiest_first(app, &mut fresh)?
                {
                    return Ok(false);
                }
                fresh[0]
            }
            Next::Nothing => {
                state.is_over = !state.queue.may_grow;
                return Ok(state.is_over);
            }
        };
        state.showing = match quiet_position_before(app, state, card)? {
            None => show(app, state, card, state.filter.motif)?,
            quiet => quiet,
        };
        // Another card may take the place of one that is passed over.
        is_stale = state.showing.is_none();
        if is_stale {
            state.skip(card);
        }
    }
    state.dealt += 1;
    look_ahead(app, state);
    Ok(true)
}

/// Gets the next cards ready in the background, while the user thinks about the current one.
fn look_ahead(app: &App, state: &State) {
    let current = state.showing.as_ref().and_then(Showing::dealt_card);
    let skill = state.next_skill();
    let (cards, wants_quiet) = (state.fresh(), will_want_quiet_position(state));
    app.cards_ahead.spawn(app, "Getting the next cards ready", move |app| {
        app.my_level()?;
        skill.map(|skill| top_up(app, skill, skill.round())).transpose()?;
        let next = cards.iter().filter(|&&card| Some(card) != current);
        let verdicts = next.map(|&card| confirm_card(app, card, Urgency::Background));
        verdicts
            .filter(|is_fair| !matches!(is_fair, Ok(false)))
            .take(CARDS_AHEAD)
            .try_for_each(|is_fair| is_fair.map(drop))?;
        if wants_quiet { find_quiet_position(app, &cards) } else { Ok(()) }
    });
}
