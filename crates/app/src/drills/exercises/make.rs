//! Turning a lead into an exercise, if its answer is beyond doubt. `docs/internals/plan.md` has the rules.

use std::ops::RangeInclusive;

use hindsight_chess::{History, ScoredLine, Verdict, threshold::LOST, uci};
use hindsight_explain::moves_to_win;
use hindsight_judge::{Scrutiny, natural_moves};
use hindsight_training::exercise::{Exercise, Level, Task};
use shakmaty::{Move, Position};

use super::leads::{Aim, Lead};
use crate::{
    App, Result,
    cards::verdicts::verdict_on,
    ground::engines::{JudgeOptions, with_judge},
};

/// An unsafe move loses this much, and so does ignoring a threat. Safe ones lose less than the other two.
pub(super) const CLEAR_LOSS: f32 = 0.18;
const SAFE: f32 = 0.025;
const NO_THREAT: f32 = 0.05;
/// In a decided game, even giving a piece away changes little.
pub(super) const UNDECIDED: RangeInclusive<f32> = 0.25..=0.85;
pub(super) const TENABLE: RangeInclusive<f32> = 0.27..=0.43;
/// A refutation or a threat wins within so many moves, and a line to calculate has so many.
const MOVES_TO_SEE: usize = 3;
const MOVES_TO_CALCULATE: RangeInclusive<usize> = 2..=4;
/// An easy move is the first thought of this share of players.
const NATURAL: f32 = 0.4;

pub(super) struct Maker<'a> {
    pub app: &'a App,
    pub options: JudgeOptions,
}

/// A task has no level where that is in the clock, or where it takes another's.
type Made = Result<Option<(Task, Option<Level>)>>;

