//! A piece who has strayed into the enemy's half is left without a safe move.

use shakmaty::{Position, Rank};

use super::{Idea, standing_move};
use crate::{board::Men, exchange::pass, line::Line, motifs::trapped::has_no_way_out, words::man};

pub fn finds(line: &Line) -> Option<Idea> {
    let first = standing_move(line).filter(|first| !first.played.is_capture())?;
    let (board, before) = (first.board(), pass(&first.before)?);
    let piece = (board.pieces() & first.after.us()).into_iter().find(|&piece| {
        line.attacker().relative_rank(piece.rank()) <= Rank::Fourth
            && has_no_way_out(&first.after, piece)
            && !has_no_way_out(&before, piece)
            && line.turns.iter().take(6).all(|turn| turn.from != piece)
    })?;
    let clause = format!("shuts in {}, leaving it no safe move", man(board, piece));
    Some(Idea::new(clause, vec![(piece, piece)], 375))
}

#[cfg(test)]
#[test]
fn cages() {
    super::table(
        finds,
        &[
            ("2k5/Bpp5/8/8/8/8/P7/6K1 b", "b6 a4", "b6 shuts in the bishop on a7, leaving it no safe move."),
            // The pawn is simply taken.
            ("2k5/Bp6/8/8/8/8/P7/6K1 b", "b6 a4", ""),
        ],
    );
}
