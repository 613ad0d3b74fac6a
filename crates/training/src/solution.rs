//! What a card accepts.

use hindsight_chess::ScoredLine;
use serde::{Deserialize, Serialize};
use shakmaty::uci::UciMove;

/// An answer that gives away no more win chance than this is as good as the best.
pub const ACCEPTED_LOSS: f32 = 0.04;

/// The answers to "find a good move", as a deep search confirmed them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Solution {
    /// Best first; never empty.
    pub accepted: Vec<ScoredLine>,
    /// Moves known to be wrong, each followed by its refutation. The move of the game is the first.
    pub refuted: Vec<ScoredLine>,
    /// Scores compare only between searches of one engine.
    pub engine: String,
    pub nodes: u64,
}

/// What a search makes of an answer: its line starts with that answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Right(ScoredLine),
    Wrong(ScoredLine),
}

impl Solution {
    pub fn best(&self) -> &ScoredLine {
        &self.accepted[0]
    }

    /// None for a move that no search has looked at yet.
    pub fn verdict(&self, answer: UciMove) -> Option<Verdict> {
        let among = |lines: &[ScoredLine]| lines.iter().find(|line| line.first() == Some(answer)).cloned();
        among(&self.accepted).map(Verdict::Right).or_else(|| among(&self.refuted).map(Verdict::Wrong))
    }

    /// Keeps a verdict, so that the same answer always gets it.
    pub fn learn(&mut self, verdict: Verdict) {
        let (Verdict::Right(line) | Verdict::Wrong(line)) = &verdict;
        if line.first().is_some_and(|answer| self.verdict(answer).is_none()) {
            match verdict {
                Verdict::Right(line) => self.accepted.push(line),
                Verdict::Wrong(line) => self.refuted.push(line),
            }
        }
    }
}
