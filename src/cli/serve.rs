//! `serve`: runs the web page until it is interrupted.

use std::{
    io::{self, ErrorKind},
    net::{Ipv4Addr, TcpListener},
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use anyhow::Context;
use hindsight_app::App;

use super::output;
use crate::http;

const USUAL_PORT: u16 = 5000;
const LOOK_FOR_ORPHANS_EVERY: Duration = Duration::from_secs(2);
/// A file that was changed a moment ago may be only half written.
const FILES_SETTLE_IN: Duration = Duration::from_secs(1);

#[derive(Default, clap::Args)]
pub struct Options {
    /// [default: 5000, or the next free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(app: &App, options: Options) -> anyhow::Result<()> {
    let listener = listen(options.port)?;
    let address = format!("http://{}", listener.local_addr()?);
    let (interrupt, interrupted) = mpsc::channel();
    ctrlc::set_handler(move || interrupt.send(()).unwrap_or_default())?;
    // Before the first request, so that no page sees a job that nobody runs.
    app.adopt_orphaned_jobs()?;
    app.start_coaching();
    app.sweep_inbox().unwrap_or_else(|error| tracing::warn!("{error}"));

    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    runtime.spawn(runtime.block_on(async { http::serve(app.clone(), listener) })?);
    output::line(&address)?;
    eprintln!("Hindsight is running. Press Ctrl-C to stop it.");
    if !options.no_open && open::that_detached(&address).is_err() {
        eprintln!("No browser could be opened: go to the address above.");
    }

    while interrupted.recv_timeout(LOOK_FOR_ORPHANS_EVERY) == Err(RecvTimeoutError::Timeout) {
        if let Err(error) = app.adopt_orphaned_jobs().and(app.refresh_references(FILES_SETTLE_IN)) {
            tracing::warn!("{error}");
        }
    }
    // Every write is a transaction and every job resumes, so there is nothing to wait for.
    runtime.shutdown_background();
    Ok(())
}

fn listen(port: Option<u16>) -> anyhow::Result<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let is_taken = |result: &io::Result<TcpListener>| {
        // Windows reserves ranges of ports, and denies them.
        result
            .as_ref()
            .is_err_and(|error| matches!(error.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied))
    };
    match port {
        Some(port) => bind(port).with_context(|| format!("cannot listen on port {port}")),
        None => Ok((USUAL_PORT..=u16::MAX)
            .map(bind)
            .find(|result| !is_taken(result))
            .context("no port is free")??),
    }
}
