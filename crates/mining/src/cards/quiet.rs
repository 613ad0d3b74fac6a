//! Positions in which there is nothing to find.

use std::ops::RangeInclusive;

use hindsight_chess::uci;
use hindsight_engine::{EngineError, EngineSpec, Pool, Stop};
use hindsight_training::Solution;
use shakmaty::{Chess, Move};

use super::{
    examiner::{Examiner, Urgency},
    is_right,
};

/// So many moves must be about as good.
const CHOICES: usize = 4;
const NODES_A_LINE: u64 = 28_000;
/// In a decided game every move is as good, for another reason.
const UNDECIDED: RangeInclusive<f32> = 0.3..=0.75;

/// None unless the game is open, several moves are about as good as the best, and `played` is too.
pub fn quiet(
    pool: &Pool,
    spec: &EngineSpec,
    position: &Chess,
    played: Move,
) -> Result<Option<Solution>, EngineError> {
    let stop = Stop::default();
    let mut examiner = Examiner::new(pool, spec, position, &stop, Urgency::Background)?;
    let mut lines = examiner.best_lines(CHOICES, NODES_A_LINE * CHOICES as u64)?;
    let best = lines.first().map(|line| line.score).filter(|best| UNDECIDED.contains(&best.win_chance().0));
    let Some(best) = best.filter(|_| lines.len() == CHOICES) else { return Ok(None) };
    if lines.iter().all(|line| line.first() != Some(uci(played))) {
        lines.push(examiner.line_of(played, NODES_A_LINE)?);
    }
    let is_quiet = lines.iter().all(|line| is_right(line.score, best, None));
    Ok(is_quiet.then(|| examiner.solution(lines, Vec::new())))
}
