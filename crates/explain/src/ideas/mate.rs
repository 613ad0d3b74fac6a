//! A threat of mate.

use shakmaty::{Chess, Position};

use super::{Idea, standing_move};
use crate::{
    exchange::{mates_by_checks, pass},
    line::{Line, Turn},
};

pub fn finds(line: &Line) -> Option<Idea> {
    // A move out of check only lets an older threat stand.
    let first = standing_move(line).filter(|first| !first.before.is_check())?;
    let (mate, moves) = quickest_mate(&pass(&first.after)?)?;
    let clause = match moves {
        1 => format!("threatens {}", mate.san()),
        _ => format!("threatens mate in {moves}, starting with {}", mate.san()),
    };
    Some(
        Idea { may_be_idle: true, ..Idea::new(clause, vec![(mate.from, mate.to)], i32::MAX) }
            .beside_an_attack(first),
    )
}

fn quickest_mate(position: &Chess) -> Option<(Turn, usize)> {
    (1..=2).find_map(|moves| {
        let mate = position.legal_moves().into_iter().find(|&it| mates_by_checks(position, it, moves))?;
        Some((Turn::new(position, mate), moves))
    })
}

#[cfg(test)]
#[test]
fn threats_of_mate() {
    super::table(
        finds,
        &[
            ("3q1rk1/5ppp/8/8/8/3B4/5PPP/3Q2K1 w", "Qh5 g6", "Qh5 threatens Qxh7#."),
            ("3q1rk1/5ppp/8/7p/8/3B4/5PPP/3Q2K1 w", "Qxh5 g6", "Qxh5 takes a pawn and threatens Qxh7#."),
            // The knight guards h7, and takes the queen besides.
            ("3q1rk1/5ppp/5n2/8/8/3B4/5PPP/3Q2K1 w", "Qh5 Nxh5", ""),
        ],
    );
}
