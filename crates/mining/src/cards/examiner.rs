//! The searches that confirming and judging share.

use hindsight_chess::{Score, ScoredLine, play_line, position::after, uci};
use hindsight_engine::{Analysis, Engine, EngineError, EngineSpec, Limit, Pool, Search, Stop};
use hindsight_training::Solution;
use shakmaty::{Chess, Move, Position};

use super::wavering::Depths;
use crate::scale::Scale;

/// A line should be long enough to continue, refute and explain; beyond that it is guesswork.
const SHORTEST_LINE: usize = 6;
const LONGEST_LINE: usize = 12;
const LENGTHENING_NODES: u64 = 1_500;

/// Whether a player is waiting. The result is the same either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    Now,
    Background,
}

impl Urgency {
    pub fn engine(self, pool: &Pool, spec: &EngineSpec) -> Result<Box<dyn Engine>, EngineError> {
        match self {
            Self::Now => pool.urgent(spec),
            Self::Background => pool.batch(spec),
        }
    }
}

/// A cleared engine, at work on one position. Its budgets are written in Stockfish's nodes.
pub(super) struct Examiner<'a> {
    engine: Box<dyn Engine>,
    node_factor: u64,
    pub position: &'a Chess,
    stop: &'a Stop,
    pub nodes: u64,
}

impl<'a> Examiner<'a> {
    pub fn new(
        pool: &Pool,
        spec: &EngineSpec,
        position: &'a Chess,
        stop: &'a Stop,
        urgency: Urgency,
    ) -> Result<Self, EngineError> {
        let mut engine = urgency.engine(pool, spec)?;
        engine.clear()?;
        Ok(Self { engine, node_factor: spec.node_factor(), position, stop, nodes: 0 })
    }

    pub fn engine(&self) -> &str {
        self.engine.name()
    }

    pub fn solution(&self, accepted: Vec<ScoredLine>, refuted: Vec<ScoredLine>) -> Solution {
        Solution { accepted, refuted, engine: self.engine().to_owned(), nodes: self.nodes, sequel: None }
    }

    pub fn best_lines(&mut self, lines: usize, nodes: u64) -> Result<Vec<ScoredLine>, EngineError> {
        Ok(self.watch(lines, nodes)?.0)
    }

    /// The best lines, and how the search came to them.
    pub fn watch(&mut self, lines: usize, nodes: u64) -> Result<(Vec<ScoredLine>, Depths), EngineError> {
        self.search(Vec::new(), lines, nodes)
    }

    /// The line that starts with `first`.
    pub fn line_of(&mut self, first: Move, nodes: u64) -> Result<ScoredLine, EngineError> {
        let next = after(self.position, first);
        let replies = if next.is_game_over() { Vec::new() } else { self.search(vec![first], 1, nodes)?.0 };
        let at_the_end = Score::at_the_end(&next);
        let (score, rest) =
            replies.into_iter().next().map_or((at_the_end, Vec::new()), |reply| (reply.score, reply.moves));
        Ok(ScoredLine { score: score.for_last_move(), moves: [vec![uci(first)], rest].concat() })
    }

    /// An engine's line ends early where its hash table already knew the rest.
    pub fn bring_to_length(&mut self, line: &mut ScoredLine) -> Result<(), EngineError> {
        let wanted = if matches!(line.score, Score::Cp(_)) { SHORTEST_LINE } else { LONGEST_LINE };
        while line.moves.len() < wanted {
            let history = play_line(self.position, &line.moves).map(|(_, played)| played).collect();
            let Some(more) = self.search(history, 1, LENGTHENING_NODES)?.0.pop() else { break };
            line.moves.extend(more.moves);
        }
        line.moves.truncate(LONGEST_LINE);
        Ok(())
    }

    fn search(
        &mut self,
        history: Vec<Move>,
        lines: usize,
        nodes: u64,
    ) -> Result<(Vec<ScoredLine>, Depths), EngineError> {
        let search =
            Search { history, lines, ..Search::of(self.position, Limit::nodes(nodes * self.node_factor)) };
        let convert = Scale::New.converter(self.engine.name());
        let converted = |mut analysis: Analysis| {
            analysis.lines.iter_mut().for_each(|line| line.score = convert(line.score));
            analysis
        };
        let mut depths = Depths::default();
        let mut note = |depth: &Analysis| depths.note(converted(depth.clone()));
        let analysis = self.engine.search_with_progress(&search, self.stop, &mut note)?;
        note(&analysis);
        self.nodes += analysis.nodes;
        Ok((converted(analysis).lines, depths))
    }
}
