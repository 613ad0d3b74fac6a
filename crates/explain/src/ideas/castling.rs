//! The king is kept from castling, by a check or by a watch on his way.

use shakmaty::{Position, attacks};

use super::{Idea, standing_move};
use crate::{exchange::pass, line::Line};

pub fn finds(line: &Line) -> Option<Idea> {
    let first = standing_move(line).filter(|first| !first.played.is_capture())?;
    let castling = pass(&first.before)?.legal_moves().into_iter().find(|it| it.is_castle())?;
    let (king, goal) = (castling.from()?, castling.castling_side()?.king_to(!line.attacker()));
    let watched = (first.board().attacks_from(first.to) & attacks::between(king, goal).with(king).with(goal))
        .first()?;
    let still_can = first.after.legal_moves().iter().any(|it| it.is_castle());
    let does_soon = line.turns.iter().take(6).skip(1).step_by(2).any(|reply| reply.played.is_castle());
    let clause = match first.after.is_check() {
        true => "catches the king in the centre before it castles".to_owned(),
        false => format!("keeps the king from castling by covering {watched}"),
    };
    (!still_can && !does_soon).then(|| Idea::new(clause, vec![(first.to, watched), (king, king)], 325))
}

#[cfg(test)]
#[test]
fn kings_kept_in_the_centre() {
    let open = "3qk2r/2p2ppp/8/8/8/8/5PPP/2B2QK1 w k";
    super::table(
        finds,
        &[
            (open, "Ba3 Qd5", "Ba3 keeps the king from castling by covering f8."),
            (open, "Qe2+ Qe7", "Qe2+ catches the king in the centre before it castles."),
            (open, "Ba3 c5 Bb2 O-O", ""),
            (open, "Bb2 Qd5", ""),
        ],
    );
}
