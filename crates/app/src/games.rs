//! Looking through the library.

pub use hindsight_library::Collection;
use hindsight_library::{CollectionId, GameFilter, GameSummary};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::{App, Error, Result, error::within};

#[derive(Clone, Debug, Default, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct GameSearch {
    /// Part of a player's name, or of an opening's name or code.
    pub text: Option<String>,
    pub collection: Option<CollectionId>,
    pub offset: Option<u32>,
    /// 50 by default, and at most 500.
    pub limit: Option<u32>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GameList {
    pub total: u32,
    /// Newest first.
    pub games: Vec<GameSummary>,
}

impl App {
    pub fn games(&self, search: GameSearch) -> Result<GameList> {
        let GameSearch { text, collection, offset, limit } = search;
        let limit = limit.unwrap_or(50);
        within("The limit", limit, 0, 500)?;
        let filter = GameFilter {
            text: text.filter(|text| !text.trim().is_empty()),
            collection,
            ..GameFilter::default()
        };
        self.library.read(|db| {
            Ok(GameList {
                total: db.count_games(&filter)?,
                games: db.list_games(&filter, offset.unwrap_or(0), limit)?,
            })
        })
    }

    pub fn collections(&self) -> Result<Vec<Collection>> {
        Ok(self.library.read(|db| db.collections())?)
    }

    pub fn collection_named(&self, name: &str) -> Result<CollectionId> {
        let found = self.library.read(|db| db.collection_named(name))?;
        found.ok_or_else(|| Error::Invalid(format!("There is no collection named “{name}”.")))
    }
}
