//! What is known without searching.

use crate::{Analysis, Search};

/// Endgame tables, as the [`Pool`](crate::Pool) sees them.
pub trait Oracle: Send + Sync {
    /// None where it does not reach.
    fn answer(&self, search: &Search) -> Option<Analysis>;

    /// Where a UCI engine finds the same tables, as the value of its `SyzygyPath`.
    fn syzygy_path(&self) -> String;
}
