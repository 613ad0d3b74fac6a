//! A position as a picture that needs nothing beside it, not even a font.

mod raster;
mod text;

use hindsight_chess::uci;
use shakmaty::{Chess, Color, Move, Position, Square};
pub use text::text;

/// The pieces, the coordinates and the mark of the side to move.
const FIGURES: &str = include_str!("../../assets/figures.svg");
/// In the units of the figures.
const SQUARE: usize = 45;
const MARGIN: usize = 20;
const SIDE: usize = 8 * SQUARE + 2 * MARGIN;
const PIXELS_A_UNIT: usize = 2;

/// The page's colours, as `0xRRGGBB`: those of the squares are dark, then light.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    frame: u32,
    squares: [u32; 2],
    last_move: [u32; 2],
}

impl Palette {
    pub const LIGHT: Self =
        Self { frame: 0xf6f5f1, squares: [0xb08d68, 0xeee1c6], last_move: [0xbca64d, 0xe0d784] };
    pub const DARK: Self =
        Self { frame: 0x141718, squares: [0x9c7b59, 0xdccdaf], last_move: [0xb19b44, 0xd6cb76] };
}

/// Things to paint, each at its top left corner, the lowest layer first.
pub struct Diagram(Vec<(usize, usize, Paint)>);

enum Paint {
    Tile {
        side: usize,
        colour: u32,
    },
    /// By its id in [`FIGURES`].
    Figure(String),
}

impl Diagram {
    pub fn of(position: &Chess, last: Option<Move>, bottom: Color, palette: Palette) -> Self {
        let (last, mut layers) =
            (last.map(uci), vec![(0, 0, Paint::Tile { side: SIDE, colour: palette.frame })]);
        for square in Square::ALL {
            let seen = bottom.fold_wb(square.flip_vertical(), square.flip_horizontal());
            let (x, y) = (MARGIN + seen.file().to_usize() * SQUARE, MARGIN + seen.rank().to_usize() * SQUARE);
            let is_marked = last.is_some_and(|last| [last.from(), last.to()].contains(&Some(square)));
            let colours = if is_marked { palette.last_move } else { palette.squares };
            layers.push((
                x,
                y,
                Paint::Tile { side: SQUARE, colour: colours[usize::from(square.is_light())] },
            ));
            if let Some(piece) = position.board().piece_at(square) {
                layers.push((x, y, Paint::Figure(format!("{}{}", piece.color.char(), piece.role.char()))));
            }
            if x == MARGIN {
                layers.push((0, y, Paint::Figure(format!("rank-{}", square.rank()))));
            }
            if y == MARGIN + 7 * SQUARE {
                layers.push((x, y + SQUARE, Paint::Figure(format!("file-{}", square.file()))));
            }
        }
        let y = MARGIN + if position.turn() == bottom { 7 * SQUARE } else { 0 };
        layers.push((SIDE - MARGIN, y, Paint::Figure(format!("turn-{}", position.turn().char()))));
        Self(layers)
    }

    pub fn svg(&self) -> String {
        let elements = self.0.iter().map(|(x, y, paint)| match paint {
            Paint::Tile { side, colour } => {
                format!("<rect x='{x}' y='{y}' width='{side}' height='{side}' fill='#{colour:06x}'/>\n")
            }
            Paint::Figure(id) => format!("<use href='#{id}' x='{x}' y='{y}'/>\n"),
        });
        let (pixels, elements) = (SIDE * PIXELS_A_UNIT, String::from_iter(elements));
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{pixels}' height='{pixels}' viewBox='0 0 {SIDE} {SIDE}'>\n\
             <defs>\n{FIGURES}</defs>\n{elements}</svg>\n"
        )
    }
}
