//! Use cases and jobs, in six floors: `ground`, `games`, `cards`, `drills`, `features` and `coach`.
//!
//! A module uses only the floors below its own, and those of its own floor that close no circle: `tests/floors.rs`
//! holds that. [`App`] is the facade of the two doors, so its methods are the use cases, and helpers are free
//! functions. Every method blocks. The types that they take and give are the wire types of both doors.

pub mod cards;
pub mod coach;
pub mod drills;
pub mod features;
pub mod games;
pub mod ground;

use std::{ops::Deref, path::Path, sync::Arc};

pub use ground::error::{Error, Result};
pub use hindsight_chess::{Colour, game::Speed};
use hindsight_engine::Pool;
pub use hindsight_engine::cores;
use hindsight_library::Library;
pub use hindsight_library::{
    CardFilter, CollectionId, DeckId, DrillId, GameId, JobId, JobState, PersonId, Relation, Undo, UndoId,
};
use hindsight_sites::Sites;
pub use hindsight_training::{CardId, Order};
pub use jiff::civil::Date;

/// Hindsight, open on one data folder. Clones share everything.
#[derive(Clone)]
pub struct App(Arc<Shared>);

/// Each field belongs to the module of its type, and only that floor and those above it may touch it.
#[doc(hidden)]
pub struct Shared {
    library: Library,
    sites: Sites,
    pool: Pool,
    clock: ground::clock::Clock,
    book: ground::book::BookCache,
    engines: ground::engines::Engines,
    own_weights: ground::model::OwnWeights,
    tablebases: ground::tables::Tablebases,
    openings: games::openings::OpeningsCache,
    confirmations: cards::confirm::InFlight,
    losers: drills::race::Losers,
    throughput: cards::mine::ThroughputCache,
    repertoires: cards::repertoires::RepertoireCache,
    review_turn: cards::review::ReviewTurn,
    cards_ahead: ground::unasked::Lane,
    outlooks: drills::outlook::Playouts,
    quiet_position: drills::quiet::NextQuiet,
    backup_failure: features::backups::LastFailure,
    brainmaster: features::courses::Conversation,

    watch: coach::watch::Watch,
}

impl App {
    pub fn open(folder: &Path) -> Result<Self> {
        let app = Self::assemble(folder)?;
        app.library.check_if_small()?;
        cards::attempts::mend_progress_dated_ahead(&app)?;
        Ok(app)
    }

    /// For a quick query, which takes less time than a look for damage would.
    pub fn open_unchecked(folder: &Path) -> Result<Self> {
        Self::assemble(folder).inspect(|app| app.library.skip_large_index_checks())
    }

    fn assemble(folder: &Path) -> Result<Self> {
        ground::folder::make_private(folder);
        let app = Self(Arc::new(Shared {
            library: Library::open(folder)?,
            sites: Sites::new(&hindsight_sites::Config::from_env()),
            clock: ground::clock::Clock::from_environment()?,
            pool: Default::default(),
            book: Default::default(),
            engines: Default::default(),
            own_weights: Default::default(),
            tablebases: Default::default(),
            confirmations: Default::default(),
            losers: Default::default(),
            throughput: Default::default(),
            repertoires: Default::default(),
            review_turn: Default::default(),
            cards_ahead: Default::default(),
            outlooks: Default::default(),
            quiet_position: Default::default(),
            backup_failure: Default::default(),
            brainmaster: Default::default(),
            openings: Default::default(),
            watch: Default::default(),
        }));
        ground::approvals::carry_over_permissions(&app).map(|()| app)
    }

    pub fn folder(&self) -> &Path {
        self.library.folder()
    }

    /// Ends the engines that are waiting for work.
    pub fn close(&self) {
        self.pool.close();
    }
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

/// Importing makes and frees small values on every core, at which the system's allocator is slow. It is declared here
/// since the doors are not optimised.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;
