//! Searches of the first few positions, which most of a player's games have in common.
//!
//! Each is made by a cleared engine that knows no history, so it depends on nothing but the position, and a
//! game is mined alike whether or not another has passed this way.

use std::collections::HashMap;

use hindsight_chess::PositionKey;
use hindsight_engine::{Builtin, Engine, EngineError, Limit, Search, Stop};
use shakmaty::{Chess, Position};

use crate::cascade::Look;

/// Later, positions recur too seldom to be worth losing the game's hash table for.
const LAST_SHARED_MOVE: u32 = 4;
const REMEMBERED_SEARCHES: usize = 20_000;

pub(crate) struct SharedOpenings {
    /// With a small hash table, since it is cleared so often.
    engine: Builtin,
    /// By position, 50-move clock and budget.
    known: HashMap<(PositionKey, u32, u64), Look>,
}

impl SharedOpenings {
    pub fn new() -> Self {
        Self { engine: Builtin::with_hash(1), known: HashMap::new() }
    }

    /// A set-up position may call itself the first move, too.
    pub fn covers(position: &Chess) -> bool {
        position.fullmoves().get() <= LAST_SHARED_MOVE && position.board().occupied().count() >= 28
    }

    pub fn look(&mut self, position: &Chess, nodes: u64, stop: &Stop) -> Result<Look, EngineError> {
        let key = (PositionKey::of(position), position.halfmoves(), nodes);
        if let Some(&look) = self.known.get(&key) {
            return Ok(look);
        }
        if self.known.len() >= REMEMBERED_SEARCHES {
            self.known.clear();
        }
        self.engine.clear()?;
        let look = Look::take(&mut self.engine, &Search::of(position, Limit::nodes(nodes)), stop)?;
        self.known.insert(key, look);
        Ok(look)
    }
}
