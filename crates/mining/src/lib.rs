//! Games to verdicts: mistakes, confirmed cards and judged answers. `docs/mining.md` has the method.

mod cards;
pub mod cascade;
mod criteria;
mod effort;
mod miner;
mod openings;
mod scale;

pub use cards::{
    Appraisal, Confirmation, Unfairness, Urgency, appraise, candidates, confirm, follow_through, judge,
    quiet, refute,
};
pub use criteria::{Criteria, Rule};
pub use effort::{Effort, Pace};
pub use miner::{Mined, Miner, Mistake};
pub use scale::Scale;
