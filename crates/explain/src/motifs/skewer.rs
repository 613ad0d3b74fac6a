//! A man must step aside, and the one behind him falls.

use shakmaty::{Position, attacks};

use super::{Blow, Tactic};
use crate::{
    Motif,
    board::{Men, value},
    exchange::threatens,
    line::Line,
    words::man,
};

pub fn shows(line: &Line) -> bool {
    line.combinations().any(|[_, flight, capture]| {
        attacks::between(capture.from, capture.to).contains(flight.from)
            && flight.to != capture.to
            && capture.played.capture().is_some_and(|victim| value(flight.role()) > value(victim))
            && capture.before.board().is_badly_placed(capture.to)
            && !capture.after.is_checkmate()
    })
}

pub fn explains(blow: Blow) -> Option<Tactic> {
    let (victim, flight, board) = (blow.victim()?, blow.only_reply()?, blow.turn().board());
    let ray =
        board.x_rays_through(flight.from).find(|ray| ray.slider == blow.turn().to && ray.back == victim)?;
    let is_skewer = board.worth(ray.front) >= board.worth(victim)
        && threatens(board, ray.slider, ray.front)
        && blow.payoff().from == ray.slider;
    is_skewer.then(|| {
        let clause = format!("skewers {} and {}", man(board, ray.front), man(board, victim));
        blow.tactic(Motif::Skewer, clause, vec![(ray.slider, victim)])
    })
}
