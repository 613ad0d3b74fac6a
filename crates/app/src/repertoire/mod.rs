//! Repertoires: getting and editing them, and holding them against the user's games.

mod board;
mod candidates;
mod check;
mod departures;
mod edit;
mod gaps;
mod import;
mod misses;
mod my_games;
mod named_line;
mod overview;
mod parts;
mod store;
mod unroll;

pub use board::{RepertoirePosition, RepertoireQuery};
pub use candidates::AnswerCandidate;
pub use check::CheckReport;
pub(crate) use check::CheckTask;
pub use departures::{Departures, GameDeparture};
pub use edit::{RepertoireChange, RepertoireEdit};
pub use gaps::Gaps;
pub use hindsight_training::repertoire::RepertoireId;
pub use import::{ImportedRepertoire, LARGEST_MEGABYTES, Naming, NewRepertoire, RepertoireSource};
pub(crate) use misses::gather_miss;
pub(crate) use named_line::caption;
pub use overview::{RepertoireOverview, RepertoireSummary};
pub(crate) use store::{Opened, Shelf, live_repertoire};
pub use unroll::{Unrolled, Unrolling};
