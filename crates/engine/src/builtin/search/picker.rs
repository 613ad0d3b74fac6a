//! Moves in the order most likely to cut the search short, generated only when their turn comes.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Role};

use super::history::{Context, History};
use crate::builtin::board::{Board, Kind, MOST_MOVES, Move, worth};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Remembered,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

pub struct Picker {
    stage: Stage,
    remembered: Option<Move>,
    killer: Option<Move>,
    wants_quiet: bool,
    moves: ArrayVec<Move, MOST_MOVES>,
    ranks: ArrayVec<i32, MOST_MOVES>,
    /// Captures that lose material wait here until the end.
    losing: ArrayVec<Move, MOST_MOVES>,
    losing_given: usize,
}

impl Picker {
    /// `remembered`, the hash table's move, must be legal; `killer` need not be.
    #[inline]
    pub fn new(remembered: Option<Move>, killer: Option<Move>) -> Self {
        Self {
            stage: Stage::Remembered,
            remembered,
            killer,
            wants_quiet: true,
            moves: ArrayVec::new(),
            ranks: ArrayVec::new(),
            losing: ArrayVec::new(),
            losing_given: 0,
        }
    }

    #[inline]
    pub fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    /// Whether only captures that lose material are left.
    #[inline]
    pub fn is_at_losing_captures(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    pub fn next(&mut self, board: &Board, history: &History, context: &Context) -> Option<Move> {
        loop {
            match self.stage {
                Stage::Remembered => {
                    self.stage = Stage::GenerateNoisy;
                    if self.remembered.is_some() {
                        return self.remembered;
                    }
                }
                Stage::GenerateNoisy => {
                    self.stage = Stage::GoodNoisy;
                    board.noisy_moves(|found| self.moves.push(found));
                    self.ranks.extend(self.moves.iter().map(|&found| rank_noisy(board, history, found)));
                }
                Stage::GoodNoisy => match self.take_best() {
                    Some(best) if Some(best) == self.remembered => {}
                    Some(best) if board.gains_at_least(best, -30) => return Some(best),
                    Some(best) => self.losing.push(best),
                    None => self.stage = Stage::Killer,
                },
                Stage::Killer | Stage::GenerateQuiet | Stage::Quiet if !self.wants_quiet => {
                    self.stage = Stage::BadNoisy;
                }
                Stage::Killer => {
                    self.stage = Stage::GenerateQuiet;
                    let fits = |&killer: &Move| board.is_quiet(killer) && board.is_legal(killer);
                    if self.killer != self.remembered && self.killer.as_ref().is_some_and(fits) {
                        return self.killer;
                    }
                }
                Stage::GenerateQuiet => {
                    self.stage = Stage::Quiet;
                    board.quiet_moves(|found| self.moves.push(found));
                    self.rank_quiet(board, history, context);
                }
                Stage::Quiet => match self.take_best() {
                    None => self.stage = Stage::BadNoisy,
                    best if best == self.remembered || best == self.killer => {}
                    best => return best,
                },
                Stage::BadNoisy => {
                    self.losing_given += 1;
                    return self.losing.get(self.losing_given - 1).copied();
                }
            }
        }
    }

    /// Short searches have little history, so checks and flights from lesser men come early on their own.
    fn rank_quiet(&mut self, board: &Board, history: &History, context: &Context) {
        let [pawns, minors, rooks, any] = context.threats;
        let perilous = [Bitboard::EMPTY, pawns, pawns, minors, rooks, Bitboard::EMPTY];
        let checking = board.checking_squares().map(|squares| squares & !any);
        self.ranks.extend(self.moves.iter().map(|&found| {
            let role = board.mover(found).role as usize - 1;
            let in_peril = |square| i32::from(perilous[role].contains(square));
            history.quiet(board, context, found)
                + 8000 * (in_peril(found.from()) - in_peril(found.to()))
                + 6000 * i32::from(checking[role].contains(found.to()))
        }));
    }

    #[inline]
    fn take_best(&mut self) -> Option<Move> {
        // With the index in its low byte, the maximum is found without a branch.
        let best = self.ranks.iter().zip(0..).map(|(rank, index)| rank << 8 | index).max()?;
        let index = (best & 255) as usize;
        self.ranks.swap_remove(index);
        Some(self.moves.swap_remove(index))
    }
}

#[inline]
fn rank_noisy(board: &Board, history: &History, played: Move) -> i32 {
    let promotion = if played.kind() == Kind::Promotion(Role::Queen) { worth(Role::Queen) } else { 0 };
    16 * (board.victim(played).map_or(0, worth) + promotion) + history.noisy(board, played)
        - 32 * board.mover(played).role as i32
}
