//! The mates that have names.

use shakmaty::{Bitboard, Position, attacks};

use crate::{board::Men, line::Line};

/// The king is mated along his back rank, shut in by his own men.
pub fn shows_back_rank(line: &Line) -> bool {
    line.mate().is_some_and(|mate| {
        let (board, defender) = (mate.board(), mate.after.turn());
        let rank = Bitboard::from(defender.backrank());
        (mate.after.us() & board.kings() & rank).into_iter().any(|king| {
            let mut exits = (attacks::king_attacks(king) & !rank).into_iter();
            mate.after.checkers().intersects(rank)
                && exits.all(|exit| mate.after.us().contains(exit) && board.attackers(exit).is_empty())
        })
    })
}

/// A knight mates a king whose own men fill every square around him.
pub fn shows_smothered(line: &Line) -> bool {
    line.mate().is_some_and(|mate| {
        let (board, defenders) = (mate.board(), mate.after.us());
        mate.after.checkers().intersects(board.knights())
            && (defenders & board.kings())
                .into_iter()
                .all(|king| attacks::king_attacks(king).is_subset(defenders))
    })
}
