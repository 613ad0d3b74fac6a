//! The moves of an ending so far, and the rules that end it.

use hindsight_chess::{PositionKey, play_line};
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position, uci::UciMove};

#[derive(Clone, Debug)]
pub struct History {
    start: Chess,
    moves: Vec<Move>,
    position: Chess,
    /// Of the start, and of the position after each move.
    keys: Vec<PositionKey>,
}

/// A draw that can be claimed is claimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    Mate,
    Stalemate,
    InsufficientMaterial,
    Repetition,
    FiftyMoves,
}

pub const PLIES_TO_A_DRAW: u32 = 100;

impl History {
    pub fn new(start: Chess) -> Self {
        Self { keys: vec![PositionKey::of(&start)], position: start.clone(), start, moves: Vec::new() }
    }

    pub fn start(&self) -> &Chess {
        &self.start
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn position(&self) -> &Chess {
        &self.position
    }

    pub fn after(&self, played: Move) -> Self {
        let mut next = self.clone();
        next.play(played);
        next
    }

    /// As far as the line is legal.
    pub fn followed_by(mut self, line: &[UciMove]) -> Self {
        play_line(&self.position.clone(), line).for_each(|(_, played)| self.play(played));
        self
    }

    pub fn play(&mut self, played: Move) {
        self.position.play_unchecked(played);
        self.moves.push(played);
        self.keys.push(PositionKey::of(&self.position));
    }

    /// How often the position has stood on the board, counting now.
    pub fn occurrences(&self) -> usize {
        self.keys.iter().filter(|&key| Some(key) == self.keys.last()).count()
    }

    /// Whether any position has stood on the board twice.
    pub fn has_repeated(&self) -> bool {
        self.keys.iter().enumerate().any(|(index, key)| self.keys[..index].contains(key))
    }

    pub fn end(&self) -> Option<End> {
        [
            (End::Mate, self.position.is_checkmate()),
            (End::Stalemate, self.position.is_stalemate()),
            (End::InsufficientMaterial, self.position.is_insufficient_material()),
            (End::Repetition, self.occurrences() >= 3),
            (End::FiftyMoves, self.position.halfmoves() >= PLIES_TO_A_DRAW),
        ]
        .into_iter()
        .find_map(|(end, applies)| applies.then_some(end))
    }
}
