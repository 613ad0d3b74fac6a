//! New and old databases pass through the same numbered steps. `user_version` counts those taken.

use std::path::Path;

use rusqlite::{Connection, TransactionBehavior};

use crate::{Error, Result};

/// A released step never changes: add another.
pub(crate) const STEPS: &[&str] = &[include_str!("../migrations/001_ground.sql")];

/// Reads only, so that a newer format is refused untouched.
pub(crate) fn steps_taken(connection: &Connection, steps: &[&str], path: &Path) -> Result<usize> {
    let found: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
    if found as usize > steps.len() {
        return Err(Error::Newer { path: path.to_owned(), found, known: steps.len() as u32 });
    }
    Ok(found as usize)
}

pub(crate) fn take_remaining(connection: &mut Connection, steps: &[&str], taken: usize) -> Result<()> {
    for (number, step) in (1u32..).zip(steps).skip(taken) {
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        transaction.execute_batch(step)?;
        transaction.pragma_update(None, "user_version", number)?;
        transaction.commit()?;
    }
    Ok(())
}
