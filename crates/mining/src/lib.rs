//! Which moves of a game are worth the judge's time. `docs/internals/mining.md` has the method.

pub mod cascade;
mod criteria;
mod effort;
mod miner;
mod openings;

pub use criteria::{Criteria, Rule};
pub use effort::{Effort, Throughput};
pub use miner::{Mined, Miner};
