//! `serve`: runs the web page until it is interrupted.

mod invitation;
pub mod launch;
mod seat;

use std::{
    io::{self, ErrorKind},
    net::{Ipv4Addr, TcpListener},
    path::Path,
    sync::mpsc::{self, RecvTimeoutError},
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use hindsight_app::{
    App,
    features::{
        backups::{BackupList, is_damage},
        guests::{guest_token, owner_key},
    },
};
pub use seat::Seat;

use super::output;
use crate::http::{self, Interrupt, Keys, PhoneDoor};

const USUAL_PORT: u16 = 5000;
const LOOK_FOR_ORPHANS_EVERY: Duration = Duration::from_secs(2);
/// A file that was changed a moment ago may be only half written.
const FILES_SETTLE_IN: Duration = Duration::from_secs(1);

#[derive(Default, clap::Args)]
#[command(group = clap::ArgGroup::new("guests").multiple(true))]
pub struct Options {
    /// The port to listen on [default: 5000, or the next free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    /// Let in other devices that have the token, on every network or at one address of this computer
    #[arg(long, value_name = "ADDRESS", num_args = 0..=1, default_missing_value = "0.0.0.0", group = "guests")]
    listen: Option<Ipv4Addr>,
    /// The address at which Tailscale or a reverse proxy serves Hindsight; whoever comes that way is a guest
    #[arg(long, value_name = "URL", value_parser = origin, group = "guests")]
    address: Option<String>,
    /// Make a new token, which locks out every device that has the old one
    #[arg(long, requires = "guests")]
    new_token: bool,
    #[arg(skip)]
    is_from_icon: bool,
}

/// As a browser names it in its requests.
fn origin(address: &str) -> anyhow::Result<String> {
    let (scheme, host) = address.trim_end_matches('/').split_once("://").unwrap_or_default();
    let is_a_host = !host.is_empty() && !host.contains(['/', '?', '#', '@', ' ']);
    ensure!(matches!(scheme, "http" | "https") && is_a_host, "write it as https://NAME, with no path");
    let usual_port = if scheme == "https" { ":443" } else { ":80" };
    Ok(format!("{scheme}://{}", host.trim_end_matches(usual_port).to_lowercase()))
}

pub fn run(folder: &Path, options: Options) -> anyhow::Result<()> {
    // A damaged library with a backup beside it is no reason not to start, since the page offers to restore that.
    let opened = match App::open(folder) {
        Err(error) if !is_damage(&error) || BackupList::of(folder).backups.is_empty() => {
            return Err(error.into());
        }
        opened => opened,
    };
    let seat = Seat::of(folder)?;
    let key = owner_key(folder)?;
    let takes_guests = options.listen.is_some() || options.address.is_some();
    // Another port asks for another server.
    let is_wanted = |address: &&str| options.port.is_none_or(|port| *address == address_at(port));
    if let Some(address) = seat.occupant().filter(is_wanted) {
        ensure!(
            !takes_guests,
            "Hindsight is already running at {address}. Stop it, and start it again with --listen or --address."
        );
        return show(
            address,
            link_key(&TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?, &key),
            "Hindsight is already running.",
            &options,
        );
    }

    let listeners = listen(&options)?;
    let port = listeners[0].local_addr()?.port();
    let token = takes_guests.then(|| guest_token(folder, options.new_token)).transpose()?;
    let _for_as_long_as_it_runs = seat.take(&address_at(port))?;
    let (interrupt, interrupted) = mpsc::channel();
    let quit = Interrupt(interrupt.clone());
    ctrlc::set_handler(move || interrupt.send(()).unwrap_or_default())?;
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    let keys = Keys {
        owner: Some(key.as_str().into()),
        guest: token.as_deref().map(Into::into),
        proxy: options.address.as_deref().map(Into::into),
        folder: folder.into(),
    };
    // Behind a proxy, the account of a connection proves nothing.
    let key = link_key(&listeners[0], &key).or(keys.proxy.as_ref().map(|_| key.as_str()));
    let needs_rescue = opened.is_err();
    let app = match opened {
        Ok(app) => app,
        Err(error) => {
            let rescue = runtime.spawn(http::serve_rescue(
                folder.to_owned(),
                error.to_string(),
                listeners[0].try_clone()?,
                keys.clone(),
                quit.clone(),
            ));
            show(&address_at(port), key, &format!("{error} The page offers the backups too."), &options)?;
            while !rescue.is_finished() {
                if interrupted.recv_timeout(Duration::from_millis(50)).is_ok() {
                    // It has been shown, and whoever quits needs no second page about it.
                    return if options.is_from_icon { Ok(()) } else { Err(error.into()) };
                }
            }
            App::open(folder)?
        }
    };
    // Before the first request, so that no page sees a job that nobody runs.
    app.adopt_orphaned_jobs()?;
    app.start_coaching();
    let door = PhoneDoor::new(app.clone(), &keys, runtime.handle().clone());
    door.resume().unwrap_or_else(|error| tracing::warn!("{error}"));
    for listener in listeners {
        runtime.spawn(http::serve(app.clone(), listener, keys.clone(), door.clone(), quit.clone()));
    }
    if !needs_rescue {
        show(&address_at(port), key, "Hindsight is running. Press Ctrl-C to stop it.", &options)?;
    }
    if let Some((address, token)) = options.address.as_ref().zip(token.as_ref()) {
        output::line(format!("Whoever has this link can use your library: {address}/?token={token}"))?;
    }
    if let Some((address, token)) = options.listen.zip(token) {
        output::line(invitation::text(address, port, &token)?)?;
    }

    while interrupted.recv_timeout(LOOK_FOR_ORPHANS_EVERY) == Err(RecvTimeoutError::Timeout) {
        if let Err(error) = app.keep_house(FILES_SETTLE_IN) {
            tracing::warn!("{error}");
        }
    }
    // Every write is a transaction and every job resumes, so there is nothing to wait for.
    runtime.shutdown_background();
    app.close();
    tracing::info!("Hindsight has stopped.");
    Ok(())
}

/// Returns once the server has let go of the folder, so that an installer can replace the program.
pub fn quit(folder: &Path) -> anyhow::Result<()> {
    const PATIENCE: Duration = Duration::from_secs(20);
    let occupant = || anyhow::Ok(Seat::of(folder)?.occupant().map(str::to_owned));
    let Some(address) = folder.exists().then(occupant).transpose()?.flatten() else {
        return output::line("Hindsight is not running.");
    };
    let agent = ureq::Agent::config_builder().proxy(None).timeout_global(Some(PATIENCE)).build().new_agent();
    let request = agent
        .post(format!("{address}/api/quit"))
        .header("Authorization", format!("Bearer {}", owner_key(folder)?));
    request.send_empty().with_context(|| format!("Hindsight at {address} does not stop"))?;
    let asked = Instant::now();
    while occupant()?.is_some() {
        ensure!(asked.elapsed() < PATIENCE, "Hindsight at {address} does not stop");
        std::thread::sleep(Duration::from_millis(50));
    }
    output::line("Hindsight has stopped.")
}

fn address_at(port: u16) -> String {
    format!("http://{}:{port}", Ipv4Addr::LOCALHOST)
}

/// The link needs the key only where the system does not tell whose a connection is.
fn link_key<'a>(listener: &TcpListener, key: &'a str) -> Option<&'a str> {
    (!http::can_tell_accounts(listener)).then_some(key)
}

