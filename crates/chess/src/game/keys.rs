//! The keys of a game's positions. A move says what it changes, so the game need not be played again.

use shakmaty::{
    Bitboard, ByColor, CastlingSide, Chess, Color, File, Move, Position, Role, Square, attacks,
    zobrist::{Zobrist64, ZobristValue},
};

use super::{Game, Ply};
use crate::PositionKey;

/// As much of a position as the next key depends on.
struct Sketch {
    /// Of all but en passant.
    key: Zobrist64,
    turn: Color,
    pawns: ByColor<Bitboard>,
    /// The rooks that may still castle.
    rights: Bitboard,
}

impl Game {
    /// The keys of [`Self::positions`], for a fraction of the cost.
    pub fn keys(&self) -> Vec<PositionKey> {
        let mut sketch = Sketch::of(&self.start);
        let (mut position, mut played) = (self.start.clone(), 0);
        let mut keys = Vec::with_capacity(self.main_line.len() + 1);
        keys.push(PositionKey::of(&self.start));
        for (index, step) in self.main_line.iter().enumerate() {
            sketch.play(step.ply);
            // Only the whole position can tell whether a capture en passant is legal.
            keys.push(if sketch.invites_en_passant(step.ply) {
                for step in &self.main_line[std::mem::replace(&mut played, index + 1)..=index] {
                    position = step.ply.play(&position).unwrap_or(position);
                }
                PositionKey::of(&position)
            } else {
                PositionKey(sketch.key.0)
            });
        }
        keys
    }
}

impl Sketch {
    fn of(position: &Chess) -> Self {
        let en_passant =
            position.legal_ep_square().map(|square| Zobrist64::zobrist_for_en_passant_file(square.file()));
        Self {
            key: Zobrist64(PositionKey::of(position).0) ^ en_passant.unwrap_or_default(),
            turn: position.turn(),
            pawns: ByColor::new_with(|side| position.board().by_piece(side.pawn())),
            rights: position.castles().castling_rights(),
        }
    }

    fn play(&mut self, ply: Ply) {
        let us = self.turn;
        match ply {
            Ply::Move(Move::Normal { role, from, capture, to, promotion }) => {
                self.toggle(us, role, from);
                self.toggle(us, promotion.unwrap_or(role), to);
                capture.into_iter().for_each(|victim| self.toggle(!us, victim, to));
                let moved = if role == Role::King { us.backrank().into() } else { Bitboard::from(from) };
                self.forfeit(moved.with(to));
            }
            Ply::Move(Move::EnPassant { from, to }) => {
                self.toggle(us, Role::Pawn, from);
                self.toggle(us, Role::Pawn, to);
                self.toggle(!us, Role::Pawn, Square::from_coords(to.file(), from.rank()));
            }
            Ply::Move(Move::Castle { king, rook }) => {
                let wing = CastlingSide::from_king_side(king < rook);
                [king, wing.king_to(us)].into_iter().for_each(|square| self.toggle(us, Role::King, square));
                [rook, wing.rook_to(us)].into_iter().for_each(|square| self.toggle(us, Role::Rook, square));
                self.forfeit(us.backrank().into());
            }
            Ply::Move(Move::Put { .. }) | Ply::Pass => {}
        }
        self.key ^= Zobrist64::zobrist_for_white_turn();
        self.turn = !us;
    }

    fn toggle(&mut self, side: Color, role: Role, square: Square) {
        self.key ^= Zobrist64::zobrist_for_piece(square, role.of(side));
        self.pawns[side] ^= Bitboard(u64::from(role == Role::Pawn) << u32::from(square));
    }

    fn forfeit(&mut self, rooks: Bitboard) {
        for rook in self.rights & rooks {
            let (side, wing) =
                (Color::from_white(rook < Square::A8), CastlingSide::from_king_side(rook.file() == File::H));
            self.key ^= Zobrist64::zobrist_for_castling_right(side, wing);
        }
        self.rights &= !rooks;
    }

    /// Whether the move that has just been made took a pawn past one of the other side's.
    fn invites_en_passant(&self, ply: Ply) -> bool {
        let Ply::Move(Move::Normal { role: Role::Pawn, from, to, .. }) = ply else { return false };
        let passed = attacks::between(from, to).first();
        passed
            .is_some_and(|square| attacks::pawn_attacks(!self.turn, square).intersects(self.pawns[self.turn]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Step, position::parse_fen};

    #[test]
    fn they_are_the_keys_of_the_positions() {
        let mut random = fastrand::Rng::with_seed(1);
        let starts =
            ["r3k2r/1P1p1p2/8/2P1P1P1/1p1p4/8/2P1P1p1/R3K2R w KQkq", "4k3/8/8/K1pP3r/3pP3/8/8/8 b - e3"];
        for start in
            [Chess::new()].into_iter().chain(starts.map(|fen| parse_fen(fen).unwrap())).cycle().take(300)
        {
            let (mut position, mut main_line) = (start.clone(), Vec::new());
            while let Some(played) = random.choice(position.legal_moves()).filter(|_| main_line.len() < 60) {
                let ply =
                    if random.u8(..20) == 0 && !position.is_check() { Ply::Pass } else { Ply::Move(played) };
                position = ply.play(&position).unwrap();
                main_line.push(Step::new(ply));
            }
            let game = Game { start, main_line, ..Game::default() };
            assert_eq!(
                game.keys(),
                Vec::from_iter(game.positions().map(|position| PositionKey::of(&position)))
            );
        }
    }
}
