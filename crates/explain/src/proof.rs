//! Checking an engine's line with a short search of our own.
//!
//! A line shows one way to play. A sentence claims more: that the defender had no plain way out.

use hindsight_chess::position::after;
use shakmaty::{Move, Position};

use crate::{
    board::{Men, value},
    exchange::{exchange, haul, quickest_mate, resolve, threatens},
    line::{Line, Turn},
    win::{Win, is_race},
};

const LONGEST_WITH_A_CHOICE: usize = 7;

/// Whether the defender, at this place in the line, hands over material with a plain way to keep it.
/// Engines do so in lost positions, or for reasons too deep to be seen in the quoted moves.
pub fn is_a_gift(line: &Line, win: &Win, place: usize) -> bool {
    given_away(line, place) >= win.size.max(2)
}

/// How much more the defender loses at this place in the line than he has to.
pub fn given_away(line: &Line, place: usize) -> i32 {
    let turn = &line.turns[place];
    if is_a_free_choice(line, place) { resolve(&turn.before, 2).0 - wins_by_force(turn) } else { 0 }
}

/// Whether the moves that lead to a win may be quoted as the way to it. The attacker's must be forcing. A line
/// shows only one of the defender's tries, so he may have one free choice in a short line, and none in a long one.
pub fn is_forced(line: &Line, win: &Win) -> bool {
    let way = &line.turns[..win.plies - 1];
    let choices = (1..way.len()).step_by(2).filter(|&place| is_a_free_choice(line, place)).count();
    let keeps_the_initiative = |turn: &Turn| turn.before.is_check() || is_forcing(turn);
    is_race(line)
        || choices <= usize::from(win.plies <= LONGEST_WITH_A_CHOICE)
            && way.iter().step_by(2).skip(1).all(keeps_the_initiative)
}

/// A move of the defender's that neither meets a check nor takes back.
fn is_a_free_choice(line: &Line, place: usize) -> bool {
    let turn = &line.turns[place];
    !turn.before.is_check() && !turn.captures_on(line.turns[place - 1].to)
}

/// The material that a move wins against any reply, once the captures are over.
pub fn wins_by_force(turn: &Turn) -> i32 {
    haul(turn.played) - resolve(&turn.after, 1).0
}

/// Whether a move takes, checks or makes a new attack that must be met.
pub fn is_forcing(turn: &Turn) -> bool {
    let (old, new) = (turn.before.board(), turn.board());
    let is_newly_attacked = |target| {
        let mut attackers = new.attackers(target).into_iter();
        attackers.any(|from| threatens(new, from, target) && !threatens(old, from, target))
    };
    haul(turn.played) > 0 || new.by_color(turn.after.turn()).into_iter().any(is_newly_attacked)
}

/// For a capture that looks like a mere trade: the obvious way to take back, and the move that punishes it.
pub fn poisoned_recapture(capture: &Turn) -> Option<[Turn; 2]> {
    if !capture.played.is_capture() || exchange(capture.before.board(), capture.from, capture.to) > 0 {
        return None;
    }
    let recaptures = capture.after.capture_moves().into_iter().filter(|it| it.to() == capture.to);
    let recapture = recaptures.min_by_key(|it: &Move| value(it.role()))?;
    let position = after(&capture.after, recapture);
    if let Some((mate, _)) = quickest_mate(&position) {
        return Some([Turn::new(&capture.after, recapture), Turn::new(&position, mate)]);
    }
    let depth = if position.board().pieces().is_empty() { 4 } else { 2 };
    let (gain, punishment) = resolve(&position, depth);
    let punishment = *punishment.first().filter(|_| gain >= haul(recapture))?;
    Some([Turn::new(&capture.after, recapture), Turn::new(&position, punishment)])
}