fn show(address: &str, key: Option<&str>, remark: &str, options: &Options) -> anyhow::Result<()> {
    let link = key.map_or(address.to_owned(), |key| format!("{address}/?key={key}"));
    output::line(address)?;
    eprintln!("{remark}");
    tracing::info!("Hindsight {} is at {address}.", env!("CARGO_PKG_VERSION"));
    if key.is_some() {
        eprintln!("This link shows that it is you: {link}");
    }
    if !options.no_open && open::that_detached(link).is_err() {
        tracing::warn!("No browser could be opened: go to {address}.");
    }
    Ok(())
}

/// All on one port. The first answers at 127.0.0.1.
fn listen(options: &Options) -> anyhow::Result<Vec<TcpListener>> {
    let first = options.listen.filter(Ipv4Addr::is_unspecified).unwrap_or(Ipv4Addr::LOCALHOST);
    let bind = |port| TcpListener::bind((first, port));
    let is_taken = |result: &io::Result<TcpListener>| {
        // Windows reserves ranges of ports, and denies them.
        result
            .as_ref()
            .is_err_and(|error| matches!(error.kind(), ErrorKind::AddrInUse | ErrorKind::PermissionDenied))
    };
    let listener = match options.port {
        Some(port) => bind(port).with_context(|| format!("cannot listen on port {port}"))?,
        None => (USUAL_PORT..=u16::MAX)
            .map(bind)
            .find(|result| !is_taken(result))
            .context("no port is free")??,
    };
    let port = listener.local_addr()?.port();
    let second = options.listen.filter(|&address| address != first).map(|address| {
        TcpListener::bind((address, port)).with_context(|| format!("cannot listen at {address}:{port}"))
    });
    Ok([listener].into_iter().chain(second.transpose()?).collect())
}
