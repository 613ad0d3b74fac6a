//! A piece is attacked with nowhere to go, and is taken in the end.

use shakmaty::Square;

use super::{Idea, new_attacks, standing_move};
use crate::{Motif, line::Line, motifs::trapped::is_trapped, words::man};

pub fn finds(line: &Line) -> Option<Idea> {
    let first = standing_move(line)?;
    let is_lost = |piece| line.turns.len() == 1 || falls(line, piece, 7);
    let attack = new_attacks(first)
        .into_iter()
        .find(|&(_, piece)| is_trapped(&first.after, piece) && is_lost(piece))?;
    let clause = format!("attacks {}, and leaves it no safe square", man(first.board(), attack.1));
    Some(Idea { motif: Some(Motif::TrappedPiece), ..Idea::new(clause, vec![attack], 600) })
}

/// Whether the attacker takes, within so many plies, the man who stands on `square` after the first move.
fn falls(line: &Line, square: Square, plies: usize) -> bool {
    let mut later = line.turns.iter().enumerate().take(plies).skip(2).step_by(2);
    later.any(|(place, turn)| turn.played.is_capture() && line.trace(turn.to, place, 1) == square)
}

#[cfg(test)]
#[test]
fn traps() {
    let cornered = "2k5/B1p5/1p6/8/8/8/8/6K1 b";
    super::table(
        finds,
        &[
            (cornered, "Kb7 Kf2 Kxa7", "Kb7 attacks the bishop on a7, and leaves it no safe square."),
            // The bishop can be guarded.
            ("2k5/B1p5/1p6/8/8/8/8/1R4K1 b", "Kb7 Ra1 c5", ""),
            ("2k5/B1p5/8/8/8/8/8/6K1 b", "Kb7 Bd4", ""),
        ],
    );
}
