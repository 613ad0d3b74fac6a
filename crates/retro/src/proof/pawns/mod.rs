//! The history of the pawns: is there any order of captures that leaves them so, and promotes the right ones?
//!
//! Only captures change the order of the pawns on a file, and there are few. [`skeleton`] searches them all,
//! knowing only that order. [`ranks`] then searches those that pass again, giving each capture a square.

mod column;
mod ranks;
mod skeleton;

use std::time::Instant;

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, ByColor, Color, File, Rank, Square};

use self::column::Column;
use super::{
    flaw::Flaw,
    matching::{Matching, members, set_of},
    origins::Army,
    parity::Parity,
    terrain::Terrain,
};

/// All that the search may know of a position.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Goal {
    armies: ByColor<Army>,
    columns: [Column; 8],
    /// The file of each of a side's pawns, in order.
    pawn_files: ByColor<ArrayVec<u8, 8>>,
    unmoved: Bitboard,
    traps: ByColor<Bitboard>,
    parity: Option<Parity>,
}

/// What one search may spend.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub steps: usize,
    pub deadline: Instant,
}

/// The search was given up, and shows nothing.
#[derive(Clone, Copy)]
pub(super) struct Spent;

impl Effort {
    fn spend(&mut self) -> Result<(), Spent> {
        self.steps = self.steps.checked_sub(1).filter(|_| Instant::now() < self.deadline).ok_or(Spent)?;
        Ok(())
    }
}

impl Goal {
    pub fn new(terrain: &Terrain, white: Army, black: Army, parity: Option<Parity>) -> Self {
        let columns = File::ALL.map(|file| {
            let pawns = ((white.pawns | black.pawns) & file).into_iter();
            pawns.map(|pawn| Color::from_white(white.pawns.contains(pawn))).collect()
        });
        let traps = ByColor::new_with(|side| terrain.pawn_traps(side));
        let armies = ByColor { white, black };
        let pawn_files = armies.as_ref().map(|army| {
            army.pawns.flip_diagonal().into_iter().map(|mirrored| mirrored.rank() as u8).collect()
        });
        Self { armies, columns, pawn_files, unmoved: terrain.unmoved, traps, parity }
    }

    pub fn flaw(&self, effort: Effort) -> Result<Option<Flaw>, Spent> {
        let counted = Color::ALL.into_iter().find_map(|side| self.count_captures(side).err());
        counted.map_or_else(|| ranks::search(self, effort), |flaw| Ok(Some(flaw)))
    }

    /// Each pawn has a home file of its own, and has made a capture for each file between.
    fn count_captures(&self, side: Color) -> Result<(), Flaw> {
        let pawns = Vec::from_iter(self.armies[side].pawns);
        let homes = File::ALL.map(|file| Square::from_coords(file, side.relative_rank(Rank::Second)));
        let files = |pawn| set_of(homes.map(|home| leads_to(side, home, pawn)));
        let mut matching = Matching::default();
        for &pawn in &pawns {
            let rivals = |men| Flaw::NoHomeFile(members(men).map(|man| pawns[man]).collect());
            matching.add(files(pawn)).map_err(rivals)?;
        }

        // The fewest captures that bring the first pawns from each set of files.
        let mut fewest = [u8::MAX; 256];
        let mut needed = u8::MAX;
        fewest[0] = 0;
        for used in 0..256u32 {
            let so_far = fewest[used as usize];
            match pawns.get(used.count_ones() as usize) {
                _ if so_far == u8::MAX => {}
                None => needed = needed.min(so_far),
                Some(&pawn) => members(files(pawn) & !used).for_each(|file| {
                    let next = &mut fewest[used as usize | 1 << file];
                    *next = (*next).min(so_far + file.abs_diff(pawn.file().to_usize()) as u8);
                }),
            }
        }
        let Army { lost, within_reach, .. } = self.armies[!side];
        if needed > within_reach {
            return Err(Flaw::TooManyCaptures { side, needed, lost, within_reach });
        }
        Ok(())
    }

    /// Whether the side's own pawn of this file is still at home.
    fn is_pinned_home(&self, side: Color, file: usize) -> bool {
        self.unmoved.contains(square(file, advance(side, 1)))
    }
}

/// Whether a pawn could get from one square to the other on an empty board.
fn leads_to(side: Color, from: Square, to: Square) -> bool {
    let ranks = (i32::from(to.rank()) - i32::from(from.rank())) * side.fold_wb(1, -1);
    from.file().distance(to.file()) as i32 <= ranks
}

/// Turns a rank's number, 0 to 7, into its distance from the side's back rank, and back.
fn advance(side: Color, rank: u8) -> u8 {
    side.fold_wb(rank, 7 - rank)
}

fn square(file: usize, rank: u8) -> Square {
    Square::new(file as u32 + 8 * u32::from(rank))
}
