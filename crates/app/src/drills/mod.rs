//! Floor 4: drills. The pure steps of `hindsight-training` are run here, and their state is stored.

pub(crate) mod deal;
pub mod exercises;
pub(crate) mod lines;
pub(crate) mod outlook;
pub mod puzzles;
pub(crate) mod queue;
pub(crate) mod quiet;
pub(crate) mod race;
pub(crate) mod script;
mod show;
mod similar;
pub mod start;
pub mod state;
pub mod step;
pub mod view;
mod why;
