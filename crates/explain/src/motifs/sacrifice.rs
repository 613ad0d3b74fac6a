//! Material is given up for something better.

use shakmaty::{Position, Role};

use crate::{exchange::exchange, line::Line};

/// Less than this, in pawns, is no sacrifice.
const STAKE: i32 = 2;

pub fn shows(line: &Line) -> bool {
    let defender_promotes = line.turns.iter().skip(1).step_by(2).any(|reply| reply.played.is_promotion());
    !defender_promotes && (3..=line.turns.len()).step_by(2).any(|plies| line.gain(plies) <= -STAKE)
}

/// The man whom the first move gives up, if he is taken and not paid for on the spot.
pub fn offered(line: &Line) -> Option<Role> {
    let [offer, reply] = line.turns.first_chunk()?;
    let is_sacrifice = reply.captures_on(offer.to)
        && line.gain(3) <= -STAKE
        && exchange(offer.before.board(), offer.from, offer.to) <= -STAKE;
    is_sacrifice.then_some(offer.role())
}
