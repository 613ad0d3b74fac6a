//! One man attacks two.

use std::cmp::Reverse;

use shakmaty::{Role, Square};

use super::{Blow, Tactic};
use crate::{Motif, board::Men, exchange::threatens, line::Line, words};

pub fn shows(line: &Line) -> bool {
    line.combinations().any(|[turn, ..]| {
        let (board, forker) = (turn.board(), turn.to);
        let is_prong = |&target: &Square| {
            board.worth(target) > board.worth(forker)
                || board.is_hanging(target) && !board.attackers(forker).contains(target)
        };
        turn.role() != Role::King
            && !board.is_badly_placed(forker)
            && (board.targets(forker) & !board.pawns()).into_iter().filter(is_prong).count() > 1
    })
}

pub fn explains(blow: Blow) -> Option<Tactic> {
    let (victim, board, forker) = (blow.victim()?, blow.turn().board(), blow.turn().to);
    // Beside a piece, a pawn is no second threat.
    let matters = |target| !board.pawns().contains(target) || board.pawns().contains(victim);
    let mut prongs: Vec<Square> = board.targets(forker).into_iter().collect();
    prongs.retain(|&target| threatens(board, forker, target) && matters(target));
    if prongs.len() < 2 || !prongs.contains(&victim) || !blow.is_cashed_by(forker) {
        return None;
    }
    prongs.sort_by_key(|&target| Reverse(board.worth(target)));
    let clause = format!("forks {}", words::list(prongs.iter().map(|&target| words::man(board, target))));
    Some(blow.tactic(Motif::Fork, clause, prongs.into_iter().map(|target| (forker, target)).collect()))
}
