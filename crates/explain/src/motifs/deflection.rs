//! A guard is forced away from what he guards.

use shakmaty::Position;

use super::{Blow, Tactic};
use crate::{
    Motif,
    board::value,
    exchange::at_stake,
    line::{Line, Turn},
    words::man,
};

pub fn shows(line: &Line) -> bool {
    line.combinations().any(|[bait, reply, blow]| {
        let is_modest = match blow.played.capture() {
            Some(victim) => value(victim) <= value(blow.role()),
            None => blow.played.is_promotion(),
        };
        let watched_the_pawn = blow.played.is_promotion()
            && reply.from.file() == blow.to.file()
            && bait.board().attacks_from(reply.from).contains(blow.from);
        is_modest
            && bait.played.capture().is_none_or(|taken| value(taken) < value(bait.role()))
            && is_forced_away(bait, reply, blow)
            && (bait.board().attacks_from(reply.from).contains(blow.to) || watched_the_pawn)
    })
}

/// The reply takes the bait or meets its check, and the man who makes it does not guard the blow's square.
fn is_forced_away(bait: &Turn, reply: &Turn, blow: &Turn) -> bool {
    (reply.to == bait.to || bait.after.is_check())
        && ![bait.to, reply.to].contains(&blow.to)
        && !reply.board().attacks_from(reply.to).contains(blow.to)
}

pub fn explains(blow: Blow) -> Option<Tactic> {
    let (victim, reply, bait, payoff) = (blow.victim()?, blow.only_reply()?, blow.turn(), blow.payoff());
    let board = bait.board();
    let works = is_forced_away(bait, reply, payoff)
        && board.attacks_from(reply.from).contains(victim)
        && at_stake(board, victim) < at_stake(reply.board(), victim);
    works.then(|| {
        let (guard, guarded) = (man(board, reply.from), man(board, victim));
        let (answer, capture, spoils) = (reply.san(), payoff.san(), blow.win.spoils());
        let clause = format!("draws {guard} away from {guarded}: after {answer}, {capture} wins {spoils}");
        let tactic =
            blow.tactic(Motif::Deflection, clause, vec![(reply.from, reply.to), (payoff.from, victim)]);
        Tactic { says_spoils: true, told: blow.place + 3, ..tactic }
    })
}
