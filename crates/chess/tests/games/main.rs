//! Games through text and back, and copies of one game.

mod copies;
mod generated;
mod reading;

use hindsight_chess::{Game, pgn};

fn game(text: &str) -> Game {
    pgn::parse(text).unwrap_or_else(|skip| panic!("{skip} in {text}"))
}

/// The written game without its tags, on one line.
fn movetext(game: &Game) -> String {
    pgn::write(game).split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}
