//! When a search must end.

use std::time::Instant;

use crate::{Limit, Stop};

/// About a tenth of a millisecond.
const NODES_BETWEEN_LOOKS: u64 = 256;

/// Unwinds the search when the budget is spent.
pub struct Spent;

#[derive(Default)]
pub struct Budget {
    pub nodes: u64,
    next_look: u64,
    most_nodes: u64,
    deadline: Option<Instant>,
    stop: Stop,
}

impl Budget {
    /// Nothing ends the search before [`Self::enforce`] is called.
    pub fn new(limit: Limit, stop: &Stop) -> Self {
        Self {
            nodes: 0,
            next_look: u64::MAX,
            most_nodes: limit.nodes.unwrap_or(u64::MAX),
            deadline: limit.time.and_then(|time| Instant::now().checked_add(time)),
            stop: stop.clone(),
        }
    }

    pub fn enforce(&mut self) {
        self.next_look = self.nodes;
    }

    pub fn relax(&mut self) {
        self.next_look = u64::MAX;
    }

    #[inline]
    pub fn count_node(&mut self) -> Result<(), Spent> {
        if self.nodes >= self.next_look {
            self.look()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn look(&mut self) -> Result<(), Spent> {
        self.next_look = self.most_nodes.min(self.nodes + NODES_BETWEEN_LOOKS);
        let late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if late || self.nodes >= self.most_nodes || self.stop.is_requested() { Err(Spent) } else { Ok(()) }
    }
}
