//! How did we get here? A position's last moves, a game that leads to it, or the proof that none does.

mod game;
mod lead_in;

use std::time::{Duration, Instant};

pub use game::{GameRequest, Reconstruction, SearchReport, reconstruct};
use hindsight_chess::{position::FenError, san, uci};
use hindsight_retro::{Diagram, LastMove, Proof, admit, likeliest, refute, refute_earlier};
use serde::Serialize;
use shakmaty::fen::Fen;
use utoipa::ToSchema;

use crate::{Error, Result};

/// Nearly all positions need under a hundredth of it.
const TIME_FOR_PROOFS: Duration = Duration::from_millis(500);
const TIME_FOR_AN_UNMOVE: Duration = Duration::from_millis(20);

/// Why no game leads to a position.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Impossibility {
    pub reason: String,
    /// The squares that the reason speaks of.
    #[schema(example = json!(["g7", "h8"]))]
    pub squares: Vec<String>,
}

impl From<Proof> for Impossibility {
    fn from(Proof { reason, squares }: Proof) -> Self {
        Self { reason, squares: squares.into_iter().map(|square| square.to_string()).collect() }
    }
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Unmove {
    /// As it was played, in UCI.
    #[serde(rename = "move")]
    pub played: String,
    /// In standard notation, where the position before it is legal.
    pub san: String,
    /// The kind of man that it took.
    #[schema(example = "knight")]
    pub took: Option<&'static str>,
    /// The position before it.
    pub fen: String,
    /// That it was the last move, by the model.
    pub chance: f32,
    /// Why the position before it cannot arise, if that was proved. Its chance is then 0.
    pub ruled_out: Option<String>,
}

/// Any board will do, and its rights are taken as they are written.
fn read(fen: &str) -> Result<Diagram> {
    let fen = Vec::from_iter(fen.split_whitespace()).join(" ").parse::<Fen>();
    let fen = fen.map_err(|error| Error::Invalid(format!("This is {}.", FenError::Syntax(error))))?;
    Ok(Diagram::from(fen.as_setup()))
}

/// `None` does not show that the position can arise.
pub fn impossibility(fen: &str) -> Result<Option<Impossibility>> {
    let proof = admit(&read(fen)?).map_or_else(Some, |position| refute(&position, TIME_FOR_PROOFS));
    Ok(proof.map(Impossibility::from))
}

/// Every legal last move, likeliest first.
pub fn unmoves(fen: &str) -> Result<Vec<Unmove>> {
    let (diagram, deadline) = (read(fen)?, Instant::now() + TIME_FOR_PROOFS);
    let last_moves = if admit(&diagram).is_ok() {
        likeliest(&diagram)
    } else {
        let unlikely = |played| LastMove { played, before: diagram.before(played), chance: 0.0 };
        diagram.unmoves().into_iter().map(unlikely).collect()
    };
    let mut unmoves = Vec::from_iter(last_moves.into_iter().map(|LastMove { played, before, chance }| {
        let time = deadline.saturating_duration_since(Instant::now()).min(TIME_FOR_AN_UNMOVE);
        let ruled_out = refute_earlier(&before, time).map(|proof| proof.reason);
        let likelier = diagram.likeliest_before(played);
        let is_possible =
            likelier != before && ruled_out.is_none() && refute_earlier(&likelier, time).is_none();
        let before = if is_possible { likelier } else { before };
        Unmove {
            played: uci(played).to_string(),
            san: before.position().map_or_else(|| played.to_string(), |position| san(&position, played)),
            took: played.capture().map(hindsight_explain::role_name),
            fen: before.fen().to_string(),
            chance: if ruled_out.is_some() { 0.0 } else { chance },
            ruled_out,
        }
    }));
    let total = unmoves.iter().map(|unmove| unmove.chance).sum::<f32>().max(f32::MIN_POSITIVE);
    unmoves.iter_mut().for_each(|unmove| unmove.chance /= total);
    unmoves.sort_by_key(|unmove| unmove.ruled_out.is_some());
    Ok(unmoves)
}
