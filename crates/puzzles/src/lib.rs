//! Lichess's puzzles: their file, their themes, and the rating of whoever solves them.

mod file;
mod rating;
mod theme;

pub use file::{PuzzleFile, Unusable};
pub use rating::Rating;
use shakmaty::{Chess, Position, uci::UciMove};
pub use theme::{Theme, ThemeGroup};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The same for each copy of a puzzle, and ascending through Lichess's file.
    pub key: u64,
    /// Before the opponent's move.
    pub start: Chess,
    /// The opponent's move, and then the solution: legal, and of an even length.
    pub moves: Vec<UciMove>,
    pub rating: u16,
    /// By the votes of Lichess's users, from -100 to 100.
    pub popularity: i8,
    pub themes: Vec<Theme>,
    /// The id of its game on Lichess, or empty.
    pub game: String,
}

impl Puzzle {
    /// Where the solver is to move.
    pub fn position(&self) -> Chess {
        let second = hindsight_chess::play_line(&self.start, &self.moves).nth(1);
        second.map_or_else(|| self.start.clone(), |(position, _)| position)
    }

    /// The puzzle's position within its game.
    pub fn game_address(&self) -> Option<String> {
        let ply = 2 * u64::from(self.start.fullmoves().get()) - self.start.turn().fold_wb(1, 0);
        let side = self.start.turn().fold_wb("/black", "");
        (!self.game.is_empty()).then(|| format!("https://lichess.org/{}{side}#{ply}", self.game))
    }
}
