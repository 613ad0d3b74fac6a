//! The names of tactical ideas.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A tactical idea. It is stored and sent under the name of Lichess's puzzle theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Motif {
    HangingPiece,
    Fork,
    Pin,
    Skewer,
    DiscoveredAttack,
    DoubleCheck,
    TrappedPiece,
    CapturingDefender,
    Deflection,
    Attraction,
    Sacrifice,
    Promotion,
    BackRankMate,
    SmotheredMate,
    MateIn1,
    MateIn2,
    MateIn3,
    MateIn4,
    /// Five moves or more.
    MateIn5,
}

impl Motif {
    pub const ALL: [Self; 19] = [
        Self::HangingPiece,
        Self::Fork,
        Self::Pin,
        Self::Skewer,
        Self::DiscoveredAttack,
        Self::DoubleCheck,
        Self::TrappedPiece,
        Self::CapturingDefender,
        Self::Deflection,
        Self::Attraction,
        Self::Sacrifice,
        Self::Promotion,
        Self::BackRankMate,
        Self::SmotheredMate,
        Self::MateIn1,
        Self::MateIn2,
        Self::MateIn3,
        Self::MateIn4,
        Self::MateIn5,
    ];

    /// The name that players read.
    pub fn label(self) -> &'static str {
        match self {
            Self::HangingPiece => "Hanging piece",
            Self::Fork => "Fork",
            Self::Pin => "Pin",
            Self::Skewer => "Skewer",
            Self::DiscoveredAttack => "Discovered attack",
            Self::DoubleCheck => "Double check",
            Self::TrappedPiece => "Trapped piece",
            Self::CapturingDefender => "Removing the defender",
            Self::Deflection => "Deflection",
            Self::Attraction => "Attraction",
            Self::Sacrifice => "Sacrifice",
            Self::Promotion => "Promotion",
            Self::BackRankMate => "Back-rank mate",
            Self::SmotheredMate => "Smothered mate",
            Self::MateIn1 => "Mate in 1",
            Self::MateIn2 => "Mate in 2",
            Self::MateIn3 => "Mate in 3",
            Self::MateIn4 => "Mate in 4",
            Self::MateIn5 => "Mate in 5 or more",
        }
    }

    pub(crate) fn mate_in(moves: usize) -> Self {
        match moves {
            ..=1 => Self::MateIn1,
            2 => Self::MateIn2,
            3 => Self::MateIn3,
            4 => Self::MateIn4,
            _ => Self::MateIn5,
        }
    }
}
