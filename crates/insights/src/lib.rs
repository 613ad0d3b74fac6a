//! Where a player's points go, beside players of the same rating. `docs/insights.md` has the method.

mod timeline;

pub use timeline::{Slip, Timeline};
