//! Mistakes that lose material, or fail to win it.

use shakmaty::Position;

use super::{Mistake, contrast::plays_soon};
use crate::{
    Cause, Explanation,
    board::Men,
    exchange::haul,
    proof::wins_by_force,
    reason::Reason,
    win::{HORIZON, Win, net},
    words::man,
};

/// With no more pieces than this on the board, a pawn can decide the game.
const BARE_ENDING: usize = 4;

impl Mistake {
    /// Material is the reason only if the two lines differ in it, by enough to account for the cost.
    /// Where the move both loses some and misses some, the larger amount or the quicker loss is the reason.
    pub(super) fn material(&self) -> Option<Explanation> {
        let (lost, missed) = (self.lost(), self.missed_win());
        let size = |win: &Option<Win>| win.as_ref().map_or(0, |win| win.size);
        if size(&lost).max(size(&missed)) < 2
            && let Some(more_than_a_pawn) = self.winning_threat()
        {
            return Some(more_than_a_pawn);
        }
        // What the best line gives up of its own accord does not excuse a man left to be taken.
        let needless = lost
            .as_ref()
            .filter(|win| (win.decisive == 0 || win.decisive == 2 && win.size > 1) && self.best_keeps(win))
            .map_or(0, |win| win.size);
        let difference = self.material_difference().max(needless);
        let stake = difference.min(size(&lost) + size(&missed));
        let counts = |win: &&Win| win.size <= 2 * difference && self.is_accounted_for(win, stake);
        let (lost, missed) = (lost.as_ref().filter(counts), missed.as_ref().filter(counts));
        // A pawn picked up on the way is not the point of a defence.
        let missed = missed.filter(|win| win.size > 1 || win.decisive == 0 || self.had_a_chance());
        let loss = || self.loss(lost?);
        let chance = || self.missed(&Reason::material(&self.best, missed?, Some(self.best_score))?);
        let is_loss_plainer = lost.zip(missed).is_none_or(|(lost, missed)| {
            lost.size >= missed.size
                || lost.size > 1 && (self.keeps_secret || lost.decisive < missed.decisive)
        });
        if is_loss_plainer { loss().or_else(chance) } else { chance().or_else(loss) }
    }

    /// A man is simply taken, or could have been, though the line later gets some of it back or adds to it.
    pub(super) fn plain_capture(&self) -> Option<Explanation> {
        let counts = |win: &Win| self.is_accounted_for(win, win.size);
        let lost = || {
            let win = Win::at_once(&self.refutation, self.played.played.capture()).filter(counts)?;
            self.oversight(&win)
                .filter(|_| self.best_keeps(&win) && !plays_soon(&self.best.cut(2), &self.refutation))
        };
        let missed = || {
            let win = Win::at_once(&self.best, self.best.taken_back()).filter(counts)?;
            let (capture, victim) = (&self.best.turns[0], win.victim(&self.best, 0));
            let is_put_off = self
                .refutation
                .turns
                .iter()
                .take(HORIZON)
                .skip(1)
                .step_by(2)
                .any(|it| it.captures_on(victim));
            let is_gone = haul(self.played.played) < win.size
                && !is_put_off
                && (win.size > 1 || self.material_difference() > 0);
            let reason = Reason::new(&self.best, format!("takes {}", man(capture.before.board(), victim)), 1);
            self.missed(&reason).filter(|_| is_gone)
        };
        lost().or_else(missed)
    }

    /// How many pawns better off the best line ends than the played one.
    pub(super) fn material_difference(&self) -> i32 {
        net(&self.best) + net(&self.refutation) - haul(self.played.played)
    }

    /// Whether the best line keeps the man whom the refutation wins, or at least gets as much for him.
    fn best_keeps(&self, win: &Win) -> bool {
        let (best, victim) = (&self.best, win.victim(&self.refutation, 0));
        let origin = if victim == self.played.to { self.played.from } else { victim };
        let is_taken = |&place: &usize| {
            best.turns[place].played.is_capture() && best.trace(best.turns[place].to, place, 0) == origin
        };
        let is_traded = |place: usize| best.gain(place + 1).max(best.gain(place + 2)) >= best.gain(place - 1);
        (1..best.turns.len().min(HORIZON + 1)).find(is_taken).is_none_or(is_traded)
    }

