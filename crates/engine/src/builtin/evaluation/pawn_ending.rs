//! King and pawn against king, solved: opposition is too exact a matter for the network.

use std::sync::LazyLock;

use shakmaty::{Bitboard, Color, File, Rank, Role, Square, attacks};

use crate::builtin::board::Board;

/// By the square of the white king: the squares where the black king loses.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Losses {
    white_to_move: [Bitboard; 64],
    black_to_move: [Bitboard; 64],
}

/// By the square of the white pawn.
static SOLVED: LazyLock<Vec<Losses>> = LazyLock::new(|| {
    let mut solved =
        vec![Losses { white_to_move: [Bitboard::EMPTY; 64], black_to_move: [Bitboard::EMPTY; 64] }; 64];
    for pawn in Square::ALL.into_iter().skip(8).rev() {
        // Each round finds the wins that take one more move.
        loop {
            let longer = one_move_longer(&solved, pawn);
            if std::mem::replace(&mut solved[pawn as usize], longer) == longer {
                break;
            }
        }
    }
    solved
});

/// Whether the side with the only pawn wins.
pub fn is_won(board: &Board, side: Color) -> bool {
    let seen = |square: Square| side.fold_wb(square, square.flip_vertical());
    board.role(Role::Pawn).first().is_some_and(|pawn| {
        let losses = &SOLVED[seen(pawn) as usize];
        let losses = if board.turn == side { &losses.white_to_move } else { &losses.black_to_move };
        losses[seen(board.king(side)) as usize].contains(seen(board.king(!side)))
    })
}

fn one_move_longer(solved: &[Losses], pawn: Square) -> Losses {
    let mut losses = solved[pawn as usize];
    for king in Bitboard::FULL.without(pawn) {
        let (guarded, index) = (attacks::king_attacks(king).with(king), king as usize);
        let possible = !guarded.with(pawn);
        let Some(ahead) = pawn.offset(8) else {
            // The new queen wins unless she is taken at once.
            let capturing =
                if guarded.contains(pawn) { Bitboard::EMPTY } else { attacks::king_attacks(pawn) };
            losses.black_to_move[index] = possible & !capturing;
            continue;
        };
        let mut lost = solved[ahead as usize].black_to_move[index];
        if pawn.rank() == Rank::Second && king != ahead {
            lost |= solved[ahead as usize + 8].black_to_move[index].without(ahead);
        }
        for step in attacks::king_attacks(king) {
            lost |= losses.black_to_move[step as usize];
        }
        let open = !(guarded | attacks::pawn_attacks(Color::White, pawn));
        losses.white_to_move[index] = lost & possible & open;
        losses.black_to_move[index] = possible & around(open) & !around(open & !(lost & possible));
    }
    losses
}

/// The squares next to any of these.
fn around(squares: Bitboard) -> Bitboard {
    let beside = squares.without(File::A).0 >> 1 | squares.without(File::H).0 << 1;
    Bitboard(beside | (squares.0 | beside) << 8 | (squares.0 | beside) >> 8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wins_are_as_many_as_in_the_tablebases() {
        let count = |losses: &[Bitboard; 64]| losses.iter().map(|squares| squares.count()).sum::<usize>();
        let pawns = &SOLVED[8..56];
        assert_eq!(pawns.iter().map(|losses| count(&losses.white_to_move)).sum::<usize>(), 124_960);
        assert_eq!(pawns.iter().map(|losses| count(&losses.black_to_move)).sum::<usize>(), 97_604);
    }
}
