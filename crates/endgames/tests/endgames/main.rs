//! The course, the readers and the referee, with real tables and engines.

mod course;
mod referee;
mod studies;

use std::path::Path;

use hindsight_engine::{EngineSpec, find_stockfish};
use hindsight_tablebase::Tables;

/// All tables of three and four pieces.
fn tables() -> Tables {
    let folder = Path::new(&std::env::var("HINDSIGHT_TEST_DATA").unwrap()).join("syzygy");
    Tables::open(&[folder])
}

fn stockfish() -> EngineSpec {
    EngineSpec::uci(find_stockfish().expect("these tests need Stockfish").to_string_lossy())
}
