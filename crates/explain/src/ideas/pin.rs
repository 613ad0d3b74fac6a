//! A piece is pinned, and the pin bites: he is attacked in it.

use shakmaty::{Position, Role, Square};

use super::{Idea, new_attacks, standing_move};
use crate::{
    Motif,
    board::Men,
    exchange::{at_stake, exchange},
    line::{Line, Turn},
    motifs::pin::binding_pin,
    words::man,
};

pub fn finds(line: &Line) -> Option<Idea> {
    let first = standing_move(line)?;
    let (board, attacks) = (first.board(), new_attacks(first));
    (board.pieces() & first.after.us()).into_iter().find_map(|piece| {
        let pin = binding_pin(board, piece)?;
        if board.targets(piece).contains(pin.slider) && exchange(board, piece, pin.slider) >= 0 {
            return None;
        }
        let (front, back) = (man(board, piece), man(board, pin.back));
        let mut arrows = vec![(pin.slider, pin.back), (piece, piece)];
        let clause = if pin.slider == first.to {
            let is_new = binding_pin(first.before.board(), piece).is_none_or(|old| old.slider != first.from);
            let bites = attacks.iter().any(|&(_, target)| target == piece) || is_piled_on(line, piece);
            (is_new && bites).then(|| format!("pins {front} to {back}"))?
        } else {
            arrows[1] = (first.to, piece);
            attacks.contains(&arrows[1]).then(|| format!("attacks {front} while it is pinned to {back}"))?
        };
        Some(Idea { motif: Some(Motif::Pin), ..Idea::new(clause, arrows, 450) })
    })
}

/// Whether he is still pinned after the reply, and the attacker then hits him again, or could with a pawn.
fn is_piled_on(line: &Line, piece: Square) -> bool {
    let position = line.position(2);
    let hits = |turn: &Turn| new_attacks(turn).contains(&(turn.to, piece));
    let mut pushes = position.legal_moves().into_iter().filter(|it| it.role() == Role::Pawn);
    line.turns.len() < 2
        || binding_pin(position.board(), piece).is_some()
            && (line.attacks().skip(1).take(2).any(hits)
                || pushes.any(|push| {
                    let push = Turn::new(position, push);
                    hits(&push) && at_stake(push.board(), push.to) == 0
                }))
}

#[cfg(test)]
#[test]
fn pins() {
    super::table(
        finds,
        &[
            ("4k3/1p5p/2n5/8/3PP3/8/8/5BK1 w", "Bb5 h6", "Bb5 pins the knight on c6 to the king."),
            (
                "4k3/1p6/2n5/1B6/3PP3/8/8/6K1 w",
                "d5 Kd8",
                "d5 attacks the knight on c6 while it is pinned to the king.",
            ),
            // Nothing can attack the pinned knight.
            ("4k3/1p6/2n5/8/8/8/8/5BK1 w", "Bb5 Kd8 Kf2", ""),
            // A bishop that can take the pinner is only offered a trade.
            ("4k3/1p6/2b5/8/P2PP3/8/8/5BK1 w", "Bb5 Kd7", ""),
        ],
    );
}
