//! A knight settles in the enemy's half, backed by a pawn, where no pawn can ever attack him.

use shakmaty::{File, Rank, Role};

use super::{Idea, new_attacks, standing_move};
use crate::{board::Men, line::Line, words::man};

pub fn finds(line: &Line) -> Option<Idea> {
    let first =
        standing_move(line).filter(|first| first.role() == Role::Knight && !first.played.is_capture())?;
    let (board, side, post) = (first.board(), line.attacker(), first.to);
    let rank = side.relative_rank(post.rank());
    let is_advanced = matches!(rank, Rank::Fifth | Rank::Sixth) && !matches!(post.file(), File::A | File::H);
    let mut enemy_pawns = board.by_piece((!side).pawn()).into_iter();
    let can_be_chased = enemy_pawns
        .any(|pawn| pawn.file().distance(post.file()) == 1 && side.relative_rank(pawn.rank()) > rank);
    let support = (board.guards(post) & board.pawns()).first()?;
    let mut clause = "settles the knight on an outpost, where no pawn can attack it".to_owned();
    let mut arrows = vec![(support, post), (post, post)];
    if let Some(&attack @ (_, target)) = new_attacks(first).first() {
        clause += &format!(", and hits {}", man(board, target));
        arrows.push(attack);
    }
    (is_advanced && !can_be_chased && !moves_on(line)).then(|| Idea::new(clause, arrows, 300))
}

/// Whether the man who makes the first move is soon taken, or moves again.
fn moves_on(line: &Line) -> bool {
    let post = line.turns[0].to;
    line.turns.iter().take(5).skip(1).any(|turn| turn.from == post || turn.captures_on(post))
}

#[cfg(test)]
#[test]
fn outposts() {
    super::table(
        finds,
        &[
            (
                "6k1/pp3ppp/3p4/4p3/4P3/2N5/8/6K1 w",
                "Nd5 Kf8",
                "Nd5 settles the knight on an outpost, where no pawn can attack it.",
            ),
            ("6k1/ppp2ppp/3p4/4p3/4P3/2N5/8/6K1 w", "Nd5 Kf8", ""),
            ("6k1/pp3ppp/3pb3/4p3/4P3/2N5/8/6K1 w", "Nd5 Bxd5", ""),
        ],
    );
}
