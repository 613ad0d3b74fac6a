//! What is on the board, counted and in words.

use hindsight_chess::position::pieces;
use hindsight_explain::{role_name, word_list};
use shakmaty::{Board, Color, Role};

/// Few enough men that technique decides, and that playing it out takes minutes.
pub fn is_ending(board: &Board) -> bool {
    board.occupied().count() <= 12
        && Color::ALL.iter().all(|&side| (pieces(board) & board.by_color(side)).count() <= 2)
}

/// "Rook and two pawns against rook", the side to be named first being `side`.
pub fn describe(board: &Board, side: Color) -> String {
    let text = format!("{} against {}", army(board, side), army(board, !side));
    text[..1].to_uppercase() + &text[1..]
}

fn army(board: &Board, side: Color) -> String {
    const NUMBERS: [&str; 7] = ["two", "three", "four", "five", "six", "seven", "eight"];
    let roles = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
    let groups = word_list(roles.into_iter().filter_map(|role| {
        Some(match board.by_piece(role.of(side)).count() {
            0 => return None,
            1 => role_name(role).to_owned(),
            many => format!("{} {}s", NUMBERS.get(many - 2).unwrap_or(&"many"), role_name(role)),
        })
    }));
    if groups.is_empty() { "king".to_owned() } else { groups }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn material_reads_as_a_book_has_it() {
        let words = |board: &str, side| describe(&board.parse().unwrap(), side);
        assert_eq!(words("4k3/8/8/8/8/8/PP6/RB2K3", Color::White), "Rook, bishop and two pawns against king");
        assert_eq!(words("4k3/p7/8/8/8/8/8/Q3K3", Color::Black), "Pawn against queen");
    }
}
