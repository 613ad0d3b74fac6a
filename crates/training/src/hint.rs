//! The two hints that every mode gives: first the piece, then the move.

use hindsight_chess::{Mark, Tone, san, uci};
use hindsight_explain::role_name;
use shakmaty::{Chess, Move};

/// The words and the mark once that many hints have been taken.
pub(crate) fn hint(position: &Chess, wanted: Move, taken: u8) -> Option<(String, Mark)> {
    let (from, to) = uci(wanted).from().zip(uci(wanted).to())?;
    match taken {
        0 => None,
        1 => Some((
            format!("Move your {} on {from}.", role_name(wanted.role())),
            Mark::circle(from, Tone::Good),
        )),
        _ => Some((format!("Play {}.", san(position, wanted)), Mark::arrow(from, to, Tone::Good))),
    }
}
