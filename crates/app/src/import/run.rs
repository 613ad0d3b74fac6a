//! The import job.

use std::{fs, ops::ControlFlow, path::PathBuf, time::Instant};

use hindsight_chess::{Game, game::Address};
use hindsight_formats::{Entry, Progress, Sink, Skipped, read_path};
use hindsight_library::JobProgress;
use serde::{Deserialize, Serialize};
use shakmaty::Color;

use super::{BATCH, ImportReport};
use crate::{
    App, Error, Result,
    jobs::Context,
    me::{self, Pairings},
};

const SUGGESTED_NAMES: usize = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ImportTask {
    pub(super) sources: Vec<Source>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Source {
    pub place: Place,
    /// As the user knows it.
    pub name: String,
    pub collection: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Place {
    /// Or a folder.
    File(PathBuf),
    /// Our own copy, to be deleted afterwards.
    Upload(PathBuf),
    /// The name is a game's address.
    Site,
}

impl ImportTask {
    pub fn title(&self) -> String {
        match &self.sources[..] {
            [Source { place: Place::File(path), name, .. }] => {
                format!("Importing {}", path.file_name().map_or(name.into(), |name| name.to_string_lossy()))
            }
            [source] => format!("Importing {}", source.name),
            sources if matches!(sources[0].place, Place::Site) => {
                format!("Importing {} games", sources.len())
            }
            sources => format!("Importing {} files", sources.len()),
        }
    }

    pub fn run(&self, context: &Context) -> Result<ImportReport> {
        let (mut report, mut pairings) = (ImportReport::default(), Pairings::default());
        for source in self.sources.iter().take_while(|_| !context.stop.is_requested()) {
            source.import(context, &mut report, &mut pairings)?;
        }
        recognise_user(&context.app, &pairings, &mut report)?;
        report.warnings = context.app.update_mirrors()?;
        Ok(report)
    }

    pub fn clean_up(&self) {
        for source in &self.sources {
            if let Place::Upload(copy) = &source.place {
                let _ = fs::remove_file(copy);
            }
        }
    }
}

impl Source {
    fn import(&self, context: &Context, report: &mut ImportReport, pairings: &mut Pairings) -> Result<()> {
        let (started, earlier) = (Instant::now(), report.games());
        let (mut batch, mut stored) = (Vec::new(), Ok(()));
        self.read(&context.app, &mut |entry, progress| {
            match entry {
                Entry::Game(game) => {
                    pairings.add(Color::ALL.into_iter().filter_map(|side| game.tags.player(side)));
                    batch.push(game);
                }
                Entry::Skipped(skipped) => report.skip(skipped),
            }
            if batch.len() >= BATCH {
                stored = context.app.store_games(std::mem::take(&mut batch), &self.collection, report);
                context.set_progress(estimate(earlier, report.games(), progress, started));
            }
            if stored.is_err() || context.stop.is_requested() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        stored?;
        context.app.store_games(batch, &self.collection, report)?;
        context.set_progress(JobProgress { done: report.games(), ..JobProgress::default() });
        Ok(())
    }

    fn read(&self, app: &App, sink: Sink<'_>) {
        match &self.place {
            Place::File(path) | Place::Upload(path) => read_path(path, &self.name, sink),
            Place::Site => {
                let skipped =
                    |error: Error| Skipped { file: self.name.clone(), line: 1, reason: error.to_string() };
                let entry = fetch(app, &self.name).map_err(skipped).map_or_else(Entry::Skipped, Entry::Game);
                let _last_anyway = sink(entry, Progress::default());
            }
        }
    }
}

fn fetch(app: &App, address: &str) -> Result<Game> {
    let accounts = Vec::from_iter(app.accounts()?.accounts.into_iter().map(|status| status.account));
    Ok(app.sites.game(&Address::parse(address).ok_or(Error::NotFound("game"))?, &accounts)?)
}

/// The first games to arrive tell who the user is; after that, the user is asked.
fn recognise_user(app: &App, pairings: &Pairings, report: &mut ImportReport) -> Result<()> {
    let owners = pairings.owners();
    app.library.write(|db| {
        let known = me::names(db)?;
        if !known.is_empty() {
            report.suggested_names = owners.into_iter().filter(|name| !me::includes(&known, name)).collect();
        } else if owners.is_empty() {
            report.suggested_names = pairings.regulars(SUGGESTED_NAMES);
        } else {
            me::replace(db, &owners)?;
            report.recognised_names = owners;
        }
        Ok(())
    })
}

/// A file does not say how many games it has, but the share of it that has been read does.
fn estimate(earlier: u32, done: u32, progress: Progress, started: Instant) -> JobProgress {
    let left_for_each_read =
        progress.bytes_total.saturating_sub(progress.bytes_read) as f64 / progress.bytes_read.max(1) as f64;
    JobProgress {
        done,
        total: Some(done.saturating_add((f64::from(done - earlier) * left_for_each_read) as u32)),
        seconds_left: Some((started.elapsed().as_secs_f64() * left_for_each_read).ceil() as u32),
        pause_seconds: None,
    }
}
