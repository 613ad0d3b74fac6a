//! Today's Stockfish in one click: a download that the player has unpacked, or the official release.

use std::{
    collections::BTreeMap,
    fmt::Display,
    fs::{self, File},
    io::{self, Seek},
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use directories::UserDirs;
use hindsight_engine::{EngineSpec, Limit, Search, stockfish_unpacked_in};
use serde::{Deserialize, Serialize};
use shakmaty::Chess;
use utoipa::ToSchema;

use super::preferences::SettingsChange;
use crate::{
    App, Error, Result,
    ground::{
        jobs::{Context, RunningJob, Task, in_megabytes, open_jobs, start_job},
        settings::EngineChoice,
    },
};

const TRIAL_NODES: u64 = 10_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StockfishTask {}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct StockfishReport {
    /// With its version; empty if the job was stopped.
    pub name: String,
}

/// It is only offered, and never run unasked: any web page can put a file in Downloads.
pub fn unpacked_stockfish() -> Option<PathBuf> {
    let user = UserDirs::new()?;
    let downloads = user.download_dir().map_or_else(|| user.home_dir().join("Downloads"), Path::to_owned);
    stockfish_unpacked_in(&downloads).or_else(|| stockfish_unpacked_in(user.desktop_dir()?))
}

impl App {
    /// Fetches the official release, checks it, tries it, and makes it the engine in Settings.
    pub fn fetch_stockfish(&self) -> Result<RunningJob> {
        for job in self.library.read(|db| open_jobs::<StockfishTask>(db, Some(StockfishTask::KIND)))? {
            if job.state.is_active() {
                return Err(Error::Conflict("Stockfish is being downloaded already.".into()));
            }
            self.library.write(|db| db.dismiss_job(job.id))?;
        }
        start_job(self, StockfishTask {})
    }
}

impl Task for StockfishTask {
    const KIND: &'static str = "stockfish";
    type Report = StockfishReport;

    fn title(&self) -> String {
        "Downloading Stockfish".to_owned()
    }

    fn run(&self, context: &Context) -> Result<StockfishReport> {
        let app = &context.app;
        let Some(program) = install(context)? else { return Ok(StockfishReport::default()) };
        let command = program.to_string_lossy().into_owned();
        let trial = Search::of(&Chess::new(), Limit::nodes(TRIAL_NODES));
        let tried = app
            .pool
            .interactive(&EngineSpec::uci(&command))
            .and_then(|mut engine| engine.search(&trial, &context.stop).map(|_| engine.name().to_owned()));
        let name = tried.map_err(|error| failure(&error))?;
        let engine = Some(EngineChoice::Uci { command, options: BTreeMap::new() });
        app.change_settings(SettingsChange { engine, ..SettingsChange::default() })?;
        Ok(StockfishReport { name })
    }
}

fn failure(cause: &dyn Display) -> Error {
    Error::Invalid(format!(
        "Stockfish was not installed: {cause}. You can also get it from stockfishchess.org, and unpack it in Downloads."
    ))
}

/// Gives the program, or none if the job was stopped.
fn install(context: &Context) -> Result<Option<PathBuf>> {
    let (releases, engines) = (&context.app.sites.stockfish, context.app.folder().join("engines"));
    let build = releases.newest().map_err(|error| failure(&error))?;
    let unwritable = || Error::io(format!("write to {}", engines.display()));
    // Each release has a folder of its own, since Windows cannot replace a program that is running.
    let folder = std::path::absolute(engines.join(&build.sha256[..8])).map_err(unwritable())?;
    if let Some(installed) = stockfish_unpacked_in(&folder) {
        return Ok(Some(installed));
    }
    fs::create_dir_all(&engines).map_err(unwritable())?;
    let mut archive = tempfile::tempfile_in(&engines).map_err(unwritable())?;
    let flow = releases.download(&build, &mut archive, &mut |done| {
        context.set_progress(in_megabytes(done, build.bytes, None));
        if context.stop.is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    if flow.map_err(|error| failure(&error))?.is_break() {
        return Ok(None);
    }
    let draft = tempfile::tempdir_in(&engines).map_err(unwritable())?;
    unpack(archive, &build.name, draft.path())
        .map_err(|error| failure(&format!("it cannot be unpacked ({error})")))?;
    let _only_there_if_the_program_was_deleted = fs::remove_dir_all(&folder);
    fs::rename(draft.path(), &folder).map_err(unwritable())?;
    stockfish_unpacked_in(&folder).map(Some).ok_or_else(|| failure(&"the archive holds no program"))
}

/// All of it, since Stockfish's licence and sources belong with the program.
fn unpack(mut archive: File, name: &str, folder: &Path) -> io::Result<()> {
    archive.rewind()?;
    if name.ends_with(".zip") {
        Ok(zip::ZipArchive::new(archive)?.extract(folder)?)
    } else {
        tar::Archive::new(flate2::read::GzDecoder::new(archive)).unpack(folder)
    }
}
