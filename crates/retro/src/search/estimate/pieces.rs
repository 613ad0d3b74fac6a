//! Which of one side's pieces goes to which square of its back rank.

use std::{array, iter::zip};

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Board, Color, File, Role, Square};

use super::{
    plan::Stock,
    routes::{FAR, Field, GOALS, Routes, on_empty_board},
};

/// Who goes to a goal, given by its place in [`GOALS`]. Nobody, if that man has been taken.
type Errand = (usize, Option<Square>);

pub struct Pieces<'a> {
    routes: &'a Routes,
    errands: ArrayVec<Errand, 8>,
    /// Those that have no square to go to.
    pub promoted: Bitboard,
    pub moves: u32,
}

impl<'a> Pieces<'a> {
    /// `None` if the king cannot get home.
    pub fn of(board: &Board, side: Color, routes: &'a Routes, walls: Bitboard) -> Option<Self> {
        let men = |role: Role| board.by_piece(role.of(side));
        let king = board.king_of(side)?;
        let royal = |king_goal: usize, rook_goals: [usize; 2], castling: u32| {
            let (cost, rooks) = pair(routes, rook_goals, men(Role::Rook));
            let walk = routes.0[king_goal][king.to_usize()];
            (cost + u32::from(walk) + castling, [(king_goal, Some(king)), rooks[0], rooks[1]], castling)
        };
        let mut best = royal(4, [0, 7], 0);
        if routes.0[4][king.to_usize()] >= FAR {
            return None;
        }
        let (castled, path) = if king.file() < File::E { ((8, [9, 7]), 0x0e) } else { ((10, [0, 11]), 0x60) };
        if walls.is_disjoint(Bitboard(path << side.fold_wb(0, 56))) && !walls.contains(king) {
            best = std::cmp::min_by_key(best, royal(castled.0, castled.1, 1), |choice| choice.0);
        }

        let mut errands = ArrayVec::from_iter(best.1);
        errands.extend(pair(routes, [1, 6], men(Role::Knight)).1);
        errands.extend([2, 3, 5].map(|goal| (goal, nearest(&routes.0[goal], men(GOALS[goal].0)).1)));
        let (mut promoted, mut moves) = (board.by_color(side) & !board.pawns(), best.2);
        for &(goal, man) in &errands {
            if let Some(man) = man {
                promoted.discard(man);
                moves += u32::from(routes.0[goal][man.to_usize()]);
            }
        }
        Some(Self { routes, errands, promoted, moves })
    }

    /// For each piece that has been taken, its role and its way home.
    pub fn missing(&self) -> impl Iterator<Item = (Role, &'a Field)> {
        let routes = self.routes;
        self.errands
            .iter()
            .filter(|errand| errand.1.is_none())
            .map(move |&(goal, _)| (GOALS[goal].0, &routes.0[goal]))
    }

    pub fn stock(&self) -> Stock {
        let mut stock = Stock { promoted: self.promoted.count() as u8, ..Stock::default() };
        for (role, way) in self.missing().filter(|(_, way)| leaves_back_rank(way)) {
            match role {
                Role::Bishop => stock.bishops[usize::from(way[Square::E4.to_usize()] < FAR)] = true,
                _ => stock.pieces += 1,
            }
        }
        stock
    }

    /// For each square, the fewest moves that it adds to some piece's way home to pass there.
    pub fn detours(&self) -> Field {
        let mut detours = [FAR; 64];
        for &(goal, man) in &self.errands {
            let Some(man) = man else { continue };
            let (there, home) = (on_empty_board(GOALS[goal].0, man), &self.routes.0[goal]);
            let direct = home[man.to_usize()];
            let mut own: Field =
                array::from_fn(|at| there[at].max(home[at].abs_diff(direct)) + home[at] - direct);
            if direct == 0 {
                own[man.to_usize()] = 2;
            }
            zip(&mut detours, own).for_each(|(least, own)| *least = own.min(*least));
        }
        detours
    }
}

pub fn leaves_back_rank(way: &Field) -> bool {
    way[Square::D4.to_usize()].min(way[Square::E4.to_usize()]) < FAR
}

fn nearest(way: &Field, men: Bitboard) -> (u32, Option<Square>) {
    let mut nearest = (FAR, None);
    for man in men {
        if way[man.to_usize()] < nearest.0 {
            nearest = (way[man.to_usize()], Some(man));
        }
    }
    (nearest.0.into(), nearest.1)
}

/// Fills as many of two goals as can be, in the fewest moves. One of them always gets its nearest man.
fn pair(routes: &Routes, goals: [usize; 2], men: Bitboard) -> (u32, [Errand; 2]) {
    let serve = |first: usize, second: usize| {
        let (cost, man) = nearest(&routes.0[first], men);
        let (more, other) = nearest(&routes.0[second], man.map_or(men, |man| men.without(man)));
        (cost + more, [(first, man), (second, other)])
    };
    std::cmp::min_by_key(serve(goals[0], goals[1]), serve(goals[1], goals[0]), |choice| choice.0)
}
