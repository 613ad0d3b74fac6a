//! Games out of whatever file a player has: archives, encodings and the sites' JSON.
//!
//! A file's kind is told by its content. Nothing here fails: what cannot be read is an [`Entry::Skipped`].

mod decode;
mod folder;
pub mod json;
mod kind;
mod unpack;

use std::{io::Read, ops::ControlFlow, path::Path};

use hindsight_chess::Game;
use serde::{Deserialize, Serialize};

use crate::unpack::Unpacker;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Game(Game),
    Skipped(Skipped),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    /// A file within a folder or an archive is named `outer/inner`.
    pub file: String,
    /// Where the game begins. A whole file is skipped at its line 1.
    pub line: u64,
    pub reason: String,
}

/// In bytes as they lie on the disk, before any unpacking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub bytes_read: u64,
    /// Zero for a stream, whose length is not known.
    pub bytes_total: u64,
}

/// Takes each entry in turn, and may stop the reading.
pub type Sink<'a> = &'a mut dyn FnMut(Entry, Progress) -> ControlFlow<()>;

/// Reads a file, or every file in a folder. `name` is what the user calls it.
pub fn read_path(path: &Path, name: &str, sink: Sink) {
    let files = folder::files(path, name);
    let mut unpacker = Unpacker::new(files.iter().filter_map(|file| file.size.as_ref().ok()).sum(), sink);
    let _stopped = files.iter().try_for_each(|file| match &file.size {
        Ok(_) => unpacker.file(&file.path, &file.name),
        Err(reason) => unpacker.skip(&file.name, 1, reason.clone()),
    });
}

/// Reads pasted text, standard input or the like.
pub fn read_stream(source: impl Read, name: &str, sink: Sink) {
    let _stopped = Unpacker::new(0, sink).stream(source, name);
}

/// Whether a file that begins with these bytes is PGN to which more can be added as UTF-8.
pub fn takes_more_pgn(head: &[u8]) -> bool {
    kind::Kind::of(head, "") == kind::Kind::Pgn && decode::utf16(head).is_none()
}
