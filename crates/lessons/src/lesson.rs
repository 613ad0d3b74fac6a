//! A lesson: a position, what to find in it, and the words around it.

use hindsight_chess::position::after;
use hindsight_explain::Motif;
use serde::Serialize;
use shakmaty::{Chess, Move, Position};
use utoipa::ToSchema;

use crate::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = LessonLevel)]
pub enum Level {
    Beginner,
    Intermediate,
    Advanced,
}

#[derive(Debug)]
pub struct Lesson {
    /// Progress is stored under it, so it never changes.
    pub id: String,
    pub level: Level,
    pub theme: &'static Theme,
    pub title: String,
    pub start: Chess,
    /// The moves from `start` to `position`.
    pub lead_in: Vec<Move>,
    pub position: Chess,
    pub task: String,
    pub hint: String,
    /// The one to show comes first; never empty.
    pub answers: Vec<Answer>,
    /// What the first answer has to show.
    pub motifs: Vec<Motif>,
    /// What any wrong first move fails to do.
    pub miss: String,
    pub traps: Vec<Trap>,
    pub explanation: String,
}

#[derive(Debug)]
pub struct Answer {
    /// The learner's moves with the replies between them.
    pub asked: Vec<Move>,
    /// Played for the learner afterwards.
    pub sequel: Vec<Move>,
}

/// A tempting first move that has words of its own.
#[derive(Debug)]
pub struct Trap {
    /// The move, and what follows it.
    pub line: Vec<Move>,
    pub text: String,
}

impl Lesson {
    /// Every first move that is right.
    pub fn accepted(&self) -> Vec<Move> {
        let mut moves = Vec::from_iter(self.answers.iter().map(|answer| answer.asked[0]));
        moves.dedup();
        moves
    }

    pub fn moves_to_find(&self) -> usize {
        self.answers[0].asked.len().div_ceil(2)
    }

    pub fn ends_in_mate(&self) -> bool {
        self.position_after(&self.answers[0].asked).is_checkmate()
    }

    pub fn position_after(&self, moves: &[Move]) -> Chess {
        moves.iter().fold(self.position.clone(), |position, &played| after(&position, played))
    }
}
