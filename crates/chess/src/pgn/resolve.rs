//! From a move as written to the legal move that it means.

use shakmaty::{
    Bitboard, Chess, Color, File, Move, MoveList, Position, Rank, Role, Square, attacks, uci::UciMove,
};

use super::notation::Written;
use crate::Ply;

pub(super) enum Mismatch {
    Illegal,
    Ambiguous,
}

impl Written {
    #[inline]
    pub(super) fn resolve(self, position: &Chess) -> Result<Ply, Mismatch> {
        self.obvious(position)
            .map_or_else(|| self.among_legal_moves(position), |played| Ok(Ply::Move(played)))
    }

    /// Every legal move that it could mean. A promotion that names no piece could be to any.
    pub fn candidates(self, position: &Chess) -> MoveList {
        if !matches!(self, Self::Files { .. })
            && let Ok(Ply::Move(only)) = self.resolve(position)
        {
            return MoveList::from_iter([only]);
        }
        let mut moves = position.legal_moves();
        let is = |wanted: Option<Role>, found: Option<Role>| wanted.is_none() || wanted == found;
        moves.retain(|&mut one| {
            let Some(from) = one.from().filter(|_| !one.is_castle()) else { return false };
            match self {
                Self::Normal { role, file, rank, to, promotion } => {
                    let file = file.or(role.is_none().then_some(to.file()));
                    (one.role(), one.to()) == (role.unwrap_or(Role::Pawn), to)
                        && file.is_none_or(|file| file == from.file())
                        && rank.is_none_or(|rank| rank == from.rank())
                        && is(promotion, one.promotion())
                }
                Self::Files { from: file, to, promotion } => {
                    (one.role(), from.file(), one.to().file()) == (Role::Pawn, file, to)
                        && is(promotion, one.promotion())
                }
                Self::Castle(_) | Self::Pass => false,
            }
        });
        moves
    }

    /// The move, if only one man fits and it may go. Most do, and listing the legal moves takes far longer.
    #[inline(always)]
    pub(super) fn obvious(self, position: &Chess) -> Option<Move> {
        let Self::Normal { role, file, rank: None, to, promotion: None } = self else { return None };
        let (board, us, role) = (position.board(), position.turn(), role.unwrap_or(Role::Pawn));
        let (occupied, capture) = (board.occupied(), board.role_at(to));
        let origins = match (role, capture) {
            (Role::Pawn, _) if Bitboard::BACKRANKS.contains(to) => return None,
            (Role::Pawn, None) => {
                let behind = to.offset(us.fold_wb(-8, 8))?;
                let may_jump = us.relative_rank(to.rank()) == Rank::Fourth && !occupied.contains(behind);
                Bitboard::from(if may_jump { behind.offset(us.fold_wb(-8, 8))? } else { behind })
            }
            (Role::Pawn, _) if file.is_none() => return None,
            (Role::Pawn, _) => attacks::pawn_attacks(!us, to),
            _ => REACH[role as usize - 1][to as usize],
        };
        let origins = origins & position.our(role) & file.map_or(Bitboard::FULL, Bitboard::from);
        let from = unobstructed(origins, to, occupied).single_square()?;
        let king = if role == Role::King { to } else { board.king_of(us)? };
        let reach = |role: Role| REACH[role as usize - 1][king as usize];
        let aimed = attacks::pawn_attacks(us, king) & board.pawns()
            | reach(Role::Knight) & board.knights()
            | reach(Role::Bishop) & board.bishops_and_queens()
            | reach(Role::Rook) & board.rooks_and_queens()
            | reach(Role::King) & board.kings();
        let checkers =
            unobstructed(aimed & position.them().without(to), king, occupied.without(from).with(to));
        (checkers.is_empty() && !position.us().contains(to)).then_some(Move::Normal {
            role,
            from,
            capture,
            to,
            promotion: None,
        })
    }

    fn among_legal_moves(self, position: &Chess) -> Result<Ply, Mismatch> {
        let (role, file, rank, to, promotion) = match self {
            Self::Pass => return Ply::Pass.play(position).map(|_| Ply::Pass).ok_or(Mismatch::Illegal),
            Self::Files { .. } => return only(self.candidates(position).iter()),
            Self::Castle(side) => return only(position.castling_moves(side).iter()),
            Self::Normal { role: None, file: Some(file), rank: Some(rank), to, promotion } => {
                let coordinates = UciMove::Normal { from: Square::from_coords(file, rank), to, promotion };
                return coordinates.to_move(position).map(Ply::Move).map_err(|_| Mismatch::Illegal);
            }
            Self::Normal { role, file, rank, to, promotion } => (role, file, rank, to, promotion),
        };
        let find = |role, file: Option<File>| {
            only(position.san_candidates(role, to).iter().filter(|candidate| {
                let from = candidate.from();
                candidate.promotion() == promotion
                    && from.is_some_and(|from| {
                        file.is_none_or(|file| file == from.file())
                            && rank.is_none_or(|rank| rank == from.rank())
                    })
            }))
        };
        match role {
            Some(role) if role != Role::Pawn => find(role, file),
            // A small b that fits no pawn's move is a bishop.
            None if file == Some(File::B) => find(Role::Pawn, file).or_else(|_| find(Role::Bishop, None)),
            _ => find(Role::Pawn, file.or(Some(to.file()))),
        }
    }
}

/// What each piece attacks on an empty board. The tables for a full board are too large to stay in the cache.
static REACH: [[Bitboard; 64]; 6] = {
    let (mut reach, mut index) = ([[Bitboard::EMPTY; 64]; 6], 0);
    while index < 6 * 64 {
        let piece = Role::ALL[index / 64].of(Color::White);
        reach[index / 64][index % 64] = attacks::attacks(Square::ALL[index % 64], piece, Bitboard::EMPTY);
        index += 1;
    }
    reach
};

#[inline(always)]
fn unobstructed(men: Bitboard, target: Square, occupied: Bitboard) -> Bitboard {
    men.into_iter().filter(|&man| attacks::between(man, target).is_disjoint(occupied)).collect()
}

fn only<'a>(mut moves: impl Iterator<Item = &'a Move>) -> Result<Ply, Mismatch> {
    match (moves.next(), moves.next()) {
        (Some(&only), None) => Ok(Ply::Move(only)),
        (Some(_), Some(_)) => Err(Mismatch::Ambiguous),
        (None, _) => Err(Mismatch::Illegal),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::notation::written;

    #[test]
    fn an_obvious_move_is_the_only_legal_one_that_fits() {
        let (mut random, mut position, mut obvious) = (fastrand::Rng::with_seed(1), Chess::new(), 0);
        for _ in 0..3000 {
            for _ in 0..60 {
                let front =
                    random.choice(["", "", "N", "Bx", "R", "Qx", "K", "Nb", "P", "bx", "ex"]).unwrap();
                let text = format!("{front}{}", Square::new(random.u32(..64)));
                let (read, _) = written(text.as_bytes(), crate::pgn::notation::Reading::USUAL).unwrap();
                if let Some(played) = read.obvious(&position) {
                    assert_eq!(read.among_legal_moves(&position).ok(), Some(Ply::Move(played)), "{text}");
                    obvious += 1;
                }
            }
            match random.choice(position.legal_moves()).filter(|_| position.fullmoves().get() < 50) {
                Some(played) => position.play_unchecked(played),
                None => position = Chess::new(),
            }
        }
        assert!(obvious > 3000);
    }
}
