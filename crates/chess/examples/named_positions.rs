//! Generates `data/named-positions.bin`, the keys of the positions that `esca` has a name for.
//!
//!     cargo run -p hindsight-chess --example named_positions -- ESCA_SOURCE/data/openings/*.tsv \
//!         > crates/chess/data/named-positions.bin

use std::{
    collections::BTreeSet,
    env,
    error::Error,
    fs,
    io::{self, Write},
};

use hindsight_chess::pgn;

fn main() -> Result<(), Box<dyn Error>> {
    let mut keys = BTreeSet::new();
    for path in env::args().skip(1) {
        for row in fs::read_to_string(path)?.lines().skip(1) {
            let moves = row.split('\t').nth(2).ok_or("a row has no moves")?;
            keys.extend(pgn::parse(moves)?.keys().pop());
        }
    }
    let bytes = Vec::from_iter(keys.iter().flat_map(|key| key.0.to_le_bytes()));
    Ok(io::stdout().write_all(&bytes)?)
}
