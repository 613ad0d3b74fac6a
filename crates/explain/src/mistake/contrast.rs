//! Mistakes that allow an idea which the best move prevents, or miss one which does not come back.
//!
//! Nearly every move does something. An idea is the reason only if it is what sets the two lines apart.

use hindsight_chess::Score;
use shakmaty::Role;

use super::{Mistake, attack::STRONG};
use crate::{
    Cause, Explanation,
    board::value,
    exchange::haul,
    ideas::{Detector, GAINS, Idea, THREATS, takes_back},
    line::{Line, Turn},
    proof::wins_by_force,
    reason::Reason,
};

/// What the other line plays within this many plies was coming anyway.
pub(super) const COMPARED_PLIES: usize = 8;

impl Mistake {
    pub(super) fn winning_threat(&self) -> Option<Explanation> {
        let allowed = || {
            let reason = Reason::winning_threat(&self.refutation, haul(self.played.played))?;
            self.allowed(&reason, false).filter(|_| self.best_prevents(THREATS))
        };
        let debt = self.best.taken_back().map_or(0, value).max(haul(self.played.played));
        let missed = || self.missed(&Reason::winning_threat(&self.best, debt)?);
        if self.material_difference() < 2 { None } else { allowed().or_else(missed) }
    }

    pub(super) fn threat_of_either_side(&self) -> Option<Explanation> {
        let after_a_trade = || {
            let reason = |line: &Line, other: &Line, score| {
                let rest = line.after_a_trade().filter(|_| !plays_soon(other, line))?;
                Some(self.weighty(&rest, THREATS, score).next()?.reason(&rest).following(line, 2))
            };
            let allowed = reason(&self.refutation, &self.best, -self.played_score);
            let missed =
                || reason(&self.best, &self.refutation, self.best_score).filter(|_| self.had_a_chance());
            allowed.and_then(|reason| self.allowed(&reason, false)).or_else(|| self.missed(&missed()?))
        };
        self.either(THREATS, Cause::AllowedThreat).or_else(after_a_trade)
    }

    pub(super) fn gain_of_either_side(&self) -> Option<Explanation> {
        self.either(GAINS, Cause::Concession)
    }

    /// A player who is still not worse has missed more than he has allowed.
    fn either(&self, kinds: &[Detector], cause: Cause) -> Option<Explanation> {
        let allowed = || {
            let idea = self.weighty(&self.refutation, kinds, -self.played_score).next()?;
            let (is_prevented, comes_anyway) =
                (self.best_prevents(kinds), plays_soon(&self.best, &self.refutation));
            // Against the very man who moved, either difference is enough.
            let is_new = if idea.hits(self.played.to) {
                is_prevented || !comes_anyway
            } else {
                is_prevented && !comes_anyway
            };
            let reason = idea.reason(&self.refutation);
            self.blame(&reason, &format!("allows {}", reason.as_object()), cause).filter(|_| is_new)
        };
        let missed = || {
            let idea = self.weighty(&self.best, kinds, self.best_score).next()?;
            let is_gone = !plays_soon(&self.refutation, &self.best)
                && Idea::of(&self.played_alone(), kinds).is_none_or(|own| !own.is_like(&idea));
            self.missed(&idea.reason(&self.best)).filter(|_| is_gone && self.had_a_chance())
        };
        let is_still_well = self.played_score >= Score::Cp(0) && !self.keeps_secret;
        if is_still_well { missed().or_else(allowed) } else { allowed().or_else(missed) }
    }

    /// The ideas of a line with this `score` that are worth what the move costs.
    fn weighty(&self, line: &Line, kinds: &[Detector], score: Score) -> impl Iterator<Item = Idea> {
        let has_told = score >= STRONG || self.material_difference() > 0;
        // Beside a piece that is taken, and not in the other line, any idea is a side effect.
        let takes_a_piece = line.turns.first().is_some_and(|first| {
            haul(first.played) > 1 && !takes_back(line) && !self.played.captures_on(first.to)
        });
        let ideas = kinds.iter().filter(move |_| !takes_a_piece).filter_map(|finds| finds(line));
        let unexplained = self.cost() - 100 * self.material_difference().max(0);
        ideas.filter(move |idea| unexplained <= idea.greatest_cost && (has_told || !idea.may_be_idle))
    }

    /// An idea that was missed does not explain a position that was bad already, or has turned bad.
    pub(super) fn had_a_chance(&self) -> bool {
        self.best_score >= Score::Cp(-100) && self.played_score >= Score::Cp(-150)
    }

    /// Whether the refutation's first move, if it answered the best move instead, would be illegal, would
    /// have no such idea, or would lose material.
    fn best_prevents(&self, kinds: &[Detector]) -> bool {
        let (Some(reply), Some(mut instead)) = (self.refutation.turns.first(), self.best.cut(1).reply())
        else {
            return false;
        };
        let Ok(same) = reply.uci().to_move(instead.end()) else { return true };
        instead.push(same);
        Idea::of(&instead, kinds).is_none() || wins_by_force(&instead.turns[0]) < wins_by_force(reply).min(0)
    }

    fn played_alone(&self) -> Line {
        Line { turns: vec![self.played.clone()], ..self.best.cut(0) }
    }
}

/// Whether the defender of `line` soon plays the move that opens the `other` line.
pub(super) fn plays_soon(line: &Line, other: &Line) -> bool {
    let mut replies = line.turns.iter().take(COMPARED_PLIES - 2).skip(1).step_by(2);
    let gist = |turn: &Turn| (turn.role(), turn.to, turn.role() == Role::Pawn && turn.played.is_capture());
    other.turns.first().is_some_and(|first| replies.any(|it| gist(it) == gist(first)))
}
