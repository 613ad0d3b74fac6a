//! The course, the readers and the referee, with real tables and engines.

mod course;
mod referee;
mod studies;

use std::path::Path;

use hindsight_engine::{EngineSpec, find_stockfish};
use hindsight_tablebase::Tables;

/// All tables of three and four pieces.
fn tables() -> Option<Tables> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/syzygy");
    if !folder.exists() {
        eprintln!("skipped: {} is not there", folder.display());
    }
    folder.exists().then(|| Tables::open(&[folder]))
}

fn stockfish() -> EngineSpec {
    EngineSpec::uci(find_stockfish().expect("these tests need Stockfish").to_string_lossy())
}
