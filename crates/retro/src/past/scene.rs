//! Who attacks what on a board.

use shakmaty::{
    Bitboard, Board, ByColor, Color, File, Role, Square,
    attacks::{bishop_attacks, king_attacks, knight_attacks, rook_attacks},
};

pub struct Scene<'a> {
    pub board: &'a Board,
    control: ByColor<Control>,
    /// Men of either side that could be taken with gain.
    pub en_prise: Bitboard,
}

/// The squares that one side attacks.
#[derive(Default)]
struct Control {
    /// By pawns, minor pieces, rooks, queens and the king.
    by_class: [Bitboard; 5],
    once: Bitboard,
    twice: Bitboard,
}

impl Control {
    #[inline(always)]
    fn of(board: &Board, side: Color) -> Self {
        let (own, occupied, mut control) = (board.by_color(side), board.occupied(), Self::default());
        let mut add = |class: usize, attacks: Bitboard| {
            control.by_class[class] |= attacks;
            control.twice |= control.once & attacks;
            control.once |= attacks;
        };
        let advanced = (own & board.pawns()).shift(side.fold_wb(8, -8));
        add(0, advanced.without(File::A).shift(-1));
        add(0, advanced.without(File::H).shift(1));
        // A battery counts twice.
        let [diagonal, straight] = [board.bishops(), board.rooks()].map(|front| occupied & !(own & front));
        (own & board.knights()).for_each(|square| add(1, knight_attacks(square)));
        (own & board.bishops()).for_each(|square| add(1, bishop_attacks(square, occupied)));
        (own & board.rooks()).for_each(|square| add(2, rook_attacks(square, straight)));
        (own & board.queens())
            .for_each(|square| add(3, bishop_attacks(square, diagonal) | rook_attacks(square, straight)));
        (own & board.kings()).for_each(|square| add(4, king_attacks(square)));
        control
    }
}

impl<'a> Scene<'a> {
    /// The values of [`Self::least_attacker`] and of [`Self::dearest`].
    pub const CLASSES: usize = 6;
    /// The values of [`Self::contest`].
    pub const CONTESTS: usize = Self::CLASSES * 6;

    #[inline(always)]
    pub fn of(board: &'a Board) -> Self {
        let control =
            ByColor { white: Control::of(board, Color::White), black: Control::of(board, Color::Black) };
        let mut en_prise = Bitboard::EMPTY;
        for side in Color::ALL {
            let (own, enemy, mut by_cheaper) = (&control[side], &control[!side], Bitboard::EMPTY);
            for (men, by_equal) in classes(board).into_iter().zip(enemy.by_class).take(4) {
                let outnumbered = enemy.once & !own.once | by_equal & enemy.twice & !own.twice;
                en_prise |= men & board.by_color(side) & (by_cheaper | outnumbered);
                by_cheaper |= by_equal;
            }
        }
        Self { board, control, en_prise }
    }

    #[inline(always)]
    pub fn least_attacker(&self, square: Square, side: Color) -> usize {
        let classes = self.control[side].by_class.iter().enumerate();
        let found = classes
            .fold(32_u32, |found, (class, attacks)| found | u32::from(attacks.contains(square)) << class);
        found.trailing_zeros() as usize
    }

    /// How a man of `side` on this square would be attacked and defended.
    #[inline(always)]
    pub fn contest(&self, square: Square, side: Color) -> usize {
        let (own, enemy) = (&self.control[side], &self.control[!side]);
        let [defended, twice, pressed] =
            [own.once, own.twice, enemy.twice].map(|set| usize::from(set.contains(square)));
        (self.least_attacker(square, !side) * 3 + defended + twice) * 2 + pressed
    }

    /// The class of the most valuable of these men, from 1; zero for none.
    #[inline(always)]
    pub fn dearest(&self, men: Bitboard) -> usize {
        let classes = classes(self.board).into_iter().enumerate();
        let found =
            classes.fold(1_u32, |found, (class, all)| found | u32::from(all.intersects(men)) << (class + 1));
        found.ilog2() as usize
    }
}

#[inline(always)]
fn classes(board: &Board) -> [Bitboard; 5] {
    [board.pawns(), board.knights() | board.bishops(), board.rooks(), board.queens(), board.kings()]
}

/// In pawns.
pub fn worth(role: Role) -> i32 {
    [0, 1, 3, 3, 5, 9, 0][role as usize]
}
