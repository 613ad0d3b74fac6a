//! The way in to the database: any number of readers, and one gate for writes.

use std::{
    cell::{Cell, RefCell},
    fs::{self, File},
    ops::Deref,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use rusqlite::{Connection, OptionalExtension, Params, Row, TransactionBehavior};

use crate::{
    Backups, Error, Occasion, Result,
    db::{health, migrations},
    games::runs::{OpenRuns, Runs},
};

pub(crate) const FILE_NAME: &str = "library.sqlite";

/// How long to wait for another process's write, which is always one short transaction.
const PATIENCE: Duration = Duration::from_secs(30);

/// The precious data of one folder. Several processes may have it open.
pub struct Library {
    folder: PathBuf,
    pub(crate) writer: Mutex<Connection>,
    idle_readers: Mutex<Vec<Connection>>,
    /// Never writes, so that its `data_version` moves with every commit of any process.
    watcher: Mutex<Connection>,
    pub(crate) open_runs: OpenRuns,
    upgraded_from: Option<usize>,
}

/// One consistent view of the library.
pub struct Reader<'a> {
    connection: &'a Connection,
    pub(crate) folder: &'a Path,
    pub(crate) open_runs: &'a OpenRuns,
    /// The index's runs are opened when a query first needs them.
    pub(crate) runs: RefCell<Option<Arc<Runs>>>,
}

/// An open transaction. It reads its own changes.
pub struct Writer<'a> {
    reader: Reader<'a>,
    pub(crate) has_changed_index: Cell<bool>,
    /// Whether what it deletes and changes is being kept for an undo.
    pub(crate) is_recording: Cell<bool>,
}

impl Library {
    pub fn open(folder: &Path) -> Result<Self> {
        Self::open_with(folder, migrations::STEPS)
    }

    fn open_with(folder: &Path, steps: &[migrations::Step]) -> Result<Self> {
        fs::create_dir_all(folder).map_err(Error::file(folder))?;
        let folder = std::path::absolute(folder).map_err(Error::file(folder))?;

        // SQLite does not wait its turn to change the journal mode, so processes that start together queue here.
        let turn_path = folder.join("library.lock");
        let turn = File::create(&turn_path).map_err(Error::file(&turn_path))?;
        turn.lock().map_err(Error::file(&turn_path))?;

        health::check_presence(&folder)?;
        let mut writer = connect(&folder)?;
        let taken = migrations::steps_taken(&writer, steps, &folder.join(FILE_NAME))?;
        let upgraded_from = Some(taken).filter(|taken| (1..steps.len()).contains(taken));
        if upgraded_from.is_some() {
            Backups::of(&folder).add(&writer, Occasion::BeforeUpgrade, jiff::Timestamp::now().as_second())?;
        }
        // On macOS, only a full sync reaches the disk.
        writer
            .execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
        migrations::take_remaining(&mut writer, steps, taken)?;
        let watcher = Mutex::new(connect(&folder)?);
        Ok(Self {
            folder,
            writer: Mutex::new(writer),
            idle_readers: Mutex::default(),
            watcher,
            open_runs: OpenRuns::default(),
            upgraded_from,
        })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The format that it had, if opening it has just changed that.
    pub fn upgraded_from(&self) -> Option<usize> {
        self.upgraded_from
    }

    pub(crate) fn connect(&self) -> Result<Connection> {
        connect(&self.folder)
    }

    pub fn read<T, E: From<Error>>(
        &self,
        read: impl FnOnce(&Reader<'_>) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let idle = locked(&self.idle_readers).pop();
        let mut connection = idle.map_or_else(|| self.connect(), Ok)?;
        let snapshot = connection.transaction().map_err(Error::from)?;
        let result = read(&self.reader(&snapshot));
        drop(snapshot);
        locked(&self.idle_readers).push(connection);
        result
    }

    /// Either all of `write` is on disk when this returns, or none of it.
    pub fn write<T, E: From<Error>>(
        &self,
        write: impl FnOnce(&Writer<'_>) -> std::result::Result<T, E>,
    ) -> std::result::Result<T, E> {
        let mut connection = locked(&self.writer);
        let transaction =
            connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(Error::from)?;
        let writer = Writer {
            reader: self.reader(&transaction),
            has_changed_index: Cell::new(false),
            is_recording: Cell::new(false),
        };
        let result = write(&writer)?;
        let spent = writer.spent_runs()?;
        drop(writer);
        transaction.commit().map_err(Error::from)?;
        // One that cannot be deleted now is tried again after the next change.
        spent.iter().for_each(|path| drop(fs::remove_file(path)));
        Ok(result)
    }

    fn reader<'a>(&'a self, connection: &'a Connection) -> Reader<'a> {
        Reader { connection, folder: &self.folder, open_runs: &self.open_runs, runs: RefCell::default() }
    }

    /// A number that changes whenever any process has written.
    pub fn revision(&self) -> Result<i64> {
        Ok(locked(&self.watcher).pragma_query_value(None, "data_version", |row| row.get(0))?)
    }
}

pub(crate) fn connect(folder: &Path) -> Result<Connection> {
    let connection = Connection::open(folder.join(FILE_NAME))?;
    connection.busy_timeout(PATIENCE)?;
    connection.set_prepared_statement_cache_capacity(64);
    Ok(connection)
}

/// A panic rolls its transaction back, so the connection is still sound.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Reader<'_> {
    pub fn folder(&self) -> &Path {
        self.folder
    }

    pub(crate) fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<T> {
        Ok(self.connection.prepare_cached(sql)?.query_row(params, read)?)
    }

    pub(crate) fn optional<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnOnce(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_row(params, read).optional()?)
    }

    pub(crate) fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.connection.prepare_cached(sql)?.query_map(params, read)?.collect::<rusqlite::Result<_>>()?)
    }

    /// Hands over the rows one at a time, for results of any size.
    pub(crate) fn each<T, E: From<Error>>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
        mut take: impl FnMut(T) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let mut statement = self.connection.prepare_cached(sql).map_err(Error::from)?;
        let mut rows = statement.query_map(params, read).map_err(Error::from)?;
        rows.try_for_each(|row| take(row.map_err(Error::from)?))
    }
}

