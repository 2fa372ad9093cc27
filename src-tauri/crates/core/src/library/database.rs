//! An SQLite file in the cache folder. Losing it, or failing to write it, only costs time.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::log::Logged;
use crate::paths::create_private_folder;

pub(super) struct Database {
    path: PathBuf,
    schema: &'static str,
    db: Option<Connection>,
    /// Why some work was not done.
    pub trouble: Option<String>,
}

impl Database {
    /// Where the file cannot be used, the tables live in memory for as long as this value does.
    pub fn open(cache: &Path, name: &str, schema: &'static str) -> Self {
        let mut database = Self { path: cache.join(name), schema, db: None, trouble: None };
        if create_private_folder(cache).is_ok() {
            match database.connect() {
                Ok(db) => database.db = Some(db),
                Err(error) => database.recover(&error),
            }
        }
        if database.db.is_none() {
            database.db = Connection::open_in_memory()
                .and_then(|db| db.execute_batch(schema).map(|()| db))
                .or_log("making an index in memory");
        }
        database
    }

    fn connect(&self) -> rusqlite::Result<Connection> {
        // SQLite would make the file readable by all. It gives its journals the mode that it finds.
        let mut options = std::fs::OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        if options.write(true).create_new(true).open(&self.path).is_ok() {
            self.remove_older();
        }
        let db = Connection::open(&self.path)?;
        if db.is_readonly(rusqlite::MAIN_DB)? {
            return Err(rusqlite::Error::InvalidPath(self.path.clone()));
        }
        db.busy_timeout(Duration::from_secs(5))?;
        // Of several programs that make the file at once, only one can switch its journal.
        _ = db.execute_batch("PRAGMA journal_mode = WAL");
        db.execute_batch("PRAGMA synchronous = OFF; PRAGMA secure_delete = ON")?;
        db.execute_batch(self.schema)?;
        Ok(db)
    }

    /// The files of earlier releases would hold on to text whose transcript is long gone.
    fn remove_older(&self) -> Option<()> {
        let (name, number) = self.path.file_stem()?.to_str()?.rsplit_once('-')?;
        for older in 1..number.parse::<u32>().ok()? {
            remove(&self.path.with_file_name(format!("{name}-{older}.sqlite")));
        }
        Some(())
    }

    /// After a deletion, whose text would otherwise stay in the journal.
    pub fn scrub(&mut self) {
        self.with(|db| db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)"));
    }

    /// Starts afresh if the file is corrupt, or its tables are not the ones expected.
    fn recover(&mut self, error: &rusqlite::Error) {
        crate::log::failed(
            "using an index",
            &error.sqlite_error().map_or("a query".into(), ToString::to_string),
        );
        let is_corrupt = matches!(
            error.sqlite_error_code(),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)
        );
        if is_corrupt || self.has_other_tables() == Some(true) {
            self.db = None;
            remove(&self.path);
            self.db = self.connect().or_log("making an index anew");
        }
    }

    /// None if that cannot be told.
    fn has_other_tables(&self) -> Option<bool> {
        let tables = |db: &Connection| {
            let query =
                "SELECT group_concat(sql ORDER BY name) FROM sqlite_master WHERE type = 'table'";
            db.query_row(query, [], |row| row.get::<_, String>(0)).ok()
        };
        let expected = Connection::open_in_memory().ok()?;
        expected.execute_batch(self.schema).ok()?;
        let found =
            Connection::open_with_flags(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY).ok()?;
        Some(tables(&found)? != tables(&expected)?)
    }

    pub fn is_on_disk(&self) -> bool {
        self.db.as_ref().and_then(Connection::path).is_some_and(|path| !path.is_empty())
    }

    /// Runs `work`, and gives the default if the database is busy or broken.
    pub fn with<T: Default>(
        &mut self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>,
    ) -> T {
        let outcome = self.db.as_mut().map(work).unwrap_or_else(|| Ok(T::default()));
        self.trouble = self.trouble.take().or(outcome.as_ref().err().map(ToString::to_string));
        outcome.inspect_err(|error| self.recover(error)).unwrap_or_default()
    }
}

fn remove(path: &Path) {
    for ending in ["sqlite", "sqlite-wal", "sqlite-shm"] {
        if let Some(file) = Some(path.with_extension(ending)).filter(|file| file.exists()) {
            std::fs::remove_file(file).or_log("deleting an old index");
        }
    }
}
