//! A rook gets in among the pawns of the seventh rank.

use shakmaty::{Position, Rank, Role};

use super::{Idea, standing_move};
use crate::{
    board::Men,
    line::Line,
    words::{list, man},
};

pub fn finds(line: &Line) -> Option<Idea> {
    let first = standing_move(line).filter(|first| first.role() == Role::Rook)?;
    let (board, seventh) = (first.board(), line.attacker().relative_rank(Rank::Seventh));
    let pawns = board.targets(first.to) & board.pawns() & seventh;
    let stays = (line.position(4).board().by_piece(line.attacker().rook()) & seventh).any();
    let named = list(pawns.into_iter().map(|pawn| man(board, pawn)));
    let clause = format!(
        "brings the rook to the {} rank, where it attacks {named}",
        line.attacker().fold_wb("seventh", "second")
    );
    (first.from.rank() != seventh && pawns.any() && first.to.rank() == seventh && stays)
        .then(|| Idea::new(clause, pawns.into_iter().map(|pawn| (first.to, pawn)).collect(), 275))
}

#[cfg(test)]
#[test]
fn rooks_on_the_seventh() {
    super::table(
        finds,
        &[
            (
                "r5k1/1p3ppp/8/8/8/8/5PPP/3R2K1 w",
                "Rd7 b5",
                "Rd7 brings the rook to the seventh rank, where it attacks the b7 pawn and the f7 pawn.",
            ),
            // It is chased away at once.
            ("r4k2/1p3ppp/8/8/8/8/5PPP/3R2K1 w", "Rd7 Ke8 Rd1", ""),
        ],
    );
}
