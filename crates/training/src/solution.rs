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
    /// Where a tactic needs more moves: the same again, two plies further along the best line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sequel: Option<Box<Self>>,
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

    pub fn moves_asked(&self) -> usize {
        1 + self.sequel.as_ref().map_or(0, |sequel| sequel.moves_asked())
    }

    /// None for a move that no search has looked at yet.
    pub fn verdict(&self, answer: UciMove) -> Option<Verdict> {
        let among = |lines: &[ScoredLine]| lines.iter().find(|line| line.first() == Some(answer)).cloned();
        among(&self.accepted).map(Verdict::Right).or_else(|| among(&self.refuted).map(Verdict::Wrong))
    }

    /// Keeps a verdict on an answer that followed so many right moves, so that the same answer always gets it.
    pub fn learn(&mut self, found: usize, verdict: Verdict) {
        if let Some(earlier) = found.checked_sub(1) {
            return self.sequel.iter_mut().for_each(|sequel| sequel.learn(earlier, verdict.clone()));
        }
        let (Verdict::Right(line) | Verdict::Wrong(line)) = &verdict;
        if line.first().is_some_and(|answer| self.verdict(answer).is_none()) {
            match verdict {
                Verdict::Right(line) => self.accepted.push(line),
                Verdict::Wrong(line) => self.refuted.push(line),
            }
        }
    }
}
