//! The mode for a card with a given line: play each of its moves, while the replies are played for you.

mod judge;
mod question;
#[cfg(test)]
mod tests;
mod view;

use std::borrow::Cow;

use hindsight_chess::{ScoredLine, position::after, uci};
pub use judge::Provenance;
use judge::Ruling;
pub use question::{GivenLine, Question};
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Position, uci::UciMove};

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
    /// The line that takes the given one's place, once the user has found another way to mate.
    detour: Vec<UciMove>,
    /// What the engine made of the last move that left the line, and of the best move.
    appraisal: Option<(ScoredLine, ScoredLine)>,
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
    /// Ended by a mate that the line does not have, or by another move that the card accepts.
    AsGood(UciMove),
    Finished,
    Revealed,
}

impl PlayLine {
    pub fn step(mut self, question: &Question, input: Input) -> Result<(Self, Option<Effect>), Refusal> {
        let question = &*self.rerouted(question);
        let effect = match input {
            Input::Answer(answer) if self.stage == Stage::Asking => self.answer(question, answer)?,
            Input::Appraised { played, best } if self.stage == Stage::Asking => {
                self.take(question, played, best)?
            }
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

    /// In which a move is asked.
    pub fn position(&self, question: &Question) -> Chess {
        let question = self.rerouted(question);
        question.line[self.place(&question)].0.clone()
    }

    fn rerouted<'a>(&self, question: &'a Question) -> Cow<'a, Question> {
        let detour = (!self.detour.is_empty())
            .then(|| Question::new(GivenLine { moves: self.detour.clone(), ..question.given.clone() }));
        detour
            .flatten()
            .map_or(Cow::Borrowed(question), |other| Cow::Owned(other.with_provenance(question.provenance)))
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
        (self.played, self.appraisal) = (self.place(question), None);
        let (position, wanted) = &question.line[self.played];
        let chosen = answer.to_move(position).map_err(|_| Refusal::Illegal(answer))?;
        let answer = uci(chosen);
        if chosen == *wanted && self.played + 2 < question.line.len() {
            (self.played, self.hints) = (self.played + 2, 0);
            return Ok(None);
        }
        let stage = if chosen == *wanted {
            Stage::Finished
        } else if after(position, chosen).is_checkmate()
            || (self.played == 0 && question.given.also.contains(&answer))
        {
            Stage::AsGood(answer)
        } else if question.provenance == Provenance::Given {
            Stage::Strayed { answer, counted: self.outcome.is_none() }
        } else {
            return Ok(Some(Effect::Appraise(chosen)));
        };
        Ok(self.enter(stage, answer))
    }

    fn take(
        &mut self,
        question: &Question,
        played: ScoredLine,
        best: ScoredLine,
    ) -> Result<Option<Effect>, Refusal> {
        let answer = played.first().ok_or(Refusal::NotNow)?;
        let effect = match judge::rule(question, self.played, &played, &best) {
            Ruling::Detour => {
                self.detour = [&question.given.moves[..self.played], &played.moves].concat();
                (self.played, self.hints) = (self.played + 2, 0);
                None
            }
            Ruling::AsGood => self.enter(Stage::AsGood(answer), answer),
            Ruling::Wrong => self.enter(Stage::Strayed { answer, counted: self.outcome.is_none() }, answer),
        };
        self.appraisal = Some((played, best));
        Ok(effect)
    }

    fn enter(&mut self, stage: Stage, answer: UciMove) -> Option<Effect> {
        self.stage = stage;
        let outcome = if self.is_answered() { Outcome::Right } else { Outcome::Wrong };
        // The log reads an answer as a move in the card's own position.
        self.count(outcome, (self.played == 0).then_some(answer))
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
