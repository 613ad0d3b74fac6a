//! The searches of a review: a look at every position, and a closer one around the moves that seem to lose.

use std::{
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use hindsight_chess::{Score, ScoredLine, uci};
use hindsight_engine::{Engine, EngineError, EngineSpec, Pool, Stop};
use hindsight_mining::{Scale, Urgency, cascade::Course};
use serde::{Deserialize, Serialize};
use shakmaty::Position;

/// In Stockfish's nodes. The built-in engine is given three for each.
const LOOK_NODES: u64 = 10_000;
const CLOSE_LOOK_NODES: u64 = 45_000;
const BUILTIN_NODES: u64 = 3;
/// The moves that get a closer look lose this much or more, and are at most one in so many.
const SUSPICIOUS_LOSS: f32 = 0.035;
const PLIES_A_CLOSE_LOOK: usize = 7;
const FEWEST_CLOSE_LOOKS: usize = 8;
/// Positions that one cleared engine searches in a row, so that the result does not depend on the cores.
const STRETCH: usize = 8;
const LONGEST_LINE: usize = 12;

/// What the engine made of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Findings {
    /// For the start and after each move: the best line, which is empty where the game is over.
    pub lines: Vec<ScoredLine>,
    pub engine: String,
    pub nodes: u64,
}

impl Findings {
    /// The nodes that each position gets at least.
    pub const EFFORT: u64 = LOOK_NODES;

    /// The move of the game from this position, with the best play after it.
    pub(crate) fn played_line(&self, course: &Course, index: usize) -> ScoredLine {
        let next = &self.lines[index + 1];
        let moves = [uci(course.moves[index])].into_iter().chain(next.moves.iter().copied());
        ScoredLine { score: next.score.for_last_move(), moves: moves.collect() }
    }

    /// From the last move to the first: where the game's move was the engine's, or turned out better, the later
    /// search knows more.
    fn reconcile(&mut self, course: &Course) {
        for index in (0..course.moves.len()).rev() {
            let (played, seen) = (self.played_line(course, index), &self.lines[index]);
            if played.first() == seen.first() || played.score > seen.score {
                self.lines[index] = played;
                self.lines[index].moves.truncate(LONGEST_LINE);
            }
        }
    }
}

/// Endgame tables answer where the pool has them.
pub fn examine(
    pool: &Pool,
    spec: &EngineSpec,
    course: &Course,
    threads: usize,
    urgency: Urgency,
    stop: &Stop,
) -> Result<Findings, EngineError> {
    let lines = course
        .positions
        .iter()
        .map(|position| ScoredLine { score: Score::at_the_end(position), moves: Vec::new() });
    let findings = Mutex::new(Findings { lines: lines.collect(), engine: String::new(), nodes: 0 });
    let examiner = Examiner { pool, spec, course, threads, urgency, stop, findings };

    let open = Vec::from_iter((0..course.positions.len()).filter(|&index| examiner.is_open(index)));
    examiner.search(&open.chunks(STRETCH).map(<[usize]>::to_vec).collect::<Vec<_>>(), LOOK_NODES)?;
    examiner.search(&examiner.suspects(), CLOSE_LOOK_NODES)?;

    let mut findings = examiner.findings.into_inner().unwrap_or_else(PoisonError::into_inner);
    findings.reconcile(course);
    Ok(findings)
}

struct Examiner<'a> {
    pool: &'a Pool,
    spec: &'a EngineSpec,
    course: &'a Course,
    threads: usize,
    urgency: Urgency,
    stop: &'a Stop,
    findings: Mutex<Findings>,
}

impl Examiner<'_> {
    /// A last position that has come up twice before is a draw, whatever could still be played in it.
    fn is_open(&self, index: usize) -> bool {
        let (positions, position) = (&self.course.positions, &self.course.positions[index]);
        let is_drawn =
            position.halfmoves() >= 100 || positions.iter().filter(|one| *one == position).count() >= 3;
        !(position.is_game_over() || index + 1 == positions.len() && is_drawn)
    }

    /// Runs of neighbouring positions.
    fn suspects(&self) -> Vec<Vec<usize>> {
        let mut findings = self.findings.lock().unwrap_or_else(PoisonError::into_inner).clone();
        findings.reconcile(self.course);
        let loss =
            |index: usize| findings.lines[index].score.loss(findings.played_line(self.course, index).score);
        let mut moves =
            Vec::from_iter((0..self.course.moves.len()).filter(|&index| loss(index) >= SUSPICIOUS_LOSS));
        // The verdict on a huge blunder is safe; those near a line between two labels are not.
        moves.sort_by(|&one, &other| (loss(one) - 0.12).abs().total_cmp(&(loss(other) - 0.12).abs()));
        moves.truncate(FEWEST_CLOSE_LOOKS.max(self.course.moves.len() / PLIES_A_CLOSE_LOOK));
        let mut positions = Vec::from_iter(moves.into_iter().flat_map(|index| [index, index + 1]));
        positions.retain(|&index| self.is_open(index));
        positions.sort_unstable();
        positions.dedup();
        let runs = positions.chunk_by(|one, next| one + 1 == *next);
        runs.flat_map(|run| run.chunks(STRETCH / 2)).map(<[usize]>::to_vec).collect()
    }

    fn search(&self, stretches: &[Vec<usize>], nodes: u64) -> Result<(), EngineError> {
        let next = AtomicUsize::new(0);
        let work = || {
            let mut engine = self.urgency.engine(self.pool, self.spec)?;
            std::iter::from_fn(|| stretches.get(next.fetch_add(1, Ordering::Relaxed)))
                .try_for_each(|stretch| self.search_stretch(engine.as_mut(), stretch, nodes))
        };
        thread::scope(|scope| {
            let workers = Vec::from_iter((0..self.threads.min(stretches.len())).map(|_| scope.spawn(work)));
            let join = |worker: thread::ScopedJoinHandle<'_, _>| {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            };
            workers.into_iter().try_for_each(join)
        })
    }

    /// Backwards, so that the engine's hash table carries what came next back to what came before.
    fn search_stretch(
        &self,
        engine: &mut dyn Engine,
        stretch: &[usize],
        nodes: u64,
    ) -> Result<(), EngineError> {
        let nodes = nodes * if *self.spec == EngineSpec::Builtin { BUILTIN_NODES } else { 1 };
        let convert = Scale::Old.converter(engine.name());
        engine.clear()?;
        for &index in stretch.iter().rev() {
            let analysis = engine.search(&self.course.search(index, nodes), self.stop)?;
            let mut findings = self.findings.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(ScoredLine { score, mut moves }) = analysis.lines.into_iter().next() {
                moves.truncate(LONGEST_LINE);
                findings.lines[index] = ScoredLine { score: convert(score), moves };
            }
            findings.nodes += analysis.nodes;
            engine.name().clone_into(&mut findings.engine);
        }
        Ok(())
    }
}
