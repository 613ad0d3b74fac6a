//! Where each piece can have come from: a starting square, or a promotion on some file.

use std::array;

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Board, Color, File, Piece, Role, Square};

use super::{
    flaw::Flaw,
    matching::{Matching, members, set_of},
    terrain::{Terrain, contacts, pawn_captures, pawn_steps},
};

/// Bits 0 to 7 are the original pieces, and bits 8 to 15 the promotions, each by its file.
pub(super) type Origins = u32;
const ORIGINALS: Origins = 0xff;

pub(super) const BACK_RANK: [Role; 8] =
    [Role::Rook, Role::Knight, Role::Bishop, Role::Queen, Role::King, Role::Bishop, Role::Knight, Role::Rook];
const PROMOTIONS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// One side's men, as far as the history of the pawns depends on them.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Army {
    pub pawns: Bitboard,
    /// For each piece on the board, the origins that would do.
    pieces: ArrayVec<Origins, 16>,
    /// For each origin, the squares that a piece from it can reach.
    pub ranges: [Bitboard; 16],
    /// The origins of pieces that an enemy pawn can have taken.
    pub exposed: Origins,
    /// How many of the pieces must be promoted pawns.
    pub promoted: u8,
    /// How many of those can have been promoted only on an even file, and only on an odd one, as bishops are.
    pub promoted_by_shade: [u8; 2],
    pub lost: u8,
    /// The lost men, less those that were shut in where no pawn could take them.
    pub within_reach: u8,
}

impl Army {
    /// White's and Black's.
    pub fn both(board: &Board, terrain: &Terrain) -> Result<[Self; 2], Flaw> {
        Ok([Self::of(board, terrain, Color::White)?, Self::of(board, terrain, Color::Black)?])
    }

    fn of(board: &Board, terrain: &Terrain, side: Color) -> Result<Self, Flaw> {
        let originals = File::ALL.map(|file| original_reach(terrain, side, file));
        let promotions = promotion_reaches(terrain, side);
        let (pawns, men) = (board.by_piece(side.pawn()), board.by_color(side));
        let squares = ArrayVec::<_, 16>::from_iter(men & !pawns);
        let mut pieces = ArrayVec::from_iter(squares.iter().map(|&square| {
            let is = |role| board.by_role(role).contains(square);
            let kind = PROMOTIONS.into_iter().position(is);
            let original = (0..8).map(|file| is(BACK_RANK[file]) && originals[file].contains(square));
            let promoted =
                promotions.iter().map(|reach| kind.is_some_and(|kind| reach[kind].contains(square)));
            set_of(original.chain(promoted))
        }));

        if let Some(rivals) = shortage(pieces.iter().copied(), 8 - pawns.count() as u8) {
            return Err(Flaw::NoOrigin(members(rivals).map(|piece| squares[piece]).collect()));
        }
        pieces.sort_unstable();

        let ranges = array::from_fn(|origin| match origin.checked_sub(8) {
            None => originals[origin],
            Some(file) => promotions[file].into_iter().fold(Bitboard::EMPTY, Bitboard::with),
        });
        let danger = pawn_captures(!side, terrain.pawn_paths(!side)) & !terrain.unmoved;
        let exposed = set_of(ranges.map(|range: Bitboard| range.intersects(danger)));
        let accounted_for =
            |among: Origins| Matching::size(pieces.iter().map(|origins| origins & among)) as u8;
        let sheltered = ORIGINALS & !exposed;
        let lost = 16 - men.count() as u8;
        let within_reach = lost.saturating_sub(sheltered.count_ones() as u8 - accounted_for(sheltered));
        let promoted = pieces.len() as u8 - accounted_for(ORIGINALS);
        let promoted_by_shade = [0xaa00, 0x5500].map(|other_files| {
            let bound = pieces.iter().filter(|&origins| origins & other_files == 0);
            (bound.clone().count() - Matching::size(bound.map(|origins| origins & ORIGINALS))) as u8
        });
        Ok(Self { pawns, pieces, ranges, exposed, promoted, promoted_by_shade, lost, within_reach })
    }

    pub fn may_promote_on(&self, file: usize) -> bool {
        self.ranges[8 + file].any()
    }

    pub fn origins_for(&self, square: Square) -> Origins {
        set_of(self.ranges.map(|range| range.contains(square)))
    }

    /// Whether the original set and so many promotions, on any files, can make up the pieces and those taken.
    pub fn may_be_supplied(&self, spare_pawns: u8, taken: &[Origins]) -> bool {
        shortage(self.pieces.iter().chain(taken).copied(), spare_pawns).is_none()
    }

    /// Whether the original set, with so many promotions on each file, makes up the pieces on the board and
    /// those that pawns took.
    pub fn is_supplied(&self, promotions: [u8; 8], taken: impl Iterator<Item = Origins>) -> bool {
        let files = (0..8).flat_map(|file| std::iter::repeat_n(file, promotions[file].into()));
        let files = ArrayVec::<usize, 8>::from_iter(files);
        Matching::fits(self.pieces.iter().copied().chain(taken).map(|origins| {
            origins & ORIGINALS | set_of(files.iter().map(|file| origins >> (8 + file) & 1 == 1)) << 8
        }))
    }
}

/// Pieces, by their order, that outnumber their origins even if the spare pawns promote wherever they like.
fn shortage(mut pieces: impl Iterator<Item = Origins>, spare_pawns: u8) -> Option<u32> {
    let (mut matching, promotions) = (Matching::default(), ((1 << spare_pawns) - 1) << 8);
    pieces.find_map(|origins| {
        matching.add(origins & ORIGINALS | if origins > ORIGINALS { promotions } else { 0 }).err()
    })
}

fn original_reach(terrain: &Terrain, side: Color, file: File) -> Bitboard {
    let role = BACK_RANK[file.to_usize()];
    let [home, king] = [file, File::E].map(|file| Square::from_coords(file, side.backrank()));
    let waits_for =
        |square, piece: Piece, other| contacts(square, piece).is_subset(terrain.unmoved.with(other));
    // Where a piece and its king each wait for the other to move, only the piece's capture ends the wait.
    let is_stuck =
        role != Role::King && waits_for(home, role.of(side), king) && waits_for(king, side.king(), home);
    if is_stuck || terrain.unmoved.contains(home) {
        home.into()
    } else {
        terrain.reach(role, home, Bitboard::EMPTY)
    }
}

/// By the file of the promotion, and by the piece chosen.
fn promotion_reaches(terrain: &Terrain, side: Color) -> [[Bitboard; 4]; 8] {
    let paths = terrain.pawn_paths(side);
    // Most promotion squares open onto the same region, which is then flooded once.
    let mut known = [const { ArrayVec::<Bitboard, 8>::new_const() }; 4];
    File::ALL.map(|file| {
        let square = Square::from_coords(file, (!side).backrank());
        let gates = pawn_steps(!side, square.into()) & paths;
        if gates.is_empty() || terrain.unmoved.contains(square) {
            return [Bitboard::EMPTY; 4];
        }
        let walls = terrain.shut_behind(gates);
        array::from_fn(|kind| {
            if walls.any() {
                return terrain.reach(PROMOTIONS[kind], square, walls);
            }
            known[kind].iter().copied().find(|region| region.contains(square)).unwrap_or_else(|| {
                let region = terrain.reach(PROMOTIONS[kind], square, walls);
                known[kind].push(region);
                region
            })
        })
    })
}
