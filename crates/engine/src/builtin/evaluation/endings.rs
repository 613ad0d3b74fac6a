//! Endings that games reach too seldom for the network to learn: mating a bare king, and the standard draws.

use shakmaty::{Bitboard, Color, File, Rank, Role, Square};

use super::pawn_ending;
use crate::builtin::board::{Board, worth};

/// Above what the network gives while the loser still has a man, so that taking the last one is progress.
const CERTAIN_WIN: i32 = 2500;

/// Overrules the network's `verdict`, which is for the side to move, where the material says better.
#[inline]
pub fn revise(board: &Board, verdict: i32) -> i32 {
    if board.occupied().count() == 3
        && let Some(pawn) = board.role(Role::Pawn).first()
    {
        let side = Color::from_white(board.side(Color::White).contains(pawn));
        let won = i32::from(pawn_ending::is_won(board, side)) * if side == board.turn { 1 } else { -1 };
        return won * (CERTAIN_WIN + 40 * side.relative_rank(pawn.rank()) as i32);
    }
    let (ahead, sign) = if verdict >= 0 { (board.turn, 1) } else { (!board.turn, -1) };
    let has_pawns = board.men(ahead, Role::Pawn).any();
    if has_pawns && (board.side(!ahead) & !board.role(Role::Pawn)).more_than_one() {
        return verdict;
    }
    let (ours, theirs) = (pieces_worth(board, ahead), pieces_worth(board, !ahead));
    if !board.side(!ahead).more_than_one() && can_force_mate(board, ahead) {
        let pawns =
            board.role(Role::Pawn).into_iter().map(|pawn| 100 + 10 * ahead.relative_rank(pawn.rank()) as i32);
        return sign * (CERTAIN_WIN + ours + pawns.sum::<i32>() + mating_progress(board, ahead));
    }
    if has_pawns {
        return if holds_the_corner(board, ahead) { verdict / 32 } else { verdict };
    }
    if theirs == 0 && !can_force_mate(board, ahead) || ours <= worth(Role::Bishop) {
        verdict / 32
    } else if ours - theirs <= worth(Role::Bishop) && board.occupied().count() <= 6 {
        verdict / 4
    } else {
        verdict
    }
}

fn pieces_worth(board: &Board, side: Color) -> i32 {
    let roles = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];
    roles.into_iter().map(|role| worth(role) * board.men(side, role).count() as i32).sum()
}

fn can_force_mate(board: &Board, side: Color) -> bool {
    let (bishops, knights) = (board.men(side, Role::Bishop), board.men(side, Role::Knight));
    (board.men(side, Role::Rook) | board.men(side, Role::Queen)).any()
        || bishops.any() && knights.any()
        || bishops.intersects(Bitboard::LIGHT_SQUARES) && bishops.intersects(Bitboard::DARK_SQUARES)
        || knights.count() >= 3
}

/// Grows as the kings close and the bare one nears a corner: with bishop and knight, one of the bishop's colour.
fn mating_progress(board: &Board, ahead: Color) -> i32 {
    let (hunter, prey) = (board.king(ahead), board.king(!ahead));
    let (file, rank) = (prey.file() as i32, prey.rank() as i32);
    let closeness = 14 - (hunter.file() as i32 - file).abs() - (hunter.rank() as i32 - rank).abs();
    let outwardness = file.max(7 - file) + rank.max(7 - rank) - 8;
    let knight_and_bishop = board.occupied().count() == 4 && board.role(Role::Knight).any();
    let cornered = match board.role(Role::Bishop).first().filter(|_| knight_and_bishop) {
        Some(bishop) if bishop.is_light() => (file - rank).abs(),
        Some(_) => (file + rank - 7).abs(),
        None => 0,
    };
    10 * closeness + 20 * outwardness + 60 * cornered
}

/// Rook's pawns cannot drive a king from their corner, even with a bishop of the other colour.
fn holds_the_corner(board: &Board, ahead: Color) -> bool {
    [File::A, File::H].into_iter().any(|file| {
        let corner = Square::from_coords(file, ahead.relative_rank(Rank::Eighth));
        let other_colour = if corner.is_light() { Bitboard::DARK_SQUARES } else { Bitboard::LIGHT_SQUARES };
        let harmless =
            board.role(Role::King) | board.role(Role::Pawn) & file | board.role(Role::Bishop) & other_colour;
        board.side(ahead).is_subset(harmless)
            && !board.side(!ahead).more_than_one()
            && board.king(!ahead).distance(corner) <= 1
    })
}
