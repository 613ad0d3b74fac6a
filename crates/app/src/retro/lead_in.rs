//! A reconstructed game before a card that has no real one.

use std::{ops::ControlFlow, time::Duration};

use hindsight_chess::{PositionKey, position::parse_fen, uci};
use hindsight_library::Reader;
use hindsight_retro::{Diagram, Options};
use hindsight_training::CardId;
use serde::Serialize;
use shakmaty::Chess;
use utoipa::ToSchema;

use super::game::{Past, search};
use crate::{App, Error, Result, cores};

const TIME: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum LeadInState {
    Missing,
    Reconstructed,
}

/// `None` for a card that has its own way from the start, or is of a kind that takes no other.
pub(crate) fn lead_in_state(db: &Reader<'_>, card: CardId) -> Result<Option<LeadInState>> {
    let state = db.reconstructed_lead_in(card)?.map_or(LeadInState::Missing, |_| LeadInState::Reconstructed);
    Ok(set_up_start(db, card)?.map(|_| state))
}

fn set_up_start(db: &Reader<'_>, card: CardId) -> Result<Option<Chess>> {
    let start = db.given_line(card)?.and_then(|line| parse_fen(&line.start).ok());
    Ok(start.filter(|start| PositionKey::of(start) != PositionKey::of(&Chess::new())))
}

impl App {
    pub fn reconstruct_lead_in(&self, card: CardId) -> Result<()> {
        let start = self.library.read(|db| {
            db.card(card)?.ok_or(Error::NotFound("card"))?;
            let refusal =
                "Only a card with a given line from a set-up position can have a reconstructed lead-in.";
            set_up_start(db, card)?.ok_or_else(|| Error::Invalid(refusal.into()))
        })?;
        let options = Options { time: TIME, threads: cores(), plies: None };
        let moves = match search(&Diagram::from(&start), options, |_| ControlFlow::Continue(())) {
            Past::Game(moves) => Vec::from_iter(moves.into_iter().map(uci)),
            Past::Impossible(why) => {
                return Err(Error::Invalid(format!("No game leads to this position. {}", why.reason)));
            }
            Past::Unknown => {
                return Err(Error::Invalid("No game was found that leads to this position.".into()));
            }
        };
        self.library.write(|db| {
            if set_up_start(db, card)? != Some(start) {
                return Err(Error::Conflict("The card was changed meanwhile.".into()));
            }
            Ok(db.set_reconstructed_lead_in(card, Some(&moves))?)
        })
    }

    pub fn remove_lead_in(&self, card: CardId) -> Result<()> {
        self.library.write(|db| {
            db.card(card)?.ok_or(Error::NotFound("card"))?;
            Ok(db.set_reconstructed_lead_in(card, None)?)
        })
    }
}
