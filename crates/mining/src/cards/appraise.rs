//! Any one move against the best, for explaining it.

use hindsight_chess::{ScoredLine, uci};
use hindsight_engine::{EngineError, EngineSpec, Pool, Stop};
use shakmaty::{Chess, Move};

use super::examiner::{Examiner, Urgency};

const NODES: u64 = 100_000;

/// Both lines start in the position, and are long enough to explain.
#[derive(Clone, Debug)]
pub struct Appraisal {
    pub played: ScoredLine,
    /// The same as `played` when nothing is better.
    pub best: ScoredLine,
}

pub fn appraise(
    pool: &Pool,
    spec: &EngineSpec,
    position: &Chess,
    played: Move,
    stop: &Stop,
) -> Result<Appraisal, EngineError> {
    let mut examiner = Examiner::new(pool, spec, position, stop, Urgency::Now)?;
    let (same, other): (Vec<_>, Vec<_>) =
        examiner.best_lines(1, NODES)?.into_iter().partition(|best| best.first() == Some(uci(played)));
    let mut played = same.into_iter().next().map_or_else(|| examiner.line_of(played, NODES), Ok)?;
    examiner.bring_to_length(&mut played)?;
    let Some(mut best) = other.into_iter().find(|best| best.score > played.score) else {
        return Ok(Appraisal { best: played.clone(), played });
    };
    examiner.bring_to_length(&mut best)?;
    Ok(Appraisal { played, best })
}
