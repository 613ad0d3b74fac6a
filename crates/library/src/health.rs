//! Whether a database is sound.

use rusqlite::Connection;

use crate::{Error, Library, Result};

/// Reading this much takes a few hundredths of a second. A larger library is checked by its backups.
const CHECKED_AT_OPENING: i64 = 32 << 20;

/// Reads every page.
pub(crate) fn check(connection: &Connection) -> Result<()> {
    verdict(connection, "PRAGMA quick_check(1)")
}

pub(crate) fn check_if_small(connection: &Connection) -> Result<()> {
    let number = |pragma| connection.pragma_query_value(None, pragma, |row| row.get::<_, i64>(0));
    if number("page_count")? * number("page_size")? <= CHECKED_AT_OPENING {
        check(connection)
    } else {
        Ok(())
    }
}

fn verdict(connection: &Connection, pragma: &str) -> Result<()> {
    match connection.query_row(pragma, [], |row| row.get::<_, String>(0))? {
        verdict if verdict == "ok" => Ok(()),
        fault => Err(Error::Damaged(fault.lines().last().unwrap_or_default().to_owned())),
    }
}

impl Library {
    /// Reads every page, and holds each index against its table.
    pub fn check(&self) -> Result<()> {
        verdict(&self.connect()?, "PRAGMA integrity_check(1)")
    }
}
