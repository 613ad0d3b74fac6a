//! What the defender gives up for good, other than material.

use shakmaty::{Bitboard, Board, Chess, Color, File, Position, Role, Square, attacks};

use crate::{board::Men, line::Line, reason::Reason, win::calm_points};

/// It must happen within this many plies to be the doing of the line's first move.
const SOON: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    PawnEnding,
    Cover,
    Castling,
    PassedPawn,
}

pub struct Concession {
    pub kind: Kind,
    /// The plies that it takes: none if the defender's own last move did it.
    pub plies: usize,
    /// The king or the pawn in question, after those plies.
    pub square: Square,
}

impl Kind {
    const ALL: [Self; 4] = [Self::PawnEnding, Self::Cover, Self::Castling, Self::PassedPawn];

    /// The square that shows what `defender` has conceded between two positions.
    pub fn between(self, before: &Chess, now: &Chess, defender: Color) -> Option<Square> {
        let (old, new) = (before.board(), now.board());
        let king = new.king_of(defender)?;
        let is_pawn_ending = |board: &Board| board.occupied() == board.pawns() | board.kings();
        let faces_a_queen = new.by_piece((!defender).queen()).any();
        match self {
            Self::PawnEnding => (is_pawn_ending(new) && !is_pawn_ending(old)).then_some(king),
            Self::Cover => {
                let home = old.king_of(defender)?;
                let is_on_a_wing = !matches!(home.file(), File::D | File::E);
                (faces_a_queen && is_on_a_wing && cover(new, home, defender) < cover(old, home, defender))
                    .then_some(king)
            }
            Self::Castling => {
                let is_stuck =
                    king.distance(old.king_of(defender)?) <= 1 && !now.castles().has_color(defender);
                (faces_a_queen && before.castles().has_color(defender) && is_stuck).then_some(king)
            }
            Self::PassedPawn => {
                let (had, has) = (passed_pawns(old, !defender), passed_pawns(new, !defender));
                let is_new = |pawn: &Square| had.is_disjoint(pawn.file());
                has.into_iter().find(is_new).filter(|_| has.count() > had.count())
            }
        }
    }
}

impl Concession {
    /// What the line wrings from the defender.
    pub fn all(line: &Line) -> Vec<Self> {
        Self::since(&line.start, line).into_iter().filter(|it| it.kind != Kind::PawnEnding).collect()
    }

    /// What the defender has conceded since `origin` that comes soon in the line, lasts, and is made use of.
    pub fn since(origin: &Chess, line: &Line) -> Vec<Self> {
        let (defender, calm) = (!line.attacker(), calm_points(line));
        let found = Kind::ALL.into_iter().filter_map(|kind| {
            let after = |plies| kind.between(origin, line.position(plies), defender);
            let settled = calm.iter().copied().find(|&plies| plies >= SOON).unwrap_or(line.turns.len());
            let plies = (0..=SOON.min(settled))
                .find(|&plies| (plies..=settled).all(|later| after(later).is_some()))?;
            Some(Self { kind, plies, square: after(plies)? })
        });
        found.filter(|concession| concession.matters(line)).collect()
    }

    fn matters(&self, line: &Line) -> bool {
        let mut later = line.attacks().skip(self.plies.div_ceil(2));
        match self.kind {
            Kind::PawnEnding | Kind::Castling => true,
            Kind::Cover => {
                let near = attacks::king_attacks(self.square);
                let aims_at_the_king = |turn: &&crate::line::Turn| {
                    turn.after.is_check() || turn.board().attacks_from(turn.to).intersects(near)
                };
                line.attacks().take(4).filter(aims_at_the_king).count() >= 2
            }
            Kind::PassedPawn => later.any(|turn| turn.role() == Role::Pawn && turn.from == self.square),
        }
    }

    pub fn reason(&self, line: &Line) -> Reason {
        let deed = match self.kind {
            Kind::PawnEnding => "leads to a winning pawn ending".to_owned(),
            Kind::Cover => "breaks up the pawns in front of the king".to_owned(),
            Kind::Castling => "takes away the right to castle".to_owned(),
            Kind::PassedPawn => format!("makes a passed pawn on {}", self.square),
        };
        let clause = if self.plies > 1 { format!("{deed}: {}", line.san(self.plies)) } else { deed };
        let circle = vec![(self.square, self.square)];
        Reason::new(line, clause, self.plies).showing(line, self.plies, circle)
    }

    /// What the defender's own move does, to follow that move in a sentence.
    pub fn own_doing(&self) -> String {
        match self.kind {
            Kind::PawnEnding => "goes into a lost pawn ending".to_owned(),
            Kind::Cover => "loosens the pawns in front of the king".to_owned(),
            Kind::Castling => "gives up the right to castle".to_owned(),
            Kind::PassedPawn => format!("gives the opponent a passed pawn on {}", self.square),
        }
    }
}

/// How well pawns shelter a king on `home`: on each file near him, 2 for a pawn a step ahead and 1 for two steps.
fn cover(board: &Board, home: Square, side: Color) -> usize {
    let step = side.fold_wb(8, -8);
    let first_row = (attacks::king_attacks(home).with(home) & home.rank()).shift(step);
    let pawns = board.by_piece(side.pawn());
    let sheltered = (pawns & first_row) | (pawns.shift(-step) & first_row);
    sheltered.count() + (pawns & first_row & home.file()).count() * usize::from(board.worth(home) > 0)
}

fn passed_pawns(board: &Board, side: Color) -> Bitboard {
    let is_passed = |&pawn: &Square| {
        board.by_piece((!side).pawn()).into_iter().all(|enemy| {
            enemy.file().distance(pawn.file()) > 1
                || side.relative_rank(enemy.rank()) <= side.relative_rank(pawn.rank())
        })
    };
    board.by_piece(side.pawn()).into_iter().filter(is_passed).collect()
}
