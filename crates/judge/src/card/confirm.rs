//! From a mistake to a card's answers, or to the reason why it makes no card.

use std::fmt;

use hindsight_chess::{History, Verdict, threshold::INACCURACY};
use hindsight_engine::EngineSpec;
use shakmaty::{Move, Position};

use super::survey::{MOST_ANSWERS, Survey};
use crate::{
    Judge, Result,
    budget::{CARD_ROUNDS, SCOUTING},
};

/// For each round, this has the scale of a steady loss's error against a deep search, and the doubt that is tolerated.
const ROUNDS: [(f32, f32); 3] = [(0.0095, 0.05), (0.008, 0.07), (0.0075, 0.11)];
/// So much doubt is seldom cleared up by searching on.
const INCURABLE_DOUBT: f32 = 0.4;
/// In the same time the built-in engine sees less than Stockfish, so its errors are taken to be this much larger.
const BUILTIN_FALLIBILITY: f32 = 1.15;
/// Below this win chance, about four pawns down, even the best move loses.
const HOPELESS: f32 = 0.18;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Confirmation {
    /// They are best first, and cover every good move, at least one that is not, and the move that was played.
    pub verdicts: Vec<Verdict>,
    pub objection: Option<Unfairness>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfairness {
    PlayedWasFine,
    PlayedWasBook,
    AllMovesLose,
    AnyMoveWouldDo,
    Unclear,
}

impl fmt::Display for Unfairness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PlayedWasFine => "On a deeper look, your move was fine.",
            Self::PlayedWasBook => "Your move is opening theory.",
            Self::AllMovesLose => "The position was lost whatever you played.",
            Self::AnyMoveWouldDo => "So many moves were good here that there is nothing to find.",
            Self::Unclear => "Even a deep search cannot say for sure which moves are good here.",
        })
    }
}

impl Judge {
    /// Searches deeper, round by round, until it is clear which moves are good and that `played` is not.
    pub fn confirm(&self, at: &History, played: Move) -> Result<Confirmation> {
        self.confirm_in(CARD_ROUNDS.len(), at, played).map(|(confirmation, _)| confirmation)
    }

    /// The same answer if the first round gives it, and else none. The later rounds take sixteen times as long.
    pub fn confirm_if_plain(&self, at: &History, played: Move) -> Result<Option<Confirmation>> {
        self.confirm_in(1, at, played).map(|(confirmation, is_settled)| is_settled.then_some(confirmation))
    }

    /// Also says whether more rounds would change nothing.
    fn confirm_in(&self, rounds: usize, at: &History, played: Move) -> Result<(Confirmation, bool)> {
        let mut analyst = self.analyst()?;
        let fallibility = if self.engine == EngineSpec::Builtin { BUILTIN_FALLIBILITY } else { 1.0 };
        let mut survey = Survey::take(&mut analyst, at, played, 3, SCOUTING)?;
        let (mut objection, mut is_settled) = (None, false);
        for (budget, (error, tolerated_doubt)) in CARD_ROUNDS.into_iter().zip(ROUNDS).take(rounds) {
            survey = Survey::take(&mut analyst, at, played, survey.width_needed(), budget)?;
            let doubt = survey.doubt(error * fallibility);
            objection =
                plain_objection(&survey, at).or((doubt > tolerated_doubt).then_some(Unfairness::Unclear));
            is_settled = objection != Some(Unfairness::Unclear) || doubt > INCURABLE_DOUBT;
            if is_settled {
                break;
            }
        }
        let Survey { mut lines, played, budget, .. } = survey;
        lines.insert(lines.partition_point(|line| line.score > played.score), played);
        Ok((Confirmation { verdicts: analyst.verdicts(at, lines, budget)?, objection }, is_settled))
    }
}

fn plain_objection(survey: &Survey, at: &History) -> Option<Unfairness> {
    let answers = survey.divided().0.len();
    if survey.best().win_chance().0 < HOPELESS {
        Some(Unfairness::AllMovesLose)
    } else if survey.best().loss(survey.played.score) < INACCURACY {
        Some(Unfairness::PlayedWasFine)
    } else if answers > MOST_ANSWERS || 3 * answers > 2 * at.position().legal_moves().len() {
        Some(Unfairness::AnyMoveWouldDo)
    } else {
        None
    }
}
