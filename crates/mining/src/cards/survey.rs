//! One search's view of a mistake: the best few moves, and the one that was played.

use std::cmp::Reverse;

use hindsight_chess::{Score, ScoredLine, position::after, uci};
use hindsight_engine::EngineError;
use shakmaty::{Move, Position};

use super::{examiner::Examiner, is_right};

/// With more right answers than this, there is nothing to find.
pub(super) const MOST_ANSWERS: usize = 6;

pub(super) struct Survey {
    /// Best first, without the move played. Either the last is wrong, or there are too many, or these are all.
    pub lines: Vec<ScoredLine>,
    pub played: ScoredLine,
}

impl Survey {
    /// Starts with `width` lines of `nodes` each, and widens until it reaches a wrong move.
    pub fn take(
        examiner: &mut Examiner,
        played: Move,
        mut width: usize,
        nodes: u64,
    ) -> Result<Self, EngineError> {
        let position = examiner.position;
        let legal = position.legal_moves();
        let mates = legal.iter().filter(|&&candidate| after(position, candidate).is_checkmate());
        let mates: Vec<_> =
            mates.map(|&mate| ScoredLine { score: Score::MateIn(1), moves: vec![uci(mate)] }).collect();
        loop {
            let mut lines = examiner.best_lines(width, nodes * width as u64)?;
            let is_complete = lines.len() < width
                || width > MOST_ANSWERS
                || lines.last().is_none_or(|last| !is_right(last.score, lines[0].score, None));
            if !is_complete {
                width = (2 * width).min(MOST_ANSWERS + 1);
                continue;
            }
            lines.retain(|line| mates.iter().all(|mate| mate.first() != line.first()));
            lines.extend(mates);
            lines.sort_by_key(|line| Reverse(line.score));
            let played = match lines.iter().position(|line| line.first() == Some(uci(played))) {
                Some(rank) => lines.remove(rank),
                None => examiner.line_of(played, nodes / 2)?,
            };
            return Ok(Self { lines, played });
        }
    }

    pub fn best(&self) -> Score {
        self.lines.first().map_or(self.played.score, |line| line.score.max(self.played.score))
    }

    pub fn played_loss(&self) -> f32 {
        self.best().loss(self.played.score)
    }

    /// The right answers, and the wrong ones.
    pub fn divided(&self) -> (&[ScoredLine], &[ScoredLine]) {
        let right =
            self.lines.partition_point(|line| is_right(line.score, self.best(), Some(self.played.score)));
        self.lines.split_at(right)
    }
}
