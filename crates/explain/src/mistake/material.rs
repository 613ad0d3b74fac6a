//! Mistakes that lose material, or fail to win it.

use shakmaty::{Position, Role, Square, attacks};

use super::Mistake;
use crate::{
    Cause, Explanation, Motif,
    board::{Men, value},
    exchange::{at_stake, haul, resolve},
    reason::Reason,
    win::{Win, net},
    words::{man, name},
};

/// With no more pieces than this on the board, a pawn can decide the game.
const BARE_ENDING: usize = 4;

impl Mistake {
    /// Material is the reason only if the two lines differ in it, by enough to account for the cost. Where the
    /// move both loses some and misses some, the larger amount is the reason.
    pub(super) fn material(&self) -> Option<Explanation> {
        let (lost, missed) = (self.lost(), self.missed_win());
        let size = |win: &Option<Win>| win.as_ref().map_or(0, |win| win.size);
        // What the best line gives up of its own accord does not excuse a man left to be taken.
        let needless = lost
            .as_ref()
            .filter(|win| (win.decisive == 0 || win.decisive == 2 && win.size > 1) && self.best_keeps(win))
            .map_or(0, |win| win.size);
        let difference = self.material_difference().max(needless);
        let stake = difference.min(size(&lost) + size(&missed));
        let counts = |win: &&Win| win.size <= 2 * difference && self.is_accounted_for(win, stake);
        let (lost, missed) = (lost.as_ref().filter(counts), missed.as_ref().filter(counts));
        let loss = || self.loss(lost?);
        let chance = || self.missed(&Reason::material(&self.best, missed?, Some(self.best_score))?);
        let is_loss_plainer = lost.zip(missed).is_none_or(|(lost, missed)| {
            lost.size >= missed.size
                || lost.size > 1 && (self.keeps_secret || lost.decisive < missed.decisive)
        });
        if is_loss_plainer { loss().or_else(chance) } else { chance().or_else(loss) }
    }

    /// How many pawns better off the best line ends than the played one.
    pub(super) fn material_difference(&self) -> i32 {
        net(&self.best) + net(&self.refutation) - haul(self.played.played)
    }

    /// Whether the man whom the refutation wins outlives the best line.
    fn best_keeps(&self, win: &Win) -> bool {
        let victim = win.victim(&self.refutation, 0);
        let origin = if victim == self.played.to { self.played.from } else { victim };
        let mut plies = 0..self.best.turns.len();
        !plies.any(|place| {
            let turn = &self.best.turns[place];
            turn.played.is_capture() && self.best.trace(turn.to, place, 0) == origin
        })
    }

    /// Whether `win`, as part of `stake` pawns in all, is worth about as much as the move costs.
    fn is_accounted_for(&self, win: &Win, stake: i32) -> bool {
        let is_ending = self.played.board().pieces().count() <= BARE_ENDING;
        let greatest_cost = match (stake, win.decisive) {
            (3.., _) | (2, 0) => i32::MAX,
            (2, _) => 600,
            (_, 0) => 375,
            (_, ..=4) => 325,
            _ => 200,
        };
        2 * win.size >= stake.min(4) && (is_ending || self.cost() <= greatest_cost)
    }

    /// What the refutation wins. What the move itself took is set against it, unless that was to be had anyway.
    pub(super) fn lost(&self) -> Option<Win> {
        let is_separate = |win: &Win| win.victim(&self.refutation, 0) != self.played.to;
        Win::of(&self.refutation, None)
            .filter(|win| self.takes_the_same() && is_separate(win))
            .or_else(|| Win::of(&self.refutation, self.played.played.capture()))
            .filter(|win| is_separate(win) || !self.played.played.is_promotion())
    }

    fn missed_win(&self) -> Option<Win> {
        match self.takes_the_same() {
            true => Win::of(&self.best, self.played.played.capture()),
            false => Win::beyond_recapture(&self.best)
                .filter(|win| !self.played.captures_on(win.victim(&self.best, 0))),
        }
    }

    /// Whether the best move takes the same man as the played one.
    fn takes_the_same(&self) -> bool {
        self.played.played.is_capture()
            && self.best.turns.first().is_some_and(|best| best.captures_on(self.played.to))
    }

