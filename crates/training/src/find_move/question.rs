//! A card as it is asked: the game that led to it, and its answers.

use hindsight_chess::{ScoredLine, play_line, position::after};
use shakmaty::{Chess, Move, uci::UciMove};

use crate::Solution;

#[derive(Clone, Debug)]
pub struct Question {
    pub(super) start: Chess,
    pub(super) lead_in: Vec<Move>,
    before_last: Option<Chess>,
    position: Chess,
    /// The move of the game.
    pub(super) played: Option<UciMove>,
    pub solution: Solution,
}

impl Question {
    pub fn new(start: Chess, lead_in: Vec<Move>, played: Option<UciMove>, solution: Solution) -> Self {
        let (before_last, position) = lead_in.iter().fold((None, start.clone()), |(_, position), &played| {
            let next = after(&position, played);
            (Some(position), next)
        });
        Self { start, lead_in, before_last, position, played, solution }
    }

    pub fn position(&self) -> &Chess {
        &self.position
    }

    /// The opponent's last move, and the position before it.
    pub fn last(&self) -> Option<(&Chess, Move)> {
        self.before_last.as_ref().zip(self.lead_in.last().copied())
    }

    /// What is asked once so many moves of a tactic have been found. Past its last move, that one.
    pub fn after(&self, found: usize) -> Self {
        let Some(sequel) = self.solution.sequel.as_deref().filter(|_| found > 0) else { return self.clone() };
        let moves = play_line(&self.position, &self.solution.best().moves).take(2).map(|(_, played)| played);
        let lead_in = self.lead_in.iter().copied().chain(moves).collect();
        Self::new(self.start.clone(), lead_in, None, sequel.clone()).after(found - 1)
    }

    /// Whether the move of the game was fine, and there is nothing to find.
    pub fn is_quiet(&self) -> bool {
        self.solution.accepted.iter().any(|line| line.first() == self.played)
    }

    /// The move of the game with its refutation.
    pub fn mistake(&self) -> Option<&ScoredLine> {
        self.solution.refuted.iter().find(|line| line.first() == self.played)
    }
}
