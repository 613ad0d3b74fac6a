//! The names of openings, by position. The names are Lichess's (CC0), through the `esca` crate.

use std::{fmt, sync::OnceLock};

use shakmaty::Chess;

use crate::{Game, PositionKey, position::fen};

/// No named line is longer than this.
pub const DEEPEST_PLY: usize = 36;

/// `esca` can only be asked by FEN, which would double the time of an import. These are the keys, in order,
/// of the positions that are worth asking about: see `examples/named_positions.rs`.
const NAMED: &[[u8; 8]] = include_bytes!("../data/named-positions.bin").as_chunks().0;
static NAMES: [OnceLock<Option<Opening>>; NAMED.len()] = [const { OnceLock::new() }; NAMED.len()];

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
        Self::by_key(PositionKey::of(position), || Some(position.clone()))
    }

    /// The last named position of the game's main line.
    pub fn of(game: &Game) -> Option<Self> {
        Self::along(game, &game.keys())
    }

    /// The same, for whoever has the game's [keys](Game::keys) already.
    pub fn along(game: &Game, keys: &[PositionKey]) -> Option<Self> {
        let early = keys.iter().take(DEEPEST_PLY + 1).enumerate();
        early.rev().find_map(|(ply, &key)| Self::by_key(key, || game.positions().nth(ply)))
    }

    fn by_key(key: PositionKey, position: impl FnOnce() -> Option<Chess>) -> Option<Self> {
        let index = NAMED.binary_search_by_key(&key.0, |bytes| u64::from_le_bytes(*bytes)).ok()?;
        *NAMES[index].get_or_init(|| Self::look_up(&position()?))
    }

    fn look_up(position: &Chess) -> Option<Self> {
        let opening = esca::openings::lookup(&esca::Position::from_fen(&fen(position)).ok()?)?;
        Some(Self { eco: opening.eco, name: opening.name })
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
    fn the_list_of_named_positions_is_that_of_the_catalogue() {
        use shakmaty::Position;
        assert_eq!(NAMED.len(), esca::openings::count(), "run examples/named_positions.rs again");
        let replies = |position: Chess| {
            Vec::from_iter(
                position.legal_moves().iter().map(|&played| crate::position::after(&position, played)),
            )
        };
        for position in replies(Chess::new()).into_iter().flat_map(replies).flat_map(replies) {
            assert_eq!(Opening::at(&position), Opening::look_up(&position));
        }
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
