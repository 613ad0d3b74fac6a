//! From which files one side's pawns can have come.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, Color, Square};

/// Explanations with more captures than the fewest are kept up to this many more.
const SPARE_CAPTURES: u8 = 2;
const NONE: u8 = 99;

/// One way to give each pawn a file of its own.
#[derive(Clone, Default)]
pub struct Origins {
    /// A bit for each file whose pawn is on the board.
    pub files: u8,
    pub moves: u8,
    /// The pawns that never left their file.
    pub straight: Bitboard,
    pub captures: ArrayVec<Capture, 15>,
}

#[derive(Clone, Copy)]
pub struct Capture {
    pub file: u8,
    /// Whether the square was light, where that is known.
    pub is_light: Option<bool>,
}

pub type Choices = ArrayVec<Origins, 8>;

/// Those with the fewest captures come first. There are none if the pawns cannot have come about.
pub fn origins(pawns: Bitboard, side: Color) -> Choices {
    let mut choices = Choices::new();
    if pawns.count() <= 8 {
        let mut pawns = ArrayVec::from_iter(pawns);
        pawns.sort_unstable_by_key(|pawn: &Square| side.relative_rank(pawn.rank()));
        let mut matcher = Matcher { pawns, side, fewest: [None; 256] };
        let fewest = matcher.fewest(0);
        for captures in fewest..=(fewest + SPARE_CAPTURES).min(15) {
            matcher.list(&Origins::default(), captures, &mut choices);
        }
    }
    choices
}

/// Gives the pawns their files in order, so that the number of files taken tells whose turn it is.
struct Matcher {
    pawns: ArrayVec<Square, 8>,
    side: Color,
    fewest: [Option<u8>; 256],
}

impl Matcher {
    /// The fewest captures that the remaining pawns need.
    fn fewest(&mut self, taken: u8) -> u8 {
        let Some(&pawn) = self.pawns.get(taken.count_ones() as usize) else { return 0 };
        if let Some(known) = self.fewest[usize::from(taken)] {
            return known;
        }
        let mut fewest = NONE;
        for (file, captures) in self.open_files(pawn, taken) {
            fewest = fewest.min(captures + self.fewest(taken | 1 << file));
        }
        self.fewest[usize::from(taken)] = Some(fewest);
        fewest
    }

    /// Completes `begun` in every way that takes exactly `left` more captures.
    fn list(&mut self, begun: &Origins, left: u8, choices: &mut Choices) {
        let Some(&pawn) = self.pawns.get(begun.files.count_ones() as usize) else {
            return choices.extend((left == 0).then(|| begun.clone()));
        };
        for (origin, captures) in self.open_files(pawn, begun.files) {
            let files = begun.files | 1 << origin;
            if choices.is_full() || captures + self.fewest(files) > left {
                continue;
            }
            let (file, advance) = (u8::from(pawn.file()), self.advance(pawn));
            let moves = begun.moves + advance - u8::from(advance >= captures + 2);
            let mut next = Origins { files, moves, ..begun.clone() };
            next.straight.set(pawn, captures == 0);
            let is_light = (captures == advance).then(|| pawn.is_light());
            let landings = if origin < file { origin + 1..file + 1 } else { file..origin };
            next.captures.extend(landings.map(|file| Capture { file, is_light }));
            self.list(&next, left - captures, choices);
        }
    }

    /// With the captures that each would take.
    fn open_files(&self, pawn: Square, taken: u8) -> impl Iterator<Item = (u8, u8)> + use<> {
        let (file, advance) = (u8::from(pawn.file()), self.advance(pawn));
        let cone = file.saturating_sub(advance)..(file + advance + 1).min(8);
        cone.filter(move |origin| taken & 1 << origin == 0).map(move |origin| (origin, origin.abs_diff(file)))
    }

    fn advance(&self, pawn: Square) -> u8 {
        u8::from(self.side.relative_rank(pawn.rank())).saturating_sub(1)
    }
}
