//! Standard output, which its reader may close at any time.

use std::{
    fmt::Display,
    fs::File,
    io::{
        ErrorKind, Write, {self},
    },
    path::Path,
};

use anyhow::{Context, bail};
use serde::Serialize;

pub fn line(text: impl Display) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

pub fn json(value: &impl Serialize) -> anyhow::Result<()> {
    line(printable(&serde_json::to_string(value)?))
}

/// "1 game", "2 games".
pub fn count(number: impl Into<u64>, noun: &str) -> String {
    let number = number.into();
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn percent(share: f32) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// A file's text must not drive the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}

/// Whether a reader such as `head` has had enough, which is no failure.
pub fn reader_has_left(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(hindsight_app::Error::Io { cause, .. }) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

/// Writes a file of the user's, but replaces one only if they have said so.
pub fn file(path: &Path, bytes: &[u8], replace: bool) -> anyhow::Result<()> {
    match File::options().write(true).create(true).truncate(true).create_new(!replace).open(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} is there already: name a new file, or add --force", path.display())
        }
        file => file
            .and_then(|mut file| file.write_all(bytes))
            .with_context(|| format!("cannot write {}", path.display())),
    }
}

/// An error with its causes. One of the app's has them in its own words already.
pub fn explained(error: &anyhow::Error) -> String {
    let own = error.chain().position(|cause| cause.is::<hindsight_app::Error>());
    Vec::from_iter(error.chain().take(own.map_or(usize::MAX, |own| own + 1)).map(ToString::to_string))
        .join(": ")
}
