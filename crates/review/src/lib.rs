//! One game, move by move: labels, accuracy, turning points and a summary. `docs/review.md` has the method.
//!
//! [`examine`] runs the engine once. Everything else is worked out from its [`Findings`] and runs none.

mod accuracy;
mod annotate;
mod examine;
mod label;
mod summary;
mod verdicts;

pub use accuracy::of_game as accuracy;
pub use examine::{Findings, examine};
pub use label::Label;
pub use summary::Remark;
pub use verdicts::{Judged, Verdicts};