    /// Whether `win`, as part of `stake` pawns in all, is worth about as much as the move costs.
    fn is_accounted_for(&self, win: &Win, stake: i32) -> bool {
        let is_ending = self.played.board().pieces().count() <= BARE_ENDING;
        let greatest_cost = match (stake, win.decisive) {
            (3.., _) | (2, 0) => i32::MAX,
            (2, _) if win.size > 2 => i32::MAX,
            (2, _) => 600,
            (_, 0) => 375,
            (_, ..=4) => 325,
            _ => 200,
        };
        2 * win.size >= stake.min(4) && (is_ending || self.cost() <= greatest_cost)
    }

    /// What the refutation wins, less what the move itself took, unless that was to be had anyway.
    pub(super) fn lost(&self) -> Option<Win> {
        let is_separate = |win: &Win| win.victim(&self.refutation, 0) != self.played.to;
        self.lost_in_between()
            .or_else(|| {
                Win::of(&self.refutation, None).filter(|win| self.takes_the_same() && is_separate(win))
            })
            .or_else(|| Win::of(&self.refutation, self.played.played.capture()))
            .filter(|win| is_separate(win) || !self.played.played.is_promotion())
    }

    /// The man who moved is taken, and only then comes the best move's capture, which is no payment for him.
    fn lost_in_between(&self) -> Option<Win> {
        let ([taken, postponed], best) = (self.refutation.turns.first_chunk()?, self.best.turns.first()?);
        let is_in_between = taken.captures_on(self.played.to)
            && best.to != self.played.to
            && best.played.is_capture()
            && postponed.played == best.played;
        Win::of(&self.refutation.cut(1), self.played.played.capture())
            .filter(|win| is_in_between && self.material_difference() >= win.size - 1)
    }

    fn missed_win(&self) -> Option<Win> {
        match self.takes_the_same() {
            true => Win::of(&self.best, self.played.played.capture()),
            false => Win::beyond_recapture(&self.best).filter(|win| {
                !self.played.captures_on(win.victim(&self.best, 0)) || win.size > 1 && self.trades_evenly()
            }),
        }
    }

    fn trades_evenly(&self) -> bool {
        self.refutation.turns.first().is_some_and(|reply| {
            reply.captures_on(self.played.to) && haul(reply.played) == haul(self.played.played)
        })
    }

    /// Whether the best move takes the same man as the played one.
    fn takes_the_same(&self) -> bool {
        self.played.played.is_capture()
            && self.best.turns.first().is_some_and(|best| best.captures_on(self.played.to))
    }

    fn loss(&self, win: &Win) -> Option<Explanation> {
        if let Some(oversight) = self.oversight(win) {
            return Some(oversight);
        }
        let line = &self.refutation;
        let reason = Reason::material(line, win, Some(-self.played_score))?;
        // A forced reply, or a move far from the capture, is no threat to name: only the line can be told.
        let is_forced = line.start.is_check() || line.turns[0].captures_on(self.played.to);
        if reason.motifs.is_empty() && reason.told > 1 && win.decisive >= if is_forced { 2 } else { 4 } {
            let fault = format!("loses {} after {}.", win.spoils, line.san(win.plies));
            return self.blame(&Reason::quoting(line, win.plies), &fault, Cause::AllowedThreat);
        }
        let is_direct = win.decisive == 0 || win.decisive == 2 && (win.size > 1 || !reason.motifs.is_empty());
        self.allowed(&reason, is_direct && self.was_threatened(win))
    }

    /// Whether the refutation's first move would have won as much against any reply, had the player passed.
    fn was_threatened(&self, win: &Win) -> bool {
        win.victim(&self.refutation, 0) != self.played.to
            && self.threat().is_some_and(|threat| wins_by_force(&threat) >= win.size)
    }
}
