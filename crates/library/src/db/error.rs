//! What can go wrong with stored data, in words that say what to do.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use rusqlite::ErrorCode;

pub type Result<T> = std::result::Result<T, Error>;

const FULL: &str = "The disk is full, so the last change was not saved. Free some space, and try again.";
const READ_ONLY: &str = "Make the data folder writable, or name another with --data.";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}", describe_file(path, cause))]
    File { path: PathBuf, cause: io::Error },
    #[error(
        "{} was written by a newer Hindsight (format {found}; this one reads up to {known}). \
         It has not been touched: update Hindsight to open it.", path.display()
    )]
    Newer { path: PathBuf, found: u32, known: u32 },
    #[error(
        "A database in the data folder is damaged ({0}). `hindsight doctor` says which, and \
         `hindsight restore --latest` brings back the library's newest backup."
    )]
    Damaged(String),
    #[error("Cannot read the puzzles in {}: {cause}. Download or import them again, which replaces that file.", path.display())]
    Puzzles { path: PathBuf, cause: String },
    #[error("Another program is holding the library. Try again in a moment.")]
    Busy,
    #[error("{} cannot be restored: {reason}. Nothing has been changed.", path.display())]
    NoBackup { path: PathBuf, reason: &'static str },
    #[error("{}", describe_sql(.0))]
    Sql(rusqlite::Error),
    #[error("Stored game {0} is damaged.")]
    DamagedGame(i64),
}

impl Error {
    pub(crate) fn file(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::File { path: path.into(), cause }
    }

    pub fn is_damage(&self) -> bool {
        matches!(self, Self::Damaged(_))
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => Self::Damaged(error.to_string()),
            Some(ErrorCode::DatabaseBusy) => Self::Busy,
            _ => Self::Sql(error),
        }
    }
}

fn describe_file(path: &Path, cause: &io::Error) -> String {
    match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => FULL.into(),
        ErrorKind::ReadOnlyFilesystem | ErrorKind::PermissionDenied => {
            format!("Cannot write to {}: {cause}. {READ_ONLY}", path.display())
        }
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory => {
            format!(
                "Cannot use {}: a file is in the place of a folder. Move or rename that file.",
                path.display()
            )
        }
        _ => format!("Cannot use {}: {cause}.", path.display()),
    }
}

fn describe_sql(error: &rusqlite::Error) -> String {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => FULL.into(),
        // This is how a full disk shows when it is SQLite's shared memory that cannot grow.
        Some(ErrorCode::SystemIoFailure) => {
            format!(
                "The disk is full or failing ({error}), so nothing was saved. Free some space, and try again."
            )
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => {
            format!("Cannot write to the library: {error}. {READ_ONLY}")
        }
        _ => format!("The library reported an error: {error}."),
    }
}
