//! What a move wins, risks, threatens and guards.

use shakmaty::{Bitboard, Rank, Role, Square, attacks};

use super::{
    Candidate, Sheet, Trait,
    control::{Survey, forward, pawn_attacks},
    facts::{self, any},
};

pub(super) fn describe(sheet: &mut Sheet, candidate: &Candidate) {
    own_safety(sheet, candidate);
    contacts(sheet, candidate);
    balance(sheet, candidate);
    lines(sheet, candidate);
    next_step(sheet, candidate);
}

fn own_safety(sheet: &mut Sheet, candidate: &Candidate) {
    let Candidate { before, ref after, us, from, to, victim, .. } = *candidate;
    let (role, captures) = (facts::role(candidate.role), usize::from(victim.is_some()));
    sheet.note(Trait::Exchange, [role, any(victim), candidate.gain]);
    let contest = |survey: &Survey, square| {
        [role, any(survey.control[!us].cheapest(square)), any(survey.control[us].cheapest(square))]
    };
    sheet.note(Trait::DestinationContest, contest(after, to));
    sheet.note(Trait::OriginContest, contest(before, from));
    sheet.note(
        Trait::DestinationCount,
        [role, after.control[!us].count(to), after.control[us].count(to), captures],
    );

    let empty = !after.board.occupied();
    let single = forward(!us, after.board.men(!us, Role::Pawn)) & empty;
    let pushes = single | forward(!us, single) & empty & Bitboard::from((!us).relative_rank(Rank::Fourth));
    let can_be_chased = pawn_attacks(!us, pushes).iter().any(|reach| reach.contains(to));
    let (was_in_danger, is_in_danger) = (before.in_danger.contains(from), after.in_danger.contains(to));
    sheet.note(
        Trait::Safety,
        [role, was_in_danger.into(), is_in_danger.into(), captures, can_be_chased.into()],
    );

    if let Some(captor) = after.control[!us].cheapest(to)
        && let Some(post) = (attacks::attacks(to, captor.of(us), after.board.occupied())
            & after.board.men(!us, captor))
        .first()
    {
        let direction = (facts::advance(!us, post, to).signum() + 1) as usize;
        sheet
            .note(Trait::Captor, [facts::role(captor), facts::gap(post, to), direction, is_in_danger.into()]);
    }
}

/// The men that the moved piece now touches.
fn contacts(sheet: &mut Sheet, candidate: &Candidate) {
    let Candidate { before, ref after, us, from, reach, .. } = *candidate;
    let (role, old_reach) = (facts::role(candidate.new_role()), before.reach(from));
    for (square, target) in roles(after, reach & after.board.side(!us)) {
        let (defenders, is_new) = (after.control[!us].count(square), !old_reach.contains(square));
        sheet.note(Trait::Attacks, [role, target, defenders, is_new.into(), candidate.is_safe().into()]);
    }
    for (square, ward) in roles(after, reach & !old_reach & after.board.side(us)) {
        let need = usize::from(before.control[!us].once.contains(square))
            + usize::from(before.in_danger.contains(square));
        sheet.note(Trait::Defends, [role, ward, need]);
    }
}

/// Who is in danger now, against who was.
fn balance(sheet: &mut Sheet, candidate: &Candidate) {
    let Candidate { before, ref after, us, from, to, victim, reach, .. } = *candidate;
    let [first, second] = after.dearest(after.endangered(!us) & !before.in_danger);
    if first.is_some() {
        let gives_check = after.board.in_check();
        sheet.note(
            Trait::NewThreats,
            [any(first), any(second), candidate.is_safe().into(), gives_check.into()],
        );
    }
    let worst = |survey: &Survey| any(survey.dearest(survey.endangered(us))[0]);
    sheet.note(Trait::Danger, [worst(before), worst(after), any(victim)]);
    for (square, role) in roles(after, after.endangered(us).without(to) & !before.in_danger) {
        sheet.note(Trait::Abandons, [role, before.control[!us].once.contains(square).into()]);
    }
    for (square, role) in roles(before, before.endangered(us).without(from) & !after.in_danger) {
        sheet.note(
            Trait::Rescues,
            [role, after.control[!us].once.contains(square).into(), victim.is_some().into()],
        );
    }
    if let [Some(spared), _] = before.dearest(before.endangered(!us).without(to)) {
        sheet.note(Trait::Declines, [facts::role(spared), any(victim)]);
    }
    let uncovered = after.control[us].once & !before.control[us].once & !reach;
    for (_, role) in roles(after, uncovered & after.board.side(!us)) {
        sheet.note(Trait::Uncovers, [role]);
    }
}

/// Pins, skewers and batteries.
fn lines(sheet: &mut Sheet, candidate: &Candidate) {
    let Candidate { before, ref after, us, from, to, reach, .. } = *candidate;
    let (slider, occupied) = (candidate.new_role(), after.board.occupied());
    if matches!(slider, Role::Bishop | Role::Rook | Role::Queen) {
        let hidden = attacks::attacks(to, slider.of(us), occupied & !reach) & !reach;
        for back in hidden & after.board.side(!us) {
            let front =
                (attacks::between(to, back) & occupied).first().and_then(|front| after.board.man_at(front));
            if let (Some(front), Some(back)) = (front, after.board.man_at(back)) {
                sheet.note(
                    Trait::LinesUp,
                    [facts::role(slider) - 2, facts::man(us, front), facts::man(us, back)],
                );
            }
        }
    }
    for (enters, survey, square) in [(0, before, from), (1, after, to)] {
        if !survey.control[!us].once.contains(square) {
            continue;
        }
        let board = &survey.board;
        for line_role in [Role::Bishop, Role::Rook] {
            let seen = attacks::attacks(square, line_role.of(us), board.occupied());
            for attacker in seen & (board.men(!us, line_role) | board.men(!us, Role::Queen)) {
                for (_, ward) in roles(survey, seen & attacks::ray(attacker, square) & board.side(us)) {
                    sheet.note(Trait::Shields, [enters, facts::role(candidate.role), ward]);
                }
            }
        }
    }
}

/// The best pair of targets that the piece could attack with its next move.
fn next_step(sheet: &mut Sheet, candidate: &Candidate) {
    let Candidate { ref after, us, role, reach, .. } = *candidate;
    if matches!(role, Role::Pawn | Role::King) || !candidate.is_safe() {
        return;
    }
    let board = &after.board;
    let dearer = [Role::Rook, Role::Queen, Role::King].into_iter().filter(|&other| other > role);
    let targets = dearer.fold(!after.control[!us].once, |targets, other| targets | board.role(other));
    let targets = targets & board.side(!us) & !reach;
    let (mut once, mut twice) = (Bitboard::EMPTY, Bitboard::EMPTY);
    let sight = |square| attacks::attacks(square, role.of(us), board.occupied());
    for target in targets {
        twice |= once & sight(target);
        once |= sight(target);
    }
    let posts = reach & !board.side(us) & !after.control[!us].once;
    if let Some(post) = (posts & twice).first().or((posts & once).first()) {
        let [first, second] = after.dearest(sight(post) & targets);
        sheet.note(Trait::Prepares, [facts::role(role), any(first), any(second)]);
    }
}

fn roles(survey: &Survey, men: Bitboard) -> impl Iterator<Item = (Square, usize)> {
    men.into_iter().filter_map(|square| Some((square, facts::role(survey.role_at(square)?))))
}
