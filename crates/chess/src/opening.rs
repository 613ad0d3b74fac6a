//! The names of openings, by position. The names are Lichess's (CC0), through the `esca` crate.

use std::{cell::RefCell, collections::HashMap};

use shakmaty::Chess;

use crate::{Game, PositionKey, position::fen};

/// No named line is longer than this.
const DEEPEST_PLY: usize = 36;
const REMEMBERED_POSITIONS: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opening {
    pub eco: &'static str,
    pub name: &'static str,
}

impl Opening {
    /// The name of exactly this position, however it was reached.
    pub fn at(position: &Chess) -> Option<Self> {
        thread_local! {
            // `esca` takes a FEN, which costs far more than a hash.
            static KNOWN: RefCell<HashMap<PositionKey, Option<Opening>>> = RefCell::default();
        }
        KNOWN.with_borrow_mut(|known| {
            if known.len() >= REMEMBERED_POSITIONS {
                known.clear();
            }
            *known.entry(PositionKey::of(position)).or_insert_with(|| {
                let opening = esca::openings::lookup(&esca::Position::from_fen(&fen(position)).ok()?)?;
                Some(Self { eco: opening.eco, name: opening.name })
            })
        })
    }

    /// The last named position of the game's main line.
    pub fn of(game: &Game) -> Option<Self> {
        let positions: Vec<Chess> = game.positions().take(DEEPEST_PLY + 1).collect();
        positions.iter().rev().find_map(Self::at)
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
}
