//! Going over everything that Hindsight depends on, and saying how to mend what is wrong.

use std::path::Path;

use hindsight_library::Error as LibraryError;
use serde::Serialize;

use crate::{
    App, Error, Result,
    backups::{BackupList, is_mended_by_restoring},
    engines::open_book,
    typed_path,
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
enum Verdict {
    Sound(String),
    Note(String, &'static str),
    Fault(String, String),
}

impl Verdict {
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
    let opened = App::open(folder).and_then(|app| Ok((app.library_verdict()?, app)));
    let (library, app) = match opened {
        Ok(opened) => opened,
        Err(error) => return vec![unusable(folder, &error).on("data")],
    };
    let checks = [
        ("backups", app.backup_verdict(), "Free some space, and run `hindsight backup`."),
        ("engine", app.engine_verdict(), "Correct its command in Settings, or choose Automatic there."),
        ("book", app.book_verdict(), "Name another Polyglot book in Settings, or clear the field."),
        ("tablebases", app.table_verdict(), FETCH_TABLES),
        ("model", app.model_verdict(), "Clear the weights' path under Settings, Your level, More."),
    ];
    app.close();
    let others = checks.map(|(subject, verdict, remedy)| {
        verdict.unwrap_or_else(|error| Verdict::Fault(error.to_string(), remedy.to_owned())).on(subject)
    });
    [library.on("data")].into_iter().chain(others).collect()
}

fn unusable(folder: &Path, error: &Error) -> Verdict {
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
    Verdict::Fault(finding, remedy)
}

impl App {
    fn library_verdict(&self) -> Result<Verdict> {
        self.library.check()?;
        self.receive_stream(&[0; 4096][..], "trial file")?;
        let folder = self.folder().display();
        Ok(match self.library.damaged_caches().join(" and ") {
            caches if caches.is_empty() => {
                Verdict::Sound(format!("{folder} is writable, and its library is sound."))
            }
            caches => Verdict::Fault(
                format!("The library in {folder} is sound, but {caches} is damaged."),
                format!("Delete {caches}: nothing in it is your own."),
            ),
        })
    }

    fn backup_verdict(&self) -> Result<Verdict> {
        let list = self.backups();
        Ok(match list.latest() {
            Some(backup) => Verdict::Sound(format!("The newest is {}, in {}.", backup.name, list.folder)),
            None if self.library.read(|db| db.is_blank())? => {
                Verdict::Sound("There is nothing to back up yet.".into())
            }
            None => Verdict::Note("There is none yet.".into(), "`hindsight backup` makes one."),
        })
    }

    fn engine_verdict(&self) -> Result<Verdict> {
        let engine = self.try_engine(&self.settings()?.engine)?;
        Ok(match engine.command {
            Some(command) => Verdict::Sound(format!("{} answers ({command}).", engine.info.name)),
            None => Verdict::Note(
                "The built-in engine is in use.".into(),
                "Stockfish mines about twice as fast: install it, and choose Automatic in Settings.",
            ),
        })
    }

    fn book_verdict(&self) -> Result<Verdict> {
        let path = self.settings()?.book;
        Ok(match open_book(&path)? {
            Some(_) => Verdict::Sound(format!("{} opens.", typed_path(&path).display())),
            None => Verdict::Note(
                "None is set, so the named openings serve.".into(),
                "Settings takes the path of a Polyglot book.",
            ),
        })
    }

    fn table_verdict(&self) -> Result<Verdict> {
        let (tables, status) = (self.tables()?, self.table_status()?);
        if let Some(folder) = status.lost_folders.first() {
            let remedy = "Connect its drive, or remove the folder in Settings.".to_owned();
            return Ok(Verdict::Fault(format!("The folder {folder} is not there."), remedy));
        }
        let fault = |finding| Ok(Verdict::Fault(finding, FETCH_TABLES.to_owned()));
        for file in tables.files() {
            if let Err(damage) = file.check() {
                return fault(format!("{} is damaged: {damage}.", file.path.display()));
            }
        }
        match (status.files, &tables.missing()[..]) {
            (0, _) => Ok(Verdict::Note("There are none, so the engine judges endings.".into(), FETCH_TABLES)),
            (files, []) => Ok(Verdict::Sound(format!("{files} files are sound."))),
            (_, missing @ [first, ..]) => fault(format!(
                "The tables need files that are missing: {first}, and {} in all.",
                missing.len()
            )),
        }
    }

    fn model_verdict(&self) -> Result<Verdict> {
        self.human_model()?;
        Ok(Verdict::Sound(match self.settings()?.human.weights.trim() {
            "" => "The built-in weights load.".to_owned(),
            path => format!("The weights {path} load."),
        }))
    }
}
