//! After a miss: another position with the same motif.

use hindsight_explain::Motif;
use hindsight_library::{DrillId, Reader};

use super::{Drill, Showing, State};
use crate::{App, Error, Result};

/// Each may have to be confirmed, and may turn out not to have the motif.
const MOST_TRIED: u32 = 4;

impl App {
    /// The motif of the card on the board, if that was missed and there is another position with it.
    pub(super) fn similar_on_offer(&self, db: &Reader<'_>, state: &State) -> Result<Option<Motif>> {
        let answered =
            state.showing.as_ref().filter(|showing| showing.mode.is_answered() && state.round.is_none());
        let missed =
            answered.and_then(|showing| showing.attempts().pop()).filter(|(_, outcome)| !outcome.is_right());
        let card = missed.map(|(card, _)| db.card(card)).transpose()?.flatten();
        let Some(motif) = card.and_then(|card| card.facts.motif) else { return Ok(None) };
        Ok((db.has_new_card_with(motif, &state.skipped)? || self.has_puzzles_with(motif)?).then_some(motif))
    }

    /// Goes on with another position that has the motif of the card just missed.
    pub fn deal_similar(&self, id: DrillId, revision: u32) -> Result<Drill> {
        self.leave_card(id, revision, |db, state| {
            let refusal = || Error::Invalid("No similar position is on offer.".into());
            state.wanted_motif = Some(self.similar_on_offer(db, state)?.ok_or_else(refusal)?);
            state.put_away_card();
            Ok(())
        })
    }

    /// From the user's own games, or else a puzzle.
    pub(super) fn similar_card(&self, state: &mut State, motif: Motif) -> Result<Option<Showing>> {
        let cards = self.library.read(|db| db.new_cards_with(motif, &state.skipped, MOST_TRIED))?.into_iter();
        let showing = match cards.map(|card| self.show(state, card, Some(motif))).find_map(Result::transpose)
        {
            Some(showing) => Some(showing?),
            None => self.puzzle_with_motif(motif)?.map(Showing::of_puzzle),
        };
        let why =
            format!("You asked for another like the one that you missed: {}.", motif.label().to_lowercase());
        Ok(showing.map(|showing| Showing { why: Some(why), ..showing }))
    }
}
