//! About how many moves each side needs to take back to reach the start.
//!
//! The number is a guess, which only orders the search. That there is no way back at all is never a guess.

mod origins;
mod pieces;
mod plan;
mod routes;

use std::iter::zip;

use origins::{Choices, origins};
use pieces::{Pieces, leaves_back_rank};
use plan::{Plan, members, plan};
pub use routes::at_home;
use routes::{Field, Obstacles, Routes, on_empty_board};
use shakmaty::{Bitboard, Board, ByColor, Color, File, Rank, Square};

use super::keys::{Memo, mix};
use crate::Diagram;

/// The moves that a promoted piece counts for, once it is back on the last rank.
const PROMOTION: f32 = 8.0;

pub struct Estimate {
    pub moves: ByColor<f32>,
    /// The same for diagrams with the same pawns and the same men missing.
    pub family: u64,
}

/// Remembers what diagrams near each other have in common.
pub struct Estimator {
    routes: ByColor<Memo<Routes>>,
    origins: ByColor<Memo<Choices>>,
    plans: Memo<Option<ByColor<Plan>>>,
}

impl Estimator {
    /// `room` scales the memory, which is about 4 kB for each.
    pub fn new(room: usize) -> Self {
        Self {
            routes: ByColor::new_with(|_| Memo::new(room)),
            origins: ByColor::new_with(|_| Memo::new(room)),
            plans: Memo::new(8 * room),
        }
    }

    /// `None` if no game leads to the diagram.
    pub fn estimate(&mut self, diagram: &Diagram) -> Option<Estimate> {
        let board = &diagram.board;
        let at_home = at_home(board);
        let walls = routes::walls(diagram, at_home);
        let mut pieces = self.routes.as_mut().zip_color().map(|(side, memo)| {
            let obstacles = Obstacles::of(board, side, walls, at_home);
            Pieces::of(board, side, memo.get(obstacles.key(), || Routes::round(obstacles, side)), walls)
        });
        let pieces = ByColor { white: pieces.white.take()?, black: pieces.black.take()? };

        let stocks = pieces.as_ref().map(Pieces::stock);
        let pawns = ByColor::new_with(|side| board.by_piece(side.pawn()));
        let family =
            mix(mix(mix(pawns.white.0, 0), pawns.black.0), stocks.white.key() << 32 | stocks.black.key());
        let plans = (*self.plans.get(family, || {
            let choices = self.origins.as_mut().zip_color();
            plan(
                choices.map(|(side, memo)| memo.get(mix(pawns[side].0, 0), || origins(pawns[side], side))),
                stocks,
            )
        }))?;

        let mut moves = ByColor::new_with(|side| {
            pieces[side].moves as f32
                + plans[side].moves
                + promotions(board, side, &pieces[side], &plans[side])
        });
        for side in Color::ALL {
            let owed = 16 - board.by_color(side).count();
            if owed > 0 {
                let fetching = fetching(board, side, &pieces, &plans[side]) as f32;
                // Both sides have a part in putting a man back.
                moves[side] += owed as f32 + 0.5 * fetching;
                moves[!side] += 0.5 * owed as f32 + 0.5 * fetching;
            }
        }
        Some(Estimate { moves, family })
    }
}

/// The moves that take a side's promoted pieces to the last rank, and from there home.
fn promotions(board: &Board, side: Color, pieces: &Pieces, plan: &Plan) -> f32 {
    let mut moves = 0.0;
    for (man, role) in pieces.promoted.into_iter().filter_map(|man| Some((man, board.role_at(man)?))) {
        let squares = members(plan.promotion_files).map(|file| square(file, side, Rank::Eighth));
        let way = squares.map(|square| on_empty_board(role, man)[square.to_usize()]).fold(6, u8::min);
        moves += PROMOTION + f32::from(way);
    }
    moves
}

/// The moves that it takes the other side's pieces to put a side's missing men back, and those to get home.
fn fetching(board: &Board, side: Color, pieces: &ByColor<Pieces>, plan: &Plan) -> u32 {
    const LONGEST: u8 = 9;
    let detours: Field = pieces[!side].detours();
    let mut moves = 0;
    for (_, way) in pieces[side].missing() {
        let longest = if plan.fed_pawns && leaves_back_rank(way) { 2 } else { LONGEST };
        moves += u32::from(zip(&detours, way).map(|(detour, way)| detour + way).fold(longest, u8::min));
    }
    let blockers: Bitboard = board.by_piece((!side).pawn());
    for file in members(plan.lost_files) {
        let steps =
            [(Rank::Second, 0), (Rank::Third, 1), (Rank::Fourth, 1), (Rank::Fifth, 2), (Rank::Sixth, 3)];
        let stops = steps.into_iter().map(|(rank, way)| (square(file, side, rank), way));
        let stops = stops.take_while(|&(stop, _)| !blockers.contains(stop));
        moves += u32::from(stops.map(|(stop, way)| detours[stop.to_usize()] + way).fold(LONGEST, u8::min));
    }
    moves
}

fn square(file: u8, side: Color, rank: Rank) -> Square {
    Square::from_coords(File::new(file.into()), side.relative_rank(rank))
}

#[cfg(test)]
mod tests {
    use shakmaty::{Chess, Position, Role, fen::Fen};

    use super::*;

    #[test]
    fn no_position_of_a_game_is_ruled_out() {
        let (mut random, mut estimator) = (fastrand::Rng::with_seed(1), Estimator::new(64));
        for game in 0..600 {
            // Where some pawns stay at home, men are shut in, and are taken or promoted behind the lines.
            let idle = Bitboard(random.u64(..) | if game % 2 == 0 { random.u64(..) } else { 0 });
            let mut position = Chess::default();
            for _ in 0..160 {
                let mut moves = position.legal_moves();
                moves.retain(|played| {
                    played.role() != Role::Pawn || !played.from().is_some_and(|from| idle.contains(from))
                });
                let castling = moves.iter().find(|played| played.is_castle());
                let Some(&played) = castling.or_else(|| random.choice(&moves)) else { break };
                position.play_unchecked(played);
                let diagram = Diagram::from(&position);
                assert!(estimator.estimate(&diagram).is_some(), "{}", diagram.fen());
            }
        }
    }

    #[test]
    fn dead_ends_are_ruled_out() {
        for fen in [
            "rnbqkbnr/pppppppp/8/8/2B5/8/PPPPPPPP/RNBQK1NR b", // a bishop shut out
            "rnbqkbnr/pppppppp/8/8/4K3/8/PPPPPPPP/RNBQ1BNR b", // a king shut out
            "rnbqkbnr/pppppppp/8/8/8/2P5/PPP1PPPP/RNBQKBNR b", // a capture, and nobody missing
            "rn1qkbnr/pppppppp/8/8/8/2P5/PPP1PPPP/RNBQKBNR b", // the missing bishop never left home
            "4k3/8/8/8/8/P7/PP6/4K3 b",                        // three pawns from two files
        ] {
            let diagram = Diagram::from(fen.parse::<Fen>().unwrap().as_setup());
            assert!(Estimator::new(1).estimate(&diagram).is_none(), "{fen}");
        }
    }
}
