//! What is said about a move, and what is drawn with it.

use hindsight_chess::Mark;
use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;
use utoipa::ToSchema;

use crate::Motif;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Explanation {
    #[schema(example = "Qd7 allows Nc7+, which forks the king and the rook on a8, winning a rook.")]
    pub text: String,
    /// The motifs that the sentence rests on.
    pub motifs: Vec<Motif>,
    pub marks: Vec<Mark>,
    /// The moves from the position to the board on which the marks are true.
    #[schema(value_type = Vec<String>)]
    pub shown_after: Vec<UciMove>,
    pub cause: Cause,
}

/// The kind of reason that a sentence gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// A better move won something, or saved the game.
    MissedChance,
    /// The move made the opponent's blow possible.
    AllowedThreat,
    /// The blow was threatened already, and the move did not stop it.
    IgnoredThreat,
    /// No material goes, but something lasting does: castling, the king's cover, a passed pawn.
    Concession,
    /// Not a mistake: the sentence says what a good move achieves.
    Achievement,
    /// Nothing is certain, so the sentence gives the line and its score and no more.
    Unknown,
}

impl Cause {
    pub fn is_specific(self) -> bool {
        self != Self::Unknown
    }
}