impl Writer<'_> {
    /// Gives the number of rows changed.
    pub(crate) fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.connection.prepare_cached(sql)?.execute(params)?)
    }

    pub(crate) fn run_all(&self, sql: &str) -> Result<()> {
        Ok(self.connection.execute_batch(sql)?)
    }

    /// Gives the id of the new row.
    pub(crate) fn insert(&self, sql: &str, params: impl Params) -> Result<i64> {
        Ok(self.connection.prepare_cached(sql)?.insert(params)?)
    }
}

impl<'a> Deref for Writer<'a> {
    type Target = Reader<'a>;

    fn deref(&self) -> &Reader<'a> {
        &self.reader
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_ask_for_the_full_sync_that_macos_needs() {
        let folder = tempfile::tempdir().unwrap();
        let library = Library::open(folder.path()).unwrap();
        assert_eq!(library.write(|db| db.one("PRAGMA fullfsync", [], |row| row.get::<_, u8>(0))).unwrap(), 1);
    }

    #[test]
    fn a_failed_write_changes_nothing_and_a_good_one_is_noticed_by_others() {
        let folder = tempfile::tempdir().unwrap();
        let (one, other) = (Library::open(folder.path()).unwrap(), Library::open(folder.path()).unwrap());
        let before = other.revision().unwrap();

        let failed = one.write(|db| {
            db.set_setting("colour", &"red")?;
            db.run("not SQL", [])
        });
        assert!(failed.is_err());
        assert_eq!(other.revision().unwrap(), before);

        one.write(|db| db.set_setting("size", &3)).unwrap();
        assert_ne!(other.revision().unwrap(), before);
        assert_eq!(other.read(|db| db.setting::<String>("colour")).unwrap(), None);
        assert_eq!(other.read(|db| db.setting("size")).unwrap(), Some(3));
    }

    #[test]
    fn a_migration_follows_a_backup_and_one_that_fails_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let open = |step| {
            Library::open_with(folder.path(), &[migrations::STEPS, &[migrations::Step::of(step)]].concat())
        };
        let size = |library: Library| library.read(|db| db.setting::<u32>("size")).unwrap();
        Library::open(folder.path()).unwrap().write(|db| db.set_setting("size", &3)).unwrap();
        assert_eq!(Backups::of(folder.path()).list(), []);

        assert!(open("DELETE FROM settings; not SQL").is_err());
        assert_eq!(size(Library::open(folder.path()).unwrap()), Some(3));
        assert_eq!(size(open("DELETE FROM settings").unwrap()), None);

        // The older program goes back to the backup.
        let backups = Backups::of(folder.path());
        let newest = backups.list().remove(0);
        assert_eq!(newest.occasion, Occasion::BeforeUpgrade);
        Library::replace(folder.path(), &backups.path(&newest.name).unwrap(), 0).unwrap();
        assert_eq!(size(Library::open(folder.path()).unwrap()), Some(3));
    }

    #[test]
    fn a_newer_or_damaged_file_is_refused_untouched() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(FILE_NAME);
        let refusal = || {
            let before = fs::read(&path).unwrap();
            let message = Library::open(folder.path()).err().unwrap().to_string();
            assert_eq!(fs::read(&path).unwrap(), before);
            message
        };
        Connection::open(&path).unwrap().pragma_update(None, "user_version", 999).unwrap();
        assert!(refusal().contains("newer Hindsight"));
        fs::write(&path, "no database at all".repeat(100)).unwrap();
        assert!(refusal().contains("damaged"));
    }
}
