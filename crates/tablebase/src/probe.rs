//! What a tablebase says of each move in one position, whichever tablebase it is.

use std::{cmp::Reverse, ops::Neg};

use hindsight_chess::position::after;
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position};
use utoipa::ToSchema;

use crate::Gap;

/// The result with best play, with the half-move clock as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Worth {
    Loss,
    /// A loss that the 50-move rule turns into a draw.
    BlessedLoss,
    Draw,
    /// A win that the 50-move rule turns into a draw.
    CursedWin,
    Win,
}

/// What would be written on the score sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Lost,
    Drawn,
    Won,
}

/// A move, from the side of whoever makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rated {
    pub played: Move,
    pub worth: Worth,
    /// The distance to zeroing in the position after the move: the plies to the next capture, pawn move or
    /// mate. Zero in a draw, and after mate.
    pub dtz_after: u32,
    /// Whether the true distance may be one ply longer.
    pub is_rounded: bool,
    pub mates: bool,
}

#[derive(Clone, Debug)]
pub struct Probe {
    /// Best first.
    pub moves: Vec<Rated>,
    /// Why some legal moves are not among them.
    pub gap: Option<Gap>,
}

impl Worth {
    pub fn standing(self) -> Standing {
        match self {
            Self::Loss => Standing::Lost,
            Self::BlessedLoss | Self::Draw | Self::CursedWin => Standing::Drawn,
            Self::Win => Standing::Won,
        }
    }
}

/// As the other side sees it.
impl Neg for Worth {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::BlessedLoss => Self::CursedWin,
            Self::Draw => Self::Draw,
            Self::CursedWin => Self::BlessedLoss,
            Self::Win => Self::Loss,
        }
    }
}

impl Rated {
    pub fn draw(played: Move) -> Self {
        Self { played, worth: Worth::Draw, dtz_after: 0, is_rounded: false, mates: false }
    }

    /// The plies to the next capture, pawn move or mate, counting this move. A mate counts as none.
    pub fn dtz(&self) -> u32 {
        match self {
            Self { mates: true, .. } | Self { worth: Worth::Draw, .. } => 0,
            _ if self.played.is_zeroing() => 1,
            _ => 1 + self.dtz_after,
        }
    }
}

impl Probe {
    pub fn new(position: &Chess, mut moves: Vec<Rated>, gap: Option<Gap>) -> Self {
        moves.sort_by_cached_key(|rated| {
            let dtz = i64::from(rated.dtz());
            let haste = if rated.worth > Worth::Draw { dtz } else { -dtz };
            // Of equal moves, the one that a player would expect comes first.
            let gain = Reverse((rated.played.promotion(), rated.played.capture()));
            (Reverse(rated.worth), haste, hangs(position, rated.played), gain, rated.dtz_after)
        });
        Self { moves, gap }
    }

    /// None where the game is over, or where a move that is not known might be better.
    pub fn best(&self) -> Option<&Rated> {
        // Only a mate beats a capture or pawn move that wins, and no table is needed to see one.
        self.moves.first().filter(|best| self.gap.is_none() || (best.worth == Worth::Win && best.dtz() <= 1))
    }

    pub fn rated(&self, played: Move) -> Option<&Rated> {
        self.moves.iter().find(|rated| rated.played == played)
    }

    /// Whether the mover's win, draw or loss stands. None where the tables cannot tell.
    pub fn keeps_result(&self, played: Move) -> Option<bool> {
        let standing = self.rated(played)?.worth.standing();
        Some(standing == Standing::Won || standing == self.best()?.worth.standing())
    }

    /// In a win the fewest plies to zeroing, in a loss the most, and in a draw any move that holds it.
    pub fn is_optimal(&self, played: Move) -> Option<bool> {
        let (rated, best) = (self.rated(played)?, self.best()?);
        // Where rounding leaves a doubt, the move has the benefit of it.
        let slack = |rated: &Rated| u32::from(rated.is_rounded && !rated.played.is_zeroing());
        Some(match best.worth.standing() {
            standing if standing != rated.worth.standing() => false,
            Standing::Won => rated.dtz() <= best.dtz() + slack(best),
            Standing::Drawn => true,
            Standing::Lost => rated.dtz() + slack(rated) >= best.dtz(),
        })
    }
}

/// Whether the other side can then take a man for nothing, or for a lesser one.
pub fn hangs(position: &Chess, played: Move) -> bool {
    let next = after(position, played);
    next.capture_moves().into_iter().any(|capture| {
        let is_answered = after(&next, capture).capture_moves().iter().any(|back| back.to() == capture.to());
        capture.capture() > played.capture() && (!is_answered || capture.capture() > Some(capture.role()))
    })
}
