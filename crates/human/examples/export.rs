//! Feeds `distil/distil.py`: `export played|imagined GAMES...` writes the model's inputs to standard output.

use std::{error::Error, io};

use hindsight_human::training::{Positions, Source, export};

/// Some files are mostly the games of one or two people.
const GAMES_PER_PLAYER: u32 = 900;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let positions = match arguments.next().as_deref() {
        Some("played") => Positions::Played,
        Some("imagined") => Positions::Imagined,
        _ => return Err("usage: export played|imagined GAMES...".into()),
    };
    let files = arguments.map(Into::into).collect();
    let source = Source { files, games_per_player: Some(GAMES_PER_PLAYER), ..Source::default() };
    Ok(export(&source, positions, &mut io::stdout().lock())?)
}
