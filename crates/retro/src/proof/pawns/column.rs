//! The colours of the pawns on one file, in order from White's side.

use shakmaty::Color;

/// A bit a pawn, set for Black's, below a last set bit that marks the length.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Column(u32);

impl Column {
    pub const START: Self = Self(0b110);

    pub fn len(self) -> usize {
        self.0.ilog2() as usize
    }

    pub fn at(self, index: usize) -> Color {
        Color::from_black(self.0 >> index & 1 == 1)
    }

    pub fn count(self, side: Color) -> u8 {
        let black = self.0.count_ones() as u8 - 1;
        side.fold_wb(self.len() as u8 - black, black)
    }

    /// How many pawns of this side have no enemy pawn ahead of them.
    pub fn passed(self, side: Color) -> usize {
        let black = self.0 ^ 1 << self.len();
        side.fold_wb(
            self.len() - (u32::BITS - black.leading_zeros()) as usize,
            black.trailing_ones() as usize,
        )
    }

    pub fn with(self, index: usize, side: Color) -> Self {
        Self((self.0 >> index << 1 | u32::from(side.is_black())) << index | self.below(index))
    }

    pub fn without(self, index: usize) -> Self {
        Self(self.0 >> (index + 1) << index | self.below(index))
    }

    /// Whether promotions alone turn this into `goal`.
    pub fn promotes_into(self, goal: Self) -> bool {
        let extra = Color::ALL.map(|side| self.count(side).checked_sub(goal.count(side)));
        let [Some(white), Some(black)] = extra else { return false };
        let middle = goal.below(goal.len()) | 1 << (goal.len() + usize::from(white));
        self.0 == middle << black | ((1 << black) - 1)
    }

    fn below(self, index: usize) -> u32 {
        self.0 & ((1 << index) - 1)
    }
}

impl FromIterator<Color> for Column {
    fn from_iter<I: IntoIterator<Item = Color>>(pawns: I) -> Self {
        pawns.into_iter().fold(Self(1), |column, side| column.with(column.len(), side))
    }
}
