//! Where a player's points go, beside players of the same rating. `docs/internals/insights.md` has the method.
//!
//! Nothing here reads a game or runs an engine: it all comes from each mined game's [`Timeline`].

mod change;
mod charts;
mod ending;
mod estimate;
mod figure;
mod form;
mod habits;
pub mod peers;
mod played;
mod priorities;
mod target;
#[cfg(test)]
mod tests;
mod timeline;
mod topic;
mod words;
mod worked;

pub use change::{Change, Period};
pub use charts::{Bar, Chart, Stretch, Trend};
pub use ending::EndingKind;
pub use estimate::{Estimate, Sum, Unit};
pub use figure::{Comparison, Figure};
pub use form::{Finish, Form};
pub use habits::{HabitCost, habit_costs};
pub use played::{ClockBand, Played, family};
pub use priorities::{Evidence, FEWEST_GAMES, Priority, priorities};
pub use target::{Progress, Target};
pub use timeline::{Slip, Timeline};
pub use topic::{Count, Tactic, Topic};
pub use words::in_one_game;
pub use worked::{Encounter, Recurrence, TopicChange};
