//! The colours of the pawns on one file, in order from White's side.

use shakmaty::{ByColor, Color};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Column {
    /// A bit a pawn, set for Black's.
    colours: u16,
    counts: ByColor<u8>,
}

impl Column {
    pub const START: Self = Self { colours: 0b10, counts: ByColor { white: 1, black: 1 } };

    pub fn len(self) -> usize {
        (self.counts.white + self.counts.black).into()
    }

    pub fn at(self, index: usize) -> Color {
        Color::from_black(self.colours >> index & 1 == 1)
    }

    pub fn count(self, side: Color) -> u8 {
        self.counts[side]
    }

    /// How many pawns of this side have no enemy pawn ahead of them.
    pub fn passed(self, side: Color) -> usize {
        let up_to_the_last_black = (u16::BITS - self.colours.leading_zeros()) as usize;
        side.fold_wb(self.len() - up_to_the_last_black, self.colours.trailing_ones() as usize)
    }

    pub fn with(mut self, index: usize, side: Color) -> Self {
        self.counts[side] += 1;
        self.colours = (self.colours >> index << 1 | u16::from(side.is_black())) << index | self.below(index);
        self
    }

    pub fn without(mut self, index: usize) -> Self {
        let side = self.at(index);
        self.counts[side] -= 1;
        self.colours = self.colours >> index >> 1 << index | self.below(index);
        self
    }

    /// Whether promotions alone turn this into `goal`.
    pub fn promotes_into(self, goal: Self) -> bool {
        let is_goal_above = |black: u8| self.colours == goal.colours << black | ((1_u16 << black) - 1);
        self.counts.white >= goal.counts.white
            && self.counts.black.checked_sub(goal.counts.black).is_some_and(is_goal_above)
    }

    fn below(self, index: usize) -> u16 {
        self.colours & ((1 << index) - 1)
    }
}

impl FromIterator<Color> for Column {
    fn from_iter<I: IntoIterator<Item = Color>>(pawns: I) -> Self {
        pawns.into_iter().fold(Self::default(), |column, side| column.with(column.len(), side))
    }
}
