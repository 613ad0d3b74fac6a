//! Attacks on the king that neither mate nor win material within sight.

use shakmaty::Position;

use crate::{
    board::Men,
    exchange::{mates_by_checks, pass},
    line::{Line, Turn},
    reason::Reason,
};

/// Three checks in a row that move the king, from the first move or after one trade.
pub fn checks(line: &Line) -> Option<Reason> {
    let opens_with_a_trade = line.turns.first_chunk().is_some_and(|[take, back]| back.captures_on(take.to));
    let is_a_run = |&first: &usize| {
        let checks = line.turns.iter().skip(first).step_by(2).take(3);
        checks.filter(|turn| turn.after.is_check()).count() == 3
    };
    let plies = 5 + [0, 2].into_iter().take(1 + usize::from(opens_with_a_trade)).find(is_a_run)?;
    let (board, defender) = (line.position(plies).board(), !line.attacker());
    let king = board.king_of(defender)?;
    let has_an_army = (board.pieces() & board.by_color(!defender)).more_than_one();
    let clause = format!("keeps the king on the run{}", line.sequel(plies));
    (has_an_army && line.start.board().king_of(defender) != Some(king))
        .then(|| Reason::new(line, clause, plies))
}

/// The first move makes a new threat of mate in one or two.
pub fn mate_threat(line: &Line) -> Option<Reason> {
    let first = line.turns.first().filter(|first| !first.before.is_check())?;
    let unanswered = pass(&first.after)?;
    let (mate, moves) = (1..=2).find_map(|moves| {
        let mate =
            unanswered.legal_moves().into_iter().find(|&it| mates_by_checks(&unanswered, it, moves))?;
        Some((Turn::new(&unanswered, mate), moves))
    })?;
    let clause = match moves {
        1 => format!("threatens {}", mate.san()),
        _ => format!("threatens mate in {moves}, starting with {}", mate.san()),
    };
    Some(Reason::new(line, clause, 1).showing(line, 1, vec![(mate.from, mate.to)]))
}
