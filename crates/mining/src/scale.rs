//! Engines disagree about what a pawn is worth.
//!
//! Stockfish shrank its scores in version 15.1, so that a pawn up wins half of its own games. Lichess's curve of win
//! chance and the analysis that our models learned from are older. So mining speaks the old scale, in which a
//! threshold means what it meant on Lichess, and cards the new, so that either engine accepts the same answers.

use hindsight_chess::Score;
use hindsight_engine::Builtin;

/// The best fit of Stockfish 15.1's scores to Lichess's of 2022.
const OLD_PAWNS_IN_A_NEW: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Old,
    New,
}

impl Scale {
    /// None for an engine that we do not know.
    fn of(engine: &str) -> Option<Self> {
        if engine == Builtin::NAME {
            return Some(Self::Old);
        }
        let version = engine.strip_prefix("Stockfish ")?.split(' ').next()?;
        Some(if version.parse().is_ok_and(|version: f32| version <= 15.0) { Self::Old } else { Self::New })
    }

    /// Brings an engine's scores to this scale. An unknown engine is taken at its word.
    pub fn converter(self, engine: &str) -> impl Fn(Score) -> Score + use<> {
        let factor = match (Self::of(engine), self) {
            (Some(Self::New), Self::Old) => OLD_PAWNS_IN_A_NEW,
            (Some(Self::Old), Self::New) => OLD_PAWNS_IN_A_NEW.recip(),
            _ => 1.0,
        };
        move |score| match score {
            Score::Cp(centipawns) => Score::Cp((centipawns as f32 * factor).round() as i32),
            mate => mate,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_engine_known_to_speak_the_other_scale_is_converted() {
        for (engine, old, new) in [
            ("Stockfish 15.1", 450, 300),
            ("Stockfish dev-20260318-e38f5b2", 450, 300),
            ("Stockfish 11 64 POPCNT", 300, 200),
            (Builtin::NAME, 300, 200),
            ("Lc0 v0.31", 300, 300),
        ] {
            let converted = [Scale::Old, Scale::New].map(|scale| scale.converter(engine)(Score::Cp(300)));
            assert_eq!(converted, [Score::Cp(old), Score::Cp(new)], "{engine}");
        }
        assert_eq!(Scale::Old.converter("Stockfish 17")(Score::MatedIn(2)), Score::MatedIn(2));
    }
}
