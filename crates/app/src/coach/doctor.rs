//! Going over everything that Hindsight depends on, and saying how to mend what is wrong.

use std::path::Path;

use hindsight_library::Error as LibraryError;
use serde::Serialize;

use crate::{
    App, Error, Result,
    features::backups::{BackupList, is_mended_by_restoring},
    ground::{book::open_book, folder::is_private, settings::typed_path, tables::tables},
};

const FETCH_TABLES: &str = "`hindsight tablebase download` fetches those of up to five pieces.";

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub subject: &'static str,
    pub state: State,
    pub finding: String,
    /// How to mend it or, for a note, to get more.
    pub remedy: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Sound,
    /// Something optional is missing.
    Note,
    Fault,
}

/// A finding that has yet to be given its subject.
enum Diagnosis {
    Sound(String),
    Note(String, &'static str),
    Fault(String, String),
}

impl Diagnosis {
    fn on(self, subject: &'static str) -> Finding {
        let (state, finding, remedy) = match self {
            Self::Sound(finding) => (State::Sound, finding, None),
            Self::Note(finding, remedy) => (State::Note, finding, Some(remedy.to_owned())),
            Self::Fault(finding, remedy) => (State::Fault, finding, Some(remedy)),
        };
        Finding { subject, state, finding, remedy }
    }
}

/// Settings name all the rest, so without the library only the data folder is reported.
pub fn examine(folder: &Path) -> Vec<Finding> {
    let opened = App::open(folder).and_then(|app| Ok((check_library(&app)?, app)));
    let (library, app) = match opened {
        Ok(opened) => opened,
        Err(error) => return vec![unusable(folder, &error).on("data")],
    };
    let checks = [
        ("backups", check_backup(&app), "Free some space, and run `hindsight backup`."),
        ("engine", check_engine(&app), "Correct its command in Settings, or choose Automatic there."),
        ("commands", check_permissions(&app), "Look at the file approved.jsonl in the data folder."),
        ("book", check_book(&app), "Name another Polyglot book in Settings, or clear the field."),
        ("tablebases", check_table(&app), FETCH_TABLES),
        ("model", check_model(&app), "Clear the weights' path under Settings, Your level, More."),
    ];
    app.close();
    let others = checks.map(|(subject, diagnosis, remedy)| {
        diagnosis.unwrap_or_else(|error| Diagnosis::Fault(error.to_string(), remedy.to_owned())).on(subject)
    });
    [library.on("data")].into_iter().chain(others).collect()
}

fn unusable(folder: &Path, error: &Error) -> Diagnosis {
    let finding = match error {
        Error::Library(LibraryError::Damaged(fault)) => {
            format!("The library in {} is damaged ({fault}).", folder.display())
        }
        other => other.to_string(),
    };
    let remedy = match BackupList::of(folder).latest() {
        _ if !is_mended_by_restoring(error) => {
            "The folder must be writable, on a local disk that has room. --data names another.".to_owned()
        }
        _ if matches!(error, Error::Library(LibraryError::Newer { .. })) => {
            "Update Hindsight, or restore the backup from before the upgrade: see `hindsight backup --list`."
                .to_owned()
        }
        Some(backup) => format!("`hindsight restore --latest` goes back to {}.", backup.name),
        None => {
            "There is no backup here. Restore one from elsewhere, or move library.sqlite away to start again."
                .to_owned()
        }
    };
    Diagnosis::Fault(finding, remedy)
}

fn check_library(app: &App) -> Result<Diagnosis> {
    app.library.check()?;
    app.receive_stream(&[0; 4096][..], "trial file")?;
    let (folder, mended) = (app.folder().display(), app.library.mend_index()?);
    if !is_private(app.folder()) {
        let remedy = "Keep the data in a folder that is yours alone, and name it with --data.".to_owned();
        return Ok(Diagnosis::Fault(format!("Other accounts on this computer can read {folder}."), remedy));
    }
    Ok(match app.library.damaged_caches().join(" and ") {
        caches if caches.is_empty() && mended > 0 => Diagnosis::Note(
            format!("The library in {folder} is sound. Its index was damaged, and has been made again."),
            "If that happens again, have the disk checked.",
        ),
        caches if caches.is_empty() => {
            Diagnosis::Sound(format!("{folder} is writable, and its library is sound."))
        }
        caches => Diagnosis::Fault(
            format!("The library in {folder} is sound, but {caches} is damaged."),
            format!("Delete {caches}: nothing in it is your own."),
        ),
    })
}

fn check_backup(app: &App) -> Result<Diagnosis> {
    let list = app.backups();
    Ok(match list.latest() {
        Some(backup) => Diagnosis::Sound(format!("The newest is {}, in {}.", backup.name, list.folder)),
        None if app.library.read(|db| db.is_blank())? => {
            Diagnosis::Sound("There is nothing to back up yet.".into())
        }
        None => Diagnosis::Note("There is none yet.".into(), "`hindsight backup` makes one."),
    })
}

fn check_engine(app: &App) -> Result<Diagnosis> {
    let engine = app.try_engine(&app.settings()?.engine)?;
    Ok(match engine.command {
        Some(command) => Diagnosis::Sound(format!("{} answers ({command}).", engine.info.name)),
        None => Diagnosis::Note(
            "The built-in engine is in use.".into(),
            "Stockfish mines about twice as fast: choose Get Stockfish in Settings.",
        ),
    })
}

fn check_permissions(app: &App) -> Result<Diagnosis> {
    Ok(match app.awaited_permissions()?.len() {
        0 => Diagnosis::Sound("None waits for your yes.".into()),
        awaited => Diagnosis::Note(
            format!("A restored backup names commands or files that are not used yet: {awaited} in all."),
            "Settings lists them under Backups, each with Allow.",
        ),
    })
}

fn check_book(app: &App) -> Result<Diagnosis> {
    let path = app.settings()?.book;
    Ok(match open_book(&path)? {
        Some(_) => Diagnosis::Sound(format!("{} opens.", typed_path(&path).display())),
        None => Diagnosis::Note(
            "None is set, so the named openings serve.".into(),
            "Settings takes the path of a Polyglot book.",
        ),
    })
}

fn check_table(app: &App) -> Result<Diagnosis> {
    let (tables, status) = (tables(app)?, app.table_status()?);
    if let Some(folder) = status.lost_folders.first() {
        let remedy = "Connect its drive, or remove the folder in Settings.".to_owned();
        return Ok(Diagnosis::Fault(format!("The folder {folder} is not there."), remedy));
    }
    let fault = |finding| Ok(Diagnosis::Fault(finding, FETCH_TABLES.to_owned()));
    for file in tables.files() {
        if let Err(damage) = file.check() {
            return fault(format!("{} is damaged: {damage}.", file.path.display()));
        }
    }
    match (status.files, &tables.missing()[..]) {
        (0, _) => Ok(Diagnosis::Note("There are none, so the engine judges endings.".into(), FETCH_TABLES)),
        (files, []) => Ok(Diagnosis::Sound(format!("{files} files are sound."))),
        (_, missing @ [first, ..]) => {
            fault(format!("The tables need files that are missing: {first}, and {} in all.", missing.len()))
        }
    }
}

fn check_model(app: &App) -> Result<Diagnosis> {
    app.human_model()?;
    Ok(Diagnosis::Sound(match app.settings()?.human.weights.trim() {
        "" => "The built-in weights load.".to_owned(),
        path => format!("The weights {path} load."),
    }))
}
