//! Groups of men near an end of the board that cannot be taken apart.
//!
//! The men on the three ranks at that end take back moves in any order. Nothing is un-captured, and a man that
//! can get to the fourth rank is forgotten, so they have more room than in any game. In a real game's past each
//! of them leaves, or ends at home. If that cannot happen even here, there was no game.

use std::collections::HashSet;

use shakmaty::{Bitboard, Board, Color, Piece, Rank, Role, Square, attacks};

use super::{
    flaw::Flaw,
    terrain::{contacts, flood, pawn_steps},
};

/// White's end. Black's is mirrored onto it.
const END: Bitboard = Bitboard(0x00ff_ffff);
const MOST_ARRANGEMENTS: usize = 5_000;
/// The king's and the rook's square after castling, and the rook's before.
const CASTLINGS: [[Square; 3]; 2] =
    [[Square::G1, Square::F1, Square::H1], [Square::C1, Square::D1, Square::A1]];

pub(super) fn flaw(board: &Board, unmoved: Bitboard) -> Option<Flaw> {
    let at_blacks_end = || caged(board.clone().into_mirrored(), unmoved.flip_vertical());
    caged(board.clone(), unmoved).or_else(|| at_blacks_end().map(Bitboard::flip_vertical)).map(Flaw::Cage)
}

fn caged(mut board: Board, unmoved: Bitboard) -> Option<Bitboard> {
    (board.occupied() & !END).for_each(|square| board.discard_piece_at(square));
    let first = Cage { board, unmoved }.without_the_free();
    let strays = first.strays();
    let (mut seen, mut open) = (HashSet::new(), vec![first]);
    while let Some(cage) = open.pop() {
        if cage.strays().is_empty() || seen.len() > MOST_ARRANGEMENTS {
            return None;
        }
        if seen.insert(cage.board.clone()) {
            open.extend(cage.earlier().into_iter().map(Cage::without_the_free));
        }
    }
    Some(strays)
}

#[derive(Clone)]
struct Cage {
    board: Board,
    unmoved: Bitboard,
}

impl Cage {
    /// The men that are not at home, White's pawns aside.
    fn strays(&self) -> Bitboard {
        let start = Board::new();
        let men = self.board.occupied() & !self.board.by_piece(Color::White.pawn());
        men.into_iter().filter(|&square| start.piece_at(square) != self.board.piece_at(square)).collect()
    }

    fn movable(&self) -> impl Iterator<Item = (Square, Piece)> + use<'_> {
        let squares = self.board.occupied() & !self.unmoved;
        squares.into_iter().filter_map(|square| Some((square, self.board.piece_at(square)?)))
    }

    /// Forgetting any man is sound. One that can walk out alone would only multiply the arrangements.
    fn without_the_free(mut self) -> Self {
        if Color::ALL.into_iter().any(|side| self.is_in_check(side)) {
            return self;
        }
        loop {
            let Some((square, _)) = self.movable().find(|&(square, piece)| self.is_free(square, piece))
            else {
                return self;
            };
            self.board.discard_piece_at(square);
        }
    }

    fn is_free(&self, square: Square, piece: Piece) -> bool {
        let occupied = self.board.occupied().without(square);
        let forbidden = match (piece.role, self.board.king_of(!piece.color)) {
            (Role::King, _) => self.touched_by(!piece.color),
            (role, Some(king)) => contacts(king, role.of(!piece.color)),
            (_, None) => Bitboard::EMPTY,
        };
        let reach = flood(square.into(), |seen| {
            if !seen.is_subset(END) {
                return seen;
            }
            seen.into_iter().fold(seen, |next, to| next | (sources(to, piece, occupied) & !forbidden))
        });
        !reach.is_subset(END)
    }

    /// The squares that a side attacks with nothing in between, where no forgotten man could shield a king.
    fn touched_by(&self, side: Color) -> Bitboard {
        let men = self.board.iter().filter(|(_, piece)| piece.color == side);
        men.fold(Bitboard::EMPTY, |touched, (square, piece)| touched | contacts(square, piece))
    }

    fn is_in_check(&self, side: Color) -> bool {
        self.touched_by(!side).intersects(self.board.by_piece(side.king()))
    }

    /// No side has just moved into check, nor moved while the other stood in check.
    fn earlier(&self) -> Vec<Self> {
        let mut earlier = Vec::new();
        let mut take_back = |side: Color, moves: &[(Square, Square, Piece)]| {
            let mut cage = self.clone();
            for &(to, from, piece) in moves {
                cage.board.discard_piece_at(to);
                if END.contains(from) {
                    cage.board.set_piece_at(from, piece);
                }
            }
            if !self.is_in_check(side) && !cage.is_in_check(!side) {
                earlier.push(cage);
            }
        };
        let occupied = self.board.occupied();
        for (to, piece) in self.movable() {
            let is_promoted = piece.color.is_black() && piece.role != Role::King && to.rank() == Rank::First;
            for piece in [piece].into_iter().chain(is_promoted.then_some(Color::Black.pawn())) {
                sources(to, piece, occupied).for_each(|from| take_back(piece.color, &[(to, from, piece)]));
            }
        }
        // Where either man has been forgotten, the other's part in castling is an ordinary walk.
        let (white_king, white_rook) = (Color::White.king(), Color::White.rook());
        for [king, rook, corner] in CASTLINGS {
            let path = attacks::between(Square::E1, corner).with(Square::E1).with(corner);
            if [king, rook].map(|square| self.board.piece_at(square)) == [Some(white_king), Some(white_rook)]
                && (occupied & path).count() == 2
            {
                take_back(Color::White, &[(king, Square::E1, white_king), (rook, corner, white_rook)]);
            }
        }
        earlier
    }
}

/// The empty squares from which the man can have moved to `to`.
fn sources(to: Square, piece: Piece, occupied: Bitboard) -> Bitboard {
    let squares = match piece.role {
        Role::Pawn => pawn_steps(!piece.color, to.into()) & !Bitboard::BACKRANKS,
        _ => attacks::attacks(to, piece, occupied),
    };
    squares & !occupied
}
