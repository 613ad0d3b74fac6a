//! How far an account has been fetched.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{chess_com, lichess};

/// How many of the newest games are wanted. Games that are skipped do not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    Last(u64),
    All,
}

/// To be stored for each account, in the same transaction as its games. The default is a fresh start.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cursor {
    /// It is remembered, so that an interrupted sync can be finished. None is everything.
    pub goal: Option<Goal>,
    pub(crate) lichess: lichess::Span,
    pub(crate) chess_com: chess_com::Months,
}

impl Cursor {
    /// How many more are wanted beside this many.
    pub(crate) fn missing(&self, kept: u64) -> u64 {
        match self.goal {
            Some(Goal::Last(wanted)) => wanted.saturating_sub(kept),
            Some(Goal::All) | None => u64::MAX,
        }
    }
}
