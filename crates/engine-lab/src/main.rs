//! Tools for improving the built-in engine. docs/internals/engine.md says how they are used.

mod calibration;
mod duel;
mod games;
mod label;
mod sample;
mod train;

use std::{io, path::PathBuf, sync::Arc};

use anyhow::{Context, Result};
use clap::Parser;
use hindsight_engine::{Builtin, internals::network::Network, serve_uci};

#[derive(Parser)]
#[command(about)]
enum Command {
    /// Turn games into labelled positions
    Label(label::Options),
    /// Fit the network to labelled positions
    Train(train::Options),
    /// Play two engines against each other
    Match(duel::Options),
    /// Compare the engine's win chances with Lichess's
    Calibration(calibration::Options),
    /// Speak UCI, so that a copy of this program can stand for this version in a match
    Uci(Weights),
}

#[derive(clap::Args)]
struct Weights {
    /// Weights to use instead of the built-in ones
    #[arg(long)]
    weights: Option<PathBuf>,
}

impl Weights {
    /// Makes engines with so many megabytes of hash.
    fn engines(&self) -> Result<impl Fn(usize) -> Builtin + use<>> {
        let network = match &self.weights {
            Some(path) => {
                let file = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
                Arc::new(Network::from_bytes(&file)?)
            }
            None => Network::embedded(),
        };
        Ok(move |megabytes| Builtin::with_network(network.clone(), megabytes))
    }
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Label(options) => label::run(&options),
        Command::Train(options) => train::run(&options),
        Command::Match(options) => duel::run(&options),
        Command::Calibration(options) => calibration::run(&options),
        Command::Uci(weights) => Ok(serve_uci(weights.engines()?, io::stdin().lock(), io::stdout())?),
    }
}
