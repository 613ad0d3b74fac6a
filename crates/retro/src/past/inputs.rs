//! What the model is told. White has always just moved here: other diagrams are mirrored first.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, CastlingSide, Color, File, Move, Piece, Role, Square, attacks};

use super::scene::{Scene, worth};
use crate::{Diagram, material::Missing};

/// The numbers of features of a position, of an un-move at a glance, and of one in detail.
pub const POSITION: usize = 1856;
pub const OUTLINE: usize = 2560;
pub const DETAIL: usize = 2560;

pub type Outline = [u16; 8];
pub type Active = ArrayVec<u16, 224>;

const BALANCES: usize = 21;
const CLASSES: usize = Scene::CLASSES;

/// Numbers features, table after table.
#[derive(Default)]
struct Tables {
    active: Active,
    start: usize,
}

impl Tables {
    /// A table with one active cell, given as an index and a size for each dimension.
    #[inline(always)]
    fn cell<const N: usize>(&mut self, place: [(usize, usize); N]) {
        self.active.push(cell(&mut self.start, place));
    }

    /// A table with an active cell for each of these men.
    #[inline(always)]
    fn each(&mut self, scene: &Scene, men: Bitboard, size: usize, index: impl Fn(Square, usize) -> usize) {
        for square in men {
            let Some(Piece { color, role }) = scene.board.piece_at(square) else { continue };
            // Only a board with far too many men has more.
            let _full =
                self.active.try_push((self.start + index(square, color as usize * 6 + kind(role).0)) as u16);
        }
        self.start += size;
    }
}

#[inline(always)]
fn cell<const N: usize>(start: &mut usize, place: [(usize, usize); N]) -> u16 {
    let (index, size) =
        place.into_iter().fold((0, 1), |(index, all), (at, size)| (index * size + at, all * size));
    *start += size;
    (*start - size + index) as u16
}

fn kind(role: Role) -> (usize, usize) {
    (role as usize - 1, 6)
}

fn flag(is_so: bool) -> (usize, usize) {
    (usize::from(is_so), 2)
}

fn spot(square: Square) -> (usize, usize) {
    (square.to_usize(), 64)
}

fn count(set: Bitboard, size: usize) -> (usize, usize) {
    (set.count().min(size - 1), size)
}

fn balance(pawns: i32) -> (usize, usize) {
    ((pawns.clamp(-10, 10) + 10) as usize, BALANCES)
}

/// An un-move's parts, with castling as the king's move.
struct Parts {
    role: Role,
    from: Square,
    to: Square,
    victim: (usize, usize),
}

impl Parts {
    #[inline(always)]
    fn of(played: Move) -> Self {
        let to = played.castling_side().map_or(played.to(), |side: CastlingSide| side.king_to(Color::White));
        let victim = (played.capture().map_or(0, |role| role as usize), 6);
        Self { role: played.role(), from: played.from().unwrap_or(to), to, victim }
    }
}

pub struct Inputs<'a> {
    diagram: &'a Diagram,
    now: Scene<'a>,
    missing: Missing,
    /// White's lead in material.
    lead: i32,
    /// Of each side on each file: none, one or more.
    pawns: [[usize; 8]; 2],
    /// For each white man, the dearest man that it threatens.
    threats: [u8; 64],
}

impl<'a> Inputs<'a> {
    #[inline(always)]
    pub fn of(diagram: &'a Diagram) -> Self {
        let board = &diagram.board;
        let (now, mut lead, mut threats) = (Scene::of(board), 0, [0; 64]);
        for (square, piece) in board {
            lead += piece.color.fold_wb(1, -1) * worth(piece.role);
            if piece.color.is_white() {
                let targets = attacks::attacks(square, piece, board.occupied()) & board.black();
                threats[square.to_usize()] = now.dearest(targets & (now.en_prise | board.kings())) as u8;
            }
        }
        let pawns = [board.white(), board.black()]
            .map(|side| File::ALL.map(|file| count(side & board.pawns() & Bitboard::from(file), 3).0));
        Self { diagram, now, missing: Missing::of(board, Color::Black), lead, pawns, threats }
    }

    #[inline(always)]
    pub fn position(&self) -> Active {
        let (board, mut tables) = (self.now.board, Tables::default());
        for role in [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            let size = if role == Role::Pawn { 9 } else { 3 };
            tables.cell(Color::ALL.map(|side| count(board.by_piece(role.of(side)), size)));
        }
        (0..8).for_each(|file| tables.cell([(self.pawns[0][file], 3), (self.pawns[1][file], 3)]));
        tables.cell([balance(self.lead), (self.now.dearest(self.now.en_prise & board.white()), 5)]);
        tables.cell([flag(self.diagram.checkers(Color::Black).any())]);
        for men in [board.occupied(), self.now.en_prise] {
            tables.each(&self.now, men, 768, |square, piece| piece * 64 + square.to_usize());
        }
        assert!(tables.start <= POSITION);
        tables.active
    }

