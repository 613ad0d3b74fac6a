//! A game's main line, laid out for searching.

use hindsight_chess::{
    Game, Score, Step,
    book::Book,
    opening::{DEEPEST_PLY, Opening},
};
use hindsight_engine::{Limit, Search};
use shakmaty::{Chess, Move, Position};

/// Move `i` leads from position `i` to position `i + 1`.
pub struct Course {
    pub positions: Vec<Chess>,
    pub moves: Vec<Move>,
    /// How many legal moves each position has.
    pub choices: Vec<usize>,
    /// Each position's score by the game's own `[%eval]` comments, or by the rules where the game is over.
    pub given: Vec<Option<Score>>,
    pub in_book: Vec<bool>,
}

impl Course {
    /// As far as the first null move.
    pub fn of(game: &Game, book: Option<&Book>) -> Self {
        let moves: Vec<Move> = game.moves().collect();
        let positions: Vec<Chess> = game.positions().take(moves.len() + 1).collect();
        let choices: Vec<usize> = positions.iter().map(|position| position.legal_moves().len()).collect();

        let commented = std::iter::once(None).chain(game.main_line.iter().map(Step::eval));
        let given = positions.iter().zip(&choices).zip(commented).map(|((position, &choices), commented)| {
            if choices == 0 && position.is_check() {
                Some(Score::MatedIn(0))
            } else if choices == 0 || position.is_insufficient_material() {
                Some(Score::DRAW)
            } else {
                commented.map(|score| score.for_side(position.turn()))
            }
        });
        let in_book = moves.iter().enumerate().map(|(index, &played)| {
            book.is_some_and(|book| book.contains(&positions[index], played))
                || (index < DEEPEST_PLY && Opening::at(&positions[index + 1]).is_some())
        });
        Self { given: given.collect(), in_book: in_book.collect(), positions, moves, choices }
    }

    pub fn move_number(&self, index: usize) -> u32 {
        self.positions[index].fullmoves().get()
    }

    /// With the moves since the last capture or pawn move, which are all that a repetition can involve.
    pub fn search(&self, index: usize, nodes: u64) -> Search {
        let start = index.saturating_sub(self.positions[index].halfmoves() as usize);
        Search {
            history: self.moves[start..index].to_vec(),
            ..Search::of(&self.positions[start], Limit::nodes(nodes))
        }
    }
}
