//! Gathers the `info` lines of one search into an analysis.

use std::cmp::{Ordering, Reverse};

use hindsight_chess::{Score, ScoredLine, play_line, uci};
use shakmaty::{Chess, Move, uci::UciMove};

use crate::{Analysis, Scale};

pub(super) struct Report<'a> {
    position: &'a Chess,
    candidates: Vec<UciMove>,
    wanted: usize,
    scale: Scale,
    /// Lc0 does: a line that it has hardly visited may have the best score, by chance.
    pub ranks_by_visits: bool,
    /// The lines of the depth that is coming in.
    arriving: Vec<ScoredLine>,
    arriving_depth: u8,
    analysis: Analysis,
}

#[derive(Default)]
struct Info {
    depth: u8,
    rank: usize,
    score: Option<Score>,
    /// On which side of it the true score lies, if it is not exact.
    bound: Option<Ordering>,
    nodes: u64,
    table_hits: u64,
    moves: Vec<UciMove>,
}

impl<'a> Report<'a> {
    pub fn new(position: &'a Chess, candidates: &[Move], wanted: usize, scale: Scale) -> Self {
        let candidates = candidates.iter().copied().map(uci).collect();
        Self {
            position,
            candidates,
            wanted,
            scale,
            ranks_by_visits: false,
            arriving: Vec::new(),
            arriving_depth: 0,
            analysis: Analysis::default(),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.analysis.nodes
    }

    /// Gives the analysis when this line completes a depth.
    pub fn read(&mut self, line: &str) -> Option<&Analysis> {
        let info = Info::parse(line)?;
        self.analysis.nodes = self.analysis.nodes.max(info.nodes);
        self.analysis.table_hits = self.analysis.table_hits.max(info.table_hits);
        let moves: Vec<UciMove> =
            play_line(self.position, &info.moves).map(|(_, played)| uci(played)).collect();
        let first = *moves.first().filter(|first| self.candidates.contains(first))?;
        let line = ScoredLine { score: self.scale.convert(info.score?), moves };
        if info.rank <= 1 {
            self.arriving.clear();
            self.arriving_depth = info.depth.saturating_sub(info.bound.is_some().into());
        }
        if info.rank > self.wanted || self.arriving.iter().any(|line| line.first() == Some(first)) {
            return None;
        }
        // A bound is no score, unless it proves the last depth's wrong: then it is the best that is known.
        let earlier = self.analysis.lines.iter().find(|earlier| {
            earlier.first() == Some(first)
                && info.bound.is_some_and(|bound| earlier.score.cmp(&line.score) != bound.reverse())
        });
        self.arriving.push(earlier.cloned().unwrap_or(line));
        (self.arriving.len() == self.wanted).then(|| self.complete_depth())
    }

    /// None if the engine scored no move.
    pub fn finish(mut self) -> Option<Analysis> {
        if self.analysis.lines.is_empty() {
            self.complete_depth();
        }
        Some(self.analysis).filter(|analysis| !analysis.lines.is_empty())
    }

    fn complete_depth(&mut self) -> &Analysis {
        self.analysis.lines = std::mem::take(&mut self.arriving);
        if self.ranks_by_visits {
            let mut ceiling = Score::MateIn(1);
            for line in &mut self.analysis.lines {
                ceiling = ceiling.min(line.score);
                line.score = ceiling;
            }
        }
        self.analysis.lines.sort_by_key(|line| Reverse(line.score));
        self.analysis.depth = self.arriving_depth;
        &self.analysis
    }
}

impl Info {
    fn parse(line: &str) -> Option<Self> {
        let mut words = line.strip_prefix("info ")?.split_whitespace().peekable();
        let mut info = Self::default();
        while let Some(word) = words.next() {
            let mut number = || words.next()?.parse::<i64>().ok();
            match word {
                "string" => break,
                "depth" => info.depth = number()?.try_into().unwrap_or(u8::MAX),
                "multipv" => info.rank = number()?.try_into().ok()?,
                "nodes" => info.nodes = number()?.try_into().ok()?,
                "tbhits" => info.table_hits = number()?.try_into().ok()?,
                "cp" => info.score = Some(Score::Cp(number()?.try_into().ok()?)),
                "mate" => {
                    let moves = number()?;
                    let mate = if moves > 0 { Score::MateIn } else { Score::MatedIn };
                    info.score = Some(mate(moves.unsigned_abs().try_into().ok()?));
                }
                "lowerbound" => info.bound = Some(Ordering::Greater),
                "upperbound" => info.bound = Some(Ordering::Less),
                "pv" => {
                    while let Some(played) = words.peek().and_then(|word| word.parse().ok()) {
                        info.moves.push(played);
                        words.next();
                    }
                }
                _ => {}
            }
        }
        Some(info)
    }
}

#[cfg(test)]
mod tests {
    use shakmaty::Position;

