//! The mode for a card with a given line: play each of its moves, while the replies are played for you.

mod question;
#[cfg(test)]
mod tests;
mod view;

use hindsight_chess::{position::after, uci};
pub use question::{GivenLine, Question};
use serde::{Deserialize, Serialize};
use shakmaty::{Position, uci::UciMove};

use crate::{
    Outcome,
    mode::{Effect, Input, Refusal},
    scene::Action,
};

/// One showing of a card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayLine {
    stage: Stage,
    /// How many moves of the line are behind the user, replies included.
    played: usize,
    /// For the move that is being asked: 1 shows the piece, 2 the move.
    hints: u8,
    /// The first miss or hint decides it; only the whole line is right.
    outcome: Option<Outcome>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    #[default]
    Asking,
    Strayed {
        answer: UciMove,
        /// Whether this answer made the showing a miss.
        counted: bool,
    },
    /// Ended by a mate that the line does not have, or by another first move that the card accepts.
    AsGood(UciMove),
    Finished,
    Revealed,
}

impl PlayLine {
    pub fn step(mut self, question: &Question, input: Input) -> Result<(Self, Option<Effect>), Refusal> {
        let effect = match input {
            Input::Answer(answer) if self.stage == Stage::Asking => self.answer(question, answer)?,
            Input::Act(action) if self.allows(action) => self.act(action),
            _ => return Err(Refusal::NotNow),
        };
        Ok((self, effect))
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn is_answered(&self) -> bool {
        matches!(self.stage, Stage::AsGood(_) | Stage::Finished | Stage::Revealed)
    }

    fn allows(&self, action: Action) -> bool {
        match (self.stage, action) {
            (Stage::Asking, Action::Hint) => self.hints < 2,
            (Stage::Asking | Stage::Strayed { .. }, Action::Reveal) => true,
            (Stage::Strayed { counted, .. }, Action::Slip) => counted,
            (Stage::Strayed { .. }, Action::Retry) => true,
            (_, Action::Next) => self.is_answered(),
            _ => false,
        }
    }

    /// The line may have been replaced by a shorter one in the middle of a showing.
    fn place(&self, question: &Question) -> usize {
        if self.played < question.line.len() { self.played } else { 0 }
    }

    fn answer(&mut self, question: &Question, answer: UciMove) -> Result<Option<Effect>, Refusal> {
        self.played = self.place(question);
        let (position, wanted) = &question.line[self.played];
        let chosen = answer.to_move(position).map_err(|_| Refusal::Illegal(answer))?;
        let answer = uci(chosen);
        if chosen == *wanted && self.played + 2 < question.line.len() {
            (self.played, self.hints) = (self.played + 2, 0);
            return Ok(None);
        }
        let (stage, outcome) = if chosen == *wanted {
            (Stage::Finished, Outcome::Right)
        } else if after(position, chosen).is_checkmate()
            || (self.played == 0 && question.given.also.contains(&answer))
        {
            (Stage::AsGood(answer), Outcome::Right)
        } else {
            (Stage::Strayed { answer, counted: self.outcome.is_none() }, Outcome::Wrong)
        };
        self.stage = stage;
        // The log reads an answer as a move in the card's own position.
        Ok(self.count(outcome, (self.played == 0).then_some(answer)))
    }

    fn act(&mut self, action: Action) -> Option<Effect> {
        match action {
            Action::Next => Some(Effect::Finish),
            Action::Hint => {
                self.hints += 1;
                self.count(Outcome::Hinted, None)
            }
            Action::Reveal => {
                self.stage = Stage::Revealed;
                self.count(Outcome::Revealed, None)
            }
            Action::Slip => {
                (self.stage, self.outcome) = (Stage::Asking, None);
                Some(Effect::Retract)
            }
            _ => {
                self.stage = Stage::Asking;
                None
            }
        }
    }

    fn count(&mut self, outcome: Outcome, answer: Option<UciMove>) -> Option<Effect> {
        self.outcome.is_none().then(|| {
            self.outcome = Some(outcome);
            Effect::Record(outcome, answer)
        })
    }
}
