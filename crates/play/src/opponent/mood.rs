//! How worked up the opponent is. It shows the game's temperature, and changes no move.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Position};
use utoipa::ToSchema;

use super::{RATINGS, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mood {
    Calm,
    Steady,
    Focused,
    Tense,
    Intense,
}

impl Mood {
    /// `chance` is its own chance to win, and `swing` how far that has moved since its last move.
    pub(crate) fn of(rating: Option<u16>, style: Style, position: &Chess, chance: f32, swing: f32) -> Self {
        let (lowest, highest) = (f32::from(*RATINGS.start()), f32::from(*RATINGS.end()));
        let level = rating.map_or(1.0, |rating| (f32::from(rating) - lowest) / (highest - lowest));
        let temper = match style {
            Style::Defensive => 0.0,
            Style::Positional => 0.03,
            Style::Balanced => 0.08,
            Style::Tactical => 0.16,
            Style::Aggressive => 0.2,
        };
        let contact = position.capture_moves().len().min(5) as f32 / 5.0 + f32::from(position.is_check());
        // Being behind weighs on it, and being ahead puts it at ease.
        let danger = 0.5 - chance;
        match 0.3 * level.clamp(0.0, 1.0) + temper + 0.2 * contact + 0.5 * danger + swing.min(0.3) {
            ..0.2 => Self::Calm,
            ..0.36 => Self::Steady,
            ..0.52 => Self::Focused,
            ..0.68 => Self::Tense,
            _ => Self::Intense,
        }
    }
}

#[cfg(test)]
mod tests {
    use hindsight_chess::position::from_moves;

    use super::*;

    #[test]
    fn level_style_and_danger_each_raise_the_mood() {
        let quiet = Chess::new();
        let usual = Mood::of(Some(1000), Style::Balanced, &quiet, 0.5, 0.0);
        assert_eq!(usual, Mood::Calm);
        assert!(Mood::of(Some(2400), Style::Balanced, &quiet, 0.5, 0.0) > usual);
        assert!(Mood::of(Some(1000), Style::Aggressive, &quiet, 0.5, 0.0) > usual);
        let attacked = from_moves("e4 e5 Bc4 Nc6 Bxf7+");
        assert_eq!(Mood::of(Some(1000), Style::Balanced, &attacked, 0.2, 0.3), Mood::Intense);
    }
}
