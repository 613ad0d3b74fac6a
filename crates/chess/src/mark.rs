//! Arrows and circles on a board.

use serde::{Deserialize, Serialize};
use shakmaty::Square;
use utoipa::ToSchema;

/// What a mark means. The page picks the colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Good,
    Bad,
    Neutral,
}

/// An arrow, or a circle when it has no `to`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Mark {
    #[schema(example = "g1")]
    pub from: String,
    #[schema(example = "f3")]
    pub to: Option<String>,
    pub tone: Tone,
}

impl Mark {
    pub fn arrow(from: Square, to: Square, tone: Tone) -> Self {
        Self { from: from.to_string(), to: Some(to.to_string()), tone }
    }

    pub fn circle(square: Square, tone: Tone) -> Self {
        Self { from: square.to_string(), to: None, tone }
    }
}
