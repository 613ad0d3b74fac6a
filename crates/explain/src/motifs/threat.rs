//! A threat of mate that costs material to meet.

use shakmaty::Position;

use super::{Blow, Tactic};
use crate::{
    Motif,
    exchange::{mates_by_checks, pass, threatens},
    line::Turn,
    words::man,
};

pub fn explains(blow: Blow) -> Option<Tactic> {
    let (victim, turn, board) = (blow.victim()?, blow.turn(), blow.turn().board());
    // A move out of check only lets an older threat stand.
    blow.only_reply().filter(|_| !turn.before.is_check())?;
    let unanswered = pass(&turn.after)?;
    let mate = unanswered.legal_moves().into_iter().find(|&mate| mates_by_checks(&unanswered, mate, 1))?;
    let mate = Turn::new(&unanswered, mate);
    let mut tactic =
        blow.tactic(Motif::Fork, format!("threatens {}", mate.san()), vec![(mate.from, mate.to)]);
    if threatens(board, turn.to, victim) {
        tactic.clause += &format!(" and attacks {}", man(board, victim));
        tactic.arrows.push((turn.to, victim));
    } else {
        tactic.clause += &blow.outcome();
        tactic = Tactic { motifs: Vec::new(), says_spoils: true, told: blow.win.plies, ..tactic };
    }
    Some(tactic)
}

#[cfg(test)]
mod tests {
    use crate::{
        Motif,
        testing::{Verdict::*, table},
    };

    #[test]
    fn double_attacks_with_a_threat_of_mate() {
        table(
            Motif::Fork,
            &[
                ("r4rk1/5ppp/8/8/8/3B4/4QPPP/6K1 w", "Qe4 g6 Qxa8 Rxa8", Absent),
                (
                    "5rk1/1n3ppp/8/8/8/3B4/4QPPP/6K1 w",
                    "Qe4 g6 Qxb7",
                    ReasonOnly("Qe4 threatens Qxh7# and attacks the knight on b7, winning a knight."),
                ),
            ],
        );
    }
}
