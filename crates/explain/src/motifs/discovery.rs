//! A man steps aside and uncovers the attack of another: discovered attacks and double checks.

use shakmaty::{Position, Square, attacks};

use super::{Blow, Tactic};
use crate::{
    Motif,
    board::Men,
    exchange::threatens,
    line::{Line, Turn},
    words::man,
};

pub fn shows(line: &Line) -> bool {
    let uncovers_check = |turn: &Turn| {
        turn.after.is_check() && !turn.after.checkers().contains(turn.to) && !turn.played.is_castle()
    };
    line.attacks().any(uncovers_check)
        || line.combinations().any(|[step, reply, capture]| {
            capture.played.is_capture()
                && attacks::between(capture.from, capture.to).contains(step.from)
                && ![capture.from, capture.to].contains(&step.to)
                && reply.to != capture.to
                && !step.played.is_castle()
        })
}

pub fn shows_double_check(line: &Line) -> bool {
    line.attacks().any(|turn| turn.after.checkers().more_than_one())
}

pub fn explains(blow: Blow) -> Option<Tactic> {
    let (victim, turn, board) = (blow.victim()?, blow.turn(), blow.turn().board());
    let (slider, target) =
        uncovered(turn).max_by_key(|&(_, target)| (target == victim, board.worth(target)))?;
    let mut arrows = vec![(slider, target)];
    if turn.after.checkers().more_than_one() {
        let king = board.king_of(turn.after.turn())?;
        arrows = turn.after.checkers().into_iter().map(|checker| (checker, king)).collect();
        return blow
            .only_reply()
            .map(|_| blow.tactic(Motif::DoubleCheck, "gives double check".to_owned(), arrows));
    }
    let discovery = match board.kings().contains(target) {
        true => format!("uncovers check from {}", man(board, slider)),
        false => format!("uncovers an attack on {} from {}", man(board, target), man(board, slider)),
    };
    let clause = if target == victim && blow.is_cashed_by(slider) {
        match turn.after.is_check() {
            true => format!("gives check and {discovery}"),
            false => discovery,
        }
    } else if threatens(board, turn.to, victim)
        && blow.is_cashed_by(turn.to)
        && board.worth(target) >= board.worth(victim)
    {
        arrows.push((turn.to, victim));
        format!("attacks {} and {discovery}", man(board, victim))
    } else {
        return None;
    };
    Some(blow.tactic(Motif::DiscoveredAttack, clause, arrows))
}

/// The threats that a move uncovers, each as the slider and his target.
fn uncovered(turn: &Turn) -> impl Iterator<Item = (Square, Square)> {
    let board = turn.board();
    let sliders = (turn.before.us() & turn.after.them() & board.sliders()).into_iter();
    sliders.flat_map(|slider| board.targets(slider).into_iter().map(move |target| (slider, target))).filter(
        |&(slider, target)| {
            attacks::between(slider, target).contains(turn.from) && threatens(board, slider, target)
        },
    )
}
