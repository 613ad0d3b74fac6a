//! PGN as people and programs really write it, and as the standard wants it written.

mod cut;
mod fault;
mod header;
mod language;
mod letters;
mod lexer;
mod movetext;
mod notation;
mod plain;
mod reader;
mod record;
mod resolve;
mod symbol;
mod tag;
mod write;

pub use fault::{Fault, Skip};
pub use letters::Letters;
pub use notation::Written;
pub use reader::Reader;
pub use write::write;

use crate::Game;

/// The most text that one game may take up.
const MAX_GAME_BYTES: usize = 16 << 20;
/// The most moves in one game, with all its variations.
pub(crate) const MAX_MOVES: usize = 500_000;
/// How deep variations may lie within one another.
pub(crate) const MAX_DEPTH: usize = 128;
pub(crate) const MAX_TAGS: usize = 500;

/// The first game in a text, which may have a title above it.
pub fn parse(text: &str) -> Result<Game, Skip> {
    let mut nothing = Skip { line: 1, fault_line: 1, fault: Fault::NoGame };
    for entry in Reader::of_text(text) {
        match entry {
            Err(skip) if matches!(skip.fault, Fault::Prose(_)) => nothing = skip,
            game => return game,
        }
    }
    Err(nothing)
}
