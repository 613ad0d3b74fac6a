//! Material, central pieces and advanced pawns.

use shakmaty::{Color, Role};

use super::board::{Board, Move, worth};

pub struct Evaluator;

impl Evaluator {
    pub fn new(_plies: usize) -> Self {
        Self
    }

    pub fn set_root(&mut self, _board: &Board) {}

    pub fn note(&mut self, _ply: usize, _before: &Board, _played: Option<Move>) {}

    pub fn evaluate(&mut self, _ply: usize, board: &Board) -> i32 {
        let ending = (board.occupied() & !board.role(Role::Pawn)).count() <= 6;
        let total = |side: Color| -> i32 {
            let men = Role::ALL
                .into_iter()
                .flat_map(|role| board.men(side, role).into_iter().map(move |at| (role, at)));
            men.map(|(role, at)| {
                let (file, rank) = (at.file() as i32, side.relative_rank(at.rank()) as i32);
                let central = file.min(7 - file) + rank.min(7 - rank);
                worth(role)
                    + match role {
                        Role::Pawn => rank * rank * if ending { 3 } else { 1 } + 2 * central,
                        Role::Knight | Role::Bishop => 8 * central,
                        Role::King if ending => 10 * central,
                        Role::King => -15 * central,
                        Role::Rook | Role::Queen => 2 * central,
                    }
            })
            .sum()
        };
        10 + total(board.turn) - total(!board.turn)
    }
}
