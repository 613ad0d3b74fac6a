//! When no piece can lose a tempo, the squares of the men tell whose turn it is.

use shakmaty::{Bitboard, Color, File, Role, Square};

use super::{
    origins::{Army, BACK_RANK},
    terrain::{Terrain, steps},
};
use crate::Diagram;

/// A piece that changes the colour of its square with each move has made an odd number of moves just if it
/// ends on the other colour than it began on. This counts all but the pieces that died on the move, and the
/// pawns. It holds for games without a promotion.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Parity {
    /// The missing pieces that could move. Where each was taken must be known.
    pub graves: usize,
    /// Whether the pawns' moves and the graves on light squares must add up to an odd number.
    pub odd: bool,
}

impl Parity {
    pub fn of(diagram: &Diagram, terrain: &Terrain, armies: [&Army; 2]) -> Option<Self> {
        let board = &diagram.board;
        let (mut began, mut ended) = (Bitboard::EMPTY, board.occupied() & !board.pawns());
        for (side, army) in Color::ALL.into_iter().zip(armies) {
            for (file, role) in File::ALL.into_iter().zip(BACK_RANK) {
                let (home, range) =
                    (Square::from_coords(file, side.backrank()), army.ranges[file.to_usize()]);
                if !range.more_than_one() {
                    ended.discard(board.by_piece(role.of(side)) & home);
                } else if always_changes_colour(terrain, role, range) {
                    began.add(home);
                } else {
                    return None;
                }
            }
        }
        let light = |squares: Bitboard| (squares & Bitboard::LIGHT_SQUARES).count();
        Some(Self {
            graves: began.count().checked_sub(ended.count())?,
            odd: (light(began) + light(ended) + usize::from(diagram.turn.is_black())) % 2 == 1,
        })
    }
}

/// A knight, or a piece that has room only for single straight steps. A king that could castle has room for two.
fn always_changes_colour(terrain: &Terrain, role: Role, range: Bitboard) -> bool {
    role == Role::Knight
        || steps(role).iter().all(|&(files, ranks)| {
            let once = terrain.step(range, (files, ranks));
            if files * ranks == 0 { terrain.step(once, (files, ranks)).is_empty() } else { once.is_empty() }
        })
}
