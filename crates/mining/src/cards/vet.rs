//! The engine's view of a repertoire: which of its moves fail, and what could fill a gap.

use hindsight_chess::{ScoredLine, uci};
use hindsight_engine::{EngineError, EngineSpec, Pool, Stop};
use shakmaty::{Chess, Move};

use super::{
    Appraisal,
    examiner::{Examiner, Urgency},
};

/// What mining calls a mistake. The usual gambits cost less.
const REFUTING_LOSS: f32 = 0.10;
/// Each look's nodes, and the loss that calls for the next. Nearly all moves hold at the first.
const LOOKS: [(u64, f32); 2] = [(6_000, REFUTING_LOSS / 2.0), (150_000, REFUTING_LOSS)];
const ENGINE_CANDIDATES: usize = 3;
const CANDIDATE_NODES: u64 = 40_000;

/// None for a move that holds.
pub fn refute(
    pool: &Pool,
    spec: &EngineSpec,
    position: &Chess,
    chosen: Move,
    stop: &Stop,
) -> Result<Option<Appraisal>, EngineError> {
    let mut examiner = Examiner::new(pool, spec, position, stop, Urgency::Background)?;
    let mut appraisal = None;
    for (nodes, loss) in LOOKS {
        let best = examiner.best_lines(1, nodes)?.pop().filter(|best| best.first() != Some(uci(chosen)));
        let Some(best) = best else { return Ok(None) };
        let played = examiner.line_of(chosen, nodes)?;
        if best.score.loss(played.score) < loss {
            return Ok(None);
        }
        appraisal = Some(Appraisal { played, best });
    }
    for line in appraisal.iter_mut().flat_map(|Appraisal { played, best }| [played, best]) {
        examiner.bring_to_length(line)?;
    }
    Ok(appraisal)
}

/// A line for each of the engine's best few moves and for each of `others`, best first.
pub fn candidates(
    pool: &Pool,
    spec: &EngineSpec,
    position: &Chess,
    others: &[Move],
    stop: &Stop,
) -> Result<Vec<ScoredLine>, EngineError> {
    let mut examiner = Examiner::new(pool, spec, position, stop, Urgency::Now)?;
    let mut lines = examiner.best_lines(ENGINE_CANDIDATES, CANDIDATE_NODES * ENGINE_CANDIDATES as u64)?;
    for &other in others {
        if lines.iter().all(|line| line.first() != Some(uci(other))) {
            lines.push(examiner.line_of(other, CANDIDATE_NODES)?);
        }
    }
    lines.sort_by_key(|line| std::cmp::Reverse(line.score));
    Ok(lines)
}
