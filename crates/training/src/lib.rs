//! Cards, their schedule, and each drill mode as a pure state machine.

mod solution;

pub use solution::{ACCEPTED_LOSS, Solution, Verdict};
