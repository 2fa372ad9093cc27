//! A cache of each file's summary, in SQLite. Losing it, or failing to write it, only costs time.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, TransactionBehavior};
use rustc_hash::FxHashMap;

use super::SessionSummary;
use super::discover::{Found, Stamp};
use crate::store::create_private_folder;

/// Part of the file's name. Raise it when the tables change, or what is derived into them.
const VERSION: u32 = 1;

const SCHEMA: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS files (
        path TEXT PRIMARY KEY, length INTEGER NOT NULL, written INTEGER NOT NULL, summary TEXT NOT NULL
    );";

pub(super) struct Index {
    path: PathBuf,
    db: Option<Connection>,
}

impl Index {
    pub fn open(cache: &Path) -> Self {
        let mut index = Self { path: cache.join(format!("index-{VERSION}.sqlite")), db: None };
        if create_private_folder(cache).is_ok() {
            match index.connect() {
                Ok(db) => index.db = Some(db),
                Err(error) => index.recover(&error),
            }
        }
        index
    }

    fn connect(&self) -> rusqlite::Result<Connection> {
        let db = Connection::open(&self.path)?;
        db.busy_timeout(Duration::from_secs(2))?;
        db.execute_batch(SCHEMA)?;
        Ok(db)
    }

    /// Starts afresh if the file is corrupt.
    fn recover(&mut self, error: &rusqlite::Error) {
        if matches!(
            error.sqlite_error_code(),
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase)
        ) {
            self.db = None;
            for ending in ["sqlite", "sqlite-wal", "sqlite-shm"] {
                std::fs::remove_file(self.path.with_extension(ending)).ok();
            }
            self.db = self.connect().ok();
        }
    }

    /// Runs `work`, and gives the default if the index is missing, busy or broken.
    fn with<T: Default>(&mut self, work: impl FnOnce(&mut Connection) -> rusqlite::Result<T>) -> T {
        let outcome = self.db.as_mut().map(work).unwrap_or_else(|| Ok(T::default()));
        outcome.inspect_err(|error| self.recover(error)).unwrap_or_default()
    }

    pub fn summaries(&mut self) -> FxHashMap<PathBuf, (Stamp, Option<SessionSummary>)> {
        self.with(|db| {
            let mut query = db.prepare("SELECT path, length, written, summary FROM files")?;
            let rows = query.query_map([], |row| {
                let summary = serde_json::from_str(row.get_ref(3)?.as_str()?).ok();
                let (path, stamp) = (row.get::<_, String>(0)?, (row.get(1)?, row.get(2)?));
                Ok(summary.map(|summary| (path.into(), (stamp, summary))))
            })?;
            rows.filter_map(Result::transpose).collect()
        })
    }

    pub fn update<'a>(
        &mut self,
        fresh: &[(&Found, Option<SessionSummary>)],
        gone: impl Iterator<Item = &'a PathBuf>,
    ) {
        let gone: Vec<_> = gone.collect();
        if fresh.is_empty() && gone.is_empty() {
            return;
        }
        self.with(|db| {
            let work = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            for (file, summary) in fresh {
                let summary = serde_json::to_string(summary).unwrap_or_default();
                let row = (file.path.to_string_lossy(), file.stamp.0, file.stamp.1, summary);
                work.prepare_cached("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)")?
                    .execute(row)?;
            }
            for path in gone {
                work.prepare_cached("DELETE FROM files WHERE path = ?")?
                    .execute([path.to_string_lossy()])?;
            }
            work.commit()
        });
    }
}
