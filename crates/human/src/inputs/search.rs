//! How each move fares in the shallow search, against the others.

use std::iter::zip;

use hindsight_chess::Score;
use shakmaty::{Role, attacks::between};

use super::{
    Candidate, Sheet, Trait,
    facts::{self, amount, any},
    probe::{Probe, Prospect, Sequel},
};

/// Scores are centipawns for the mover.
pub(super) struct Standings {
    sequels: Vec<Sequel>,
    standing: i32,
    best_calm: i32,
    /// Every move's score with checks, best first.
    ranking: Vec<i32>,
    pub pressure: Prospect,
}

impl Standings {
    pub fn of(probe: &mut Probe, candidates: &[Candidate]) -> Self {
        let sequels =
            Vec::from_iter(candidates.iter().map(|candidate| {
                probe.sequel(candidate.played, &candidate.after.board, candidate.is_safe())
            }));
        let mut ranking = Vec::from_iter(sequels.iter().map(|sequel| -sequel.reply.sharp));
        ranking.sort_unstable_by_key(|&score| -score);
        Self {
            standing: probe.standing(),
            best_calm: sequels.iter().map(|sequel| -sequel.reply.calm).max().unwrap_or(0),
            pressure: probe.pressure().unwrap_or_default(),
            ranking,
            sequels,
        }
    }

    pub fn best(&self) -> i32 {
        self.ranking.first().copied().unwrap_or(0)
    }

    pub fn margin(&self) -> i32 {
        self.ranking.get(1).map_or(0, |second| self.best() - second)
    }

    pub fn describe(&self, sheet: &mut Sheet, candidates: &[Candidate], index: usize) {
        self.alone(sheet, &candidates[index], index);
        self.among(sheet, candidates, index);
        self.against_threat(sheet, &candidates[index]);
    }

    /// People pick a piece and then a square, or a square and then a piece.
    fn among(&self, sheet: &mut Sheet, candidates: &[Candidate], index: usize) {
        let (candidate, own) = (&candidates[index], self.sequels[index].reply);
        let (role, captures) = (facts::role(candidate.role), usize::from(candidate.victim.is_some()));
        let (mut better, mut close, mut better_looking) = (0, 0, 0);
        for (other, Sequel { reply, .. }) in zip(candidates, &self.sequels) {
            let lead = own.sharp - reply.sharp;
            if other.from == candidate.from {
                better += usize::from(lead > 0);
                close += usize::from(lead > -60);
            } else if other.to == candidate.to {
                sheet.note(Trait::Rival, [role, facts::role(other.role), (lead > 0).into(), captures]);
            }
            better_looking += usize::from(other.is_safe() && reply.standing < own.standing);
        }
        sheet.note(Trait::Siblings, [role, better, close - 1]);
        sheet.note(Trait::LooksRank, [better_looking.min(3 + better_looking / 3)]);
    }

    fn against_threat(&self, sheet: &mut Sheet, candidate: &Candidate) {
        let Some(threat) = self.pressure.best else { return };
        let Candidate { from, to, reach, .. } = *candidate;
        let ties = [
            from == threat.to(),
            to == threat.from(),
            reach.contains(threat.to()),
            reach.contains(threat.from()),
            between(threat.from(), threat.to()).contains(to),
        ];
        let size = [80, 250].partition_point(|&step| step <= self.pressure.gain());
        sheet.note(Trait::Parries, [(candidate.role == Role::Pawn).into(), facts::set(ties), size]);
    }

    fn alone(&self, sheet: &mut Sheet, candidate: &Candidate, index: usize) {
        let Sequel { reply, threat } = self.sequels[index];
        let (calm, sharp, captures) = (-reply.calm, -reply.sharp, usize::from(candidate.victim.is_some()));
        sheet.note(Trait::Looks, [captures, amount(-reply.standing - self.standing)]);
        sheet.note(Trait::CalmShortfall, [amount(self.best_calm - calm)]);
        sheet.note(Trait::SharpShortfall, [amount(self.best() - sharp)]);
        sheet.note(Trait::Loss, [(Score::Cp(self.best()).loss(Score::Cp(sharp)).sqrt() * 20.0) as usize]);
        sheet.note(Trait::Rank, [self.ranking.partition_point(|&score| score > sharp), captures]);
        sheet.note(Trait::CalmChange, [amount(calm - self.standing)]);
        if let Some(threat) = threat {
            sheet.note(Trait::Threat, [amount(threat.gain()), (threat.sharp > threat.calm).into()]);
            if let Some(next) = threat.best {
                let board = &candidate.after.board;
                let (role, victim) = (facts::role(board.mover(next).role), any(board.victim(next)));
                sheet.note(Trait::Intends, [role, victim, (next.from() == candidate.to).into()]);
            }
        }
        let mates = [self.pressure.mates(), reply.mates(), threat.is_some_and(|threat| threat.mates())];
        if mates.contains(&true) {
            sheet.note(Trait::Mates, mates.map(usize::from));
        }
        if let Some(best) = reply.best {
            let board = &candidate.after.board;
            let (role, victim) = (facts::role(board.mover(best).role), any(board.victim(best)));
            let hurts = self.best() - sharp > 120;
            sheet.note(Trait::Reply, [role, victim, (best.to() == candidate.to).into(), hurts.into()]);
        }
    }
}
