//! What a move is called.

use hindsight_chess::Score;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
#[schema(as = MoveLabel)]
pub enum Label {
    Book,
    Best,
    Excellent,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Label {
    pub const ALL: [Self; 7] =
        [Self::Book, Self::Best, Self::Excellent, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// From an inaccuracy down, the lines are Lichess's, with its rules for mates missed and allowed.
    pub fn of(best: Score, played: Score) -> Self {
        let by_what_is_left = |centipawns: i32| match centipawns {
            1000.. => Self::Inaccuracy,
            701.. => Self::Mistake,
            _ => Self::Blunder,
        };
        match (best, played) {
            _ if played >= best => Self::Best,
            (Score::MateIn(_), Score::Cp(left)) => by_what_is_left(left),
            (Score::Cp(before), Score::MatedIn(_)) => by_what_is_left(-before),
            _ => match best.loss(played) {
                ..0.02 => Self::Excellent,
                ..0.05 => Self::Good,
                ..0.10 => Self::Inaccuracy,
                ..0.15 => Self::Mistake,
                _ => Self::Blunder,
            }
            .max(Self::by_material(best, played)),
        }
    }

    /// In a decided game there is no win chance left to lose, and yet hanging a piece is not excellent.
    fn by_material(best: Score, played: Score) -> Self {
        const FARTHEST: i32 = 2000;
        let (Score::Cp(best), Score::Cp(played)) = (best, played) else { return Self::Excellent };
        let [best, played] = [best, played].map(|score| score.clamp(-FARTHEST, FARTHEST));
        match best - played {
            drop if drop >= 200.max(best.abs() / 5) => Self::Inaccuracy,
            60.. => Self::Good,
            _ => Self::Excellent,
        }
    }

    pub fn is_fault(self) -> bool {
        self >= Self::Inaccuracy
    }
}

#[cfg(test)]
mod tests {
    use Score::*;

    use super::*;

    #[test]
    fn labels_change_where_lichess_changes_them() {
        for (best, played, label) in [
            (Cp(0), Cp(0), Label::Best),
            (Cp(0), Cp(-20), Label::Excellent),
            (Cp(0), Cp(-54), Label::Good),
            (Cp(0), Cp(-55), Label::Inaccuracy),
            (Cp(0), Cp(-111), Label::Mistake),
            (Cp(0), Cp(-169), Label::Blunder),
            (Cp(-1020), Cp(-1300), Label::Inaccuracy),
            (Cp(1500), Cp(1400), Label::Good),
            (Cp(9990), Cp(9970), Label::Excellent),
            (MateIn(2), MateIn(6), Label::Excellent),
            (MateIn(1), Cp(1200), Label::Inaccuracy),
            (MateIn(1), Cp(800), Label::Mistake),
            (Cp(-700), MatedIn(3), Label::Blunder),
            (MateIn(1), MatedIn(1), Label::Blunder),
            (MatedIn(5), MatedIn(1), Label::Excellent),
        ] {
            assert_eq!(Label::of(best, played), label, "{best:?} to {played:?}");
        }
    }
}
