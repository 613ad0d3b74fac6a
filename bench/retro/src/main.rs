//! Trains and measures retrograde analysis. `docs/internals/retro.md` has the commands.

mod naturalness;
mod ranking;
mod solving;

use std::{
    fs::{self, File},
    path::PathBuf,
};

use anyhow::{Context, Result};
use clap::Parser;
use hindsight_chess::pgn;
use hindsight_retro::training;
use shakmaty::{Chess, Move};

/// One game in this many is left out of training, for tuning.
const HELD_OUT: usize = 40;

#[derive(Parser)]
enum Command {
    /// Writes the model's weights and the table of openings
    Train {
        #[command(flatten)]
        games: Games,
        #[arg(long, default_value_t = 2)]
        epochs: usize,
        #[arg(long, default_value = "crates/retro/data")]
        out: PathBuf,
    },
    /// How often the real last move is ranked first, or among the first five
    Rank(Games),
    /// Reconstructs games from their positions
    Solve(solving::Solving),
}

#[derive(clap::Args)]
struct Games {
    /// Real games, as .pgn.zst
    file: PathBuf,
    /// Take only the games that training leaves out
    #[arg(long)]
    held_out: bool,
    /// Stop after this many games
    #[arg(long, default_value_t = usize::MAX, hide_default_value = true)]
    most: usize,
}

impl Games {
    fn read(&self) -> Result<impl Iterator<Item = Vec<Move>>> {
        let file = File::open(&self.file).with_context(|| format!("cannot open {}", self.file.display()))?;
        let games = pgn::Reader::new(zstd::Decoder::new(file)?).filter_map(Result::ok);
        let games = games.filter(|game| game.start == Chess::default());
        Ok(games
            .step_by(if self.held_out { HELD_OUT } else { 1 })
            .take(self.most)
            .map(|game| game.moves().collect()))
    }
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Train { games, epochs, out } => {
            let numbered = games.read()?.enumerate();
            let games =
                Vec::from_iter(numbered.filter(|(number, _)| number % HELD_OUT != 0).map(|(_, game)| game));
            println!("{} games, {} positions", games.len(), games.iter().map(Vec::len).sum::<usize>());
            fs::write(out.join("openings.bin"), training::count_openings(&games))?;
            let mut report = |done: f32, loss: f32| println!("{:5.1}%  loss {loss:.3}", 100.0 * done);
            fs::write(out.join("last-moves.weights"), training::train(&games, epochs, &mut report))?;
        }
        Command::Rank(games) => ranking::report(games.read()?),
        Command::Solve(solving) => solving.run()?,
    }
    Ok(())
}