    /// What can be seen without taking the move back.
    #[inline(always)]
    pub fn outline(&self, played: Move) -> Outline {
        let Parts { role, from, to, victim } = Parts::of(played);
        let (now, start, takes) = (&self.now, &mut 0, flag(played.is_capture()));
        let is_original = played.capture().is_some_and(|victim| self.missing.like(victim, to) > 0);
        let is_special = played.is_castle() || played.is_en_passant();
        let special =
            played.promotion().map_or(usize::from(is_special), |role| 2 + usize::from(role == Role::Queen));
        let [from_file, to_file] = [from, to].map(|square| square.file().to_usize());
        let own_files =
            if role == Role::Pawn { 1 + self.pawns[0][from_file] * 3 + self.pawns[0][to_file] } else { 0 };
        let their_file = if played.capture() == Some(Role::Pawn) { 1 + self.pawns[1][to_file] } else { 0 };
        let threat = (usize::from(self.threats[to.to_usize()]), CLASSES);
        let outline = [
            cell(start, [kind(role), spot(from)]),
            cell(start, [kind(role), spot(to)]),
            cell(start, [victim, spot(to)]),
            cell(start, [kind(role), victim, (special, 4), flag(is_original)]),
            cell(start, [kind(role), takes, threat, flag(now.en_prise.contains(to))]),
            cell(start, [kind(role), takes, (now.least_attacker(from, Color::Black), CLASSES)]),
            cell(start, [takes, (own_files, 10), (their_file, 4)]),
            cell(
                start,
                [
                    kind(role),
                    (from_file.abs_diff(to_file), 8),
                    (7 + to.rank().to_usize() - from.rank().to_usize(), 15),
                ],
            ),
        ];
        assert!(*start <= OUTLINE);
        outline
    }

    /// What the move changed: why it might have been played, and what it would have overlooked.
    #[inline(always)]
    pub fn detail(&self, played: Move) -> Active {
        let Parts { role, from, to, victim } = Parts::of(played);
        let before = self.diagram.before(played);
        let (now, then, mut tables) = (&self.now, &Scene::of(&before.board), Tables::default());
        let (board, takes, moved) = (then.board, flag(played.is_capture()), Bitboard::from(from).with(to));
        let gain = played.capture().map_or(0, worth) + played.promotion().map_or(0, |role| worth(role) - 1);
        let dearest = |scene: &Scene, men: Bitboard| (scene.dearest(scene.en_prise & men), CLASSES - 1);
        let checkers = before.checkers(Color::White);
        let reach_then = attacks::attacks(from, role.of(Color::White), board.occupied());
        let reach_now = now.board.attacks_from(to);

        tables.cell([kind(role), (then.contest(from, Color::White), Scene::CONTESTS)]);
        tables.cell([kind(role), (now.contest(to, Color::White), Scene::CONTESTS)]);
        tables.cell([victim, (then.contest(to, Color::Black), Scene::CONTESTS)]);
        tables.cell([victim, balance(self.lead - gain), flag(then.en_prise.contains(to))]);
        tables.cell([victim, dearest(then, board.black() & !moved), dearest(now, now.board.black())]);
        tables.cell([takes, dearest(then, board.white()), dearest(now, now.board.white())]);
        tables.cell([kind(role), (then.dearest(checkers), CLASSES), flag(checkers.contains(to))]);
        tables.cell([count(checkers, 3)]);
        tables.cell([kind(role), count(reach_then & !board.white(), 12)]);
        tables.cell([kind(role), count(reach_now & !now.board.white(), 12)]);
        let king = board.king_of(Color::Black).unwrap_or(to);
        let [was, is] = [from, to].map(|square| square.distance(king) as usize);
        tables.cell([kind(role), (is.min(5), 6), ((1 + was.cmp(&is) as isize) as usize, 3)]);

        let changes =
            [then.en_prise & !now.en_prise, now.en_prise & !then.en_prise, then.en_prise & now.en_prise];
        for men in changes {
            tables.each(then, men & !moved, 12, |_, piece| piece);
        }
        let was_loose = |square| usize::from(then.en_prise.contains(square));
        for men in [reach_then & !reach_now, reach_now & !reach_then] {
            let index = |square, piece| (kind(role).0 * 12 + piece) * 2 + was_loose(square);
            tables.each(then, men & board.occupied() & !moved, 144, index);
        }
        let victims_targets = if played.is_capture() { board.attacks_from(to) } else { Bitboard::EMPTY };
        tables.each(then, victims_targets & board.occupied(), 144, |square, piece| {
            (victim.0 * 12 + piece) * 2 + was_loose(square)
        });
        // A threat is usually answered at once, so a man that threatens has probably just moved.
        let chasers = board.attacks_to(from, Color::Black, board.occupied());
        tables.each(then, chasers, 384, |square, piece| piece % 6 * 64 + square.to_usize());
        assert!(tables.start <= DETAIL);
        tables.active
    }
}
