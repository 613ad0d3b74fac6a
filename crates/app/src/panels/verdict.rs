//! What the coach says about any one move.

use hindsight_chess::{Tone, play_line, san};
use hindsight_engine::Stop;
use hindsight_explain::{Explanation, explain_line, explain_mistake};
use hindsight_mining::{Appraisal, appraise};
use hindsight_review::Label;
use serde::Serialize;
use shakmaty::{Chess, Move};
use utoipa::ToSchema;

use super::Place;
use crate::{App, Error, Result};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct MoveVerdict {
    /// Bad for what a review calls an inaccuracy, or worse.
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
        let Appraisal { played, best } = self.appraise(position, *chosen, stop)?;
        let label = Label::of(best.score, played.score);
        let tone = if label.is_fault() { Tone::Bad } else { Tone::Good };
        let (explanation, better) = if tone == Tone::Bad {
            let better = play_line(position, &best.moves).next().map(|(_, better)| san(position, better));
            (explain_mistake(position, last, &played, &best), better)
        } else {
            (explain_line(position, last, &played.moves, Some(played.score)), None)
        };
        let title = format!("{} is {}", san(position, *chosen), phrase(label));
        Ok(MoveVerdict { tone, title, explanation, better })
    }

    /// The lines of a move and of the best move, by the engine in Settings.
    pub(crate) fn appraise(&self, position: &Chess, chosen: Move, stop: &Stop) -> Result<Appraisal> {
        self.with_any_engine(self.settings()?.engine.spec(), |engine| {
            appraise(&self.engines.pool, engine, position, chosen, stop)
        })
    }
}

fn phrase(label: Label) -> &'static str {
    match label {
        Label::Book => "a book move",
        Label::Best => "the best move",
        Label::Excellent => "an excellent move",
        Label::Good => "a good move",
        Label::Inaccuracy => "an inaccuracy",
        Label::Mistake => "a mistake",
        Label::Blunder => "a blunder",
    }
}
