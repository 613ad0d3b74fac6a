//! The commands in a move's comment, such as `[%clk]` and `[%eval]`.

use std::time::Duration;

use super::Step;
use crate::{Score, WhiteScore};

impl Step {
    /// The evaluation of the position after the move. `#0` gives none, since it does not say who is mated.
    pub fn eval(&self) -> Option<WhiteScore> {
        // A depth may follow a comma.
        let value = self.command("[%eval")?.split([',', ' ']).next()?;
        let score = match value.strip_prefix('#') {
            Some(mate) => match mate.parse::<i16>().ok()? {
                0 => return None,
                moves @ 1.. => Score::MateIn(moves.unsigned_abs()),
                moves => Score::MatedIn(moves.unsigned_abs()),
            },
            None => Score::Cp(
                (value.parse::<f64>().ok().filter(|pawns| pawns.is_finite())? * 100.0).round() as i32
            ),
        };
        Some(WhiteScore(score))
    }

    /// The time that the mover had left after the move.
    pub fn clock(&self) -> Option<Duration> {
        let mut parts = self.command("[%clk")?.split(':');
        let seconds = parts.try_fold(0.0, |sum, part| Some(sum * 60.0 + part.parse::<f64>().ok()?))?;
        (0.0..1e9).contains(&seconds).then(|| Duration::from_millis((seconds * 1000.0).round() as u64))
    }

    fn command(&self, opening: &str) -> Option<&str> {
        let (_, rest) = self.comment.split_once(opening)?;
        Some(rest.split_once(']')?.0.trim())
    }
}

/// `[%clk 0:02:59.5]`, with tenths only where there are some.
pub fn clock(left: Duration) -> String {
    let (seconds, tenths) = (left.as_secs(), left.subsec_millis() / 100);
    let tenths = if tenths > 0 { format!(".{tenths}") } else { String::new() };
    format!("[%clk {}:{:02}:{:02}{tenths}]", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// A comment's commands, and its prose without them.
pub fn split(comment: &str) -> (Vec<&str>, String) {
    let (mut commands, mut prose, mut rest) = (Vec::new(), Vec::new(), comment);
    while let Some(start) = rest.find("[%")
        && let Some(length) = rest[start..].find(']')
    {
        prose.push(rest[..start].trim());
        commands.push(&rest[start..=start + length]);
        rest = &rest[start + length + 1..];
    }
    prose.push(rest.trim());
    prose.retain(|part| !part.is_empty());
    (commands, prose.join(" "))
}
