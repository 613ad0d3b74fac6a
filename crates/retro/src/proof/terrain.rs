//! The men that have never moved, and where they let the others go.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Board, Color, File, Piece, Rank, Role, Square, attacks};

use crate::Diagram;

/// One step, by files and ranks.
pub(super) type Step = (i32, i32);

#[rustfmt::skip]
const LINES: [Step; 8] = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
const JUMPS: [Step; 8] = [(1, 2), (1, -2), (-1, 2), (-1, -2), (2, 1), (2, -1), (-2, 1), (-2, -1)];

pub(super) struct Terrain {
    /// Men that have stood on their squares for the whole game.
    pub unmoved: Bitboard,
    doors: ArrayVec<Door, 16>,
}

/// A pawn on its third rank that can have come from one square only. It has always been on one of the two, so
/// nothing has ever moved from one to the other, or across both.
#[derive(Clone, Copy)]
struct Door {
    home: Square,
    pawn: Square,
}

impl Terrain {
    pub fn of(diagram: &Diagram) -> Self {
        let unmoved = unmoved(diagram);
        let doors = Color::ALL.into_iter().flat_map(|side| doors(&diagram.board, side, unmoved)).collect();
        Self { unmoved, doors }
    }

    /// Where a piece on one of these squares gets by one step. No route is longer by being walked in steps.
    pub fn step(&self, from: Bitboard, step: Step) -> Bitboard {
        let across = |one: Square, other: Square| {
            if shifted(one.into(), step).contains(other) { from.intersect(one) } else { Bitboard::EMPTY }
        };
        let shut = self.doors.iter().map(|door| across(door.home, door.pawn) | across(door.pawn, door.home));
        shifted(shut.fold(from, Bitboard::without), step) & !self.unmoved
    }

    /// Every square that a piece can ever have reached from this one.
    pub fn reach(&self, role: Role, from: Square, walls: Bitboard) -> Bitboard {
        let open =
            ArrayVec::<_, 8>::from_iter(steps(role).iter().map(|&(files, ranks)| {
                (self.step(Bitboard::FULL, (files, ranks)) & !walls, files + 8 * ranks)
            }));
        flood(from.into(), |seen| open.iter().fold(seen, |next, &(to, by)| next | (seen.shift(by) & to)))
    }

    /// Squares from which no pawn of this side has moved on. One that gives check to an unmoved king is taken.
    pub fn pawn_traps(&self, side: Color) -> Bitboard {
        let king = Square::from_coords(File::E, (!side).backrank());
        let checks =
            if self.unmoved.contains(king) { attacks::pawn_attacks(!side, king) } else { Bitboard::EMPTY };
        self.unmoved | checks
    }

    /// The squares from which a pawn of this side can ever have moved.
    pub fn pawn_paths(&self, side: Color) -> Bitboard {
        let open = !self.pawn_traps(side) & !Bitboard::BACKRANKS;
        let home = Bitboard::from(side.relative_rank(Rank::Second)) & open;
        flood(home, |seen| seen | (pawn_steps(side, seen) & open))
    }

    /// A pawn that must have reached its square for good before any promotion through `gates`.
    pub fn shut_behind(&self, gates: Bitboard) -> Bitboard {
        let opened = |door: &&Door| gates.single_square() == Some(door.home);
        self.doors.iter().filter(opened).map(|door| door.pawn).collect()
    }
}

pub(super) fn steps(role: Role) -> &'static [Step] {
    match role {
        Role::Pawn => &[],
        Role::Knight => &JUMPS,
        Role::Bishop => &LINES[4..],
        Role::Rook => &LINES[..4],
        Role::Queen | Role::King => &LINES,
    }
}

/// The squares next to a piece that it attacks, whatever else is on the board.
pub(super) fn contacts(square: Square, piece: Piece) -> Bitboard {
    attacks::attacks(square, piece, Bitboard::FULL)
}

pub(super) fn pawn_captures(side: Color, from: Bitboard) -> Bitboard {
    shifted(from, (1, side.fold_wb(1, -1))) | shifted(from, (-1, side.fold_wb(1, -1)))
}

/// Straight on, or by a capture.
pub(super) fn pawn_steps(side: Color, from: Bitboard) -> Bitboard {
    pawn_captures(side, from) | from.shift(side.fold_wb(8, -8))
}

pub(super) fn flood(mut seen: Bitboard, grow: impl Fn(Bitboard) -> Bitboard) -> Bitboard {
    loop {
        let next = grow(seen);
        if next == seen {
            return seen;
        }
        seen = next;
    }
}

fn shifted(squares: Bitboard, (files, ranks): Step) -> Bitboard {
    let landing = if files < 0 { u8::MAX >> -files } else { u8::MAX << files };
    squares.shift(files + 8 * ranks) & Bitboard(u64::from_ne_bytes([landing; 8]))
}

/// Pawns at home and men that may castle, and the largest group of pieces at home that those and the group
/// itself leave no square to have come from.
fn unmoved(diagram: &Diagram) -> Bitboard {
    let (board, start) = (&diagram.board, Board::new());
    let at_home = start.iter().filter(|&(square, piece)| board.by_piece(piece).contains(square));
    let at_home: Bitboard = at_home.map(|(square, _)| square).collect();
    let certain = (at_home & board.pawns()) | diagram.unmoved();
    flood(at_home, |group| {
        let is_walled_in = |&square: &Square| {
            start.piece_at(square).is_some_and(|piece| contacts(square, piece).is_subset(group))
        };
        certain | (group & !certain).into_iter().filter(is_walled_in).collect::<Bitboard>()
    })
}

fn doors(board: &Board, side: Color, unmoved: Bitboard) -> ArrayVec<Door, 8> {
    let (mut doors, mut claimed) = (ArrayVec::new(), unmoved);
    let mut pawns = board.by_piece(side.pawn()) & side.relative_rank(Rank::Third);
    while let Some(door) = pawns.into_iter().find_map(|pawn| {
        let home = (pawn_steps(!side, pawn.into()) & !claimed).single_square()?;
        Some(Door { home, pawn })
    }) {
        claimed.add(door.home);
        pawns.discard(door.pawn);
        doors.push(door);
    }
    doors
}
