//! Use cases and jobs, one module a feature. Each adds its methods to [`App`].
//!
//! Every method blocks. The types that they take and give are the wire types of both doors.

pub mod advisor;
pub mod analysis;
pub mod backups;
pub mod builtin;
pub mod cards;
mod clock;
pub mod coach;
mod confirm;
pub mod courses;
pub mod decks;
pub mod doctor;
pub mod drill;
pub mod endgames;
pub mod engines;
mod error;
pub mod explain;
pub mod explorer;
pub mod export;
pub mod games;
mod guests;
pub mod hires;
pub mod human;
pub mod import;
pub mod insights;
pub mod jobs;
pub mod lessons;
pub mod me;
pub mod mine;
pub mod mirror;
pub mod own_cards;
pub mod panels;
pub mod play;
pub mod puzzles;
pub mod repertoire;
pub mod retro;
pub mod review;
mod sample;
mod secrets;
pub mod settings;
pub mod sync;
pub mod tablebase;
pub mod today;

use std::{
    ops::Deref,
    path::Path,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

pub use error::{Error, Result};
pub use hindsight_chess::{Colour, game::Speed};
pub use hindsight_library::{CardFilter, CollectionId, DeckId, DrillId, GameId, JobId, JobState};
use hindsight_library::{Evaluations, Library};
use hindsight_sites::Sites;
pub use hindsight_training::{CardId, Order};
pub use jiff::civil::Date;

/// Hindsight, open on one data folder. Clones share everything.
#[derive(Clone)]
pub struct App(Arc<Shared>);

#[doc(hidden)]
pub struct Shared {
    library: Library,
    evaluations: Evaluations,
    backup_failure: backups::LastFailure,
    book: panels::OpenBook,
    own_weights: human::OwnWeights,
    clock: clock::Clock,
    engines: engines::Engines,
    tablebases: tablebase::Tablebases,
    confirmations: confirm::InFlight,
    quiet_position: Mutex<Option<drill::Quiet>>,
    watch: coach::Watch,
    repertoires: repertoire::Shelf,
    sites: Sites,
}

impl App {
    pub fn open(folder: &Path) -> Result<Self> {
        let app = Self::open_unchecked(folder)?;
        app.library.check_if_small()?;
        Ok(app)
    }

    /// For a quick query, which takes less time than a look for damage would.
    pub fn open_unchecked(folder: &Path) -> Result<Self> {
        let library = Library::open(folder)?;
        Ok(Self(Arc::new(Shared {
            evaluations: Evaluations::new(library.folder()),
            library,
            backup_failure: backups::LastFailure::default(),
            book: panels::OpenBook::default(),
            own_weights: human::OwnWeights::default(),
            clock: clock::Clock::from_environment()?,
            engines: engines::Engines::default(),
            tablebases: tablebase::Tablebases::default(),
            confirmations: confirm::InFlight::default(),
            quiet_position: Mutex::default(),
            watch: coach::Watch::default(),
            repertoires: repertoire::Shelf::default(),
            sites: Sites::new(&hindsight_sites::Config::from_env()),
        })))
    }

    pub fn folder(&self) -> &Path {
        self.library.folder()
    }

    /// Ends the engines that are waiting for work.
    pub fn close(&self) {
        self.engines.pool.close();
    }
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

/// No value behind these locks is left half changed by a panic.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A path as people type or paste it: a file manager copies one in quotes.
pub fn typed_path(text: &str) -> &Path {
    Path::new(text.trim().trim_matches('"'))
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on each of that many threads, and gives the first error once all have ended.
fn on_threads(threads: usize, work: impl Fn() -> Result<()> + Sync) -> Result<()> {
    std::thread::scope(|scope| {
        let workers = Vec::from_iter((0..threads).map(|_| scope.spawn(&work)));
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
