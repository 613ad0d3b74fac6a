//! The figures behind Insights. `docs/insights.md` has the commands.

mod check;
mod fill;
mod fit;
mod games;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Fits the peers' curves, and prints crates/insights/data/peers.tsv
    Fit(fit::Fit),
    /// Holds the peers against games that they were not fitted to
    Peers(check::Peers),
    /// Measures the same games by mining and by Lichess's analysis
    Bias(check::Bias),
    /// Fills a data folder with games that count as mined, and a year of generated drilling
    Fill(fill::Fill),
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Fit(command) => command.run(),
        Command::Peers(command) => command.run(),
        Command::Bias(command) => command.run(),
        Command::Fill(command) => command.run(),
    }
}
