//! Static exchange evaluation: what a move wins once both sides have captured on its square while it pays.

use shakmaty::{Role, attacks};

use super::{Board, Kind, Move, arriving, victim_square};

#[inline]
pub fn worth(role: Role) -> i32 {
    [100, 320, 320, 500, 950, 0][role as usize - 1]
}

impl Board {
    /// Pins are ignored.
    pub fn gains_at_least(&self, played: Move, threshold: i32) -> bool {
        if played.kind() == Kind::Castle {
            return threshold <= 0;
        }
        let (to, mover) = (played.to(), self.mover(played));
        let exposed = worth(arriving(mover, played).role);
        let gain = self.victim(played).map_or(0, worth) + exposed - worth(mover.role);
        if gain < threshold {
            return false;
        }
        // How far the side that captured last is ahead of what it needs, if its man is taken in turn.
        let mut surplus = gain - threshold - exposed;
        if surplus >= 0 {
            return true;
        }

        let mut occupied = self.occupied().without(played.from()).without(victim_square(played));
        let mut attackers = self.attackers(to, occupied) & occupied;
        let mut last = self.turn;
        loop {
            let ready = attackers & self.side(!last);
            if ready.is_empty() {
                break;
            }
            let cheapest =
                Role::ALL.into_iter().find_map(|role| Some((role, (ready & self.role(role)).first()?)));
            let Some((role, from)) = cheapest else { break };
            if role == Role::King && (attackers & self.side(last)).any() {
                break;
            }
            last = !last;
            surplus = -surplus - 1 - worth(role);
            if surplus >= 0 {
                break;
            }
            occupied.discard(from);
            attackers |= attacks::bishop_attacks(to, occupied) & self.diagonal_sliders()
                | attacks::rook_attacks(to, occupied) & self.straight_sliders();
            attackers &= occupied;
        }
        last == self.turn
    }
}
