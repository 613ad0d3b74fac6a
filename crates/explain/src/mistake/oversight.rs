//! The plainest mistake: a man left to be taken.

use shakmaty::{Position, Role, Square, attacks};

use super::Mistake;
use crate::{
    Cause, Explanation, Motif,
    board::{Men, value},
    exchange::{at_stake, haul},
    motifs::fork,
    reason::Reason,
    win::{Win, net},
    words::{man, name},
};

impl Mistake {
    /// The move leaves a man to be taken, and the opponent takes him, perhaps after a check or a trade.
    pub(super) fn oversight(&self, win: &Win) -> Option<Explanation> {
        let line = &self.refutation;
        let (capture, victim) = (&line.turns[win.decisive], win.victim(line, 0));
        let role = self.played.board().role_at(victim).filter(|&role| self.is_plain(win, victim, role))?;
        let (fault, cause) = self.fault(capture.from, victim)?;

        let is_clean = win.spoils.clearly_include(role);
        let told = if is_clean || win.plies <= 2 { win.decisive + 1 } else { win.plies };
        let spoils = if is_clean { "it".to_owned() } else { format!("{}{}", win.spoils, line.sequel(told)) };
        let prelude =
            if win.decisive > 0 { format!("after {}, ", line.san(win.decisive)) } else { String::new() };
        let marks = vec![(capture.from, victim), (victim, victim)];
        let mut reason = Reason::quoting(line, told).showing(line, 0, marks);
        reason.motifs.extend((role != Role::Pawn).then_some(Motif::HangingPiece));
        let forked = fork::on_top_of(capture).filter(|_| is_clean);
        reason.motifs.extend(forked.is_some().then_some(Motif::Fork));
        let fork = forked.map(|men| format!(", forking {men}")).unwrap_or_default();
        let only_levels = role == Role::Pawn && capture.board().balance(line.attacker()) == 0;
        let is_no_gain = only_levels || net(line) <= haul(self.played.played);
        let verb = if is_clean && is_no_gain { "takes" } else { "wins" };
        self.blame(&reason, &format!("{fault}, and {prelude}{} {verb} {spoils}{fork}.", capture.san()), cause)
    }

    /// Whether counting the men that bear on `victim` is enough to see the win.
    fn is_plain(&self, win: &Win, victim: Square, role: Role) -> bool {
        let (line, board) = (&self.refutation, self.played.board());
        let capture = &line.turns[win.decisive];
        let is_prompt = win.decisive == 0 || win.decisive == 2 && win.spoils.clearly_include(role);
        let is_the_prize = win.spoils.include(role) && win.spoils.are_owed_to(role);
        let is_taken_where_he_stands = capture.captures_on(victim)
            && line.trace(capture.from, win.decisive, 0) == capture.from
            && board.attackers(victim).contains(capture.from);
        let needs_more = capture.played.is_promotion()
            || board.guards(victim).into_iter().any(|guard| board.pin_to_king(guard).is_some());
        is_prompt && is_the_prize && is_taken_where_he_stands && !needs_more && at_stake(board, victim) > 0
    }

    /// How the move comes to leave the man on `victim` to the one on `taker`.
    fn fault(&self, taker: Square, victim: Square) -> Option<(String, Cause)> {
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
        } else if attacks::between(taker, victim).contains(self.played.from) {
            format!("opens a line to {named}")
        } else if at_stake(before, victim) > 0 {
            return Some((format!("leaves {named} under attack"), Cause::IgnoredThreat));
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
