//! Where the learner's moves lead.

use hindsight_chess::position::after;
use hindsight_training::mode::Refusal;
use shakmaty::{Move, Position, uci::UciMove};

use crate::Lesson;

#[derive(Debug)]
pub struct Attempt<'a> {
    pub lesson: &'a Lesson,
    /// The right moves so far, with their replies.
    pub played: Vec<Move>,
    pub stage: Stage<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage<'a> {
    Asking,
    Missed(Move),
    Solved { sequel: &'a [Move] },
}

impl Lesson {
    /// `moves` are the learner's alone. Any mate solves a lesson.
    pub fn attempt(&self, moves: &[UciMove]) -> Result<Attempt<'_>, Refusal> {
        let mut attempt = Attempt { lesson: self, played: Vec::new(), stage: Stage::Asking };
        moves.iter().try_for_each(|&answer| attempt.take(answer))?;
        Ok(attempt)
    }
}

impl Attempt<'_> {
    fn take(&mut self, answer: UciMove) -> Result<(), Refusal> {
        if self.stage != Stage::Asking {
            return Err(Refusal::NotNow);
        }
        let position = self.lesson.position_after(&self.played);
        let chosen = answer.to_move(&position).map_err(|_| Refusal::Illegal(answer))?;
        self.played.push(chosen);
        match self.lesson.answers.iter().find(|answer| answer.asked.starts_with(&self.played)) {
            Some(answer) => match answer.asked.get(self.played.len()) {
                Some(&reply) => self.played.push(reply),
                None => self.stage = Stage::Solved { sequel: &answer.sequel },
            },
            None if after(&position, chosen).is_checkmate() => self.stage = Stage::Solved { sequel: &[] },
            None => {
                self.played.pop();
                self.stage = Stage::Missed(chosen);
            }
        }
        Ok(())
    }
}
