//! Pawn structure.

use shakmaty::{Bitboard, Board, Color, Square, attacks};

/// On how many of the files around a king on `home` a pawn of his stands one or two steps ahead.
pub fn cover(board: &Board, home: Square, side: Color) -> usize {
    let (step, pawns) = (side.fold_wb(8, -8), board.by_piece(side.pawn()));
    let porch = (attacks::king_attacks(home).with(home) & home.rank()).shift(step);
    ((pawns | pawns.shift(-step)) & porch).count()
}

pub fn passed(board: &Board, side: Color) -> Bitboard {
    let is_passed = |&pawn: &Square| {
        board.by_piece((!side).pawn()).into_iter().all(|enemy| {
            enemy.file().distance(pawn.file()) > 1
                || side.relative_rank(enemy.rank()) <= side.relative_rank(pawn.rank())
        })
    };
    board.by_piece(side.pawn()).into_iter().filter(is_passed).collect()
}

pub fn isolated(board: &Board, side: Color) -> Bitboard {
    let pawns = board.by_piece(side.pawn());
    let is_alone = |pawn: &Square| pawns.into_iter().all(|other| other.file().distance(pawn.file()) != 1);
    pawns.into_iter().filter(is_alone).collect()
}

pub fn doubled_and_isolated(board: &Board, side: Color) -> Bitboard {
    let weak = isolated(board, side);
    weak.into_iter().filter(|pawn| (weak & pawn.file()).more_than_one()).collect()
}
