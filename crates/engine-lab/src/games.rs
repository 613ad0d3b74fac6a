//! The games that everything here starts from.

use std::{fs::File, path::Path};

use anyhow::{Context, Result};
use hindsight_chess::{Game, Score, pgn};
use shakmaty::{Chess, Position};

/// The readable games of a `.pgn.zst` file.
pub fn read(path: &Path) -> Result<impl Iterator<Item = Game> + use<>> {
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    Ok(pgn::Reader::new(zstd::Decoder::new(file)?).filter_map(Result::ok))
}

/// The position after each move, with its `[%eval]` for the side to move.
pub fn evaluated_positions(game: &Game) -> impl Iterator<Item = (Chess, Option<Score>)> {
    game.positions().skip(1).zip(&game.main_line).map(|(position, step)| {
        let score = step.eval().map(|score| score.for_side(position.turn()));
        (position, score)
    })
}
