//! Which squares each side controls, and which men are in danger.

use arrayvec::ArrayVec;
use hindsight_engine::internals::Board;
use shakmaty::{Bitboard, ByColor, Color, File, Role, Square, attacks};

type Pieces = ArrayVec<(Square, Role, Bitboard), 8>;

#[derive(Clone, Copy, Default)]
pub struct Control {
    by_role: [Bitboard; 6],
    pub once: Bitboard,
    pub twice: Bitboard,
}

/// A board with its attacks worked out.
pub struct Survey {
    pub board: Board,
    pub control: ByColor<Control>,
    /// Knights, bishops, rooks and queens, with the squares that each attacks.
    pub pieces: ByColor<Pieces>,
    /// The men of both sides that could be taken at a profit, judged by their attackers and defenders alone.
    pub in_danger: Bitboard,
}

impl Control {
    fn of(board: &Board, side: Color, pieces: &mut Pieces) -> Self {
        let mut control = Self::default();
        for reach in pawn_attacks(side, board.men(side, Role::Pawn)) {
            control.add(Role::Pawn, reach);
        }
        for role in [Role::Knight, Role::Bishop, Role::Rook, Role::Queen, Role::King] {
            for square in board.men(side, role) {
                let reach = attacks::attacks(square, role.of(side), board.occupied());
                control.add(role, reach);
                if role != Role::King {
                    let _only_promotions_overflow = pieces.try_push((square, role, reach));
                }
            }
        }
        control
    }

    fn add(&mut self, role: Role, reach: Bitboard) {
        self.by_role[role as usize - 1] |= reach;
        self.twice |= self.once & reach;
        self.once |= reach;
    }

    pub fn by(&self, role: Role) -> Bitboard {
        self.by_role[role as usize - 1]
    }

    pub fn cheapest(&self, square: Square) -> Option<Role> {
        Role::ALL.into_iter().find(|&role| self.by(role).contains(square))
    }

    /// Up to two.
    pub fn count(&self, square: Square) -> usize {
        usize::from(self.once.contains(square)) + usize::from(self.twice.contains(square))
    }
}

impl Survey {
    pub fn of(board: Board) -> Self {
        let mut pieces = ByColor::<Pieces>::default();
        let control = ByColor::new_with(|side| Control::of(&board, side, &mut pieces[side]));
        let in_danger = |side: Color| {
            let (ours, theirs) = (&control[side], &control[!side]);
            let by_minor = theirs.by(Role::Pawn) | theirs.by(Role::Knight) | theirs.by(Role::Bishop);
            let outnumbered = theirs.twice & !ours.twice & !ours.by(Role::Pawn) & by_minor;
            let by_cheaper = theirs.by(Role::Pawn) & !board.role(Role::Pawn)
                | by_minor & board.role(Role::Rook)
                | (by_minor | theirs.by(Role::Rook)) & board.role(Role::Queen);
            (theirs.once & !ours.once | outnumbered | by_cheaper) & board.side(side) & !board.role(Role::King)
        };
        Self { in_danger: in_danger(Color::White) | in_danger(Color::Black), control, pieces, board }
    }

    pub fn endangered(&self, side: Color) -> Bitboard {
        self.in_danger & self.board.side(side)
    }

    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.board.man_at(square).map(|man| man.role)
    }

    /// The squares that the man on `square` attacks.
    pub fn reach(&self, square: Square) -> Bitboard {
        self.board.man_at(square).map_or(Bitboard::EMPTY, |man| {
            attacks::attacks(square, man.role.of(man.side), self.board.occupied())
        })
    }

    /// The roles of the two dearest among `men`.
    pub fn dearest(&self, mut men: Bitboard) -> [Option<Role>; 2] {
        [(); 2].map(|()| {
            let role = Role::ALL.into_iter().rev().find(|&role| men.intersects(self.board.role(role)))?;
            men ^= (men & self.board.role(role)).isolate_first();
            Some(role)
        })
    }
}

pub fn forward(side: Color, men: Bitboard) -> Bitboard {
    Bitboard(side.fold_wb(men.0 << 8, men.0 >> 8))
}

/// The squares to the left, and those to the right.
pub fn beside(men: Bitboard) -> [Bitboard; 2] {
    [Bitboard(men.without(File::A).0 >> 1), Bitboard(men.without(File::H).0 << 1)]
}

pub fn pawn_attacks(side: Color, pawns: Bitboard) -> [Bitboard; 2] {
    beside(forward(side, pawns))
}

/// All the squares in front of `men`, as `side` moves.
pub fn span(side: Color, men: Bitboard) -> Bitboard {
    let fill = |span: u64, shift: u32| span | side.fold_wb(span << shift, span >> shift);
    Bitboard([8, 16, 32].into_iter().fold(forward(side, men).0, fill))
}
