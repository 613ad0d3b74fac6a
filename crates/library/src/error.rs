//! What can go wrong with stored data, in words that say what to do.

use std::{io, path::PathBuf};

use rusqlite::ErrorCode;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Cannot use {}: {cause}.", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error(
        "{} was written by a newer Hindsight (format {found}; this one reads up to {known}). \
         It has not been touched: update Hindsight to open it.", path.display()
    )]
    Newer { path: PathBuf, found: u32, known: u32 },
    #[error("{}", describe(.0))]
    Sql(rusqlite::Error),
    #[error("Stored game {0} is damaged.")]
    DamagedGame(i64),
}

impl Error {
    pub(crate) fn file(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::File { path: path.into(), cause }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sql(error)
    }
}

fn describe(error: &rusqlite::Error) -> String {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => {
            "The disk is full, so the last change was not saved. Free some space.".into()
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen) => {
            format!("The data folder cannot be written to ({error}).")
        }
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
            format!("The library in the data folder is damaged ({error}).")
        }
        Some(ErrorCode::DatabaseBusy) => {
            "Another program is holding the library. Try again in a moment.".into()
        }
        _ => format!("The library reported an error: {error}."),
    }
}
