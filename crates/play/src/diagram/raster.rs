//! A diagram in pixels. Its figures are drawn beforehand, by `scripts/diagram-figures.mjs`.

use std::io::{self, Cursor};

use super::{Diagram, FIGURES, PIXELS_A_UNIT, Paint, SIDE, SQUARE};

/// With alpha, one below the other in the order of [`FIGURES`].
const DRAWN_FIGURES: &[u8] = include_bytes!("../../assets/figures.png");
const WIDTH: usize = SIDE * PIXELS_A_UNIT;
const FIGURE: usize = SQUARE * PIXELS_A_UNIT;

impl Diagram {
    pub fn png(&self) -> io::Result<Vec<u8>> {
        let (figures, mut canvas) = (figures()?, vec![[0; 3]; WIDTH * WIDTH]);
        for (x, y, paint) in &self.0 {
            let corner = (x * PIXELS_A_UNIT, y * PIXELS_A_UNIT);
            match paint {
                &Paint::Tile { side, colour } => {
                    let pixel = (colour << 8 | 0xff).to_be_bytes();
                    lay_over(&mut canvas, corner, side * PIXELS_A_UNIT, |_| pixel);
                }
                Paint::Figure(id) => {
                    let first = place_of(id) * FIGURE * FIGURE;
                    lay_over(&mut canvas, corner, FIGURE, |index| figures[first + index]);
                }
            }
        }
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, WIDTH as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(canvas.as_flattened())?;
        Ok(file)
    }
}

fn figures() -> io::Result<Vec<[u8; 4]>> {
    let mut reader = png::Decoder::new(Cursor::new(DRAWN_FIGURES)).read_info()?;
    let mut pixels = vec![[0; 4]; FIGURE * reader.info().height as usize];
    reader.next_frame(pixels.as_flattened_mut())?;
    Ok(pixels)
}

fn place_of(id: &str) -> usize {
    let ids = FIGURES.lines().filter_map(|line| line.strip_prefix("<g id=\"")?.split('"').next());
    ids.take_while(|&other| other != id).count()
}

/// Blends in a square of pixels, as far as it lies on the canvas.
fn lay_over(
    canvas: &mut [[u8; 3]],
    (left, top): (usize, usize),
    side: usize,
    pixel: impl Fn(usize) -> [u8; 4],
) {
    for (row, line) in canvas.chunks_mut(WIDTH).skip(top).take(side).enumerate() {
        for (column, below) in line[left..].iter_mut().take(side).enumerate() {
            let [above @ .., alpha] = pixel(row * side + column).map(u16::from);
            *below =
                [0, 1, 2].map(|at| ((above[at] * alpha + u16::from(below[at]) * (255 - alpha)) / 255) as u8);
        }
    }
}
