//! A game in progress, and the opponents to play it against. `docs/internals/play.md` has the method.
//!
//! A [`LiveGame`] is plain data that reads no clock and runs no search. A [`Computer`] decides the opponent's moves.

pub mod diagram;
mod ending;
mod game;
pub mod opponent;
mod record;
pub mod scoresheet;
mod terms;
pub mod typed;

pub use ending::{EndingReason, GameEnding};
pub use game::{FileError, LiveGame, Refusal, Report, Thought};
pub use opponent::{Computer, Decision};
pub use record::Record;
pub use terms::{GameClock, Opponent, Terms};
