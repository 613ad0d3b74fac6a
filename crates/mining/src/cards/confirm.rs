//! From a mistake to a card's solution, or to the reason why it makes no card.

use std::fmt;

use hindsight_chess::Score;
use hindsight_engine::{EngineError, EngineSpec, Pool, Stop};
use hindsight_training::{ACCEPTED_LOSS, Solution};
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position};

use super::{
    examiner::{Examiner, Urgency},
    survey::{MOST_ANSWERS, Survey},
};

/// Nodes a line, in each round.
const ROUNDS: [u64; 3] = [10_000, 50_000, 200_000];
/// Below this win chance, about four pawns down, even the best move loses.
const HOPELESS: f32 = 0.18;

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
    let mut survey = Survey::take(&mut examiner, played, 3, ROUNDS[0])?;
    for nodes in &ROUNDS[1..] {
        let width = (survey.divided().0.len() + 1).min(MOST_ANSWERS + 1);
        survey = Survey::take(&mut examiner, played, width.max(2), *nodes)?;
        let is_close = |score: Score| (survey.best().loss(score) - ACCEPTED_LOSS).abs() < 0.02;
        if objection(&survey, position).is_some() || !survey.lines.iter().any(|line| is_close(line.score)) {
            break;
        }
    }
    match objection(&survey, position) {
        Some(unfairness) => Ok(Confirmation::Unfair(unfairness)),
        None => solution(&mut examiner, &survey).map(Confirmation::Fair),
    }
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
    Ok(Solution { accepted, refuted, engine: examiner.engine().to_owned(), nodes: examiner.nodes })
}
