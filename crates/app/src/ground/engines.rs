//! Which engine is used, and what happens when it fails.

use std::{
    sync::Mutex,
    time::{Duration, Instant},
};

use hindsight_engine::{EngineError, EngineInfo, EngineSpec, Stop, describe};
use hindsight_judge::{Judge, Urgency};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    approvals::Permission, cache::locked, error::sentence, settings::EngineChoice, tables::tables,
    unasked::Lane,
};
use crate::{App, Error, Result};

/// How long an engine that has failed is passed over, so that each card does not wait for it to fail again.
const REST_AFTER_FAILURE: Duration = Duration::from_secs(300);

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct EngineDescription {
    /// None for the built-in engine.
    pub command: Option<String>,
    #[serde(flatten)]
    pub info: EngineInfo,
}

#[derive(Default)]
pub(crate) struct Engines {
    failures: Mutex<Vec<Failure>>,
    /// Looking for Stockfish reads every folder on the PATH, which is too much for each move of a drill.
    installed: Mutex<Option<(Instant, EngineSpec)>>,
}

struct Failure {
    engine: EngineSpec,
    error: EngineError,
    at: Instant,
}

/// The terms on which a judge works. By default it has the engine in Settings, and a player is waiting.
#[derive(Clone, Default)]
pub(crate) struct JudgeOptions {
    pub engine: Option<EngineSpec>,
    pub urgency: Urgency,
    pub stop: Stop,
}

impl JudgeOptions {
    pub fn with(urgency: Urgency) -> Self {
        Self { urgency, ..Self::default() }
    }

    pub fn until(stop: &Stop) -> Self {
        Self { stop: stop.clone(), ..Self::default() }
    }
}

impl Engines {
    pub fn spec(&self, choice: &EngineChoice) -> EngineSpec {
        const FRESH_FOR: Duration = Duration::from_secs(30);
        match choice.clone() {
            EngineChoice::Builtin => EngineSpec::Builtin,
            EngineChoice::Uci { command, options } => EngineSpec::Uci { command, options },
            EngineChoice::Automatic => {
                let mut found = locked(&self.installed);
                found.take_if(|(since, _)| since.elapsed() > FRESH_FOR);
                found.get_or_insert_with(|| (Instant::now(), EngineSpec::best_installed())).1.clone()
            }
        }
    }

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
        let spec = self.engines.spec(choice);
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
        Lane::default().spawn(self, "Starting the engines", |app| {
            with_judge(app, &JudgeOptions::with(Urgency::Background), |judge| {
                (0..ENGINES.min(judge.engine.room()))
                    .map(|_| judge.pool.batch(&judge.engine))
                    .collect::<std::result::Result<Vec<_>, _>>()
                    .map(drop)
            })
        });
    }
}

pub(crate) fn chosen_engine(app: &App) -> Result<EngineSpec> {
    Ok(app.engines.spec(&app.library.read(EngineChoice::read)?))
}

/// How many threads may each have the engine in Settings.
pub(crate) fn engines_at_once(app: &App) -> usize {
    chosen_engine(app).map_or(1, |engine| engine.at_once())
}

/// An engine that the library names, if it may be run, and else the one in Settings.
pub(crate) fn permitted_or_chosen(app: &App, engine: Option<EngineSpec>) -> Result<EngineSpec> {
    let Some(engine) = engine else { return chosen_engine(app) };
    let is_permitted = engine == app.engines.spec(&EngineChoice::Automatic)
        || Permission::to_run(&engine).map_or(Ok(true), |permission| permission.is_given(app.folder()))?;
    if is_permitted { Ok(engine) } else { chosen_engine(app) }
}

/// Work goes on whatever happens to an engine: after the preferred one comes the one in Settings, and after that the
/// built-in one. Each has the endgame tables as they are now.
pub(crate) fn with_judge<T>(
    app: &App,
    options: &JudgeOptions,
    work: impl Fn(&Judge) -> std::result::Result<T, EngineError>,
) -> Result<T> {
    tables(app)?;
    let judge = |engine| Judge {
        pool: app.pool.clone(),
        engine,
        urgency: options.urgency,
        stop: options.stop.clone(),
    };
    let engines = [permitted_or_chosen(app, options.engine.clone())?, chosen_engine(app)?];
    for engine in engines.into_iter().take_while(|engine| *engine != EngineSpec::Builtin) {
        if !app.engines.is_resting(&engine) {
            match work(&judge(engine.clone())) {
                Err(error) if error != EngineError::Stopped => {
                    tracing::warn!("{} Another engine is used meanwhile.", sentence(&error));
                    locked(&app.engines.failures).push(Failure { engine, error, at: Instant::now() });
                }
                result => return Ok(result?),
            }
        }
    }
    Ok(work(&judge(EngineSpec::Builtin))?)
}
