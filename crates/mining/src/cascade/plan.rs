//! The ladder of searches that a position can climb, and how much doubt each step up takes.

use hindsight_engine::EngineSpec;

use super::Model;
use crate::Effort;

#[derive(Clone, Debug)]
pub struct Plan<'a> {
    /// Cheapest first. Every position gets the first.
    pub rungs: Vec<Rung>,
    /// None to take the engine's scores at their word.
    pub model: Option<&'a Model>,
    /// Measured on the training games, when one side's moves are judged.
    pub typical_nodes: NodesAPosition,
}

#[derive(Clone, Copy, Debug)]
pub struct Rung {
    pub searcher: Searcher,
    pub nodes: u64,
    /// The chance of a wrong verdict above which this search is worth its cost.
    pub doubt: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Searcher {
    Builtin,
    External,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct NodesAPosition {
    pub builtin: f32,
    pub external: f32,
}

const fn builtin(nodes: u64, doubt: f32) -> Rung {
    Rung { searcher: Searcher::Builtin, nodes, doubt }
}

const fn external(nodes: u64, doubt: f32) -> Rung {
    Rung { searcher: Searcher::External, nodes, doubt }
}

impl Plan<'static> {
    pub fn new(effort: Effort, spec: &EngineSpec) -> Self {
        let is_builtin = *spec == EngineSpec::Builtin;
        let (rungs, builtin, external): (&[Rung], _, _) = match (effort, is_builtin) {
            (Effort::Quick, true) => (&[builtin(1_000, 0.0), builtin(8_000, 0.1)], 2_000.0, 0.0),
            (Effort::Balanced, true) => {
                (&[builtin(2_000, 0.0), builtin(8_000, 0.02), builtin(32_000, 0.05)], 8_000.0, 0.0)
            }
            (Effort::Thorough, true) => {
                (&[builtin(8_000, 0.0), builtin(32_000, 0.01), builtin(500_000, 0.05)], 80_000.0, 0.0)
            }
            (Effort::Quick, false) => (&[builtin(1_000, 0.0), external(4_000, 0.1)], 1_000.0, 500.0),
            (Effort::Balanced, false) => {
                (&[builtin(2_000, 0.0), external(4_000, 0.02), external(16_000, 0.05)], 2_000.0, 2_500.0)
            }
            (Effort::Thorough, false) => {
                (&[builtin(8_000, 0.0), external(16_000, 0.01), external(250_000, 0.05)], 8_000.0, 40_000.0)
            }
            (Effort::Nodes(nodes), true) => (&[builtin(nodes, 0.0)], nodes as f32, 0.0),
            (Effort::Nodes(nodes), false) => (&[external(nodes, 0.0)], 0.0, nodes as f32),
        };
        let model = (!matches!(effort, Effort::Nodes(_))).then(Model::fitted);
        Self { rungs: rungs.to_vec(), model, typical_nodes: NodesAPosition { builtin, external } }
    }
}
