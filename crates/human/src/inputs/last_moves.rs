//! How a move follows from the last ones. People answer what has just happened, carry on with what they began,
//! and go on overlooking what they have overlooked.

use shakmaty::{Bitboard, Square};

use super::{
    Candidate, Sheet, Trait,
    control::Survey,
    facts::{self, any, offset, outcome},
};
use crate::situation::{Career, Trail};

pub(super) struct Memory<'a> {
    trail: &'a Trail,
    /// For each remembered move, the squares that a man on its destination attacks now.
    reaches: [Bitboard; Trail::REMEMBERED],
    /// At the mover's last turn.
    was_in_danger: Bitboard,
}

impl<'a> Memory<'a> {
    pub fn of(trail: &'a Trail, now: &Survey) -> Self {
        let reach = |age: usize| trail.earlier.get(age).map(|(_, played)| now.reach(played.to()));
        let last_turn = trail.earlier.get(1).map(|(board, _)| Survey::of(board.clone()));
        Self {
            trail,
            reaches: std::array::from_fn(|age| reach(age).unwrap_or_default()),
            was_in_danger: last_turn.map_or(Bitboard::EMPTY, |survey| survey.in_danger),
        }
    }

    pub fn describe(&self, sheet: &mut Sheet, candidate: &Candidate) {
        let Candidate { before, ref after, us, from, to, reach, .. } = *candidate;
        let role = facts::role(candidate.role);
        for (age, &(ref board, last)) in self.trail.earlier.iter().enumerate() {
            let ties = [
                to == last.to() || from == last.to(),
                to == last.from(),
                reach.contains(last.to()),
                self.reaches[age].contains(from),
                self.reaches[age].contains(to),
            ];
            let ties = facts::set(ties);
            if age < 2 {
                sheet.note(Trait::TiesByRole, [age, role, ties]);
                sheet.note(Trait::DestinationToLast, [age, offset(us, last.to(), to)]);
                sheet.note(Trait::OriginToLast, [age, offset(us, last.to(), from)]);
            } else if ties > 0 {
                sheet.note(Trait::Ties, [age, ties]);
            }
            if age == 0 && to == last.to() {
                let (taken, their_victim) = (facts::role(board.mover(last).role), any(board.victim(last)));
                sheet.note(Trait::Recapture, [role, taken, their_victim]);
            }
        }
        self.passed_over(sheet, candidate);
        self.rest(sheet, candidate);
        if self.was_in_danger.contains(from) {
            sheet.note(Trait::LongInDanger, [role, before.in_danger.contains(from).into()]);
        }
        let attacked = self.reaches[0] & before.endangered(us);
        if let [Some(saved), _] = before.dearest(attacked & !after.in_danger) {
            sheet.note(Trait::Answers, [facts::role(saved), attacked.contains(from).into()]);
        }
        if self.trail.earlier.iter().any(|(board, _)| board.key == after.board.key) {
            sheet.note(Trait::Repeats, [1]);
        }
    }

    fn rest(&self, sheet: &mut Sheet, candidate: &Candidate) {
        if !self.trail.is_whole() {
            return;
        }
        let Candidate { ref after, us, from, to, reach, .. } = *candidate;
        let stood = |square: Square| match self.trail.careers[square as usize] {
            Career { moves: 0, .. } => 0,
            Career { arrived, .. } => {
                let plies = self.trail.ply.saturating_sub(arrived.into());
                1 + [2, 4, 6, 10, 16, 24, 40].partition_point(|&step| step <= plies)
            }
        };
        let moves = self.trail.careers[from as usize].moves.into();
        sheet.note(Trait::Rest, [facts::role(candidate.role), stood(from), moves]);
        let target = candidate.victim.map(|_| to).or((reach & after.endangered(!us)).first());
        if let Some((square, role)) = target.zip(target.and_then(|square| candidate.before.role_at(square))) {
            sheet.note(Trait::TargetRest, [facts::role(role), stood(square)]);
        }
    }

    fn passed_over(&self, sheet: &mut Sheet, candidate: &Candidate) {
        let Some((last_turn, _)) = self.trail.earlier.get(1) else { return };
        let played = candidate.played;
        let turns = self.trail.earlier.iter().skip(1).step_by(2);
        let offered = turns
            .take_while(|(board, _)| board.is_legal(played) && board.victim(played) == candidate.victim)
            .count();
        let then = if offered > 0 { outcome(facts::gain(last_turn, played)) } else { 0 };
        sheet.note(
            Trait::PassedOver,
            [offered, then, outcome(candidate.gain), candidate.victim.is_some().into()],
        );
    }
}
