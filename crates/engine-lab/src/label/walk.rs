//! Positions like those that a search meets: a few aimless moves away from a real game.

use arrayvec::ArrayVec;
use fastrand::Rng;
use hindsight_engine::internals::{Board, Move};

/// A static evaluation is asked only about positions where nothing is about to be taken.
pub fn is_quiet(board: &Board) -> bool {
    !board.in_check() && winning_capture(board).is_none()
}

/// Gives the quiet positions on a random line from `start`. What hangs is taken, and most moves hang nothing.
pub fn walk(start: &Board, plies: usize, random: &mut Rng, mut quiet: impl FnMut(&Board)) {
    let mut board = start.clone();
    let mut capture = winning_capture(&board);
    for _ in 0..plies {
        let Some(played) = capture.or_else(|| aimless_move(&board, random)) else { return };
        board = board.after(played);
        capture = winning_capture(&board);
        if capture.is_none() && !board.in_check() && !board.is_dead() {
            quiet(&board);
        }
    }
}

/// Of the captures that win material, the one with the greatest victim.
fn winning_capture(board: &Board) -> Option<Move> {
    let mut best = None;
    board.noisy_moves(|capture| {
        if best.is_none_or(|best| board.victim(capture) > board.victim(best))
            && board.gains_at_least(capture, 1)
        {
            best = Some(capture);
        }
    });
    best
}

/// Even trades are favoured, as the search favours them.
fn aimless_move(board: &Board, random: &mut Rng) -> Option<Move> {
    let mut moves = ArrayVec::<Move, 1024>::new();
    board.noisy_moves(|capture| moves.extend([capture; 4]));
    board.quiet_moves(|found| moves.push(found));
    let careless = random.u8(..8) == 0;
    let picks = std::iter::from_fn(|| random.choice(&moves).copied());
    picks
        .enumerate()
        .find(|&(tries, pick)| careless || tries == 8 || board.gains_at_least(pick, 0))
        .map(|(_, pick)| pick)
}
