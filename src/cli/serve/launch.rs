//! `launch`: `serve` with no terminal. What would be said there goes to a log, and a failure to the browser.

use std::{
    fs::{self, File},
    io,
    net::Ipv4Addr,
    path::{Path, PathBuf},
    sync::Mutex,
    time::Duration,
};

use axum::{Router, response::Html};

use crate::cli::output;

const LOG: &str = "hindsight.log";
const LONGEST_LOG: u64 = 1 << 20;
/// A browser may take this long to start, and the page to be reloaded.
const SHOWN_FOR: Duration = Duration::from_secs(120);

#[derive(clap::Args)]
pub struct Options {
    /// Do not open the browser, unless something is wrong
    #[arg(long)]
    no_open: bool,
}

pub fn run(folder: anyhow::Result<PathBuf>, Options { no_open }: Options) -> anyhow::Result<()> {
    let served = folder.and_then(|folder| {
        // A folder that cannot be written is better explained by the server.
        let _ = keep_log(&folder);
        super::run(&folder, super::Options { no_open, is_from_icon: true, ..super::Options::default() })
    });
    if let Err(error) = &served {
        let cause = output::explained(error);
        tracing::error!("{cause}");
        show_failure(&cause)?;
    }
    served
}

fn keep_log(folder: &Path) -> io::Result<()> {
    let log = folder.join(LOG);
    fs::create_dir_all(folder)?;
    if log.metadata().is_ok_and(|log| log.len() > LONGEST_LOG) {
        fs::rename(&log, log.with_extension("old.log"))?;
    }
    let file = Mutex::new(File::options().create(true).append(true).open(log)?);
    tracing_subscriber::fmt().with_writer(file).with_ansi(false).with_target(false).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    Ok(())
}

/// It is served and not written to a file, since the disk may be the fault, and a browser in a sandbox cannot read /tmp.
#[tokio::main(flavor = "current_thread")]
async fn show_failure(cause: &str) -> anyhow::Result<()> {
    let cause = cause.replace('&', "&amp;").replace('<', "&lt;");
    let page = Html(include_str!("failure.html").replace("{cause}", &cause));
    let listener = tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let address = format!("http://{}", listener.local_addr()?);
    output::line(&address)?;
    let _the_log_has_it_too = open::that_detached(address);
    let router = Router::new().fallback(async move || page);
    Ok(axum::serve(listener, router).with_graceful_shutdown(tokio::time::sleep(SHOWN_FOR)).await?)
}
