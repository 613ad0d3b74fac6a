//! What the coach says about any one move.

use hindsight_chess::{Tone, play_line, san};
use hindsight_engine::Stop;
use hindsight_explain::{Explanation, explain_line, explain_mistake};
use hindsight_mining::{Appraisal, appraise};
use hindsight_training::ACCEPTED_LOSS;
use serde::Serialize;
use utoipa::ToSchema;

use super::Place;
use crate::{App, Error, Result};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct MoveVerdict {
    /// Bad for a move that a drill would not accept.
    pub tone: Tone,
    #[schema(example = "Qd7 is a blunder")]
    pub title: String,
    /// Its moves start from the position before the move.
    pub explanation: Explanation,
    /// The engine's choice in standard notation, where the move is bad.
    pub better: Option<String>,
}

impl App {
    /// On the last move of the place.
    pub fn move_verdict(&self, place: &Place, stop: &Stop) -> Result<MoveVerdict> {
        let route = place.route()?;
        let [earlier @ .., (position, chosen)] = &route.steps[..] else {
            return Err(Error::Invalid("There is no move to explain.".into()));
        };
        let last = earlier.last().map(|(before, played)| (before, *played));
        let Appraisal { played, best } = self.with_any_engine(self.settings()?.engine.spec(), |engine| {
            appraise(&self.engines.pool, engine, position, *chosen, stop)
        })?;
        // Above what a drill accepts, the labels change where Lichess's do.
        let (tone, label) = match best.score.loss(played.score) {
            _ if best == played => (Tone::Good, "the best move"),
            ..=ACCEPTED_LOSS => (Tone::Good, "a good move"),
            ..0.10 => (Tone::Bad, "an inaccuracy"),
            ..0.15 => (Tone::Bad, "a mistake"),
            _ => (Tone::Bad, "a blunder"),
        };
        let (explanation, better) = if tone == Tone::Bad {
            let better = play_line(position, &best.moves).next().map(|(_, better)| san(position, better));
            (explain_mistake(position, last, &played, &best), better)
        } else {
            (explain_line(position, last, &played.moves, Some(played.score)), None)
        };
        Ok(MoveVerdict { tone, title: format!("{} is {label}", san(position, *chosen)), explanation, better })
    }
}
