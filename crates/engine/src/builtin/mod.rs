//! The built-in engine: an alpha-beta search over a small neural network. See docs/internals/engine.md.

mod bench;
mod board;
mod evaluation;
mod search;

use std::sync::Arc;

pub use bench::Bench;

use self::{evaluation::network::Network, search::Searcher};
use crate::{Analysis, Engine, EngineError, Search, Stop};

/// What the network's trainer, the human model and retrograde analysis share with the engine.
pub mod internals {
    pub use super::{
        board::{Board, Kind, MOST_MOVES, Man, Move, arriving, worth},
        evaluation::{Evaluator, network},
        search::Appraiser,
    };
}

/// A search that is limited by nodes or depth gives the same answer on every machine, given the same
/// searches since [`Engine::clear`].
pub struct Builtin(Searcher);

impl Builtin {
    pub const NAME: &str = concat!("Hindsight ", env!("CARGO_PKG_VERSION"));
    pub const DEFAULT_HASH_MEGABYTES: usize = 8;

    pub fn new() -> Self {
        Self::with_hash(Self::DEFAULT_HASH_MEGABYTES)
    }

    pub fn with_hash(megabytes: usize) -> Self {
        Self::with_network(Network::embedded(), megabytes)
    }

    pub fn with_network(network: Arc<Network>, hash_megabytes: usize) -> Self {
        Self(Searcher::new(network, hash_megabytes))
    }
}

impl Default for Builtin {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine for Builtin {
    fn name(&self) -> &str {
        Self::NAME
    }

    fn clear(&mut self) -> Result<(), EngineError> {
        self.0.clear();
        Ok(())
    }

    fn search_with_progress(
        &mut self,
        search: &Search,
        stop: &Stop,
        progress: &mut dyn FnMut(&Analysis),
    ) -> Result<Analysis, EngineError> {
        let analysis = self.0.analyse(search, stop, progress);
        if stop.is_requested() {
            progress(&analysis);
            return Err(EngineError::Stopped);
        }
        Ok(analysis)
    }
}
