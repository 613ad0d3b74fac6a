//! A game with everything that PGN can say about it.

mod address;
mod clocks;
mod code;
pub mod commands;
mod day;
mod edits;
mod identity;
mod keys;
mod merge;
mod scale;
mod tags;

pub use address::Address;
pub use code::MoveCode;
use compact_str::CompactString;
pub(crate) use day::Day;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Move, Position, san::SanPlus};
pub use tags::{Speed, Tags};

use crate::position::after;

/// Every move in it is legal where it stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Game {
    pub tags: Tags,
    pub start: Chess,
    /// The text before the first move.
    pub comment: String,
    pub main_line: Line,
}

pub type Line = Vec<Step>;

/// One move with its notes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub ply: Ply,
    pub glyphs: Vec<Glyph>,
    /// The text that introduces a variation; only its first step has one.
    pub lead: String,
    /// The text after the move, with its `[%clk]`, `[%eval]` and other commands as written. Most are short
    /// enough to need no allocation.
    pub comment: CompactString,
    /// Lines that are played instead of this move.
    pub variations: Vec<Line>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ply {
    Move(Move),
    /// A null move, which annotators use to show a threat. It is never made in check.
    Pass,
}

/// A numeric annotation glyph: `$1` is `!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Glyph(pub u8);

impl Game {
    /// The start, and the position after each move of the main line.
    pub fn positions(&self) -> impl Iterator<Item = Chess> {
        let later = self.main_line.iter().scan(self.start.clone(), |position, step| {
            *position = step.ply.play(position)?;
            Some(position.clone())
        });
        std::iter::once(self.start.clone()).chain(later)
    }

    /// The moves of the main line up to its first null move: what an engine may be shown.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.main_line.iter().map_while(|step| match step.ply {
            Ply::Move(played) => Some(played),
            Ply::Pass => None,
        })
    }

    /// An untagged game from moves in standard notation, for tests and tables.
    ///
    /// # Panics
    /// If a move is not legal.
    pub fn from_moves(moves: &str) -> Self {
        let steps = moves.split_whitespace().scan(Chess::new(), |position, san| {
            let played = san.parse::<SanPlus>().ok().and_then(|san| san.san.to_move(position).ok());
            let played = played.unwrap_or_else(|| panic!("{san} is not legal"));
            position.play_unchecked(played);
            Some(Step::new(Ply::Move(played)))
        });
        Self { main_line: steps.collect(), ..Self::default() }
    }
}

impl Glyph {
    /// A move can have only one of `!`, `?` and their like.
    fn judges_the_move(self) -> bool {
        (1..=6).contains(&self.0)
    }
}

impl Step {
    pub fn new(ply: Ply) -> Self {
        Self {
            ply,
            glyphs: Vec::new(),
            lead: String::new(),
            comment: CompactString::default(),
            variations: Vec::new(),
        }
    }
}

impl Ply {
    /// The position after it; none for a pass in check.
    pub fn play(self, position: &Chess) -> Option<Chess> {
        match self {
            Self::Move(played) => Some(after(position, played)),
            Self::Pass => {
                let mut setup = position.to_setup(EnPassantMode::Legal);
                setup.fullmoves = setup.fullmoves.saturating_add(setup.turn.fold_wb(0, 1));
                setup.swap_turn();
                setup.position(CastlingMode::Standard).ok()
            }
        }
    }
}
