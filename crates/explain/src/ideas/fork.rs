//! A fork is threatened.

use shakmaty::{Chess, Position};

use super::{Idea, standing_move};
use crate::{
    exchange::pass,
    line::{Line, Turn},
    motifs::fork::on_top_of,
    proof::wins_by_force,
};

pub fn finds(line: &Line) -> Option<Idea> {
    let first = standing_move(line).filter(|first| !first.before.is_check())?;
    let unanswered = pass(&first.after)?;
    let is_new = |fork: &Turn| winning_forks(&first.before).all(|(old, _)| old.played != fork.played);
    let (fork, men) = winning_forks(&unanswered).find(|(fork, _)| is_new(fork))?;
    let clause = format!("threatens {}, forking {men}", fork.san());
    Some(Idea::new(clause, vec![(fork.from, fork.to)], 325))
}

fn winning_forks(position: &Chess) -> impl Iterator<Item = (Turn, String)> {
    position.legal_moves().into_iter().filter_map(|played| {
        let turn = Turn::new(position, played);
        let men = on_top_of(&turn).filter(|_| wins_by_force(&turn) >= 2)?;
        Some((turn, men))
    })
}

#[cfg(test)]
#[test]
fn threatened_forks() {
    super::table(
        finds,
        &[
            (
                "r3k3/7p/8/8/8/2N5/7P/6K1 w",
                "Nb5 Kd7",
                "Nb5 threatens Nc7+, forking the king and the rook on a8.",
            ),
            // The bishop guards c7.
            ("r2bk3/7p/8/8/8/2N5/7P/6K1 w", "Nb5 Kd7", ""),
        ],
    );
}
