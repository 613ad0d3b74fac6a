//! Where a move goes, what stands round it, and what it does to the pawns.

use hindsight_engine::internals::{Board, Kind, Move};
use shakmaty::{Bitboard, Color, File, Role, Square};

use super::{
    Candidate, Key, Neighbour, Sheet, Trait,
    attribute::{NEAR_DESTINATION, NEAR_ORIGIN},
    control::{beside, span},
    facts::{self, any, gap, offset, square, trend},
};

pub(super) fn describe(sheet: &mut Sheet, candidate: &Candidate) {
    let &Candidate { us, from, to, victim, .. } = candidate;
    let role = facts::role(candidate.role);
    sheet.note(Trait::Destination, [role, square(us, to)]);
    sheet.note(Trait::Origin, [role, square(us, from)]);
    sheet.note(Trait::Stride, [role, offset(us, from, to)]);
    let nature = match candidate.played.kind() {
        Kind::Plain => 0,
        Kind::Promotion(role) => facts::role(role),
        Kind::Castle => 5 + usize::from(to.file() == File::G),
        Kind::EnPassant => 7,
    };
    if nature > 0 || victim.is_some() {
        sheet.note(Trait::Nature, [nature, any(victim)]);
    }
    if let Some(victim) = victim {
        sheet.note(Trait::CaptureSquare, [facts::role(victim), square(us, to)]);
    }
    surroundings(sheet, candidate);
    pawns(sheet, candidate);
}

pub(super) fn keys(board: &Board, played: Move) -> [u16; 2] {
    let (us, role) = (board.turn, facts::role(board.mover(played).role));
    [
        Key::Destination.row([role, square(us, played.to())]),
        Key::Origin.row([role, square(us, played.from())]),
    ]
}

pub(super) fn neighbours(board: &Board, played: Move) -> Vec<u16> {
    let (us, role) = (board.turn, facts::role(board.mover(played).role));
    let (others, mut rows) = (board.occupied().without(played.from()), Vec::with_capacity(48));
    for (attribute, centre, radius) in [
        (Neighbour::OfDestination, played.to(), NEAR_DESTINATION),
        (Neighbour::OfOrigin, played.from(), NEAR_ORIGIN),
    ] {
        for place in others & within(radius, centre) {
            let Some(man) = board.man_at(place) else { continue };
            let (aside, ahead) = (centre.file().distance(place.file()), facts::advance(us, centre, place));
            rows.push(attribute.row([
                role,
                facts::man(us, man),
                aside as usize,
                (radius as i32 + ahead) as usize,
            ]));
        }
    }
    rows
}

fn within(steps: usize, centre: Square) -> Bitboard {
    (0..steps).fold(centre.into(), |area: Bitboard, _| {
        let [left, right] = beside(area);
        let wide = (area | left | right).0;
        Bitboard(wide | wide << 8 | wide >> 8)
    })
}

fn surroundings(sheet: &mut Sheet, candidate: &Candidate) {
    let &Candidate { us, from, to, .. } = candidate;
    let (board, role) = (&candidate.after.board, facts::role(candidate.role));
    // Left and right are towards the nearer edge and the centre, so that both wings share their patterns.
    let content = |centre: Square, inwards: i32, ahead: i32| {
        let file = centre.file().offset(if centre.file() < File::E { inwards } else { -inwards });
        let Some((file, rank)) = file.zip(centre.rank().offset(us.fold_wb(ahead, -ahead))) else { return 5 };
        let man = board.man_at(Square::from_coords(file, rank));
        man.map_or(0, |man| 1 + 2 * usize::from(man.side != us) + usize::from(man.role != Role::Pawn))
    };
    let trio = |centre, ahead| (-1..=1).fold(0, |trio, inwards| trio * 6 + content(centre, inwards, ahead));
    let is_pawn = usize::from(candidate.role == Role::Pawn);
    sheet.note(Trait::AheadOfDestination, [role, trio(to, 1)]);
    sheet.note(Trait::BehindDestination, [role, trio(to, -1)]);
    sheet.note(Trait::BesideDestination, [role, content(to, -1, 0), content(to, 1, 0)]);
    sheet.note(Trait::FarAheadOfDestination, [is_pawn, trio(to, 2)]);
    sheet.note(Trait::AheadOfOrigin, [is_pawn, trio(from, 1)]);
    sheet.note(Trait::BehindOrigin, [is_pawn, trio(from, -1)]);
}

fn pawns(sheet: &mut Sheet, candidate: &Candidate) {
    let &Candidate { us, from, to, .. } = candidate;
    let (before, after, role) =
        (&candidate.before.board, &candidate.after.board, facts::role(candidate.role));
    let has_pawn = |side, square: Square| usize::from(before.men(side, Role::Pawn).intersects(square.file()));
    let file = |square| has_pawn(us, square) * 2 + has_pawn(!us, square);
    sheet.note(Trait::Files, [role, file(from), file(to)]);

    if candidate.role == Role::Pawn {
        let (was, is) = (passed(before, us).contains(from), passed(after, us).contains(to));
        let (rank, goal) = (us.relative_rank(to.rank()), Square::from_coords(to.file(), (!us).backrank()));
        let is_caught = after.king(!us).distance(goal) <= to.distance(goal) + 1;
        sheet.note(Trait::Passer, [was.into(), is.into(), rank as usize, is_caught.into()]);
    } else {
        for side in Color::ALL {
            if let Some(passer) = (passed(after, side) & Bitboard::from(to.file())).first() {
                let is_ahead = facts::advance(side, passer, to) > 0;
                sheet.note(Trait::ByPasser, [role, (side == us).into(), is_ahead.into()]);
            }
        }
    }
    if before.role(Role::Pawn) != after.role(Role::Pawn) {
        let change = |pawns: fn(&Board, Color) -> Bitboard, side| {
            trend(pawns(before, side).count(), pawns(after, side).count())
        };
        sheet.note(Trait::Structure, [change(weak, us), change(weak, !us), change(passed, !us)]);
    }
    if candidate.role == Role::King {
        let nearest = |king| before.men(!us, Role::Pawn).into_iter().map(|pawn| gap(king, pawn)).min();
        if let (Some(was), Some(is)) = (nearest(from), nearest(to)) {
            sheet.note(Trait::KingToPawns, [was, is]);
        }
    }
}

fn passed(board: &Board, side: Color) -> Bitboard {
    let blocked = span(!side, board.men(!side, Role::Pawn));
    let [left, right] = beside(blocked);
    board.men(side, Role::Pawn) & !(blocked | left | right)
}

/// Doubled or isolated.
fn weak(board: &Board, side: Color) -> Bitboard {
    let pawns = board.men(side, Role::Pawn);
    let [left, right] = beside(span(side, pawns) | span(!side, pawns) | pawns);
    pawns & (span(side, pawns) | !(left | right))
}
