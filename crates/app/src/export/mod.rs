//! Writing the user's data out, streamed.

mod cards;
mod files;
mod study;

use std::io::Write;

pub use cards::CardFormat;
pub use files::{ExportedFile, file_stem, zipped};
use hindsight_library::StoredMistake;
use serde::Serialize;
use shakmaty::uci::UciMove;

use crate::{
    App, Error, Result,
    games::{GameSearch, Sorting},
};

#[derive(Serialize)]
struct MistakeLine {
    site: Option<String>,
    ply: u32,
    fen: String,
    played: UciMove,
    best: UciMove,
    loss: f32,
}

fn unwritable(cause: std::io::Error) -> Error {
    Error::io("write the export")(cause)
}

fn json_line(out: &mut dyn Write, value: &impl Serialize) -> Result<()> {
    serde_json::to_writer(&mut *out, value)
        .map_err(Into::into)
        .and_then(|()| writeln!(out))
        .map_err(unwritable)
}

impl App {
    /// As PGN.
    pub fn export_games(&self, search: &GameSearch, sorting: Sorting, out: &mut dyn Write) -> Result<()> {
        self.library.read(|db| {
            db.each_pgn(&search.filter(db)?, sorting.sort.map(|_| sorting.order()), |pgn| {
                writeln!(out, "{}\n", pgn.trim_end()).map_err(unwritable)
            })
        })
    }

    /// As JSON lines.
    pub fn export_mistakes(&self, out: &mut dyn Write) -> Result<()> {
        self.library.read(|db| {
            db.each_mistake(|StoredMistake { mistake, address }| {
                // A game from neither site is known by whatever its Site tag says.
                let site = match address {
                    None => db.game(mistake.game)?.and_then(|game| game.tags.get("Site").map(str::to_owned)),
                    address => address,
                };
                let hindsight_library::Mistake { ply, fen, played, best, loss, .. } = mistake;
                json_line(out, &MistakeLine { site, ply, fen, played, best, loss })
            })
        })
    }
}
