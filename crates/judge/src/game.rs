//! Verdicts on the moves of a game. Neighbouring moves share the search of the position between them.

use hindsight_chess::{Mainline, ScoredLine, Verdict, uci};
use hindsight_engine::fan_out;
use shakmaty::Position;

use crate::{Analyst, Budget, Judge, Result, Scrutiny, Urgency, analyst::LONGEST_LINE, budget::LOOK};

/// One cleared engine judges so many moves in a row, so that the result does not depend on the number of cores.
const STRETCH: usize = 10;

impl Judge {
    /// A verdict on each move that is deep enough to show. `known` has a place for each, too.
    pub fn review(&self, game: &Mainline, mut known: Vec<Option<Verdict>>) -> Result<Vec<Verdict>> {
        loop {
            let needs =
                Vec::from_iter(known.iter().map(|known| self.next_budget(known.as_ref(), Scrutiny::Label)));
            let Some(&budget) = needs.iter().flatten().min() else {
                return Ok(known.into_iter().flatten().collect());
            };
            let wanted = Vec::from_iter((0..needs.len()).filter(|&index| needs[index] == Some(budget)));
            let stretches = wanted.chunk_by(|one, next| one + 1 == *next).flat_map(|run| run.chunks(STRETCH));
            let threads = if self.urgency == Urgency::Now { self.engine.at_once() } else { 1 };
            let found =
                fan_out(threads, &Vec::from_iter(stretches), |stretch| self.stretch(game, stretch, budget))?;
            for (index, found) in wanted.into_iter().zip(found.into_iter().flatten()) {
                known[index] = Some(found.after(known[index].take()));
            }
        }
    }

    /// The moves whose labels a deeper search may yet change, the least searched first.
    pub fn doubtful_moves(&self, verdicts: &[Verdict]) -> Vec<(Budget, usize)> {
        let needs = verdicts.iter().map(|verdict| self.next_budget(Some(verdict), Scrutiny::Utmost));
        let mut doubtful =
            Vec::from_iter(needs.zip(0..).filter_map(|(budget, index)| Some((budget?, index))));
        doubtful.sort_unstable();
        doubtful
    }

    /// Judges moves that follow one another. It goes backwards, so that the engine's hash table carries what came
    /// next back to what came before.
    pub fn stretch(&self, game: &Mainline, moves: &[usize], budget: Budget) -> Result<Vec<Verdict>> {
        let (mut analyst, mut verdicts) = (self.analyst()?, Vec::<Verdict>::new());
        for &index in moves.iter().rev() {
            let (at, played) = (game.history(index), game.moves[index]);
            let line = match verdicts.last().filter(|_| at.after(played).end().is_none()) {
                Some(next) => next.best.clone().preceded_by(uci(played)),
                None => analyst.line_of(&at, played, budget)?,
            };
            let is_forced = at.position().legal_moves().len() == 1;
            let best = if is_forced { line.clone() } else { analyst.best_line(&at, budget)? };
            let mut verdict = analyst.verdict(line, best, budget);
            if game.lichess_scores(index).is_some() {
                verdict = analyst.with_lichess_scores(game, index, verdict)?;
            }
            for line in [&mut verdict.played, &mut verdict.best] {
                line.moves.truncate(LONGEST_LINE);
            }
            verdicts.push(verdict);
        }
        verdicts.reverse();
        for (verdict, &index) in verdicts.iter_mut().zip(moves).filter(|(verdict, _)| !verdict.is_accepted())
        {
            analyst.lengthen(&game.history(index), &mut verdict.played)?;
            analyst.lengthen(&game.history(index), &mut verdict.best)?;
        }
        Ok(verdicts)
    }
}

impl Analyst {
    /// Lichess gives scores but no lines. Where it faults the move that our search chose, another is searched for.
    pub fn with_lichess_scores(&mut self, game: &Mainline, index: usize, ours: Verdict) -> Result<Verdict> {
        let Some((best_score, played_score)) = game.lichess_scores(index) else { return Ok(ours) };
        let (at, mut best) = (game.history(index), ours.best.clone());
        let mut others = at.position().legal_moves();
        others.retain(|other| *other != game.moves[index]);
        if ours.played == best
            && !hindsight_chess::is_accepted(best_score, played_score)
            && !others.is_empty()
        {
            best = self.lines(&at, &others, 1, LOOK)?.pop().unwrap_or(best);
        }
        let (played, best) =
            (ScoredLine { score: played_score, ..ours.played }, ScoredLine { score: best_score, ..best });
        Ok(Verdict { is_scored_by_lichess: true, ..Verdict::new(played, best, ours.engine, ours.effort) })
    }
}
