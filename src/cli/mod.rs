//! The command line: one module a command.

mod advise;
mod backup;
mod bench;
mod deck;
mod diagram;
mod difficulty;
mod doctor;
mod endgames;
mod explain;
mod explore;
mod export;
mod import;
mod insights;
mod json_lines;
mod level;
mod manual;
mod mine;
mod mirror;
mod model;
mod output;
mod play;
mod predict;
mod prepare;
mod progress;
mod puzzles;
mod repertoire;
mod retro;
mod serve;
mod sync;
mod tablebase;
mod uci;
mod words;

use std::{
    io::{
        IsTerminal, {self},
    },
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Context;
use clap::{Parser, Subcommand};
use hindsight_app::App;

/// Without a command, Hindsight opens in your browser.
#[derive(Parser)]
#[command(version, about)]
struct Arguments {
    /// The folder that holds your games, decks and settings
    #[arg(long, global = true, env = "HINDSIGHT_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Run the web page on this computer
    Serve(serve::Options),
    /// Run it with no terminal, as its icon does: a log is kept in the data folder
    Launch(serve::launch::Options),
    /// Stop the Hindsight that is running
    Quit,
    /// Add games from files to the library
    Import(import::Options),
    /// Fetch your games from Lichess and Chess.com
    Sync(sync::Options),
    /// Keep a PGN file up to date with a collection
    Mirror(mirror::Options),
    /// Run the engine over games to find mistakes
    Mine(mine::Options),
    /// Show what was played in a position, and how it went
    Explore(explore::Options),
    /// Rank your openings by the points that they cost
    Advise(advise::Options),
    /// Prepare for a game against someone
    Prepare(prepare::Options),
    /// Show where your points go, what to work on, and whether training has helped
    Insights(insights::Options),
    /// Write games, mistakes, cards or lessons to standard output
    #[command(subcommand)]
    Export(export::What),
    /// Move in from the Hires trainer, or write a deck for it or for a Lichess study
    #[command(subcommand)]
    Deck(deck::Command),
    /// Import, export and unroll opening repertoires
    #[command(subcommand)]
    Repertoire(repertoire::What),
    /// Bring endings to train from a file
    #[command(subcommand)]
    Endgames(endgames::Command),
    /// Import or download the Lichess puzzle database
    Puzzles(puzzles::Options),
    /// Download Syzygy endgame tables, check them, or judge moves by them
    #[command(subcommand)]
    Tablebase(tablebase::Command),
    /// How did we get here? A position's last moves, or a whole game that leads to it
    #[command(subcommand)]
    Retro(retro::Command),
    /// Name the motifs of lines and say why moves work or fail (JSON lines in and out)
    Explain,
    /// Rate how hard lines are to find: JSON lines in and out, as for `explain`
    Difficulty,
    /// Give the chance that a person plays each legal move (JSON lines in and out)
    Predict,
    /// Estimate the rating at which games were played
    Level(level::Options),
    /// Train or measure the model of human moves
    #[command(subcommand)]
    Model(model::Command),
    /// Play a game in the terminal
    Play(play::Options),
    /// Draw a position as an SVG or PNG picture
    Diagram(diagram::Options),
    /// Speak UCI, so that other chess programs can use the built-in engine or the human-like opponent
    Uci(uci::Options),
    /// Search fixed positions with the built-in engine, and print the node count and the speed
    Bench(bench::Options),
    /// Copy the library to a file that `restore` takes
    Backup(backup::Backup),
    /// Put a backup in the library's place; what was there is kept
    Restore(backup::Restore),
    /// Check the data folder, the engine, the book, the endgame tables and the model
    Doctor(doctor::Options),
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Write the man pages to a folder
    Manual {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Print the OpenAPI document of the HTTP routes
    Openapi,
}

pub fn run() -> ExitCode {
    let Arguments { data, command } = Arguments::parse();
    if !matches!(command, Some(Command::Launch(_))) {
        tracing_subscriber::fmt()
            .with_writer(io::stderr)
            .with_ansi(io::stderr().is_terminal())
            .with_max_level(tracing::Level::WARN)
            .with_target(false)
            .without_time()
            .init();
    }
    match dispatch(data, command.unwrap_or(Command::Serve(serve::Options::default()))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::reader_has_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("hindsight: {}", output::explained(&error));
            ExitCode::FAILURE
        }
    }
}

fn dispatch(data: Option<PathBuf>, command: Command) -> anyhow::Result<()> {
    match command {
        Command::Serve(options) => serve::run(&folder(data)?, options),
        Command::Launch(options) => serve::launch::run(folder(data), options),
        Command::Quit => serve::quit(&folder(data)?),
        Command::Import(options) => with_app(data, |app| import::run(app, options)),
        Command::Sync(options) => after_backup(data, |app| sync::run(app, options)),
        Command::Mirror(options) => with_app(data, |app| mirror::run(app, options)),
        Command::Mine(options) => after_backup(data, |app| mine::run(app, options)),
        Command::Explore(options) => query(data, |app| explore::run(app, options)),
        Command::Advise(options) => query(data, |app| advise::run(app, options)),
        Command::Prepare(options) => with_app(data, |app| prepare::run(app, options)),
        Command::Insights(options) => with_app(data, |app| insights::run(app, options)),
        Command::Export(what) => with_app(data, |app| export::run(app, what)),
        Command::Deck(command) => with_app(data, |app| deck::run(app, command)),
        Command::Repertoire(what) => with_app(data, |app| repertoire::run(app, what)),
        Command::Endgames(command) => with_app(data, |app| endgames::run(app, command)),
        Command::Puzzles(options) => with_app(data, |app| puzzles::run(app, options)),
        Command::Tablebase(command) => tablebase::run(data, command),
        Command::Retro(command) => retro::run(command),
        Command::Explain => explain::run(),
        Command::Difficulty => difficulty::run(),
        Command::Predict => query(data, predict::run),
        Command::Level(options) => with_app(data, |app| level::run(app, options)),
        Command::Model(command) => model::run(command),
        Command::Play(options) => with_app(data, |app| play::run(app, options)),
        Command::Diagram(options) => diagram::run(options),
        Command::Uci(options) => uci::run(&options),
        Command::Bench(options) => bench::run(&options),
        Command::Backup(options) => backup::back_up(&folder(data)?, &options),
        Command::Restore(options) => backup::restore(&folder(data)?, options),
        Command::Doctor(options) => doctor::run(&folder(data)?, &options),
        Command::Completions { shell } => manual::completions(shell),
        Command::Manual { folder } => manual::pages(&folder),
        Command::Openapi => output::line(crate::http::openapi().to_pretty_json()?),
    }
}

fn folder(data: Option<PathBuf>) -> anyhow::Result<PathBuf> {
    let usual = || Some(directories::ProjectDirs::from("", "", "Hindsight")?.data_local_dir().to_owned());
    data.or_else(usual).context("this account has no home folder: name a data folder with --data")
}

/// For the commands that someone who never starts the server runs daily.
fn after_backup(
    data: Option<PathBuf>,
    command: impl FnOnce(&App) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    with_app(data, |app| {
        app.back_up_if_due();
        command(app)
    })
}

fn with_app(data: Option<PathBuf>, command: impl FnOnce(&App) -> anyhow::Result<()>) -> anyhow::Result<()> {
    run_and_close(App::open(&folder(data)?)?, command)
}

fn query(data: Option<PathBuf>, command: impl FnOnce(&App) -> anyhow::Result<()>) -> anyhow::Result<()> {
    run_and_close(App::open_unchecked(&folder(data)?)?, command)
}

fn run_and_close(app: App, command: impl FnOnce(&App) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let result = command(&app);
    app.close();
    result
}
