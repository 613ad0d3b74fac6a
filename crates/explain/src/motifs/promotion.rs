//! A pawn gets through.

use shakmaty::Position;

use super::{Blow, Tactic};
use crate::{
    Motif,
    line::Line,
    words::{man, name},
};

pub fn shows(line: &Line) -> bool {
    line.attacks().any(|turn| turn.played.is_promotion())
}

/// The pawn promotes, and the new piece either stays or costs the defender dearly.
pub fn explains(blow: Blow) -> Option<Tactic> {
    let (line, payoff, decisive) = (blow.line, blow.payoff(), blow.win.decisive);
    let piece = name(payoff.played.promotion()?);
    let stays = !line.turns.get(decisive + 1).is_some_and(|reply| reply.captures_on(payoff.to));
    let pawn = line.trace(payoff.from, decisive, 0);
    let (clause, told) = match (decisive, stays) {
        (0, true) => (format!("makes a new {piece}"), 1),
        (0, false) => (format!("promotes and wins {}", blow.win.spoils()), 1),
        _ => {
            let pawn = man(line.start.board(), pawn);
            (format!("gets {pawn} through to promote: {}", line.san(decisive + 1)), decisive + 1)
        }
    };
    let tactic = blow.tactic(Motif::Promotion, clause, vec![(pawn, payoff.to)]);
    Some(Tactic { place: 0, says_spoils: true, shown: 0, told, ..tactic })
}
