//! Chess knowledge and the vocabulary that the other crates share.

pub mod book;
mod colour;
pub mod game;
mod line;
mod mark;
pub mod opening;
pub mod pgn;
mod phase;
pub mod position;
mod score;
pub mod tree;

pub use colour::Colour;
pub use game::{Game, Glyph, Line, Ply, Step, Tags};
pub use line::{ScoredLine, play_line, san, uci};
pub use mark::{Mark, Tone};
pub use phase::Phase;
pub use position::PositionKey;
pub use score::{Score, WhiteScore, WinChance};
