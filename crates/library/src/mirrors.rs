//! Collections that are copied to a PGN file as they grow.

use serde::Serialize;
use utoipa::ToSchema;

use crate::{CollectionId, GameId, Reader, Result, Writer, column::Json};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Mirror {
    pub collection: CollectionId,
    pub path: String,
    /// Why the file is behind. It is tried again after the next import or sync.
    pub trouble: Option<String>,
}

/// A game that its collection's file may lack, with what to look for it by.
#[derive(Clone, Debug)]
pub struct Unmirrored {
    pub game: GameId,
    pub address: Option<String>,
    pub fingerprint: i64,
}

impl Reader<'_> {
    pub fn mirrors(&self) -> Result<Vec<Mirror>> {
        self.all("SELECT collection, path, trouble FROM mirrors ORDER BY collection", [], |row| {
            Ok(Mirror { collection: row.get(0)?, path: row.get(1)?, trouble: row.get(2)? })
        })
    }

    /// Oldest first.
    pub fn unmirrored(&self, collection: CollectionId) -> Result<Vec<Unmirrored>> {
        self.all(
            "SELECT id, address, fingerprint FROM collection_games JOIN games ON id = game
             WHERE collection = ? AND NOT mirrored ORDER BY played_at, id",
            [collection],
            |row| Ok(Unmirrored { game: row.get(0)?, address: row.get(1)?, fingerprint: row.get(2)? }),
        )
    }
}

impl Writer<'_> {
    /// Every game is due again, since the file is another.
    pub fn set_mirror(&self, collection: CollectionId, path: &str) -> Result<()> {
        self.run("UPDATE collection_games SET mirrored = 0 WHERE collection = ? AND mirrored", [collection])?;
        self.run("INSERT OR REPLACE INTO mirrors (collection, path) VALUES (?, ?)", (collection, path))?;
        Ok(())
    }

    pub fn remove_mirror(&self, collection: CollectionId) -> Result<()> {
        self.run("DELETE FROM mirrors WHERE collection = ?", [collection])?;
        Ok(())
    }

    pub fn set_mirrored(&self, collection: CollectionId, games: &[GameId]) -> Result<()> {
        let sql = "UPDATE collection_games SET mirrored = 1 WHERE collection = ? AND game IN (SELECT value FROM json_each(?))";
        self.run(sql, (collection, Json(games)))?;
        Ok(())
    }

    pub fn set_mirror_trouble(&self, collection: CollectionId, trouble: Option<&str>) -> Result<()> {
        self.run("UPDATE mirrors SET trouble = ? WHERE collection = ?", (trouble, collection))?;
        Ok(())
    }
}
