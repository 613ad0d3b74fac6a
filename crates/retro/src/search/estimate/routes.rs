//! How many moves it takes a man to get home, round the men that can never have moved.

use std::{array, sync::LazyLock};

use shakmaty::{Bitboard, Board, Color, File, Rank, Role, Square, attacks};

use crate::{Diagram, search::keys::mix};

/// A number of moves for each square.
pub type Field = [u8; 64];
/// No way at all. Small enough that three of them can be added.
pub const FAR: u8 = 80;
/// The moves that a step onto either kind of obstacle counts for.
const HURDLE: usize = 3;
const PLUG: usize = 10;

/// Where men are bound: the back rank as it starts, then the king and the rook after castling long, and short.
pub const GOALS: [(Role, File); 12] = [
    (Role::Rook, File::A),
    (Role::Knight, File::B),
    (Role::Bishop, File::C),
    (Role::Queen, File::D),
    (Role::King, File::E),
    (Role::Bishop, File::F),
    (Role::Knight, File::G),
    (Role::Rook, File::H),
    (Role::King, File::C),
    (Role::Rook, File::D),
    (Role::King, File::G),
    (Role::Rook, File::F),
];

/// One side's distances to each of the [`GOALS`].
pub struct Routes(pub [Field; GOALS.len()]);

/// What stands in one side's way.
#[derive(Clone, Copy, Default)]
pub struct Obstacles {
    /// Men that can never have moved. Only these rule a way out; the others make it longer.
    walls: Bitboard,
    /// Pieces at home, which would have to step aside and back.
    hurdles: Bitboard,
    /// Pawns that have advanced a little. On their way back they close their files to rooks for good.
    plugs: Bitboard,
}

impl Obstacles {
    pub fn of(board: &Board, side: Color, walls: Bitboard, at_home: Bitboard) -> Self {
        let rank = |side: Color, rank| Bitboard::from(side.relative_rank(rank));
        let own = board.by_color(side);
        let mut near = own;
        let mut plugs = own & (rank(side, Rank::Third) | rank(side, Rank::Fourth));
        // The other camp is left out where it can be, so that more diagrams share their routes.
        if own.intersects(rank(side, Rank::Seventh) | rank(side, Rank::Eighth)) {
            near = board.occupied();
            plugs |= !own & rank(!side, Rank::Third);
        }
        Self { walls, hurdles: at_home & near & !walls, plugs: plugs & board.pawns() }
    }

    pub fn key(self) -> u64 {
        mix(mix(self.walls.0, 0), (self.hurdles | self.plugs).0)
    }
}

impl Routes {
    pub fn round(obstacles: Obstacles, side: Color) -> Self {
        let enemy_pawns = obstacles.walls & Bitboard::from((!side).relative_rank(Rank::Second));
        let guarded =
            Bitboard::from_iter(enemy_pawns.into_iter().flat_map(|pawn| attacks::pawn_attacks(!side, pawn)));
        Self(array::from_fn(|index| {
            let (role, file) = GOALS[index];
            let goal = Square::from_coords(file, side.backrank());
            let Obstacles { mut walls, hurdles, mut plugs } = obstacles;
            if role != Role::Rook {
                plugs.clear();
            }
            if role == Role::King {
                walls |= guarded;
            }
            let clearing = if index >= 8 && hurdles.contains(goal) { 2 } else { 0 };
            spread(role, goal, clearing, Obstacles { walls, hurdles, plugs })
        }))
    }
}

/// Dijkstra's search, with a set of squares for each distance. Nobody gets to a goal that is itself a wall.
fn spread(role: Role, goal: Square, at_goal: u8, Obstacles { walls, hurdles, plugs }: Obstacles) -> Field {
    let (mut field, mut fronts) = ([FAR; 64], [Bitboard::EMPTY; 16]);
    let mut open = if walls.contains(goal) { Bitboard::EMPTY } else { !walls.with(goal) };
    let (mut waiting, mut moves) = (Bitboard::from(goal), usize::from(at_goal));
    fronts[moves] = waiting;
    while waiting.any() {
        let (front, mut next) = (std::mem::take(&mut fronts[moves % 16]), Bitboard::EMPTY);
        for square in front {
            field[square.to_usize()] = moves.min(usize::from(FAR - 1)) as u8;
            next |= attacks::attacks(square, role.of(Color::White), walls | hurdles | plugs) & open;
        }
        for (squares, cost) in [(!hurdles & !plugs, 1), (hurdles, HURDLE), (plugs, PLUG)] {
            fronts[(moves + cost) % 16] |= next & squares;
        }
        (open, waiting, moves) = (open & !next, waiting & !front | next, moves + 1);
    }
    field
}

pub fn on_empty_board(role: Role, from: Square) -> &'static Field {
    static FIELDS: LazyLock<[[Field; 64]; 6]> = LazyLock::new(|| {
        Role::ALL.map(|role| Square::ALL.map(|goal| spread(role, goal, 0, Obstacles::default())))
    });
    &FIELDS[role as usize - 1][from.to_usize()]
}

/// The men that stand where men like them start.
pub fn at_home(board: &Board) -> Bitboard {
    const START: Board = Board::new();
    let kinds = Role::ALL
        .into_iter()
        .fold(Bitboard::EMPTY, |all, role| all | board.by_role(role) & START.by_role(role));
    kinds & (board.white() & START.white() | board.black() & START.black())
}

/// The men that can never have moved: pawns at home, those with a right to castle, and those that they shut in.
pub fn walls(diagram: &Diagram, at_home: Bitboard) -> Bitboard {
    let (board, unmoved) = (&diagram.board, diagram.unmoved());
    let mut walls = at_home & !board.knights();
    loop {
        let beside = (!walls).without(File::A).shift(-1) | (!walls).without(File::H).shift(1);
        let straight = beside | (!walls).shift(8) | (!walls).shift(-8);
        let diagonal = beside.shift(8) | beside.shift(-8);
        let free = straight & (board.rooks_and_queens() | board.kings())
            | diagonal & (board.bishops_and_queens() | board.kings());
        if walls.is_disjoint(free & !unmoved) {
            return walls;
        }
        walls &= !free | unmoved;
    }
}
