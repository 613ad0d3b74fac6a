//! The Lichess token. It has a file of its own, outside the library, so that no backup or export holds it.

use std::{
    fs,
    io::{ErrorKind, Write},
    path::PathBuf,
};

use hindsight_sites::Token;
use tempfile::NamedTempFile;

use crate::{App, Error, Result};

impl App {
    pub fn set_lichess_token(&self, pasted: &str) -> Result<()> {
        let token = Token::new(pasted)?;
        // A temporary file is readable by its owner alone, and keeps that when it is renamed.
        let saved = NamedTempFile::new_in(self.library.folder()).and_then(|mut file| {
            file.write_all(token.reveal().as_bytes())?;
            file.as_file().sync_all()?;
            Ok(file.persist(self.token_path())?)
        });
        saved.map(drop).map_err(Error::io("store the token"))
    }

    pub fn remove_lichess_token(&self) -> Result<()> {
        match fs::remove_file(self.token_path()) {
            Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::io("remove the token")(cause)),
            _ => Ok(()),
        }
    }

    pub(crate) fn lichess_token(&self) -> Option<Token> {
        Token::new(&fs::read_to_string(self.token_path()).ok()?).ok()
    }

    fn token_path(&self) -> PathBuf {
        self.library.folder().join("lichess-token")
    }
}
