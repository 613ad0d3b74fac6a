//! Men and material as a coach names them.

use shakmaty::{Board, Role, Square};

pub fn name(role: Role) -> &'static str {
    match role {
        Role::Pawn => "pawn",
        Role::Knight => "knight",
        Role::Bishop => "bishop",
        Role::Rook => "rook",
        Role::Queen => "queen",
        Role::King => "king",
    }
}

/// "the king", "the e5 pawn", "the rook on a8".
pub fn man(board: &Board, square: Square) -> String {
    match board.piece_at(square) {
        None => square.to_string(),
        Some(piece) => match piece.role {
            Role::Pawn => format!("the {square} pawn"),
            Role::King | Role::Queen if board.by_piece(piece).count() == 1 => {
                format!("the {}", name(piece.role))
            }
            role => format!("the {} on {square}", name(role)),
        },
    }
}

/// "the queen and two pawns".
pub fn material(roles: &[Role]) -> String {
    let counted = Role::ALL.into_iter().rev().filter_map(|role| {
        Some(match (role, roles.iter().filter(|&&other| other == role).count()) {
            (_, 0) => return None,
            (Role::Queen, 1) => "the queen".to_owned(),
            (_, 1) => format!("a {}", name(role)),
            (_, 2) => format!("two {}s", name(role)),
            (_, 3) => format!("three {}s", name(role)),
            (_, count) => format!("{count} {}s", name(role)),
        })
    });
    list(counted)
}

/// "a, b and c".
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
