//! All SQL: games, decks, attempts, jobs, settings and migrations.
//!
//! Each module adds its queries to [`Reader`] and its changes to [`Writer`].

mod accounts;
mod analyses;
mod attempts;
mod cards;
mod collections;
mod column;
mod decks;
mod drills;
mod endings;
mod error;
mod evaluations;
mod games;
mod gate;
mod ids;
mod jobs;
mod lessons;
mod migrations;
mod mirrors;
mod mistakes;
mod packed;
mod plays;
mod puzzle_cards;
mod puzzles;
mod repertoire_cards;
mod repertoires;
mod replies;
mod runs;
mod selection;
mod settings;
mod storing;
mod timelines;

pub use accounts::Account;
pub use analyses::{AnalysisSummary, StoredAnalysis};
pub use attempts::LoggedAttempt;
pub use cards::{Card, CardFilter, Facets, Standing};
pub use collections::Collection;
pub use decks::Deck;
pub use error::{Error, Result};
pub use evaluations::Evaluations;
pub use games::GameSummary;
pub use gate::{Library, Reader, Writer};
pub use hindsight_index::{Ending, Found, Order as GameOrder, SortKey, Tally};
pub use ids::{AnalysisId, CollectionId, DeckId, DrillId, GameId, JobId, PassId, PlayId};
pub use jobs::{Job, JobProgress, JobState, Lease};
pub use mirrors::{Mirror, Unmirrored};
pub use mistakes::{Mistake, StoredMistake};
pub use plays::Play;
pub use puzzle_cards::PuzzleCard;
pub use puzzles::{PackedPuzzle, PuzzleDraft, PuzzleSearch, Puzzles};
pub use repertoire_cards::CardInRepertoire;
pub use repertoires::{RepertoireRow, Version};
pub use replies::Replies;
pub use selection::{GameFilter, Selected};
pub use storing::{PackedGame, Stored};
