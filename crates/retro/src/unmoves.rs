//! The generator of un-moves. docs/internals/retro.md states its conventions.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, CastlingSide, Color, File, Move, Rank, Role, Square, attacks};

use crate::{Diagram, material::Missing};

const VICTIMS: [Role; 5] = [Role::Pawn, Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

impl Diagram {
    /// Every move that can just have been played, as it was played. [`before`](Self::before) takes one back.
    pub fn unmoves(&self) -> Vec<Move> {
        let mut unmoves = Vec::new();
        self.for_each_unmove(|played| unmoves.push(played));
        unmoves
    }

    /// The same as [`unmoves`](Self::unmoves), without allocating.
    pub fn for_each_unmove(&self, take: impl FnMut(Move)) {
        let mover = !self.turn;
        if self.checkers(mover).any() {
            return;
        }
        let mut generator = Generator { diagram: self, mover, take };
        if let Some(skipped) = self.en_passant {
            return generator.double_step(skipped);
        }
        let missing = Missing::of(&self.board, self.turn);
        for to in self.board.by_color(mover) & !self.unmoved() {
            let victims =
                ArrayVec::<_, 5>::from_iter(VICTIMS.into_iter().filter(|&role| missing.allows(role, to)));
            match self.board.role_at(to) {
                Some(Role::Pawn) => generator.pawn(to, &victims),
                Some(role) => generator.piece(role, to, &victims),
                None => {}
            }
        }
        CastlingSide::ALL.into_iter().for_each(|side| generator.castling(side));
    }
}

struct Generator<'a, F> {
    diagram: &'a Diagram,
    mover: Color,
    take: F,
}

impl<F: FnMut(Move)> Generator<'_, F> {
    fn piece(&mut self, role: Role, to: Square, victims: &[Role]) {
        let occupied = self.diagram.board.occupied();
        for from in attacks::attacks(to, role.of(self.mover), occupied) & !occupied {
            self.quiet(role, from, to, None);
            self.captures(role, from, to, None, victims);
        }
        if role != Role::King && to.rank() == (!self.mover).backrank() {
            self.pawn_steps(to, Some(role), victims);
        }
    }

    fn pawn(&mut self, to: Square, victims: &[Role]) {
        let rank = self.mover.relative_rank(to.rank());
        if !(Rank::Third..=Rank::Seventh).contains(&rank) {
            return;
        }
        self.pawn_steps(to, None, victims);
        if rank == Rank::Fourth {
            self.double_step(self.on_rank(to.file(), Rank::Third));
        }
        if rank == Rank::Sixth && victims.contains(&Role::Pawn) {
            self.en_passant(to);
        }
    }

    fn pawn_steps(&mut self, to: Square, promotion: Option<Role>, victims: &[Role]) {
        let empty = !self.diagram.board.occupied();
        for from in Bitboard::from(to).shift(self.mover.fold_wb(-8, 8)) & empty {
            self.quiet(Role::Pawn, from, to, promotion);
        }
        for from in attacks::pawn_attacks(!self.mover, to) & empty {
            self.captures(Role::Pawn, from, to, promotion, victims);
        }
    }

    fn double_step(&mut self, skipped: Square) {
        let [from, third, to] =
            [Rank::Second, Rank::Third, Rank::Fourth].map(|rank| self.on_rank(skipped.file(), rank));
        let board = &self.diagram.board;
        if skipped == third
            && board.by_piece(self.mover.pawn()).contains(to)
            && self.are_empty([from, skipped])
        {
            self.quiet(Role::Pawn, from, to, None);
        }
    }

    fn en_passant(&mut self, to: Square) {
        if self.are_empty([Rank::Fifth, Rank::Seventh].map(|rank| self.on_rank(to.file(), rank))) {
            for from in attacks::pawn_attacks(!self.mover, to) & !self.diagram.board.occupied() {
                self.unless_checking(Move::EnPassant { from, to });
            }
        }
    }

    fn castling(&mut self, side: CastlingSide) {
        let (board, mover) = (&self.diagram.board, self.mover);
        let (king_to, rook_to) = (side.king_to(mover), side.rook_to(mover));
        if board.king_of(mover) != Some(king_to) || !board.by_piece(mover.rook()).contains(rook_to) {
            return;
        }
        let corner = if side.is_king_side() { File::H } else { File::A };
        let [king, rook] = [File::E, corner].map(|file| self.on_rank(file, Rank::First));
        let others = board.occupied().without(king_to).without(rook_to);
        let is_attacked = |square| board.attacks_to(square, !mover, others.with(rook)).any();
        if others.is_disjoint(attacks::between(king, rook).with(king).with(rook))
            && !is_attacked(king)
            && !is_attacked(rook_to)
        {
            self.unless_checking(Move::Castle { king, rook });
        }
    }

    fn quiet(&mut self, role: Role, from: Square, to: Square, promotion: Option<Role>) {
        if !self.gave_check(role, from, to, self.diagram.board.occupied().without(to)) {
            (self.take)(Move::Normal { role, from, capture: None, to, promotion });
        }
    }

    fn captures(&mut self, role: Role, from: Square, to: Square, promotion: Option<Role>, victims: &[Role]) {
        if !victims.is_empty() && !self.gave_check(role, from, to, self.diagram.board.occupied()) {
            for &victim in victims {
                (self.take)(Move::Normal { role, from, capture: Some(victim), to, promotion });
            }
        }
    }

    /// Whether the other king stood in check before the move, and so out of turn.
    fn gave_check(&self, role: Role, from: Square, to: Square, occupied: Bitboard) -> bool {
        let (board, occupied) = (&self.diagram.board, occupied.with(from));
        board.king_of(!self.mover).is_some_and(|king| {
            board.attacks_to(king, self.mover, occupied).without(to).any()
                || attacks::attacks(from, role.of(self.mover), occupied).contains(king)
        })
    }

    fn unless_checking(&mut self, played: Move) {
        if self.diagram.before(played).checkers(!self.mover).is_empty() {
            (self.take)(played);
        }
    }

    fn on_rank(&self, file: File, rank: Rank) -> Square {
        Square::from_coords(file, self.mover.relative_rank(rank))
    }

    fn are_empty(&self, squares: [Square; 2]) -> bool {
        self.diagram.board.occupied().is_disjoint(Bitboard::from_iter(squares))
    }
}
