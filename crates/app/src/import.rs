//! Bringing games in from files.

use std::{
    fs,
    ops::ControlFlow,
    path::{Path, PathBuf},
    time::Instant,
};

use hindsight_chess::Game;
use hindsight_formats::{Entry, Progress, read_path};
use hindsight_library::{JobProgress, Stored};
use serde::{Deserialize, Serialize};
use shakmaty::Color;
use tempfile::NamedTempFile;
use utoipa::ToSchema;

use crate::{
    App, Error, Result,
    error::tidy_name,
    jobs::{Context, RunningJob, Task},
    me::{self, Pairings},
};

/// Games a transaction: few enough that a drill never waits long for the gate.
const BATCH: usize = 200;
const SUGGESTED_NAMES: usize = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ImportTask {
    files: Vec<File>,
    /// Else each file is a collection of its own name.
    collection: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct File {
    path: PathBuf,
    /// As the user knows it.
    name: String,
    /// Our own copy, to be deleted afterwards.
    is_upload: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct ImportReport {
    pub added: u32,
    pub duplicates: u32,
    pub skipped: Vec<Skipped>,
    /// The names taken as the user's, if these were the first games to tell.
    pub recognised_names: Vec<String>,
    /// Who might be the user, when none of their names so far owns these games.
    pub suggested_names: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Skipped {
    pub file: String,
    pub line: u64,
    pub reason: String,
}

impl App {
    pub fn import_files(&self, paths: &[PathBuf], collection: Option<&str>) -> Result<RunningJob> {
        let file = |path: &PathBuf| {
            let name = path.display().to_string();
            let path = std::path::absolute(path).map_err(Error::io(format!("find {name}")))?;
            Ok(File { path, name, is_upload: false })
        };
        self.start_import(paths.iter().map(file).collect::<Result<_>>()?, collection)
    }

    /// A place in the data folder for an upload, where it survives a restart. Dropping it deletes it.
    pub fn receive_upload(&self) -> Result<NamedTempFile> {
        let inbox = self.library.folder().join("inbox");
        fs::create_dir_all(&inbox)
            .and_then(|()| NamedTempFile::new_in(inbox))
            .map_err(Error::io("store the file"))
    }

    pub fn import_upload(
        &self,
        upload: NamedTempFile,
        name: &str,
        collection: Option<&str>,
    ) -> Result<RunningJob> {
        upload.as_file().sync_all().map_err(Error::io("store the file"))?;
        let mut path = upload.into_temp_path();
        let file = File { path: path.to_path_buf(), name: tidy_name(name)?, is_upload: true };
        let job = self.start_import(vec![file], collection)?;
        path.disable_cleanup(true);
        Ok(job)
    }

    fn start_import(&self, files: Vec<File>, collection: Option<&str>) -> Result<RunningJob> {
        self.start_job(Task::Import(ImportTask { files, collection: collection.map(tidy_name).transpose()? }))
    }

    /// One transaction.
    pub(crate) fn store_games(
        &self,
        games: Vec<Game>,
        collection: &str,
        report: &mut ImportReport,
    ) -> Result<()> {
        if games.is_empty() {
            return Ok(());
        }
        self.library.write(|db| {
            let collection = db.ensure_collection(collection)?;
            for game in games {
                let stored = db.store_game(game)?;
                db.add_to_collection(collection, stored.id())?;
                match stored {
                    Stored::Added(_) => report.added += 1,
                    Stored::Duplicate(_) => report.duplicates += 1,
                }
            }
            Ok(())
        })
    }

    /// The first games to arrive tell who the user is; after that, the user is asked.
    fn recognise_user(&self, pairings: &Pairings, report: &mut ImportReport) -> Result<()> {
        let owners = pairings.owners();
        self.library.write(|db| {
            let known = me::names(db)?;
            if !known.is_empty() {
                report.suggested_names =
                    owners.into_iter().filter(|name| !me::includes(&known, name)).collect();
            } else if owners.is_empty() {
                report.suggested_names = pairings.regulars(SUGGESTED_NAMES);
            } else {
                me::replace(db, &owners)?;
                report.recognised_names = owners;
            }
            Ok(())
        })
    }
}

impl ImportTask {
    pub fn title(&self) -> String {
        match &self.files[..] {
            [file] => format!("Importing {}", file.short_name()),
            files => format!("Importing {} files", files.len()),
        }
    }

    pub fn run(&self, context: &Context) -> Result<ImportReport> {
        let (mut report, mut pairings) = (ImportReport::default(), Pairings::default());
        for file in self.files.iter().take_while(|_| !context.stop.is_requested()) {
            let collection = self.collection.clone().unwrap_or_else(|| file.short_name());
            file.import(context, &collection, &mut report, &mut pairings)?;
        }
        context.app.recognise_user(&pairings, &mut report)?;
        Ok(report)
    }

    pub fn clean_up(&self) {
        for file in self.files.iter().filter(|file| file.is_upload) {
            let _ = fs::remove_file(&file.path);
        }
    }
}

impl File {
    fn short_name(&self) -> String {
        Path::new(&self.name)
            .file_name()
            .map_or(self.name.clone(), |name| name.to_string_lossy().into_owned())
    }

    fn import(
        &self,
        context: &Context,
        collection: &str,
        report: &mut ImportReport,
        pairings: &mut Pairings,
    ) -> Result<()> {
        let (started, earlier) = (Instant::now(), report.added + report.duplicates);
        let (mut batch, mut stored) = (Vec::new(), Ok(()));
        read_path(&self.path, &self.name, &mut |entry, progress| {
            match entry {
                Entry::Game(game) => {
                    pairings.add(Color::ALL.into_iter().filter_map(|side| game.tags.player(side)));
                    batch.push(game);
                }
                Entry::Skipped(skipped) => {
                    report.skipped.push(Skipped {
                        file: skipped.file,
                        line: skipped.line,
                        reason: skipped.reason,
                    });
                }
            }
            if batch.len() >= BATCH {
                stored = context.app.store_games(std::mem::take(&mut batch), collection, report);
                context.set_progress(estimate(earlier, report.added + report.duplicates, progress, started));
            }
            if stored.is_err() || context.stop.is_requested() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        stored?;
        context.app.store_games(batch, collection, report)
    }
}

/// A file does not say how many games it has, but the share of it that has been read does.
fn estimate(earlier: u32, done: u32, progress: Progress, started: Instant) -> JobProgress {
    let left_for_each_read =
        progress.bytes_total.saturating_sub(progress.bytes_read) as f64 / progress.bytes_read.max(1) as f64;
    JobProgress {
        done,
        total: Some(done.saturating_add((f64::from(done - earlier) * left_for_each_read) as u32)),
        seconds_left: Some((started.elapsed().as_secs_f64() * left_for_each_read).ceil() as u32),
    }
}
