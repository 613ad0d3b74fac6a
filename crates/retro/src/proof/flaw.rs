//! What the rules find, and how it is said.

use shakmaty::{Bitboard, Board, Color, Piece, Role, Square};

use super::Proof;

#[derive(Clone, Copy, Debug)]
pub(super) enum Flaw {
    Kings(Color),
    PawnsOnEndRanks,
    /// By the rook's square.
    Castling(Square),
    EnPassant(Square),
    KingsTouch,
    CheckOutOfTurn(Color),
    TooManyPawns(Color),
    TooManyPromotions {
        side: Color,
        promoted: usize,
        pieces: Bitboard,
    },
    ImpossibleCheck(Color),
    NoLastMove(Color),
    /// These pieces have fewer origins than their number.
    NoOrigin(Bitboard),
    /// These pawns have fewer home squares than their number.
    NoHomeFile(Bitboard),
    TooManyCaptures {
        side: Color,
        needed: u8,
        lost: u8,
        within_reach: u8,
    },
    PawnStructure {
        promoted: bool,
    },
    Cage(Bitboard),
    Parity,
}

impl Flaw {
    pub fn proof(self, board: &Board) -> Proof {
        let king = |side: Color| board.by_piece(side.king());
        let check = |side: Color| {
            let checkers = |square| board.attacks_to(square, !side, board.occupied());
            king(side).first().map_or(Bitboard::EMPTY, checkers)
        };
        let (reason, squares) = match self {
            Self::Kings(side) if king(side).is_empty() => (format!("{} has no king.", name(side)), king(side)),
            Self::Kings(side) => (format!("{} has more than one king.", name(side)), king(side)),
            Self::PawnsOnEndRanks => {
                ("No pawn can stand on the first or last rank.".into(), board.pawns() & Bitboard::BACKRANKS)
            }
            Self::Castling(rook) => (
                format!("Castling with a rook on {rook} needs that rook and its king where they started."),
                rook.into(),
            ),
            Self::EnPassant(square) => {
                (format!("En passant on {square} needs a pawn that has just skipped that square."), square.into())
            }
            Self::KingsTouch => ("The kings stand next to each other.".into(), board.kings()),
            Self::CheckOutOfTurn(side) => (
                format!("{} is in check, but it is {}'s move.", name(side), name(!side)),
                king(side) | check(side),
            ),
            Self::TooManyPawns(side) => {
                (format!("{} has more than eight pawns.", name(side)), board.by_piece(side.pawn()))
            }
            Self::TooManyPromotions { side, promoted, pieces } => {
                let missing = 8 - board.by_piece(side.pawn()).count();
                let (needed, missing) = (count(promoted, "promotion"), count(missing, "pawn"));
                (format!("{}'s pieces need {needed}, but {0} is missing {missing}.", name(side)), pieces)
            }
            Self::ImpossibleCheck(side) => {
                let (checkers, them) = (men(board, check(side)), name(!side));
                (format!("No move by {them} can have given this check from {checkers}."), king(side) | check(side))
            }
            Self::NoLastMove(side) => (
                format!(
                    "{} has no last move: none of the {side} men can have come from anywhere, unless {} was \
                     left in check.",
                    name(side),
                    name(!side)
                ),
                board.by_color(side),
            ),
            Self::NoOrigin(pieces) => (no_origin(board, pieces), pieces),
            Self::NoHomeFile(pawns) => {
                (format!("Each pawn began on a file of its own, and there are too few starting squares behind {}.", men(board, pawns)), pawns)
            }
            Self::TooManyCaptures { side, needed, lost, within_reach } => {
                (too_many_captures(side, needed, lost, within_reach), board.by_piece(side.pawn()))
            }
            Self::PawnStructure { promoted } => (
                format!(
                    "Pawns get past each other only by captures, and no order of captures of the missing men \
                     leaves the pawns like this{}.",
                    if promoted { " and allows the promotions that the pieces need" } else { "" }
                ),
                board.pawns(),
            ),
            Self::Cage(caged) => (
                format!(
                    "However the men around are moved back, there is no way for {} to have got there.",
                    men(board, caged)
                ),
                caged,
            ),
            Self::Parity => (
                "No man can have lost a tempo: like a knight, each went from a light square to a dark one or back \
                 with every move. So their squares tell whether each side has moved an odd or an even number of times, which shows that it must be the other side's turn."
                    .into(),
                board.knights(),
            ),
        };
        Proof { reason, squares }
    }
}

fn no_origin(board: &Board, pieces: Bitboard) -> String {
    let subject = men(board, pieces);
    if pieces.more_than_one() {
        format!(
            "Men that have never moved are in the way: too few original pieces and promoted pawns can get out \
             to account for {subject}."
        )
    } else {
        format!(
            "Men that have never moved are in the way: {subject} can have come neither from its starting square \
             nor from a promotion."
        )
    }
}

fn too_many_captures(side: Color, needed: u8, lost: u8, within_reach: u8) -> String {
    let need = format!("{}'s pawns need {} to stand there", name(side), count(needed.into(), "capture"));
    let other = name(!side);
    match (lost, lost - within_reach) {
        (0, _) => format!("{need}, but {other} has lost nothing."),
        (1, 0) => format!("{need}, but {other} has lost only one man."),
        (_, 0) => format!("{need}, but {other} has lost only {lost} men."),
        (_, _) if within_reach == 0 => {
            format!("{need}, but all that {other} has lost was shut in at home, where no pawn could take it.")
        }
        (_, shut_in) => {
            format!(
                "{need}, but {other} has lost {lost} men, {shut_in} of them at home, out of any pawn's reach."
            )
        }
    }
}

pub(super) fn name(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

pub(super) fn noun(role: Role) -> String {
    format!("{role:?}").to_lowercase()
}

fn count(number: usize, thing: &str) -> String {
    match number {
        0 => format!("no {thing}"),
        1 => format!("one {thing}"),
        _ => format!("{number} {thing}s"),
    }
}

/// "the white bishop on h8", or "the men on a2, b1 and c2".
fn men(board: &Board, squares: Bitboard) -> String {
    let pieces = Vec::from_iter(squares.into_iter().filter_map(|square| board.piece_at(square)));
    let mut names = Vec::from_iter(squares.into_iter().map(|square| square.to_string()));
    names.sort();
    let last = names.pop().unwrap_or_default();
    let places = if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) };
    match pieces[..] {
        [Piece { color, role }] => format!("the {color} {} on {places}", noun(role)),
        [first, ..] if pieces.iter().all(|&piece| piece == first) => {
            format!("the {} {}s on {places}", first.color, noun(first.role))
        }
        _ => format!("the men on {places}"),
    }
}
