//! A position for a terminal.

use hindsight_chess::uci;
use shakmaty::{Chess, Color, Move, Piece, Position, Square};

/// Figurines on coloured squares, or letters and dots where there is no colour.
pub fn text(position: &Chess, last: Option<Move>, bottom: Color, is_coloured: bool) -> String {
    let last = last.map(uci);
    let at =
        |column: u32, row: u32| Square::new(bottom.fold_wb(8 * (7 - row) + column, 8 * row + 7 - column));
    let cell = |square: Square| {
        let piece = position.board().piece_at(square);
        if !is_coloured {
            return format!(" {} ", piece.map_or('.', Piece::char));
        }
        // Of the 256 standard colours. Both sides have solid figurines, since hollow ones are hard to see.
        let paper = match last.is_some_and(|last| [last.from(), last.to()].contains(&Some(square))) {
            true => 143,
            false if square.is_light() => 180,
            false => 137,
        };
        let ink = piece.map_or(0, |piece| piece.color.fold_wb(231, 16));
        let figurine =
            piece.map_or(" ", |piece| ["♟\u{fe0e}", "♞", "♝", "♜", "♛", "♚"][piece.role as usize - 1]);
        format!("\x1b[48;5;{paper};38;5;{ink}m {figurine} \x1b[0m")
    };
    let row = |row| {
        format!(" {} {}\n", at(0, row).rank(), String::from_iter((0..8).map(|column| cell(at(column, row)))))
    };
    let files = String::from_iter((0..8).map(|column| format!(" {} ", at(column, 0).file())));
    format!("{}   {}", String::from_iter((0..8).map(row)), files.trim_end())
}
