//! From a mistake to a card's solution, or to the reason why it makes no card.

use std::fmt;

use hindsight_engine::{EngineError, EngineSpec, Pool, Stop};
use hindsight_training::{ACCEPTED_LOSS, Solution};
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position};

use super::{
    examiner::{Examiner, Urgency},
    survey::{MOST_ANSWERS, Survey},
};

/// Fills the hash table, and shows how many lines are needed.
const SCOUTING_NODES: u64 = 7_000;
const ROUNDS: [Round; 3] = [
    Round { nodes: 28_000, error: 0.0095, tolerated_doubt: 0.05 },
    Round { nodes: 100_000, error: 0.008, tolerated_doubt: 0.07 },
    Round { nodes: 350_000, error: 0.0075, tolerated_doubt: 0.11 },
];
/// So much doubt is seldom cleared up by searching on.
const INCURABLE_DOUBT: f32 = 0.4;
/// In the same time the built-in engine sees less than Stockfish, so its errors are taken to be this much larger.
const BUILTIN_FALLIBILITY: f32 = 1.15;
/// Below this win chance, about four pawns down, even the best move loses.
const HOPELESS: f32 = 0.18;

struct Round {
    /// For each line.
    nodes: u64,
    /// The scale of a steady loss's error at this budget, against a deep search.
    error: f32,
    tolerated_doubt: f32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Confirmation {
    Fair(Solution),
    Unfair(Unfairness),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unfairness {
    PlayedWasFine,
    AllMovesLose,
    AnyMoveWouldDo,
    Unclear,
}

impl fmt::Display for Unfairness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::PlayedWasFine => "On a deeper look, your move was fine.",
            Self::AllMovesLose => "The position was lost whatever you played.",
            Self::AnyMoveWouldDo => "So many moves were good here that there is nothing to find.",
            Self::Unclear => "Even a deep search cannot say for sure which moves are good here.",
        })
    }
}

/// Searches deeper, round by round, until it is clear which moves are good and that `played` is not.
pub fn confirm(
    pool: &Pool,
    spec: &EngineSpec,
    position: &Chess,
    played: Move,
    stop: &Stop,
    urgency: Urgency,
) -> Result<Confirmation, EngineError> {
    let mut examiner = Examiner::new(pool, spec, position, stop, urgency)?;
    let fallibility = if *spec == EngineSpec::Builtin { BUILTIN_FALLIBILITY } else { 1.0 };
    let mut survey = Survey::take(&mut examiner, played, 3, SCOUTING_NODES)?;
    for round in ROUNDS {
        survey = Survey::take(&mut examiner, played, survey.width_needed(), round.nodes)?;
        if let Some(unfairness) = objection(&survey, position) {
            return Ok(Confirmation::Unfair(unfairness));
        }
        let doubt = survey.doubt(round.error * fallibility);
        if doubt <= round.tolerated_doubt {
            return solution(&mut examiner, &survey).map(Confirmation::Fair);
        }
        if doubt > INCURABLE_DOUBT {
            break;
        }
    }
    Ok(Confirmation::Unfair(Unfairness::Unclear))
}

fn objection(survey: &Survey, position: &Chess) -> Option<Unfairness> {
    let answers = survey.divided().0.len();
    if survey.best().win_chance().0 < HOPELESS {
        Some(Unfairness::AllMovesLose)
    } else if survey.played_loss() <= ACCEPTED_LOSS {
        Some(Unfairness::PlayedWasFine)
    } else if answers > MOST_ANSWERS || 3 * answers > 2 * position.legal_moves().len() {
        Some(Unfairness::AnyMoveWouldDo)
    } else {
        None
    }
}

fn solution(examiner: &mut Examiner, survey: &Survey) -> Result<Solution, EngineError> {
    let (right, wrong) = survey.divided();
    let mut accepted = right.to_vec();
    let mut refuted = [std::slice::from_ref(&survey.played), wrong].concat();
    accepted.iter_mut().chain(&mut refuted).try_for_each(|line| examiner.bring_to_length(line))?;
    Ok(examiner.solution(accepted, refuted))
}
