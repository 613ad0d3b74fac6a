//! Making moves.

use shakmaty::{Bitboard, CastlingSide, File, Role, Square, attacks};

use super::{Board, Kind, Man, Move, keys};

impl Board {
    /// The position after a legal move.
    #[inline]
    pub fn after(&self, played: Move) -> Self {
        let (from, to, mover) = (played.from(), played.to(), self.mover(played));
        let mut next = self.handed_over();
        if let Some(role) = self.victim(played) {
            next.lift(Man { side: next.turn, role }, victim_square(played));
            next.clock = 0;
        }
        next.lift(mover, from);
        next.put(arriving(mover, played), to);
        next.castling = next.castling.without(from).without(to);
        match mover.role {
            Role::King => {
                next.castling &= !Bitboard::from(self.turn.backrank());
                if played.kind() == Kind::Castle {
                    let (rook, (from, to)) = (Man { role: Role::Rook, ..mover }, castling_rook(played));
                    next.lift(rook, from);
                    next.put(rook, to);
                }
            }
            Role::Pawn => {
                next.clock = 0;
                if from as u8 ^ to as u8 == 16 {
                    let passed = Square::new((from as u32 + to as u32) / 2);
                    next.en_passant = next.can_capture_en_passant(passed).then_some(passed);
                }
            }
            _ => {}
        }
        next.settle();
        next
    }

    /// The key after a move, unless it castles, promotes or changes any rights: known soon enough to prefetch with.
    #[inline]
    pub fn likely_key_after(&self, played: Move) -> u64 {
        let (mover, to) = (self.mover(played), played.to());
        let victim =
            self.squares[to as usize].map_or(0, |role| keys::man(Man { side: !self.turn, role }, to));
        self.key ^ keys::BLACK_TO_MOVE ^ keys::man(mover, played.from()) ^ keys::man(mover, to) ^ victim
    }

    /// The position after a null move.
    pub fn after_pass(&self) -> Self {
        let mut next = self.handed_over();
        next.settle();
        next
    }

    #[inline]
    fn handed_over(&self) -> Self {
        Self { turn: !self.turn, en_passant: None, clock: self.clock.saturating_add(1), ..*self }
    }

    #[inline]
    pub(super) fn put(&mut self, man: Man, square: Square) {
        self.toggle(man, square);
        self.squares[square as usize] = Some(man.role);
    }

    #[inline]
    fn lift(&mut self, man: Man, square: Square) {
        self.toggle(man, square);
        self.squares[square as usize] = None;
    }

    #[inline]
    fn toggle(&mut self, man: Man, square: Square) {
        self.roles[man.role as usize - 1].toggle(square);
        self.sides[man.side as usize].toggle(square);
        let key = keys::man(man, square);
        let pawn_key = if man.role == Role::Pawn { key } else { 0 };
        self.pawn_key ^= pawn_key;
        self.piece_keys[man.side as usize] ^= key ^ pawn_key;
    }

    /// Works out what follows from the men, the rights and the turn.
    #[inline]
    pub(super) fn settle(&mut self) {
        let rights = self.castling | self.en_passant.map_or(Bitboard::EMPTY, Bitboard::from);
        let men = self.pawn_key ^ self.piece_keys[0] ^ self.piece_keys[1];
        self.key = men ^ keys::rights(rights) ^ self.turn.fold_wb(0, keys::BLACK_TO_MOVE);

        let (king, theirs) = (self.king(self.turn), self.side(!self.turn));
        self.pinned = Bitboard::EMPTY;
        self.checkers = theirs
            & (attacks::pawn_attacks(self.turn, king) & self.role(Role::Pawn)
                | attacks::knight_attacks(king) & self.role(Role::Knight));
        let aiming = attacks::bishop_attacks(king, theirs) & self.diagonal_sliders()
            | attacks::rook_attacks(king, theirs) & self.straight_sliders();
        for slider in aiming & theirs {
            let shields = attacks::between(king, slider) & self.occupied();
            if shields.is_empty() {
                self.checkers.add(slider);
            } else if !shields.more_than_one() {
                self.pinned |= shields;
            }
        }
    }
}

/// The man that stands on the destination afterwards.
#[inline]
pub fn arriving(mover: Man, played: Move) -> Man {
    match played.kind() {
        Kind::Promotion(role) => Man { role, ..mover },
        _ => mover,
    }
}

#[inline]
pub fn victim_square(played: Move) -> Square {
    match played.kind() {
        Kind::EnPassant => Square::from_coords(played.to().file(), played.from().rank()),
        _ => played.to(),
    }
}

/// Where the rook starts and ends.
#[inline]
pub fn castling_rook(castle: Move) -> (Square, Square) {
    let wing = CastlingSide::from_king_side(castle.to().file() == File::G);
    let on = |file| Square::from_coords(file, castle.to().rank());
    (on(if wing.is_king_side() { File::H } else { File::A }), on(wing.rook_to_file()))
}
