//! Judging the moves of an ending, and answering them: by the tables, else the service, else the engine.

mod best_play;
mod opponent;
mod terms;
mod verdict;

use hindsight_chess::{Score, ScoredLine};
use hindsight_engine::{Engine, EngineError, EngineSpec, Limit, Pool, Search, Stop};
use hindsight_tablebase::{Probe, Standing, Tables};
use hindsight_training::play_out::{History, Judge};
use shakmaty::{Chess, Move, Position};
pub use terms::Objection;

/// Budgets are written in Stockfish's nodes.
const CLOSE_LOOK_NODES: u64 = 120_000;
/// From this score on, an engine takes a position to be won.
const DECISIVE: i32 = 200;

type Result<T> = std::result::Result<T, EngineError>;

/// Everyone whom a referee can ask.
#[derive(Clone, Copy)]
pub struct Counsel<'a> {
    pub tables: &'a Tables,
    /// The tablebase service. None if it may not be asked, or does not answer.
    pub service: &'a dyn Fn(&Chess) -> Option<Probe>,
    pub pool: &'a Pool,
    pub engine: &'a EngineSpec,
    /// The moves that the user might play, likeliest first, each with its chance.
    pub habits: &'a dyn Fn(&History) -> Vec<(Move, f32)>,
}

pub struct Referee<'a> {
    counsel: Counsel<'a>,
    /// Borrowed only when it is needed.
    engine: Option<Box<dyn Engine>>,
}

impl Counsel<'_> {
    /// The first probe that is good for the purpose.
    fn probe(&self, position: &Chess, suffices: impl Fn(&Probe) -> bool) -> Option<(Probe, Judge)> {
        let local = self.tables.may_reach(position).then(|| self.tables.probe(position));
        local.filter(&suffices).map(|probe| (probe, Judge::Tables)).or_else(|| {
            let probe = is_known_online(position).then(|| (self.service)(position)).flatten();
            probe.filter(&suffices).map(|probe| (probe, Judge::Service))
        })
    }

    /// A probe that knows the best move.
    fn survey(&self, position: &Chess) -> Option<(Probe, Judge)> {
        self.probe(position, |probe| probe.best().is_some())
    }
}

impl<'a> Referee<'a> {
    pub fn new(counsel: Counsel<'a>) -> Self {
        Self { counsel, engine: None }
    }

    /// It has no moves where the game is over.
    fn best_line(&mut self, history: &History, nodes: u64) -> Result<ScoredLine> {
        let over = |score| Ok(ScoredLine { score, moves: Vec::new() });
        match history.end() {
            Some(_) => over(Score::at_the_end(history.position())),
            None => self.search(history, Vec::new(), 1, nodes)?.pop().map_or(over(Score::DRAW), Ok),
        }
    }

    fn search(
        &mut self,
        history: &History,
        only: Vec<Move>,
        lines: usize,
        nodes: u64,
    ) -> Result<Vec<ScoredLine>> {
        let Counsel { pool, engine: spec, .. } = self.counsel;
        let engine = match &mut self.engine {
            Some(engine) => engine,
            none => {
                let engine = none.insert(pool.urgent(spec)?);
                engine.clear()?;
                engine
            }
        };
        let limit = Limit::nodes(nodes * spec.node_factor());
        let search =
            Search { start: history.start().clone(), history: history.moves().to_vec(), limit, lines, only };
        Ok(engine.search(&search, &Stop::default())?.lines)
    }
}

/// Whether the position is in the largest Syzygy tables, and so worth sending to the service.
pub fn is_known_online(position: &Chess) -> bool {
    position.board().occupied().count() <= 7 && !position.castles().any()
}

fn likely_result(score: Score) -> Standing {
    if score >= Score::Cp(DECISIVE) {
        Standing::Won
    } else if score <= Score::Cp(-DECISIVE) {
        Standing::Lost
    } else {
        Standing::Drawn
    }
}

/// By how many centipawns `to` is worse than `from`.
fn fall(from: Score, to: Score) -> i32 {
    const MATE: i32 = 1_000_000;
    from.centipawns_within(MATE) - to.centipawns_within(MATE)
}
