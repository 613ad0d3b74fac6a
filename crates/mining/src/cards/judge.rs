//! The verdict on an answer that a card does not list.

use hindsight_chess::{Score, ScoredLine, uci};
use hindsight_engine::{EngineError, EngineSpec, Pool, Stop};
use hindsight_training::{ACCEPTED_LOSS, Solution, Verdict};
use shakmaty::{Chess, Move};

use super::{
    examiner::{Examiner, Urgency},
    is_right,
};

/// A plainly bad answer, as most are, needs only a glance.
const GLANCE_NODES: u64 = 25_000;
const PLAINLY_BAD: f32 = 3.0 * ACCEPTED_LOSS;
const CLOSE_LOOK_NODES: u64 = 100_000;

/// A player is waiting, so this takes a few tenths of a second at most. A listed answer takes no search.
pub fn judge(
    pool: &Pool,
    spec: &EngineSpec,
    position: &Chess,
    solution: &Solution,
    answer: Move,
    stop: &Stop,
) -> Result<Verdict, EngineError> {
    if let Some(verdict) = solution.verdict(uci(answer)) {
        return Ok(verdict);
    }
    let mut examiner = Examiner::new(pool, spec, position, stop, Urgency::Now)?;
    let (best, played) = yardsticks(&mut examiner, solution)?;
    let mut line = examiner.line_of(answer, GLANCE_NODES)?;
    if best.loss(line.score) < PLAINLY_BAD {
        line = examiner.line_of(answer, CLOSE_LOOK_NODES)?;
    }
    examiner.bring_to_length(&mut line)?;
    Ok(if is_right(line.score, best, played) { Verdict::Right(line) } else { Verdict::Wrong(line) })
}

/// The scores of the best move and of the game's, by this engine: another's scale would differ.
fn yardsticks(examiner: &mut Examiner, solution: &Solution) -> Result<(Score, Option<Score>), EngineError> {
    let is_ours = solution.engine == examiner.engine();
    let mut score = |line: &ScoredLine| match line
        .first()
        .filter(|_| !is_ours)
        .and_then(|first| first.to_move(examiner.position).ok())
    {
        Some(first) => examiner.line_of(first, 2 * GLANCE_NODES).map(|line| line.score),
        None => Ok(line.score),
    };
    Ok((score(solution.best())?, solution.refuted.first().map(score).transpose()?))
}
