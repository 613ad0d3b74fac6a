//! Which engine and book are used, and what happens when the engine fails.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use hindsight_chess::book::Book;
use hindsight_engine::{EngineError, EngineInfo, EngineSpec, Pool, describe};
use hindsight_mining::Pace;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{App, Error, Result, error::sentence, locked, typed_path};

/// How long an engine that has failed is passed over, so that each card does not wait for it to fail again.
const REST_AFTER_FAILURE: Duration = Duration::from_secs(300);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum EngineChoice {
    /// Stockfish where it is installed, else the built-in engine.
    #[default]
    Automatic,
    Builtin,
    Uci {
        /// A path, or a command line such as `ssh host stockfish`.
        command: String,
        #[serde(default)]
        #[schema(required)]
        options: BTreeMap<String, String>,
    },
}

impl EngineChoice {
    pub fn is_a_command(&self) -> bool {
        matches!(self, Self::Uci { .. })
    }

    pub(crate) fn spec(&self) -> EngineSpec {
        match self.clone() {
            Self::Automatic => best_installed(),
            Self::Builtin => EngineSpec::Builtin,
            Self::Uci { command, options } => EngineSpec::Uci { command, options },
        }
    }
}

/// Looking for Stockfish reads every folder on the PATH, which is too much for each move of a drill.
fn best_installed() -> EngineSpec {
    const FRESH_FOR: Duration = Duration::from_secs(30);
    static FOUND: Mutex<Option<(Instant, EngineSpec)>> = Mutex::new(None);
    let mut found = locked(&FOUND);
    found.take_if(|(since, _)| since.elapsed() > FRESH_FOR);
    found.get_or_insert_with(|| (Instant::now(), EngineSpec::best_installed())).1.clone()
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct EngineDescription {
    /// None for the built-in engine.
    pub command: Option<String>,
    #[serde(flatten)]
    pub info: EngineInfo,
}

#[derive(Default)]
pub(crate) struct Engines {
    pub pool: Pool,
    failures: Mutex<Vec<Failure>>,
    pace: Mutex<Option<(EngineSpec, Pace)>>,
}

struct Failure {
    engine: EngineSpec,
    error: EngineError,
    at: Instant,
}

impl Engines {
    /// Why an engine is being passed over, if one is.
    pub fn trouble(&self) -> Option<String> {
        let mut failures = locked(&self.failures);
        failures.retain(|failure| failure.at.elapsed() < REST_AFTER_FAILURE);
        failures.last().map(|failure| sentence(&failure.error))
    }

    fn is_resting(&self, engine: &EngineSpec) -> bool {
        self.trouble().is_some() && locked(&self.failures).iter().any(|failure| failure.engine == *engine)
    }
}

impl App {
    /// Starts the engine, to learn its name and options.
    pub fn try_engine(&self, choice: &EngineChoice) -> Result<EngineDescription> {
        let spec = choice.spec();
        let info = describe(&spec).map_err(|error| Error::Invalid(sentence(error)))?;
        locked(&self.engines.failures).clear();
        let command = match spec {
            EngineSpec::Builtin => None,
            EngineSpec::Uci { command, .. } => Some(command),
        };
        Ok(EngineDescription { command, info })
    }

    /// Starts engines in the background for the work that is about to come, since each takes a moment.
    pub fn warm_up(&self) {
        const ENGINES: usize = 4;
        let app = self.clone();
        std::thread::spawn(move || {
            // An engine that fails is reported by whatever needs it.
            app.tables().ok()?;
            let engine = app.settings().ok()?.engine.spec();
            let started = (0..ENGINES).map(|_| app.engines.pool.batch(&engine).ok());
            started.collect::<Option<Vec<_>>>().map(drop)
        });
    }

    /// How fast this computer mines with the engine in Settings; measured once.
    pub(crate) fn pace(&self) -> Result<Pace> {
        let engine = self.settings()?.engine.spec();
        let mut known = locked(&self.engines.pace);
        if let Some((_, pace)) = known.as_ref().filter(|(measured, _)| *measured == engine) {
            return Ok(pace.clone());
        }
        let pace = Pace::measure(&self.engines.pool, &engine)?;
        *known = Some((engine, pace.clone()));
        Ok(pace)
    }

    /// A drill goes on whatever happens to an engine: after `preferred` comes the one in Settings, and
    /// after that the built-in one. Each has the endgame tables as they are now.
    pub(crate) fn with_any_engine<T>(
        &self,
        preferred: EngineSpec,
        work: impl Fn(&EngineSpec) -> std::result::Result<T, EngineError>,
    ) -> Result<T> {
        self.tables()?;
        for engine in [preferred, self.settings()?.engine.spec()] {
            if engine == EngineSpec::Builtin {
                break;
            }
            if !self.engines.is_resting(&engine) {
                match work(&engine) {
                    Err(error) if error != EngineError::Stopped => {
                        tracing::warn!("{} Another engine is used meanwhile.", sentence(&error));
                        locked(&self.engines.failures).push(Failure { engine, error, at: Instant::now() });
                    }
                    result => return Ok(result?),
                }
            }
        }
        Ok(work(&EngineSpec::Builtin)?)
    }
}

pub(crate) fn open_book(path: &str) -> Result<Option<Arc<Book>>> {
    let path = typed_path(path);
    if path == "" {
        return Ok(None);
    }
    let book = Book::open(path).map_err(|error| Error::Invalid(sentence(error)))?;
    Ok(Some(Arc::new(book)))
}
