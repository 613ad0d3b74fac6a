//! What the first page shows.

use hindsight_library::{CardFilter, DrillId, GameFilter};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    App, Result,
    decks::{Counts, Deck},
    repertoire::RepertoireSummary,
    sample,
};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Today {
    pub games: u32,
    /// How many of the games are the generated samples.
    pub sample_games: u32,
    /// Over all decks and repertoires.
    pub counts: Counts,
    pub decks: Vec<Deck>,
    pub repertoires: Vec<RepertoireSummary>,
    pub unfinished_drill: Option<DrillId>,
}

impl App {
    pub fn today(&self) -> Result<Today> {
        let (repertoires, decks) = (self.repertoires()?, self.decks()?);
        self.library.read(|db| {
            let samples = db.collections()?.into_iter().find(|collection| collection.name == sample::NAME);
            Ok(Today {
                games: db.count_games(&GameFilter::default())?,
                sample_games: samples.map_or(0, |collection| collection.games),
                counts: Counts::of(db, &CardFilter::default(), self.clock.today())?,
                decks,
                repertoires,
                unfinished_drill: self.unfinished_drill(db)?,
            })
        })
    }
}
