//! Opening, middlegame and endgame, divided as Lichess divides them.

use serde::{Deserialize, Serialize};
use shakmaty::{Bitboard, Board, Chess, Color, Position};
use utoipa::ToSchema;

use crate::position::pieces;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Opening,
    Middlegame,
    Endgame,
}

impl Phase {
    /// The phase of the last of a game's positions so far. A phase never goes back.
    pub fn after<'a>(positions: impl IntoIterator<Item = &'a Chess>) -> Self {
        positions.into_iter().map(|position| Self::of(position.board())).max().unwrap_or(Self::Opening)
    }

    fn of(board: &Board) -> Self {
        let pieces = pieces(board).count();
        let developed = |side: Color| (board.by_color(side) & side.backrank()).count() < 4;
        if pieces <= 6 {
            Self::Endgame
        } else if pieces <= 10 || Color::ALL.into_iter().any(developed) || mixedness(board) > 150 {
            Self::Middlegame
        } else {
            Self::Opening
        }
    }
}

/// How far the two armies have met, summed over every block of two by two squares.
fn mixedness(board: &Board) -> i32 {
    let blocks =
        (0..7).flat_map(|rank| (0..7).map(move |file| (rank, Bitboard(0x0303 << (8 * rank + file)))));
    blocks
        .map(|(rank, block)| {
            let y: i32 = rank + 1;
            match ((board.white() & block).count(), (board.black() & block).count()) {
                (0, 1) => 1 + y,
                (0, 2) if y <= 5 => 8 - y,
                (0, 3 | 4) if y <= 6 => 10 - y,
                (1, 0) => 9 - y,
                (1, 1) => 5 + (4 - y).abs(),
                (1, 2) => 11 - y,
                (1, 3) => 12 - y,
                (2, 0) if y >= 3 => y,
                (2, 1) => 3 + y,
                (2, 2) => 7,
                (3 | 4, 0) if y >= 2 => y + 2,
                (3, 1) => 4 + y,
                _ => 0,
            }
        })
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::{from_moves, parse_fen};

    #[test]
    fn mixedness_matches_lichess() {
        assert_eq!(mixedness(Chess::new().board()), 0);
        assert_eq!(mixedness(from_moves("e4 e6 d4 d5 e5 c5").board()), 85);
    }

    #[test]
    fn a_phase_never_goes_back() {
        let ending = parse_fen("4k3/8/8/8/8/8/8/R3K3 w - -").unwrap();
        assert_eq!(Phase::after([&Chess::new()]), Phase::Opening);
        assert_eq!(Phase::after([&ending, &Chess::new()]), Phase::Endgame);
    }
}
