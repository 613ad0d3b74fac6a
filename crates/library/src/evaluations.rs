//! The scores that mining gave each position of a game. They can be computed again, so they have a file
//! of their own, which may be deleted at any time.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use hindsight_chess::WhiteScore;
use rusqlite::{Connection, OptionalExtension};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    GameId, Result,
    column::{Columns, Json},
};

/// Opens its file for each use, so that deleting it is safe even while Hindsight runs.
pub struct Evaluations(PathBuf);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameScores {
    /// The start position first; none where no search was made.
    pub scores: Vec<Option<WhiteScore>>,
    pub engine: String,
    /// Spent on the whole game.
    pub nodes: u64,
}

impl Evaluations {
    pub fn new(folder: &Path) -> Self {
        Self(folder.join("evaluations.sqlite"))
    }

    fn connect(&self) -> Result<Connection> {
        let connection = Connection::open(&self.0)?;
        connection.busy_timeout(Duration::from_secs(30))?;
        connection.execute_batch(
            "PRAGMA synchronous = NORMAL;
             CREATE TABLE IF NOT EXISTS game_scores (
                 game INTEGER PRIMARY KEY, scores TEXT NOT NULL, engine TEXT NOT NULL, nodes INTEGER NOT NULL
             ) STRICT;
             CREATE TABLE IF NOT EXISTS reviews (
                 game INTEGER PRIMARY KEY, made_from TEXT NOT NULL, findings TEXT NOT NULL
             ) STRICT",
        )?;
        Ok(connection)
    }

    pub fn get(&self, game: GameId) -> Result<Option<GameScores>> {
        let sql = "SELECT scores, engine, nodes FROM game_scores WHERE game = ?";
        let found = self.connect()?.query_row(sql, [game], |row| {
            Ok(GameScores { scores: row.json(0)?, engine: row.get(1)?, nodes: row.get::<_, i64>(2)? as u64 })
        });
        Ok(found.optional()?)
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

    /// Earlier scores stay where the new ones have a gap, as after a pass over the opening alone.
    pub fn put(&self, game: GameId, mut new: GameScores) -> Result<()> {
        if let Some(old) = self.get(game)? {
            new.scores.resize(new.scores.len().max(old.scores.len()), None);
            new.scores.iter_mut().zip(old.scores).for_each(|(new, old)| *new = new.or(old));
        }
        let values = (game, Json(&new.scores), &new.engine, new.nodes as i64);
        self.connect()?.execute("INSERT OR REPLACE INTO game_scores VALUES (?, ?, ?, ?)", values)?;
        Ok(())
    }
}
