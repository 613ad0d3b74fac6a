//! A passed pawn advances, and becomes a danger.

use shakmaty::{Rank, Role, Square};

use super::{Idea, standing_move};
use crate::{line::Line, pawns};

pub fn finds(line: &Line) -> Option<Idea> {
    let first = standing_move(line).filter(|first| first.role() == Role::Pawn)?;
    let side = line.attacker();
    let rank = side.relative_rank(first.to.rank());
    let goes_on = line.turns.len() == 1 || line.attacks().skip(1).take(2).any(|turn| turn.from == first.to);
    let distance = match rank {
        Rank::Seventh => "one step",
        Rank::Sixth => "two steps",
        Rank::Fifth if goes_on => "three steps",
        _ => return None,
    };
    let is_lost = line.turns.iter().take(6).skip(1).step_by(2).any(|reply| reply.captures_on(first.to));
    let goal = Square::from_coords(first.to.file(), (!side).backrank());
    let clause = format!("gets a passed pawn to {}, {distance} from promotion", first.to);
    (pawns::passed(first.board(), side).contains(first.to) && !is_lost)
        .then(|| Idea::new(clause, vec![(first.to, goal)], if goes_on { 450 } else { 275 }))
}

#[cfg(test)]
#[test]
fn passed_pawns() {
    super::table(
        finds,
        &[
            ("6k1/5pp1/8/P7/8/8/8/6K1 w", "a6 Kf8", "a6 gets a passed pawn to a6, two steps from promotion."),
            ("6k1/1p3pp1/8/P7/8/8/8/6K1 w", "a6 Kf8", ""),
            // It only walks into the king.
            ("1k6/5pp1/8/P7/8/8/8/6K1 w", "a6 Ka7 Kf2 Kxa6", ""),
        ],
    );
}
