//! `import`: adds games from files to the library.

use std::path::PathBuf;

use anyhow::bail;
use console::style;
use hindsight_app::{App, import::ImportReport, jobs::Report};

use super::{
    output::{self, count, printable},
    progress,
};

#[derive(clap::Args)]
pub struct Options {
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Put the games in this collection, instead of one named after each file
    #[arg(long, value_name = "NAME")]
    collection: Option<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(app: &App, options: Options) -> anyhow::Result<()> {
    let job = app.import_files(&options.files, options.collection.as_deref())?;
    let Report::Import(report) = progress::follow(app, job)? else { bail!("the job was no import") };
    if options.json { output::json(&report) } else { describe(&report) }?;
    match report.skipped.first() {
        _ if report.added + report.duplicates > 0 => Ok(()),
        Some(first) => bail!(
            "no game could be read. {}",
            printable(&format!("{}, line {}: {}", first.file, first.line, first.reason))
        ),
        None => bail!("there are no games in what was given"),
    }
}

fn describe(report: &ImportReport) -> anyhow::Result<()> {
    for skipped in &report.skipped {
        let place = format!("{}:{}", printable(&skipped.file), skipped.line);
        output::line(format_args!("{} {place}  {}", style("skipped").yellow(), printable(&skipped.reason)))?;
    }
    output::line(format_args!(
        "{} added, {} already there, {} skipped.",
        style(count(report.added, "game")).green().bold(),
        report.duplicates,
        report.skipped.len()
    ))
}
