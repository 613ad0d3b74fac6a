//! The mode for a card made from a mistake: one position, find a good move.

mod question;
mod study;
#[cfg(test)]
mod tests;
mod view;

use hindsight_chess::{ScoredLine, uci};
pub use question::Question;
use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;

use crate::{
    Outcome, Verdict,
    mode::{Effect, Input, Refusal},
    scene::Action,
};

/// One showing of a card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FindMove {
    stage: Stage,
    /// 1 shows the piece, 2 the move.
    hints: u8,
    /// What this showing counts as. The first answer or hint decides it.
    outcome: Option<Outcome>,
    /// Moves asked for beyond those that the stage plays by itself.
    more: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Stage {
    #[default]
    Asking,
    Refuted {
        line: ScoredLine,
        /// Whether this answer made the showing a miss.
        counted: bool,
    },
    Answered {
        line: ScoredLine,
        revealed: bool,
        showing_mistake: bool,
    },
}

impl FindMove {
    pub fn step(mut self, question: &Question, input: Input) -> Result<(Self, Option<Effect>), Refusal> {
        let effect = match input {
            Input::Answer(_) | Input::Judged(_) if self.stage != Stage::Asking => {
                return Err(Refusal::NotNow);
            }
            Input::Answer(answer) => {
                let played = answer.to_move(question.position()).map_err(|_| Refusal::Illegal(answer))?;
                match question.solution.verdict(uci(played)) {
                    Some(verdict) => self.take(verdict),
                    None => Some(Effect::Judge(played)),
                }
            }
            Input::Judged(verdict) => self.take(verdict),
            Input::Act(action) if self.allows(action) => self.act(question, action),
            _ => return Err(Refusal::NotNow),
        };
        Ok((self, effect))
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether the user has found the answer or been shown it, so that nothing is left to give away.
    pub fn is_answered(&self) -> bool {
        matches!(self.stage, Stage::Answered { .. })
    }

    fn allows(&self, action: Action) -> bool {
        match (&self.stage, action) {
            (Stage::Asking, Action::Hint) => self.hints < 2,
            (Stage::Asking | Stage::Refuted { .. }, Action::Reveal) => true,
            (Stage::Refuted { counted, .. }, Action::Slip) => *counted,
            (Stage::Refuted { .. }, Action::Retry | Action::More) => true,
            (Stage::Answered { .. }, Action::Next | Action::More) => true,
            (Stage::Answered { showing_mistake, .. }, Action::ShowMistake) => !showing_mistake,
            (Stage::Answered { showing_mistake, .. }, Action::ShowAnswer) => *showing_mistake,
            _ => false,
        }
    }

    fn take(&mut self, verdict: Verdict) -> Option<Effect> {
        match verdict {
            Verdict::Right(line) => {
                let effect = self.count(Outcome::Right, line.first());
                self.enter(Stage::Answered { line, revealed: false, showing_mistake: false });
                effect
            }
            Verdict::Wrong(line) => {
                let effect = self.count(Outcome::Wrong, line.first());
                self.enter(Stage::Refuted { line, counted: effect.is_some() });
                effect
            }
        }
    }

    fn act(&mut self, question: &Question, action: Action) -> Option<Effect> {
        match action {
            Action::Next => return Some(Effect::Finish),
            Action::Hint => {
                self.hints += 1;
                return self.count(Outcome::Hinted, None);
            }
            Action::Reveal => {
                let line = question.solution.best().clone();
                self.enter(Stage::Answered { line, revealed: true, showing_mistake: false });
                return self.count(Outcome::Revealed, None);
            }
            Action::Slip => {
                *self = Self::default();
                return Some(Effect::Retract);
            }
            Action::Retry => self.enter(Stage::Asking),
            Action::More => self.more += 2,
            Action::ShowMistake | Action::ShowAnswer => {
                if let Stage::Answered { showing_mistake, .. } = &mut self.stage {
                    *showing_mistake = action == Action::ShowMistake;
                }
                self.more = 0;
            }
            Action::Forward | Action::Skip | Action::Claim | Action::Concede => {}
        }
        None
    }

    fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.more = 0;
    }

    fn count(&mut self, outcome: Outcome, answer: Option<UciMove>) -> Option<Effect> {
        self.outcome.is_none().then(|| {
            self.outcome = Some(outcome);
            Effect::Record(outcome, answer)
        })
    }
}
