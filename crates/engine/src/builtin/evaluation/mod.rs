//! Evaluation along a line of search. A move changes the network's sums by a few rows, and they are brought up
//! to date only for the positions whose score is asked for.

mod endings;
pub mod network;
mod pawn_ending;

use std::sync::Arc;

use arrayvec::ArrayVec;
use hindsight_nn::{Kernels, Row};
use shakmaty::{Bitboard, Color, Role, Square};

use self::network::{Network, Sums, View, output_layer};
use super::board::{Board, Kind, Man, Move, arriving, castling_rook, victim_square};

/// No evaluation is larger, whatever the weights.
const CEILING: i32 = 20_000;

/// One position of the line. What comes in pairs is by side.
#[derive(Clone)]
struct Level {
    sums: [Sums; 2],
    ready: [bool; 2],
    views: [View; 2],
    /// What the move that led here changed.
    arrived: ArrayVec<(Man, Square), 2>,
    left: ArrayVec<(Man, Square), 2>,
}

/// The last position that was seen through a view. When a king brings the view back, few men have moved.
#[derive(Clone)]
struct Snapshot {
    sums: Sums,
    men: [Bitboard; Man::KINDS],
}

pub struct Evaluator {
    network: Arc<Network>,
    kernels: Kernels,
    levels: Box<[Level]>,
    snapshots: Box<[Snapshot]>,
}

impl Evaluator {
    pub fn new(network: Arc<Network>, plies: usize) -> Self {
        let level = Level {
            sums: [Row::ZERO; 2],
            ready: [false; 2],
            views: [View::new(Color::White, Square::E1); 2],
            arrived: ArrayVec::new(),
            left: ArrayVec::new(),
        };
        let empty_board = Snapshot { sums: network.bias, men: [Bitboard::EMPTY; _] };
        Self {
            network,
            kernels: Kernels::fastest(),
            levels: vec![level; plies].into(),
            snapshots: vec![empty_board; View::COUNT].into(),
        }
    }

    pub fn set_root(&mut self, board: &Board) {
        for side in Color::ALL {
            self.levels[0].views[side as usize] = View::new(side, board.king(side));
            self.rebuild(0, board, side as usize);
        }
    }

    /// Records that the position at `ply` now follows from `before` by a move or a pass.
    #[inline]
    pub fn note(&mut self, ply: usize, before: &Board, played: Option<Move>) {
        let views = self.levels[ply - 1].views;
        let level = &mut self.levels[ply];
        (level.ready, level.views) = ([false; 2], views);
        level.arrived.clear();
        level.left.clear();
        let Some(played) = played else { return };

        let mover = before.mover(played);
        level.left.push((mover, played.from()));
        level.arrived.push((arriving(mover, played), played.to()));
        if let Some(role) = before.victim(played) {
            level.left.push((Man { side: !mover.side, role }, victim_square(played)));
        }
        if mover.role == Role::King {
            level.views[mover.side as usize] = View::new(mover.side, played.to());
            if played.kind() == Kind::Castle {
                let (rook, (from, to)) = (Man { role: Role::Rook, ..mover }, castling_rook(played));
                level.left.push((rook, from));
                level.arrived.push((rook, to));
            }
        }
    }

    /// Centipawns for the side to move in `board`, the position at `ply`.
    pub fn evaluate(&mut self, ply: usize, board: &Board) -> i32 {
        self.catch_up(ply, board, 0);
        self.catch_up(ply, board, 1);
        let sums = [board.turn, !board.turn].map(|side| &self.levels[ply].sums[side as usize]);
        let verdict = self.network.output(self.kernels, sums, output_layer(board.occupied().count()));
        endings::revise(board, verdict).clamp(-CEILING, CEILING)
    }

    #[inline]
    fn catch_up(&mut self, ply: usize, board: &Board, side: usize) {
        let view = self.levels[ply].views[side];
        let mut known = ply;
        while !self.levels[known].ready[side] {
            known -= 1;
            if self.levels[known].views[side] != view {
                return self.rebuild(ply, board, side);
            }
        }
        for parent in known..ply {
            let [parent, level, ..] = &mut self.levels[parent..] else { return };
            let features = |changes: &[(Man, Square)]| -> ArrayVec<u16, 2> {
                changes.iter().map(|&(man, square)| view.feature(man, square)).collect()
            };
            let (added, removed) = (features(&level.arrived), features(&level.left));
            self.kernels.add_rows(
                &mut level.sums[side],
                &parent.sums[side],
                &self.network.rows,
                &added,
                &removed,
            );
            level.ready[side] = true;
        }
    }

    fn rebuild(&mut self, ply: usize, board: &Board, side: usize) {
        let level = &mut self.levels[ply];
        let view = level.views[side];
        let snapshot = &mut self.snapshots[view.index()];
        let (mut added, mut removed) = (ArrayVec::<u16, 64>::new(), ArrayVec::<u16, 64>::new());
        for man in Man::ALL {
            let now = board.men(man.side, man.role);
            let then = std::mem::replace(&mut snapshot.men[man.index()], now);
            added.extend((now & !then).into_iter().map(|square| view.feature(man, square)));
            removed.extend((then & !now).into_iter().map(|square| view.feature(man, square)));
        }
        self.kernels.add_rows(&mut level.sums[side], &snapshot.sums, &self.network.rows, &added, &removed);
        snapshot.sums = level.sums[side];
        level.ready[side] = true;
    }
}

#[cfg(test)]
mod tests {
    use hindsight_chess::position::parse_fen;

    use super::*;

    fn afresh(board: &Board) -> i32 {
        let mut evaluator =
            Evaluator { kernels: Kernels::PORTABLE, ..Evaluator::new(Network::embedded(), 1) };
        evaluator.set_root(board);
        evaluator.evaluate(0, board)
    }

    #[test]
    fn updates_give_what_a_fresh_start_gives() {
        let mut random = fastrand::Rng::with_seed(5);
        let root = Board::from(&parse_fen("r3k2r/1P3pp1/2n5/3pP2q/Q1p5/5N2/1P3Pp1/R3K2R w KQkq d6").unwrap());
        let mut evaluator = Evaluator::new(Network::embedded(), 40);
        evaluator.set_root(&root);
        let mut line = vec![root];
        for _ in 0..20_000 {
            let board = &line[line.len() - 1];
            match random.choice(board.legal_moves()).filter(|_| line.len() < 40 && random.u8(..12) > 0) {
                Some(played) => {
                    evaluator.note(line.len(), board, Some(played));
                    line.push(board.after(played));
                }
                None => line.truncate(random.usize(1..=line.len().div_ceil(2))),
            }
            if random.bool() {
                let ply = line.len() - 1;
                assert_eq!(evaluator.evaluate(ply, &line[ply]), afresh(&line[ply]));
            }
        }
    }

    #[test]
    fn colour_and_wing_make_no_difference() {
        let scores = [
            "6k1/5pp1/8/8/2N5/8/5P2/1R4K1 w",
            "1r4k1/5p2/8/2n5/8/8/5PP1/6K1 b",
            "1k6/1pp5/8/8/5N2/8/2P5/1K4R1 w",
        ]
        .map(|fen| afresh(&Board::from(&parse_fen(fen).unwrap())));
        assert!(scores[0] > 500 && scores == [scores[0]; 3], "{scores:?}");
    }
}
