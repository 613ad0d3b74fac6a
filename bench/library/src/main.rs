//! Generates any number of games from real ones, with some of their positions to look up.
//!
//!     hindsight-library-bench REAL.pgn.zst GAMES OUT.pgn
//!
//! Each keeps a real game's tags, length, comments and first 8 to 24 half-moves, and goes on at random. So
//! openings are as popular as they really are, and all else is distinct, which is the hard case for an index.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::Path,
};

use anyhow::{Context, bail};
use fastrand::Rng;
use hindsight_chess::{Game, Ply, pgn, position::fen};
use shakmaty::Position;

/// One game in so many is this player's, so that theirs lie all over the library.
const REGULAR: (usize, &str) = (200, "Generated regular");
const POSITIONS: usize = 300;

fn main() -> anyhow::Result<()> {
    let [_, real, count, out] = &Vec::from_iter(std::env::args())[..] else {
        bail!("usage: hindsight-library-bench REAL.pgn.zst GAMES OUT.pgn")
    };
    let count: usize = count.parse().context("the number of games")?;
    let (mut file, mut random) = (BufWriter::new(File::create(out)?), Rng::with_seed(1));
    let (mut number, mut positions) = (0, String::new());
    for round in 0.. {
        let real = pgn::Reader::new(zstd::Decoder::new(File::open(real)?)?).flatten();
        let before = number;
        for mut game in real.take(count - number) {
            relabel(&mut game, number, round);
            stray(&mut game, &mut random);
            file.write_all(pgn::write(&game).as_bytes())?;
            if number.is_multiple_of(count.div_ceil(POSITIONS)) {
                // Half of them from the opening, where a position has many games.
                let plies = if random.bool() { game.main_line.len().min(12) } else { game.main_line.len() };
                positions.extend(game.positions().nth(random.usize(..=plies)).map(|at| fen(&at) + "\n"));
            }
            number += 1;
        }
        if number == count || number == before {
            break;
        }
    }
    file.flush()?;
    Ok(fs::write(Path::new(out).with_extension("fens"), positions)?)
}

/// Each round through the real games has new players.
fn relabel(game: &mut Game, number: usize, round: u32) {
    game.tags.set("Site", format!("https://lichess.org/{number:08}"));
    for side in ["White", "Black"] {
        game.tags.set(side, format!("{}{round}", game.tags.get(side).unwrap_or_default()));
    }
    if number.is_multiple_of(REGULAR.0) {
        game.tags.set(["White", "Black"][number / REGULAR.0 % 2], REGULAR.1);
    }
}

fn stray(game: &mut Game, random: &mut Rng) {
    let (kept, mut position) = (random.usize(8..=24), game.start.clone());
    let mut length = 0;
    for step in &mut game.main_line {
        let real = match step.ply {
            Ply::Move(played) if length < kept => Some(played),
            _ => None,
        };
        let Some(played) = real.or_else(|| {
            let moves = position.legal_moves();
            random.choice(&moves).copied()
        }) else {
            break;
        };
        step.ply = Ply::Move(played);
        step.variations.clear();
        position.play_unchecked(played);
        length += 1;
    }
    game.main_line.truncate(length);
}
