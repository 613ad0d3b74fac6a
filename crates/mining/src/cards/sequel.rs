//! The later moves of a tactic, for as long as each is clearly the only good one.

use hindsight_chess::{play_line, position::after};
use hindsight_engine::{EngineError, EngineSpec, Pool, Stop};
use hindsight_training::Solution;
use shakmaty::Chess;

use super::examiner::{Examiner, Urgency};

const MOST_MOVES: usize = 4;
/// For the best two lines together.
const NODES: u64 = 60_000;
/// What the second best move must lose: three times what is accepted, so that no deeper search would accept it.
const CLEARLY_WORSE: f32 = 0.12;

/// Makes a solution with one answer ask for up to `moves` moves in all.
pub fn follow_through(
    pool: &Pool,
    spec: &EngineSpec,
    position: &Chess,
    solution: &mut Solution,
    moves: usize,
    urgency: Urgency,
) -> Result<(), EngineError> {
    let ([line], moves @ 2..) = (&mut solution.accepted[..], moves.min(MOST_MOVES)) else { return Ok(()) };
    let Some((before, reply)) = play_line(position, &line.moves).nth(1) else { return Ok(()) };
    let (position, stop) = (after(&before, reply), Stop::default());
    let mut sequel = {
        let mut examiner = Examiner::new(pool, spec, &position, &stop, urgency)?;
        let Ok([mut best, mut second]) = <[_; 2]>::try_from(examiner.best_lines(2, NODES)?) else {
            return Ok(());
        };
        // A search that now prefers another move than the first one did leaves room for doubt.
        if best.score.loss(second.score) < CLEARLY_WORSE || best.first().as_ref() != line.moves.get(2) {
            return Ok(());
        }
        examiner.bring_to_length(&mut best)?;
        examiner.bring_to_length(&mut second)?;
        examiner.solution(vec![best], vec![second])
    };
    follow_through(pool, spec, &position, &mut sequel, moves - 1, urgency)?;
    line.moves.splice(2.., sequel.best().moves.iter().copied());
    solution.sequel = Some(sequel.into());
    Ok(())
}
