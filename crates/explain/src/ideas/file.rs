//! A rook takes an open file, and uses it.

use shakmaty::{Position, Rank, Role};

use super::{Idea, standing_move};
use crate::line::Line;

pub fn finds(line: &Line) -> Option<Idea> {
    let first =
        standing_move(line).filter(|first| first.role() == Role::Rook && !first.played.is_capture())?;
    let (board, side, file) = (first.board(), line.attacker(), first.to.file());
    let is_free = first.from.file() != file
        && (board.pawns() | board.rooks().without(first.to)).is_disjoint(file)
        && !first.after.is_check();
    let mut later = line.attacks().skip(1).take(3);
    let entry = later.find(|it| {
        it.from == first.to && it.to.file() == file && side.relative_rank(it.to.rank()) >= Rank::Fifth
    });
    let goal = entry.map_or(first.to, |entry| entry.to);
    (is_free && (entry.is_some() || line.turns.len() == 1)).then(|| {
        let clause = format!(
            "takes the open {file}-file{}",
            entry.map(|_| format!(", with a way in on {goal}")).unwrap_or_default()
        );
        Idea::new(clause, vec![(first.to, goal)], 275)
    })
}

#[cfg(test)]
#[test]
fn open_files() {
    let start = "r5k1/pp3ppp/8/8/8/8/PP3PPP/R5K1 w";
    super::table(
        finds,
        &[
            (start, "Rd1 h6 Rd7", "Rd1 takes the open d-file, with a way in on d7."),
            (start, "Rd1 Kf8 Kf1 Ke7", ""),
            (start, "Rb1 h6 b4", ""),
        ],
    );
}
