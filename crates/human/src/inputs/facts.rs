//! Chess turned into the small numbers that index an attribute.

use hindsight_engine::internals::{Board, Man, Move};
use shakmaty::{Color, Role, Square};

use super::attribute::AMOUNT;

pub fn role(role: Role) -> usize {
    role as usize - 1
}

pub fn any(role: Option<Role>) -> usize {
    role.map_or(0, |role| role as usize)
}

/// The mover's men come first.
pub fn man(mover: Color, man: Man) -> usize {
    usize::from(man.side != mover) * 6 + role(man.role)
}

pub fn square(mover: Color, square: Square) -> usize {
    mover.fold_wb(square, square.flip_vertical()) as usize
}

/// How many ranks further up the board `to` is than `from`.
pub fn advance(mover: Color, from: Square, to: Square) -> i32 {
    mover.relative_rank(to.rank()) as i32 - mover.relative_rank(from.rank()) as i32
}

pub fn offset(mover: Color, from: Square, to: Square) -> usize {
    from.file().distance(to.file()) as usize * 15 + (advance(mover, from, to) + 7) as usize
}

/// Nought for neighbours.
pub fn gap(one: Square, other: Square) -> usize {
    one.distance(other).saturating_sub(1) as usize
}

/// Fewer, as many, or more.
pub fn trend(before: usize, after: usize) -> usize {
    (after.cmp(&before) as isize + 1) as usize
}

pub fn amount(centipawns: i32) -> usize {
    const STEPS: [i32; AMOUNT / 2] =
        [4, 10, 18, 28, 40, 55, 72, 92, 116, 145, 180, 225, 280, 350, 440, 560, 750, 1050, 1600, 10_000];
    let size = STEPS.iter().filter(|&&step| step <= centipawns.abs()).count();
    if centipawns < 0 { STEPS.len() - size } else { STEPS.len() + size }
}

/// What the exchange that a move starts gains, in nine steps.
pub fn gain(board: &Board, played: Move) -> usize {
    [-700, -350, -150, 0, 50, 150, 350, 700].partition_point(|&least| board.gains_at_least(played, least))
}

/// Whether a step of [`gain`] loses, holds or wins.
pub fn outcome(gain: usize) -> usize {
    trend(4, gain)
}

/// Flags as the bits of one number.
pub fn set<const N: usize>(flags: [bool; N]) -> usize {
    flags.into_iter().fold(0, |set, flag| set * 2 + usize::from(flag))
}