    fn loss(&self, win: &Win) -> Option<Explanation> {
        self.left_hanging(win).or_else(|| {
            let reason = Reason::material(&self.refutation, win, Some(-self.played_score))?;
            // A forced reply, or a move far from the capture, is no threat to name: the line is all there is to say.
            let is_forced =
                self.refutation.start.is_check() || self.refutation.turns[0].captures_on(self.played.to);
            if reason.motifs.is_empty() && win.decisive >= if is_forced { 2 } else { 4 } {
                let fault = format!("loses {} after {}.", win.spoils, self.refutation.san(win.plies));
                return self.blame(
                    &Reason::new(&self.refutation, String::new(), win.plies),
                    &fault,
                    Cause::AllowedThreat,
                );
            }
            let was_threatened = win.decisive <= 2
                && win.victim(&self.refutation, 0) != self.played.to
                && self
                    .threat()
                    .is_some_and(|threat| haul(threat.played) - resolve(&threat.after, 1).0 >= win.size);
            self.allowed(&reason, was_threatened)
        })
    }

    /// The move leaves a man to be taken, and the opponent takes him, perhaps after a check or a trade.
    fn left_hanging(&self, win: &Win) -> Option<Explanation> {
        let (line, board) = (&self.refutation, self.played.board());
        let (capture, victim) = (&line.turns[win.decisive], win.victim(line, 0));
        let role = board.role_at(victim)?;
        let is_plain = (win.decisive == 0 || win.decisive == 2 && win.spoils.clearly_include(role))
            && win.spoils.include(role)
            && win.spoils.are_owed_to(role)
            && capture.captures_on(victim)
            && !capture.played.is_promotion()
            && line.trace(capture.from, win.decisive, 0) == capture.from
            && board.attackers(victim).contains(capture.from)
            && at_stake(board, victim) > 0
            && board.guards(victim).into_iter().all(|guard| board.pin_to_king(guard).is_none());
        if !is_plain {
            return None;
        }
        let (fault, cause) = self.oversight(capture.from, victim)?;
        let told =
            if win.spoils.clearly_include(role) || win.plies <= 2 { win.decisive + 1 } else { win.plies };
        let spoils = if win.spoils.clearly_include(role) {
            "it".to_owned()
        } else {
            format!("{}{}", win.spoils, line.sequel(told))
        };
        let prelude =
            if win.decisive > 0 { format!("after {}, ", line.san(win.decisive)) } else { String::new() };
        let mut reason = Reason::new(line, String::new(), told).showing(
            line,
            0,
            vec![(capture.from, victim), (victim, victim)],
        );
        reason.motifs.extend((role != Role::Pawn).then_some(Motif::HangingPiece));
        self.blame(&reason, &format!("{fault}, and {prelude}{} wins {spoils}.", capture.san()), cause)
    }

    /// How the move comes to leave the man on `victim` to the one on `taker`.
    fn oversight(&self, taker: Square, victim: Square) -> Option<(String, Cause)> {
        let (before, now) = (self.played.before.board(), self.played.board());
        let (named, guards) = (man(now, victim), now.guards(victim));
        let fault = if victim == self.played.to {
            let mover = name(now.role_at(victim)?);
            match self.played.played.capture() {
                Some(taken) if value(taken) < now.worth(victim) => {
                    format!("takes a defended {}", name(taken))
                }
                Some(_) => return None,
                None if now.is_hanging(victim) => format!("puts the {mover} on an unguarded square"),
                None => format!("puts the {mover} where it can be taken"),
            }
        } else if at_stake(before, victim) > 0 {
            return Some((format!("leaves {named} under attack"), Cause::IgnoredThreat));
        } else if attacks::between(taker, victim).contains(self.played.from) {
            format!("opens a line to {named}")
        } else if now.is_hanging(victim) && !before.is_hanging(victim) {
            format!("leaves {named} unguarded")
        } else if guards.count() < before.guards(victim).count() {
            format!("leaves {named} short of defenders")
        } else {
            return None;
        };
        Some((fault, Cause::AllowedThreat))
    }
}
