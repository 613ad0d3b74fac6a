//! The command line: one module a command.

mod bench;
mod explain;
mod json_lines;
mod uci;

use std::{path::PathBuf, process::ExitCode};

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about)]
struct Arguments {
    /// The folder that holds your games, decks and settings
    #[arg(long, global = true, env = "HINDSIGHT_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Name the motifs of lines and say why moves work or fail (JSON lines in and out)
    Explain,
    /// Speak UCI, so that other chess programs can use the built-in engine
    Uci,
    /// Search fixed positions with the built-in engine, and print the node count and the speed
    Bench(bench::Options),
}

pub fn run() -> ExitCode {
    match dispatch(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("hindsight: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(arguments: Arguments) -> anyhow::Result<()> {
    match arguments.command {
        Command::Explain => explain::run(),
        Command::Uci => uci::run(),
        Command::Bench(options) => bench::run(&options),
    }
}
