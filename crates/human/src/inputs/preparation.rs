//! What a quiet move is for: to let our other men out, to keep theirs in, to castle, or to back a pawn's advance.

use shakmaty::{Bitboard, File, Rank, Role, Square, attacks::between};

use super::{
    Candidate, Sheet, Trait,
    control::{forward, pawn_attacks},
    facts,
};

pub(super) fn describe(sheet: &mut Sheet, candidate: &Candidate) {
    frees(sheet, candidate);
    restrains(sheet, candidate);
    castling(sheet, candidate);
    supports(sheet, candidate);
}

fn frees(sheet: &mut Sheet, candidate: &Candidate) {
    let Candidate { before, ref after, us, from, to, .. } = *candidate;
    let (is_pawn, touched) = (usize::from(candidate.role == Role::Pawn), Bitboard::from(from).with(to));
    for &(square, role, reach) in &before.pieces[us] {
        if square != from && reach.intersects(touched) {
            let was = (reach & !before.board.side(us)).count();
            let is = (after.reach(square) & !after.board.side(us)).count();
            let change = [-2, -1, 0, 1, 2, 4].partition_point(|&step| step <= is as i32 - was as i32);
            let is_home = square.rank() == us.backrank();
            sheet.note(Trait::Frees, [facts::role(role), is_home.into(), change, is_pawn]);
        }
    }
}

fn restrains(sheet: &mut Sheet, candidate: &Candidate) {
    let Candidate { before, ref after, us, reach, .. } = *candidate;
    let is_pawn = candidate.role == Role::Pawn;
    let held = if is_pawn { before.control[us].by(Role::Pawn) } else { before.control[us].once };
    let denied = reach & !held & !after.board.occupied();
    let our_half = Bitboard(us.fold_wb(0xffff_ffff, 0xffff_ffff << 32));
    for &(_, role, their_reach) in &before.pieces[!us] {
        let lost = their_reach & denied;
        if lost.any() && (is_pawn || lost.intersects(our_half)) {
            let facts =
                [is_pawn.into(), facts::role(role), lost.count() - 1, lost.intersects(our_half).into()];
            sheet.note(Trait::Restrains, facts);
        }
    }
}

fn castling(sheet: &mut Sheet, candidate: &Candidate) {
    let Candidate { before, ref after, us, from, .. } = *candidate;
    for rook in before.board.castling & Bitboard::from(us.backrank()) {
        let path = between(before.board.king(us), rook);
        let state = match after.board.castling.contains(rook) {
            false => 4,
            true if path.contains(from) => (path & after.board.occupied()).count(),
            true => continue,
        };
        sheet.note(Trait::Castling, [facts::role(candidate.role), (rook.file() == File::H).into(), state]);
    }
}

fn supports(sheet: &mut Sheet, candidate: &Candidate) {
    let Candidate { before, ref after, us, from, reach, .. } = *candidate;
    let (empty, pawns) = (!after.board.occupied(), after.board.men(us, Role::Pawn));
    let single = forward(us, pawns) & empty;
    let steps = single | forward(us, single) & empty & Bitboard::from(us.relative_rank(Rank::Fourth));
    let [left, right] = pawn_attacks(!us, after.board.side(!us));
    let wing = |square: Square| square.file().min(square.file().flip_horizontal()) as usize;
    for step in steps & reach & !before.reach(from) & after.control[!us].once {
        let was_unsafe = before.control[us].count(step) < before.control[!us].count(step);
        let attacks = (left | right).contains(step);
        sheet.note(
            Trait::Supports,
            [facts::role(candidate.role), attacks.into(), was_unsafe.into(), wing(step)],
        );
    }
}
