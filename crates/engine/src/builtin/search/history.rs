//! What the search learns as it goes: which moves tend to work, and where the evaluation tends to err.

use std::iter::zip;

use hindsight_nn::Buffer;
use shakmaty::{Bitboard, Square};

use super::value::Value;
use crate::builtin::board::{Board, Man, Move};

/// A man and the square that it moved to.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Arrival(u16);

impl Arrival {
    const COUNT: usize = Man::KINDS * 64;

    #[inline]
    pub fn new(man: Man, to: Square) -> Self {
        Self(man.index() as u16 * 64 + to as u16)
    }

    #[inline]
    fn index(self) -> usize {
        self.0.into()
    }
}

/// What the merit of a quiet move depends on besides the move.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// See [`Board::threats`].
    pub threats: [Bitboard; 4],
    /// The last move and the one before it. The default, a pawn on a1, stands for no move.
    pub earlier: [Arrival; 2],
}

/// A running average that saturates at `LIMIT`.
#[derive(Clone, Copy, Default)]
struct Tally<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Tally<LIMIT> {
    #[inline]
    fn get(self) -> i32 {
        self.0.into()
    }

    #[inline]
    fn add(&mut self, bonus: i32) {
        self.0 += (bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

type Merit = Tally<8192>;
type Drift = Tally<1024>;

const DRIFT_SLOTS: usize = 4096;

pub struct History {
    /// By side, whether the origin and the destination are attacked, origin and destination.
    quiet: Buffer<Merit>,
    /// By an earlier move and this one.
    follow_up: Buffer<[Merit; Arrival::COUNT]>,
    /// The rows of `follow_up` that have been written. Clearing them all would cost more than a short search.
    followed: [bool; Arrival::COUNT],
    /// By the move and its victim.
    noisy: Buffer<[Merit; 7]>,
    /// By the pawns, Black's pieces or White's pieces; then by the side to move.
    drift: Buffer<[Drift; 2]>,
}

impl History {
    pub fn new() -> Self {
        Self {
            quiet: Buffer::filled(Tally(0), 2 * 4 * 64 * 64),
            follow_up: Buffer::filled([Tally(0); _], Arrival::COUNT),
            followed: [false; _],
            noisy: Buffer::filled([Tally(0); _], Arrival::COUNT),
            drift: Buffer::filled([Tally(0); _], 3 * DRIFT_SLOTS),
        }
    }

    pub fn clear(&mut self) {
        self.quiet.fill(Tally(0));
        for (row, followed) in zip(&mut *self.follow_up, &mut self.followed) {
            if std::mem::take(followed) {
                row.fill(Tally(0));
            }
        }
        self.noisy.as_flattened_mut().fill(Tally(0));
        self.drift.as_flattened_mut().fill(Tally(0));
    }

    #[inline]
    pub fn quiet(&self, board: &Board, context: &Context, played: Move) -> i32 {
        let arrival = Arrival::new(board.mover(played), played.to()).index();
        let [last, before] = context.earlier.map(|earlier| self.follow_up[earlier.index()][arrival].get());
        self.quiet[quiet_index(board, context, played)].get() + last + before
    }

    pub fn reward_quiet(&mut self, board: &Board, context: &Context, played: Move, bonus: i32) {
        self.quiet[quiet_index(board, context, played)].add(bonus);
        let arrival = Arrival::new(board.mover(played), played.to()).index();
        for earlier in context.earlier.into_iter().filter(|&earlier| earlier != Arrival::default()) {
            self.follow_up[earlier.index()][arrival].add(bonus);
            self.followed[earlier.index()] = true;
        }
    }

    #[inline]
    pub fn noisy(&self, board: &Board, played: Move) -> i32 {
        let (arrival, victim) = noisy_index(board, played);
        self.noisy[arrival][victim].get()
    }

    pub fn reward_noisy(&mut self, board: &Board, played: Move, bonus: i32) {
        let (arrival, victim) = noisy_index(board, played);
        self.noisy[arrival][victim].add(bonus);
    }

    /// By how much searches have exceeded the evaluation in positions like this one.
    #[inline]
    pub fn correction(&self, board: &Board) -> Value {
        drift_slots(board).map(|slot| self.drift[slot][board.turn as usize].get()).iter().sum::<i32>() / 20
    }

    pub fn correct(&mut self, board: &Board, error: Value, depth: i32) {
        let bonus = (error * depth / 8).clamp(-256, 256);
        for slot in drift_slots(board) {
            self.drift[slot][board.turn as usize].add(bonus);
        }
    }
}

#[inline]
fn quiet_index(board: &Board, context: &Context, played: Move) -> usize {
    let attacked = |square| usize::from(context.threats[3].contains(square));
    let situation = board.turn as usize * 4 + attacked(played.from()) * 2 + attacked(played.to());
    (situation * 64 + played.from() as usize) * 64 + played.to() as usize
}

#[inline]
fn noisy_index(board: &Board, played: Move) -> (usize, usize) {
    let victim = board.victim(played).map_or(0, |role| role as usize);
    (Arrival::new(board.mover(played), played.to()).index(), victim)
}

#[inline]
fn drift_slots(board: &Board) -> [usize; 3] {
    let keys = [board.pawn_key, board.piece_keys[0], board.piece_keys[1]];
    std::array::from_fn(|kind| kind * DRIFT_SLOTS + keys[kind] as usize % DRIFT_SLOTS)
}