    use super::*;

    fn gathered(wanted: usize, lines: &[&str]) -> Option<Vec<(Score, String)>> {
        let position = Chess::new();
        let mut report = Report::new(&position, &position.legal_moves(), wanted, Scale::Current);
        for line in lines {
            report.read(line);
        }
        let text =
            |line: &ScoredLine| line.moves.iter().map(UciMove::to_string).collect::<Vec<_>>().join(" ");
        Some(report.finish()?.lines.iter().map(|line| (line.score, text(line))).collect())
    }

    #[test]
    fn a_bound_replaces_a_score_only_by_contradicting_it() {
        let lines = [
            "info depth 9 multipv 1 score cp 30 wdl 40 950 10 nodes 900 pv e2e4 e7e5",
            "info depth 10 currmove e2e4 currmovenumber 1",
            "info depth 10 multipv 1 score cp 55 wdl 90 900 10 upperbound nodes 1000 pv e2e4",
            "info depth 10 multipv 1 score cp -80 upperbound nodes 1100 pv e2e4 c7c5",
        ];
        assert_eq!(gathered(1, &lines[..3]).unwrap(), [(Score::Cp(30), "e2e4 e7e5".into())]);
        assert_eq!(gathered(1, &lines).unwrap(), [(Score::Cp(-80), "e2e4 c7c5".into())]);
    }

    #[test]
    fn a_depth_that_was_cut_short_never_names_a_move_twice() {
        let lines = [
            "info depth 4 multipv 1 score cp 30 pv e2e4",
            "info depth 4 multipv 2 score mate -3 pv d2d4",
            "info depth 5 multipv 1 score cp 35 pv d2d4",
        ];
        assert_eq!(
            gathered(2, &lines).unwrap(),
            [(Score::Cp(30), "e2e4".into()), (Score::MatedIn(3), "d2d4".into())]
        );
    }

    #[test]
    fn a_line_ends_at_its_first_illegal_move() {
        let lines = [
            "info pv e2e4 e7e5 e4e5 g8f6 score mate 2",
            "info score cp 1 pv e2e5",
            "info string score cp 9 pv d2d4",
        ];
        assert_eq!(gathered(1, &lines).unwrap(), [(Score::MateIn(2), "e2e4 e7e5".into())]);
    }

    #[test]
    fn any_jumble_of_words_is_read_without_harm() {
        let words = [
            "depth",
            "multipv",
            "score",
            "cp",
            "mate",
            "pv",
            "e2e4",
            "d2d4",
            "0000",
            "-1",
            "2",
            "99999999999",
            "é",
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let line: Vec<&str> =
                (0..random.usize(..12)).map(|_| words[random.usize(..words.len())]).collect();
            let lines = gathered(1, &[&format!("info {}", line.join(" "))]).unwrap_or_default();
            assert!(lines.iter().all(|(_, moves)| moves == "e2e4" || moves == "d2d4"), "{line:?}");
        }
    }
}
