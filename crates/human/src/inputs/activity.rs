//! What a move does to the kings, and to the room that the pieces have.

use shakmaty::{Bitboard, Role, attacks};

use super::{
    Candidate, Sheet, Trait,
    control::Survey,
    facts::{self, gap, offset},
};

pub(super) fn describe(sheet: &mut Sheet, candidate: &Candidate) {
    let Candidate { before, ref after, us, from, to, reach, .. } = *candidate;
    let role = facts::role(candidate.role);
    let (our_king, their_king) = (before.board.king(us), before.board.king(!us));
    if after.board.in_check() {
        let (is_direct, replies) = (reach.contains(their_king), after.board.legal_moves().len());
        sheet.note(Trait::Check, [role, is_direct.into(), candidate.is_safe().into(), replies]);
    }
    sheet.note(Trait::ToTheirKing, [role, offset(us, their_king, to)]);
    sheet.note(Trait::NearsTheirKing, [role, gap(from, their_king), gap(to, their_king)]);
    sheet.note(Trait::NearsOurKing, [role, gap(from, our_king), gap(to, our_king)]);

    let court = attacks::king_attacks(their_king);
    sheet.note(Trait::KingAttack, [role, (court & reach).count(), (court & after.control[us].once).count()]);
    let besieged =
        |survey: &Survey| (attacks::king_attacks(survey.board.king(us)) & survey.control[!us].once).count();
    sheet.note(Trait::KingDanger, [besieged(before), besieged(after)]);

    let old_reach = before.reach(from);
    let freedom = |survey: &Survey, reach: Bitboard| {
        let squares = (reach & !survey.board.side(us) & !survey.control[!us].by(Role::Pawn)).count();
        squares.min(4 + squares.saturating_sub(4) / 2)
    };
    sheet.note(Trait::Mobility, [role, freedom(before, old_reach), freedom(after, reach)]);
    let others =
        |survey: &Survey, own: Bitboard| (survey.control[us].once & !own | survey.control[us].twice).count();
    sheet.note(Trait::Room, [(others(after, reach) + 5).saturating_sub(others(before, old_reach))]);
}
