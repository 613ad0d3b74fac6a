//! A side, as it is stored and sent.

use serde::{Deserialize, Serialize};
use shakmaty::Color;
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    White,
    Black,
}

impl From<Color> for Colour {
    fn from(color: Color) -> Self {
        color.fold_wb(Self::White, Self::Black)
    }
}

impl From<Colour> for Color {
    fn from(colour: Colour) -> Self {
        Self::from_white(colour == Colour::White)
    }
}
