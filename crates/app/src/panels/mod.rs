//! What the panels beside a board say about a position. Searches report as they go, until they are stopped.

mod book;
mod dots;
mod engine;
mod people;
mod tablebase;
mod verdict;

pub use book::BookPage;
pub(crate) use book::OpenBook;
pub use dots::Dots;
pub use engine::{EngineReport, EngineRequest};
use hindsight_chess::{Ply, Score, WhiteScore, position::parse_fen};
pub use hindsight_engine::Stop;
pub use people::{PeopleReport, PeopleRequest};
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, uci::UciMove};
pub use tablebase::TablePage;
use utoipa::ToSchema;
pub use verdict::MoveVerdict;

use crate::{Error, Result, error::within};

/// More than the longest game that the rules allow.
const MOST_PLIES: usize = 20_000;

/// A position with the way to it, which gives its opening and its repetitions.
#[derive(Clone, Debug, Deserialize, ToSchema)]
pub struct Place {
    /// A FEN.
    pub start: String,
    #[serde(default)]
    #[schema(value_type = Vec<String>)]
    pub moves: Vec<UciMove>,
}

/// A place as far back as its last null move, which no engine may see.
pub(crate) struct Route {
    /// Each move with the position before it.
    pub steps: Vec<(Chess, Move)>,
    pub end: Chess,
}

impl Place {
    pub(crate) fn route(&self) -> Result<Route> {
        within("The number of moves", self.moves.len(), 0, MOST_PLIES)?;
        let start =
            parse_fen(&self.start).map_err(|error| Error::Invalid(format!("The start is {error}.")))?;
        let mut route = Route { steps: Vec::new(), end: start };
        for (number, &uci) in (1..).zip(&self.moves) {
            let (ply, next) = Ply::from_uci(uci, &route.end)
                .ok_or_else(|| Error::Invalid(format!("Move {number}, {uci}, is not legal.")))?;
            let before = std::mem::replace(&mut route.end, next);
            match ply {
                Ply::Move(played) => route.steps.push((before, played)),
                Ply::Pass => route.steps.clear(),
            }
        }
        Ok(route)
    }
}

/// From White's side.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Evaluation {
    /// `+0.4`, `−1.2`, `M3`, `−M2`, `1–0` or `0–1` for a win by the tables, or `#` for checkmate on the board.
    pub text: String,
    /// From −10 to 10; a mate counts as the most.
    pub pawns: f32,
}

impl From<WhiteScore> for Evaluation {
    fn from(score: WhiteScore) -> Self {
        const MOST_PAWNS: f32 = 10.0;
        // Each engine has a number of its own for a win by the tables; Stockfish 15's is the lowest, near 88 pawns.
        const TABLE_WIN: i32 = 8000;
        let pawns = match score.0 {
            Score::Cp(centipawns) => (centipawns as f32 / 100.0).clamp(-MOST_PAWNS, MOST_PAWNS),
            Score::MateIn(_) => MOST_PAWNS,
            Score::MatedIn(_) => -MOST_PAWNS,
        };
        let text = match score.0 {
            Score::MateIn(0) | Score::MatedIn(0) => "#".to_owned(),
            Score::Cp(centipawns) if centipawns >= TABLE_WIN => "1–0".to_owned(),
            Score::Cp(centipawns) if centipawns <= -TABLE_WIN => "0–1".to_owned(),
            _ => score.to_string(),
        };
        Self { text, pawns }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_by_the_tables_reads_as_a_result() {
        let texts =
            [9990, -15265, 1250].map(|centipawns| Evaluation::from(WhiteScore(Score::Cp(centipawns))).text);
        assert_eq!(texts, ["1–0", "0–1", "+12.5"]);
    }
}
