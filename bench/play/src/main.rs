//! Measures the opponents. `docs/play.md` has the commands. Everything runs on one core, from a seed.

mod errors;
mod player;
mod series;

use anyhow::Result;
use clap::Parser;
use hindsight_play::opponent::{LEVELS, Style};
use player::Player;
use series::Series;

#[derive(Parser)]
enum Command {
    /// Each named step against the one below, and how long a reply takes
    Steps(Length),
    /// Each style against Balanced: its score, and how often each side makes its kind of move
    Styles {
        #[arg(long, default_value_t = 1600)]
        rating: u16,
        #[command(flatten)]
        length: Length,
    },
    /// Two players, such as `1500,style=tactical,fondness=6` and `builtin=1500,blur=90`
    Match {
        one: Player,
        other: Player,
        #[command(flatten)]
        length: Length,
    },
    /// Blunder rate and mean loss, in its games against itself and in real players' games
    Errors(errors::Errors),
}

#[derive(Clone, Copy, clap::Args)]
struct Length {
    #[arg(long, default_value_t = 100)]
    games: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<()> {
    let report = |one: Player, other: Player, Length { games, seed }| {
        println!("{one} against {other}: {}", Series::play(one, other, games, seed));
    };
    match Command::parse() {
        Command::Steps(length) => {
            for [below, above] in LEVELS.array_windows().map(|pair| pair.map(|level| level.rating)) {
                report(Player::human(above, Style::Balanced), Player::human(below, Style::Balanced), length);
            }
        }
        Command::Styles { rating, length } => {
            for &style in &Style::ALL[1..] {
                report(Player::human(rating, style), Player::human(rating, Style::Balanced), length);
            }
        }
        Command::Match { one, other, length } => report(one, other, length),
        Command::Errors(errors) => errors.run()?,
    }
    Ok(())
}
