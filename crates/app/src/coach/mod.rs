//! The coach: what can be learned, what each new game says, and the work that keeps both current.

mod background;
mod debrief;
mod fitting;
mod follow_up;
mod reach;

pub(crate) use background::Watch;
pub use background::{BackgroundSettings, CpuLimit};
pub use debrief::Debriefs;
pub use fitting::ScheduleStatus;
pub use reach::FindRates;
