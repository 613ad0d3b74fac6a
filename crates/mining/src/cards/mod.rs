//! Makes sure that a card is fair before it is asked, and that an answer is wrong before it is called so.

mod appraise;
mod confirm;
mod examiner;
mod judge;
mod quiet;
mod sequel;
mod survey;
mod vet;
mod wavering;

pub use appraise::{Appraisal, appraise};
pub use confirm::{Confirmation, Unfairness, confirm};
pub use examiner::Urgency;
pub use judge::judge;
pub use quiet::quiet;
pub use sequel::follow_through;
pub use vet::{candidates, refute};

use hindsight_chess::Score;
use hindsight_training::ACCEPTED_LOSS;

/// The one rule for a right answer: it mates, or it is nearly as good as the best and better than the game's move.
fn is_right(answer: Score, best: Score, played: Option<Score>) -> bool {
    answer == Score::MateIn(1)
        || (best.loss(answer) <= ACCEPTED_LOSS && played.is_none_or(|played| answer > played))
}

#[cfg(test)]
mod tests {
    use super::{Score::*, *};

    #[test]
    fn an_answer_below_the_move_of_the_game_is_never_right() {
        assert!(is_right(Cp(1100), MateIn(2), Some(Cp(0))));
        assert!(!is_right(Cp(1100), MateIn(2), Some(MateIn(6))));
        assert!(is_right(Cp(60), Cp(100), None) && !is_right(Cp(50), Cp(100), None));
    }
}
