//! Credentials. Each has a file of its own, outside the library, so that no backup or export holds it.

use std::{
    fs,
    io::{ErrorKind, Write},
};

use tempfile::NamedTempFile;

use crate::{App, Error, Result};

impl App {
    pub(crate) fn keep_secret(&self, name: &str, secret: &str) -> Result<()> {
        // A temporary file is readable by its owner alone, and keeps that when it is renamed.
        let saved = NamedTempFile::new_in(self.library.folder()).and_then(|mut file| {
            file.write_all(secret.as_bytes())?;
            file.as_file().sync_all()?;
            Ok(file.persist(self.library.folder().join(name))?)
        });
        saved.map(drop).map_err(Error::io(format!("store the file {name}")))
    }

    pub(crate) fn forget_secret(&self, name: &str) -> Result<()> {
        match fs::remove_file(self.library.folder().join(name)) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                Err(Error::io(format!("remove the file {name}"))(cause))
            }
            _ => Ok(()),
        }
    }

    pub(crate) fn secret(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.library.folder().join(name)).ok()
    }
}
