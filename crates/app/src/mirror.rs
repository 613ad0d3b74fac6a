//! Keeping a PGN file up to date with a collection. The file is the user's: it is only ever added to.

use std::{
    collections::{HashMap, HashSet},
    fs::File,
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
    ops::ControlFlow,
};

use hindsight_chess::{Game, pgn};
use hindsight_formats::{Entry, read_stream, takes_more_pgn};
pub use hindsight_library::Mirror;
use hindsight_library::{CollectionId, GameId, Unmirrored};

use crate::{App, Error, Result, typed_path};

impl App {
    pub fn mirrors(&self) -> Result<Vec<Mirror>> {
        Ok(self.library.read(|db| db.mirrors())?)
    }

    /// Brings the file up to date at once, and after every import and sync. Gives how many games it added.
    pub fn start_mirror(&self, collection: CollectionId, path: &str) -> Result<u32> {
        let path = typed_path(path);
        let is_pgn = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"));
        if !is_pgn || !path.is_absolute() {
            return Err(Error::Invalid("Give the file's full path, ending in .pgn.".into()));
        }
        if self.library.read(|db| db.collection(collection))?.is_none() {
            return Err(Error::NotFound("collection"));
        }
        let path = &*path.to_string_lossy();
        let file = open(path).map_err(|error| Error::Invalid(error.to_string()))?;
        self.library.write(|db| db.set_mirror(collection, path))?;
        self.append_new_games(collection, &file, path)
    }

    /// The file stays as it is.
    pub fn stop_mirror(&self, collection: CollectionId) -> Result<()> {
        Ok(self.library.write(|db| db.remove_mirror(collection))?)
    }

    /// A file that cannot be written, say on a disk that is unplugged, fails no import: its trouble is given.
    pub(crate) fn update_mirrors(&self) -> Result<Vec<String>> {
        let mut troubles = Vec::new();
        for Mirror { collection, path, trouble: earlier } in self.mirrors()? {
            if self.library.read(|db| db.unmirrored(collection))?.is_empty() {
                continue;
            }
            let updated = open(&path).and_then(|file| self.append_new_games(collection, &file, &path));
            let trouble = updated.err().map(|error| error.to_string());
            if trouble != earlier {
                self.library.write(|db| db.set_mirror_trouble(collection, trouble.as_deref()))?;
            }
            troubles.extend(trouble);
        }
        Ok(troubles)
    }

    fn append_new_games(&self, collection: CollectionId, mut file: &File, path: &str) -> Result<u32> {
        let unwritable = |cause| Error::io(format!("write to {path}"))(cause);
        let length = file.metadata().map_err(unwritable)?.len();
        // A file that has been deleted is made again whole.
        if length == 0 {
            self.library.write(|db| db.set_mirror(collection, path))?;
        }
        let due = self.library.read(|db| db.unmirrored(collection))?;
        file.rewind().map_err(unwritable)?;
        let present = self.present_in(file, &due)?;
        let missing = Vec::from_iter(due.iter().map(|due| due.game).filter(|game| !present.contains(game)));

        let append = || {
            let mut gap = closing_gap(file).map_err(unwritable)?;
            let mut out = BufWriter::new(file);
            for &id in &missing {
                if let Some(game) = self.library.read(|db| db.game(id))? {
                    write!(out, "{}{}", std::mem::take(&mut gap), pgn::write(&game)).map_err(unwritable)?;
                }
            }
            out.flush().and_then(|()| file.sync_all()).map_err(unwritable)
        };
        // A full disk must not leave half a game behind.
        append().inspect_err(|_| drop(file.set_len(length)))?;
        self.library
            .write(|db| db.set_mirrored(collection, &Vec::from_iter(due.iter().map(|due| due.game))))?;
        Ok(missing.len() as u32)
    }

    /// Which of these the file has already, perhaps with the user's notes.
    fn present_in(&self, file: &File, due: &[Unmirrored]) -> Result<HashSet<GameId>> {
        let (mut by_address, mut by_fingerprint) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for Unmirrored { game, address, fingerprint } in due {
            by_fingerprint.entry(*fingerprint).or_default().push(*game);
            if let Some(address) = address {
                by_address.entry(address).or_default().push(*game);
            }
        }
        let (mut present, mut outcome) = (HashSet::new(), Ok(()));
        let mut note = |copy: Game| {
            let at_address = copy.address().and_then(|address| by_address.get(&address));
            for &id in at_address.or(by_fingerprint.get(&copy.fingerprint())).into_iter().flatten() {
                let game = self.library.read(|db| db.game(id))?;
                if game.is_some_and(|game| {
                    game.is_same_as(&copy) && copy.main_line.len() >= game.main_line.len()
                }) {
                    present.insert(id);
                }
            }
            Ok(())
        };
        read_stream(file, "", &mut |entry, _| {
            if let Entry::Game(copy) = entry {
                outcome = note(copy);
            }
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome.map(|()| present)
    }
}

/// Locked, because two jobs may end at once.
fn open(path: &str) -> Result<File> {
    let mut head = Vec::new();
    let file =
        File::options().read(true).write(true).create(true).truncate(false).open(path).and_then(|file| {
            file.lock()?;
            (&file).take(1024).read_to_end(&mut head)?;
            Ok(file)
        });
    let file = file.map_err(Error::io(format!("write to {path}")))?;
    if takes_more_pgn(&head) {
        Ok(file)
    } else {
        Err(Error::Invalid(format!(
            "{path} is not plain PGN in UTF-8, so no games can be added to it. Choose another file."
        )))
    }
}

/// Goes to the end, and gives what is needed there to part the last game from the next.
fn closing_gap(mut file: &File) -> io::Result<&'static str> {
    let mut tail = Vec::new();
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(3)))?;
    file.read_to_end(&mut tail)?;
    Ok(match tail[..] {
        [] | [.., b'\n', b'\n'] | [b'\n', b'\r', b'\n'] => "",
        [.., b'\n'] => "\n",
        _ => "\n\n",
    })
}
