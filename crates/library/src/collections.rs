//! Named parts of the library. A game can be in several.

use serde::Serialize;
use utoipa::ToSchema;

use crate::{CollectionId, GameId, Reader, Result, Writer};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Collection {
    pub id: CollectionId,
    pub name: String,
    pub games: u32,
}

impl Reader<'_> {
    pub fn collections(&self) -> Result<Vec<Collection>> {
        self.all(
            "SELECT id, name, (SELECT count(*) FROM collection_games WHERE collection = id)
             FROM collections ORDER BY name",
            [],
            |row| Ok(Collection { id: row.get(0)?, name: row.get(1)?, games: row.get(2)? }),
        )
    }

    pub fn collection_named(&self, name: &str) -> Result<Option<CollectionId>> {
        self.optional("SELECT id FROM collections WHERE name = ?", [name], |row| row.get(0))
    }
}

impl Writer<'_> {
    /// The collection of this name, made if need be.
    pub fn ensure_collection(&self, name: &str) -> Result<CollectionId> {
        match self.collection_named(name)? {
            Some(id) => Ok(id),
            None => self.insert("INSERT INTO collections (name) VALUES (?)", [name]).map(CollectionId),
        }
    }

    pub fn add_to_collection(&self, collection: CollectionId, game: GameId) -> Result<()> {
        self.run(
            "INSERT OR IGNORE INTO collection_games (collection, game) VALUES (?, ?)",
            (collection, game),
        )?;
        Ok(())
    }

    /// Deletes the games that are in no other collection too, with their mistakes.
    pub fn delete_collection(&self, collection: CollectionId) -> Result<bool> {
        let only_here = "SELECT game FROM collection_games AS here WHERE collection = ?1 AND NOT EXISTS
                         (SELECT 1 FROM collection_games WHERE game = here.game AND collection <> ?1)";
        let sql = format!("SELECT DISTINCT card FROM mistakes WHERE game IN ({only_here})");
        let cards = self.all(&sql, [collection], |row| row.get(0).map(hindsight_training::CardId))?;
        self.run(&format!("DELETE FROM games WHERE id IN ({only_here})"), [collection])?;
        cards.into_iter().try_for_each(|card| self.recount_mistakes(card))?;
        Ok(self.run("DELETE FROM collections WHERE id = ?", [collection])? > 0)
    }
}
