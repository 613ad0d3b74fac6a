//! What the engine found in each reviewed game. It can be computed again, so it has a file of its own, which may be
//! deleted at any time.

use std::path::{Path, PathBuf};

use rusqlite::{Connection, OptionalExtension};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    GameId, Result, caches,
    column::{Columns, Json},
};

pub struct Evaluations(PathBuf);

impl Evaluations {
    pub fn new(folder: &Path) -> Self {
        Self(folder.join(caches::EVALUATIONS))
    }

    fn connect(&self) -> Result<Connection> {
        caches::connect(
            &self.0,
            "reviews (game INTEGER PRIMARY KEY, made_from TEXT NOT NULL, findings TEXT NOT NULL)",
        )
    }

    /// `made_from` stands for all that the findings depend on: those made from anything else are not given.
    pub fn review<F: DeserializeOwned>(&self, game: GameId, made_from: &str) -> Result<Option<F>> {
        let sql = "SELECT findings FROM reviews WHERE game = ? AND made_from = ?";
        Ok(self.connect()?.query_row(sql, (game, made_from), |row| row.json(0)).optional()?)
    }

    pub fn put_review(&self, game: GameId, made_from: &str, findings: &impl Serialize) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO reviews VALUES (?, ?, ?)";
        self.connect()?.execute(sql, (game, made_from, Json(findings)))?;
        Ok(())
    }
}
