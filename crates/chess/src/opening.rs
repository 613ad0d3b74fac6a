//! Named openings, by position. The lines and their names are those of lichess-org/chess-openings (CC0).

use std::{fmt, sync::LazyLock};

use rustc_hash::FxHashMap;
use shakmaty::{Chess, Position, san::SanPlus};

use crate::{Game, PositionKey};

/// No named line is longer than this.
const DEEPEST_PLY: usize = 36;

/// It has every position of every named line, with the name of the line that ends there.
static THEORY: LazyLock<FxHashMap<PositionKey, Option<Opening>>> = LazyLock::new(|| {
    let mut theory = FxHashMap::default();
    for row in include_str!("../data/openings.tsv").lines().skip(1) {
        let [eco, name, line] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row} lacks a column") };
        let mut position = Chess::new();
        for word in line.split(' ').filter(|word| !word.ends_with('.')) {
            let played = word.parse::<SanPlus>().ok().and_then(|word| word.san.to_move(&position).ok());
            position.play_unchecked(played.expect("the named lines are legal"));
            theory.entry(PositionKey::of(&position)).or_default();
        }
        theory.insert(PositionKey::of(&position), Some(Opening { eco, name }));
    }
    theory
});

/// Whether some named line passes through this position.
pub fn is_theory(position: &Chess) -> bool {
    THEORY.contains_key(&PositionKey::of(position))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    pub eco: &'static str,
    pub name: &'static str,
}

/// A code from A00 to E99.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Eco(u16);

impl Opening {
    /// The name of exactly this position, however it was reached.
    pub fn at(position: &Chess) -> Option<Self> {
        *THEORY.get(&PositionKey::of(position))?
    }

    /// The last named position of the game's main line.
    pub fn of(game: &Game) -> Option<Self> {
        Self::along(&game.keys())
    }

    /// The same, for whoever has the game's [keys](Game::keys) already.
    pub fn along(keys: &[PositionKey]) -> Option<Self> {
        keys.iter().take(DEEPEST_PLY + 1).rev().find_map(|key| *THEORY.get(key)?)
    }
}

impl Eco {
    pub const COUNT: u16 = 500;

    /// In any case, and without the finer divisions that some programs add: `b22a` is B22.
    pub fn parse(text: &str) -> Option<Self> {
        let &[volume, tens @ b'0'..=b'9', ones @ b'0'..=b'9', ref rest @ ..] = text.trim().as_bytes() else {
            return None;
        };
        let volume = volume.to_ascii_uppercase().checked_sub(b'A')?;
        let number = u16::from(volume) * 100 + u16::from((tens - b'0') * 10 + (ones - b'0'));
        Self::numbered(number).filter(|_| !rest.first().is_some_and(u8::is_ascii_digit))
    }

    /// The game's own tag wins over the code of its opening.
    pub fn of(game: &Game, opening: Option<Opening>) -> Option<Self> {
        game.tags.get("ECO").and_then(Self::parse).or_else(|| Self::parse(opening?.eco))
    }

    /// A00 is 0.
    pub fn numbered(number: u16) -> Option<Self> {
        (number < Self::COUNT).then_some(Self(number))
    }

    pub fn number(self) -> u16 {
        self.0
    }
}

impl fmt::Display for Eco {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{:02}", char::from(b'A' + (self.0 / 100) as u8), self.0 % 100)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::from_moves;

    #[test]
    fn a_transposition_has_the_same_name() {
        let direct = Opening::at(&from_moves("d4 Nf6 c4 e6 Nc3 Bb4")).unwrap();
        assert_eq!((direct.eco, direct.name), ("E20", "Nimzo-Indian Defense"));
        assert_eq!(Opening::at(&from_moves("c4 e6 Nc3 Nf6 d4 Bb4")), Some(direct));
        assert_eq!(Opening::at(&Chess::new()), None);
    }

    #[test]
    fn a_game_is_named_by_its_last_named_position() {
        let game = Game::from_moves("e4 e6 d4 d5 e5 h6 a3 a6");
        assert_eq!(Opening::of(&game).unwrap().name, "French Defense: Advance Variation");
    }

    #[test]
    fn a_position_on_the_way_to_a_name_is_theory_too() {
        let on_the_way = from_moves("e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4");
        assert!(is_theory(&on_the_way) && Opening::at(&on_the_way).is_none());
        assert!(!is_theory(&from_moves("e4 e5 Ba6")));
    }

    #[test]
    fn a_tag_that_is_a_code_wins() {
        let mut game = Game::from_moves("e4 e6");
        for (tag, code) in [("b22a", "B22"), ("?", "C00"), ("F00", "C00"), ("A001", "C00"), (" E99", "E99")] {
            game.tags.set("ECO", tag);
            assert_eq!(Eco::of(&game, Opening::of(&game)).unwrap().to_string(), code, "{tag}");
        }
    }
}
