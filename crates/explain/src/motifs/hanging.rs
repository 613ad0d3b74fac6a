//! A man is simply there for the taking.

use shakmaty::{Position, Role};

use super::{Blow, Tactic};
use crate::{
    Motif,
    board::{Men, value},
    exchange::exchange,
    line::Line,
    words::man,
};

pub fn shows(line: &Line) -> bool {
    line.turns.first().is_some_and(|capture| {
        capture.played.capture().is_some_and(|victim| victim != Role::Pawn)
            && line.start.board().is_hanging(capture.to)
            && !takes_back(line)
            && (line.turns.len() < 3 || line.gain(3) >= line.gain(1))
    })
}

/// Whether the first move only completes a trade that the defender began.
fn takes_back(line: &Line) -> bool {
    line.last.as_ref().zip(line.turns.first()).is_some_and(|(last, capture)| {
        capture.captures_on(last.to)
            && last.played.capture().map(value) >= capture.played.capture().map(value)
    })
}

pub fn explains(blow: Blow) -> Option<Tactic> {
    let (capture, board) = (blow.turn(), blow.line.start.board());
    let role = capture.played.capture().filter(|_| blow.win.decisive == 0)?;
    let square = blow.win.victim(blow.line, 0);
    if !capture.played.is_en_passant() && exchange(board, capture.from, square) <= 0 {
        return None;
    }
    let (victim, is_loose) = (man(board, square), capture.board().attackers(capture.to).is_empty());
    let clause = match (blow.win.is_just(role), is_loose) {
        (true, _) if takes_back(blow.line) => format!("takes back on {square}"),
        (true, true) => format!("takes {victim} for nothing"),
        (true, false) => format!("wins {victim}"),
        (false, _) => format!("wins {}", blow.win.spoils()),
    };
    let mut tactic = blow.tactic(Motif::HangingPiece, clause, vec![(capture.from, capture.to)]);
    if role == Role::Pawn || takes_back(blow.line) {
        tactic.motifs.clear();
    }
    Some(Tactic { says_spoils: true, shown: 0, ..tactic })
}