impl Maker<'_> {
    pub fn make(&self, lead: &Lead) -> Result<Option<(Exercise, Option<Level>)>> {
        let at = &lead.at;
        let is_in_check = at.position().is_check();
        let made = match lead.aim {
            _ if at.end().is_some() => None,
            Aim::Line => self.line(at)?,
            _ if is_in_check => None,
            Aim::Unsafe { is_theirs } | Aim::Safe { is_theirs } => self.check(lead, is_theirs)?,
            Aim::Threat | Aim::NoThreat => self.threat(at, lead.aim == Aim::Threat)?,
            Aim::Defence | Aim::Scramble => self.play_on(lead)?,
            Aim::Quick => self.quick(lead)?,
        };
        let Some((task, level)) = made else { return Ok(None) };
        let exercise = Exercise::new(at, task);
        let findings = with_judge(self.app, &self.options, |judge| {
            judge.inquire(&[], |known| exercise.open_probe(known))
        })?;
        Ok(Some(exercise.with_findings(findings))
            .filter(Exercise::is_explained)
            .map(|exercise| (exercise, level)))
    }

    fn check(&self, lead: &Lead, is_theirs: bool) -> Made {
        let is_unsafe = matches!(lead.aim, Aim::Unsafe { .. });
        let played = match lead.played {
            Some(played) => played,
            None => self.best_moves(&lead.at, 1)?[0].0,
        };
        let after = lead.at.after(played);
        let scrutiny = if is_unsafe { Scrutiny::Label } else { Scrutiny::Answer };
        let verdict = verdict_on(self.app, &lead.at, played, scrutiny, &self.options)?;
        let ScoredLine { score, moves } = &verdict.played;
        let reply = ScoredLine { score: score.for_next_position(), moves: moves[1..].to_vec() };
        if reply.moves.is_empty() || !UNDECIDED.contains(&verdict.chance()) {
            return Ok(None);
        }
        let level = match wins_in(&after, &reply) {
            Some(moves @ ..=MOVES_TO_SEE) if is_unsafe && verdict.loss() >= CLEAR_LOSS => {
                Some(level_of(&after, &reply, moves))
            }
            None if !is_unsafe && verdict.loss() < SAFE => None,
            _ => return Ok(None),
        };
        Ok(Some((Task::check(verdict, is_theirs), level)))
    }

    fn threat(&self, at: &History, is_wanted: bool) -> Made {
        let Ok(passed) = at.position().clone().swap_turn().map(History::new) else { return Ok(None) };
        if passed.end().is_some() {
            return Ok(None);
        }
        let theirs = self.best_line(&passed)?;
        let moves = wins_in(&passed, &theirs);
        if moves.is_some() != is_wanted {
            return Ok(None);
        }
        let defence = self.best_line(at)?;
        let cost = defence.score.loss(theirs.score.for_last_move());
        Ok(match moves {
            _ if !UNDECIDED.contains(&defence.score.win_chance().0) => None,
            Some(moves @ ..=MOVES_TO_SEE) if cost >= CLEAR_LOSS => {
                let level = level_of(&passed, &theirs, moves);
                Some((Task::threat(Some(theirs), defence), Some(level)))
            }
            None if cost < NO_THREAT => Some((Task::threat(None, defence), None)),
            _ => None,
        })
    }

    fn line(&self, at: &History) -> Made {
        let [(first, _), (_, second)] = &self.best_moves(at, 2)?[..] else { return Ok(None) };
        if second.loss() < CLEAR_LOSS {
            return Ok(None);
        }
        let verdict = verdict_on(self.app, at, *first, Scrutiny::Answer, &self.options)?;
        let (is_best, line) = (verdict.played == verdict.best, verdict.best);
        let is_fair = |moves: &usize| MOVES_TO_CALCULATE.contains(moves) && line.moves.len() >= 2 * moves - 1;
        let moves = wins_in(at, &line).filter(is_fair).filter(|_| is_best && line.score.win_chance().0 > 0.6);
        Ok(moves.map(|moves| {
            let level = Level::of_line(moves, share_who_play(at, &line));
            (Task::calculate(line, moves), Some(level))
        }))
    }

    fn play_on(&self, lead: &Lead) -> Made {
        let best = self.best_line(&lead.at)?;
        let chance = best.score.win_chance().0;
        Ok(match lead.clock.filter(|_| lead.aim == Aim::Scramble) {
            Some((clock, _)) => (chance > 2.0 * LOST).then(|| (Task::play_on(&best, Some(clock)), None)),
            None => TENABLE
                .contains(&chance)
                .then(|| (Task::play_on(&best, None), Some(Level::of_defence(chance)))),
        })
    }

    fn quick(&self, lead: &Lead) -> Made {
        let Some(&(natural, _)) = natural_moves(&lead.at).first().filter(|(_, share)| *share >= NATURAL)
        else {
            return Ok(None);
        };
        let verdict = verdict_on(self.app, &lead.at, natural, Scrutiny::Answer, &self.options)?;
        Ok((verdict.loss() < SAFE)
            .then(|| (Task::quick(verdict.played, lead.clock.map(|(_, took)| took)), None)))
    }

    /// From a short search. The position must have a legal move.
    fn best_moves(&self, at: &History, count: usize) -> Result<Vec<(Move, Verdict)>> {
        let verdicts = with_judge(self.app, &self.options, |judge| judge.best_moves(at, count))?;
        let with_its_move =
            |verdict: Verdict| Some((verdict.played_move().to_move(at.position()).ok()?, verdict));
        Ok(verdicts.into_iter().filter_map(with_its_move).collect())
    }

    /// From a close look.
    fn best_line(&self, at: &History) -> Result<ScoredLine> {
        Ok(verdict_on(self.app, at, self.best_moves(at, 1)?[0].0, Scrutiny::Answer, &self.options)?.best)
    }
}

/// In how many moves the line wins material or mates, if it does.
fn wins_in(at: &History, line: &ScoredLine) -> Option<usize> {
    let last = at.before_the_last_move();
    moves_to_win(at.position(), last.as_ref().map(|(position, played)| (position, *played)), line)
}

fn share_who_play(at: &History, line: &ScoredLine) -> f32 {
    let first = natural_moves(at).into_iter().find(|&(played, _)| Some(uci(played)) == line.first());
    first.map_or(0.0, |(_, share)| share)
}

/// Each further move of the line is taken to be as hard to see as the first.
fn level_of(at: &History, line: &ScoredLine, moves: usize) -> Level {
    Level::of_move(share_who_play(at, line).powi(moves as i32))
}
