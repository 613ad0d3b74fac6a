//! The mode for a card made from a mistake: find a good move, and where a tactic needs more, those too.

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

/// Where there is nothing to find, only a move that comes near to a mistake is wrong.
const TOLERATED_WHEN_QUIET: f32 = 0.08;

/// One showing of a card.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FindMove {
    stage: Stage,
    /// Moves of a tactic that are behind the user.
    found: usize,
    /// For the move that is being asked: 1 shows the piece, 2 the move.
    hints: u8,
    /// What this showing counts as. The first miss or hint decides it; only the whole tactic is right.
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
        /// From the position in which the answer was given.
        line: ScoredLine,
        /// Whether this answer made the showing a miss.
        counted: bool,
    },
    Answered {
        /// From the card's position.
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
                let asked = question.after(self.found);
                let played = answer.to_move(asked.position()).map_err(|_| Refusal::Illegal(answer))?;
                match asked.solution.verdict(uci(played)) {
                    Some(verdict) => self.take(question, verdict),
                    None => Some(Effect::Judge(played)),
                }
            }
            Input::Judged(verdict) => self.take(question, verdict),
            Input::Act(action) if self.allows(action) => self.act(question, action),
            _ => return Err(Refusal::NotNow),
        };
        Ok((self, effect))
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn found(&self) -> usize {
        self.found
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

    fn take(&mut self, question: &Question, verdict: Verdict) -> Option<Effect> {
        let (asked, best) = (question.after(self.found).solution, question.solution.best());
        let mut line = match verdict {
            Verdict::Right(line) => line,
            Verdict::Wrong(line)
                if question.is_quiet() && best.score.loss(line.score) < TOLERATED_WHEN_QUIET =>
            {
                line
            }
            Verdict::Wrong(line) => {
                // The log reads an answer as a move in the card's own position.
                let effect = self.count(Outcome::Wrong, line.first().filter(|_| self.found == 0));
                self.enter(Stage::Refuted { line, counted: effect.is_some() });
                return effect;
            }
        };
        if line.first() == asked.best().first() {
            if asked.sequel.is_some() {
                (self.found, self.hints) = (self.found + 1, 0);
                return None;
            }
            line = best.clone();
        } else {
            line.moves.splice(..0, best.moves.iter().copied().take(2 * self.found));
            line.score = (0..self.found).fold(line.score, |score, _| score.for_last_move().for_last_move());
        }
        let effect = self.count(Outcome::Right, line.first());
        self.enter(Stage::Answered { line, revealed: false, showing_mistake: false });
        effect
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
                *self = Self { found: self.found, ..Self::default() };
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
