//! Legal moves.

use shakmaty::{Bitboard, Color, File, Rank, Role, Square, attacks};

use super::{Board, Kind, Move, castling_rook, victim_square};

/// No legal position has more than 218.
pub const MOST_MOVES: usize = 256;

impl Board {
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.noisy_moves(|found| moves.push(found));
        self.quiet_moves(|found| moves.push(found));
        moves
    }

    /// Captures, and promotions to a queen.
    #[inline]
    pub fn noisy_moves(&self, mut found: impl FnMut(Move)) {
        let (theirs, answers) = (self.side(!self.turn), self.answers_to_check());
        let pawns = self.men(self.turn, Role::Pawn);
        for from in pawns & pawn_attacks(!self.turn, theirs & answers) {
            for to in attacks::pawn_attacks(self.turn, from) & theirs & answers & self.freedom(from) {
                if Bitboard::BACKRANKS.contains(to) {
                    for role in [Role::Queen, Role::Knight, Role::Rook, Role::Bishop] {
                        found(Move::new(from, to, Kind::Promotion(role)));
                    }
                } else {
                    found(Move::new(from, to, Kind::Plain));
                }
            }
        }
        self.pushes(self.single_pushes() & answers & Bitboard::BACKRANKS, 1, |from, to| {
            found(Move::new(from, to, Kind::Promotion(Role::Queen)));
        });
        if let Some(to) = self.en_passant {
            self.captures_en_passant(to).for_each(&mut found);
        }
        self.piece_moves(theirs, answers, &mut found);
    }

    /// All the moves that are not noisy.
    #[inline]
    pub fn quiet_moves(&self, mut found: impl FnMut(Move)) {
        let (empty, answers, single) = (!self.occupied(), self.answers_to_check(), self.single_pushes());
        self.piece_moves(empty, answers, &mut found);
        let double = forward(self.turn, single) & empty & self.turn.relative_rank(Rank::Fourth);
        self.pushes(double & answers, 2, |from, to| found(Move::new(from, to, Kind::Plain)));
        self.pushes(single & answers & !Bitboard::BACKRANKS, 1, |from, to| {
            found(Move::new(from, to, Kind::Plain));
        });
        self.pushes(single & answers & Bitboard::BACKRANKS, 1, |from, to| {
            for role in [Role::Knight, Role::Rook, Role::Bishop] {
                found(Move::new(from, to, Kind::Promotion(role)));
            }
        });
        self.castles().for_each(found);
    }

    /// For a move remembered from what may have been another position.
    pub fn is_legal(&self, remembered: Move) -> bool {
        let (from, to, role) = (remembered.from(), remembered.to(), self.mover(remembered).role);
        if !self.side(self.turn).contains(from) || self.side(self.turn).contains(to) {
            return false;
        }
        let reach = match (remembered.kind(), role) {
            (Kind::Castle, _) => return self.castles().any(|castle| castle == remembered),
            (Kind::EnPassant, _) => {
                return self.en_passant == Some(to) && self.captures_en_passant(to).any(|m| m == remembered);
            }
            (Kind::Plain, Role::King) => return attacks::king_attacks(from).contains(to) && self.is_safe(to),
            (Kind::Plain, Role::Pawn) => self.pawn_reach(from) & !Bitboard::BACKRANKS,
            (Kind::Promotion(_), Role::Pawn) => self.pawn_reach(from) & Bitboard::BACKRANKS,
            (Kind::Promotion(_), _) => return false,
            (Kind::Plain, _) => attacks::attacks(from, role.of(self.turn), self.occupied()),
        };
        (reach & self.answers_to_check() & self.freedom(from)).contains(to)
    }

    /// For each role, the squares from which it would check the opponent.
    #[inline]
    pub fn checking_squares(&self) -> [Bitboard; 6] {
        let king = self.king(!self.turn);
        let diagonal = attacks::bishop_attacks(king, self.occupied());
        let straight = attacks::rook_attacks(king, self.occupied());
        let (pawn, knight) = (attacks::pawn_attacks(!self.turn, king), attacks::knight_attacks(king));
        [pawn, knight, diagonal, straight, diagonal | straight, Bitboard::EMPTY]
    }

    /// Discovered checks are not seen.
    #[inline]
    pub fn gives_direct_check(&self, played: Move) -> bool {
        let man = self.mover(played).role.of(self.turn);
        attacks::attacks(played.to(), man, self.occupied()).contains(self.king(!self.turn))
    }

    /// The squares that the opponent attacks: with pawns; with minor pieces too; with rooks too; with any man.
    #[inline]
    pub fn threats(&self) -> [Bitboard; 4] {
        let (them, occupied) = (!self.turn, self.occupied());
        let theirs = |role: Role| self.men(them, role).into_iter();
        let diagonals = |seen, from| seen | attacks::bishop_attacks(from, occupied);
        let straights = |seen, from| seen | attacks::rook_attacks(from, occupied);
        let pawns = pawn_attacks(them, self.men(them, Role::Pawn));
        let knights = theirs(Role::Knight).fold(pawns, |seen, from| seen | attacks::knight_attacks(from));
        let minors = theirs(Role::Bishop).fold(knights, diagonals);
        let rooks = theirs(Role::Rook).fold(minors, straights);
        let queens = theirs(Role::Queen).fold(rooks, |seen, from| diagonals(straights(seen, from), from));
        [pawns, minors, rooks, queens | attacks::king_attacks(self.king(them))]
    }

    pub(super) fn can_capture_en_passant(&self, to: Square) -> bool {
        self.captures_en_passant(to).next().is_some()
    }

    fn captures_en_passant(&self, to: Square) -> impl Iterator<Item = Move> {
        let pawns = attacks::pawn_attacks(!self.turn, to) & self.men(self.turn, Role::Pawn);
        pawns.into_iter().map(move |from| Move::new(from, to, Kind::EnPassant)).filter(move |&capture| {
            let occupied = self.occupied().without(capture.from()).without(victim_square(capture)).with(to);
            (self.attackers(self.king(self.turn), occupied) & self.side(!self.turn) & occupied).is_empty()
        })
    }

    #[inline]
    fn castles(&self) -> impl Iterator<Item = Move> {
        let rooks = if self.in_check() { Bitboard::EMPTY } else { self.castling & self.side(self.turn) };
        rooks.into_iter().filter_map(|rook| {
            let king = Square::from_coords(File::E, rook.rank());
            let to = Square::from_coords(if rook > king { File::G } else { File::C }, rook.rank());
            let castle = Move::new(king, to, Kind::Castle);
            let clear = (attacks::between(king, rook) & self.occupied()).is_empty();
            (clear && self.is_safe(castling_rook(castle).1) && self.is_safe(to)).then_some(castle)
        })
    }

    #[inline]
    fn piece_moves(&self, targets: Bitboard, answers: Bitboard, found: &mut impl FnMut(Move)) {
        let (ours, occupied) = (self.side(self.turn), self.occupied());
        let mut emit = |from: Square, reach: Bitboard| {
            for to in reach & targets & answers & self.freedom(from) {
                found(Move::new(from, to, Kind::Plain));
            }
        };
        for from in ours & self.role(Role::Knight) {
            emit(from, attacks::knight_attacks(from));
        }
        for from in ours & self.diagonal_sliders() {
            emit(from, attacks::bishop_attacks(from, occupied));
        }
        for from in ours & self.straight_sliders() {
            emit(from, attacks::rook_attacks(from, occupied));
        }
        let king = self.king(self.turn);
        for to in attacks::king_attacks(king) & targets {
            if self.is_safe(to) {
                found(Move::new(king, to, Kind::Plain));
            }
        }
    }

    #[inline]
    fn pushes(&self, targets: Bitboard, ranks: i32, mut found: impl FnMut(Square, Square)) {
        for to in targets {
            let from = Square::new((to as i32 - ranks * self.turn.fold_wb(8, -8)) as u32 & 63);
            if self.freedom(from).contains(to) {
                found(from, to);
            }
        }
    }

    #[inline]
    fn single_pushes(&self) -> Bitboard {
        forward(self.turn, self.men(self.turn, Role::Pawn)) & !self.occupied()
    }

    fn pawn_reach(&self, from: Square) -> Bitboard {
        let single = forward(self.turn, from.into()) & !self.occupied();
        let double = forward(self.turn, single) & !self.occupied() & self.turn.relative_rank(Rank::Fourth);
        single | double | attacks::pawn_attacks(self.turn, from) & self.side(!self.turn)
    }

    /// Where a man other than the king must go to end the check, if there is one.
    #[inline]
    fn answers_to_check(&self) -> Bitboard {
        match self.checkers.first() {
            None => Bitboard::FULL,
            Some(_) if self.checkers.more_than_one() => Bitboard::EMPTY,
            Some(checker) => attacks::between(self.king(self.turn), checker).with(checker),
        }
    }

    /// Where a man may go without uncovering its king.
    #[inline]
    fn freedom(&self, from: Square) -> Bitboard {
        if self.pinned.contains(from) { attacks::ray(self.king(self.turn), from) } else { Bitboard::FULL }
    }

    /// Whether the king of the side to move could stand there.
    #[inline]
    fn is_safe(&self, square: Square) -> bool {
        let occupied = self.occupied() & !self.men(self.turn, Role::King);
        (self.attackers(square, occupied) & self.side(!self.turn)).is_empty()
    }
}

#[inline]
fn forward(side: Color, squares: Bitboard) -> Bitboard {
    Bitboard(side.fold_wb(squares.0 << 8, squares.0 >> 8))
}

#[inline]
fn pawn_attacks(side: Color, pawns: Bitboard) -> Bitboard {
    let ahead = forward(side, pawns);
    Bitboard(ahead.without(File::A).0 >> 1 | ahead.without(File::H).0 << 1)
}
