//! What is derived from each transcript, cached in SQLite under a name for each kind of value.

use std::path::{Path, PathBuf};

use rusqlite::{OptionalExtension, TransactionBehavior};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::database::Database;
use crate::transcript::Stamp;

/// Raise the number when the table changes, or what is derived into it.
pub(super) const FILE: &str = "index-2.sqlite";

const SCHEMA: &str = "CREATE TABLE IF NOT EXISTS derived (
    kind TEXT, path TEXT, length INTEGER NOT NULL, written INTEGER NOT NULL, json TEXT NOT NULL,
    PRIMARY KEY (kind, path)
)";

pub(super) trait Derived: Serialize + DeserializeOwned {
    const KIND: &str;
}

pub(super) struct Index(Database);

impl Index {
    pub fn open(cache: &Path) -> Self {
        Self(Database::open(cache, FILE, SCHEMA))
    }

    /// Each value, with the state of the file that it was derived from.
    pub fn all<T: Derived>(&mut self) -> FxHashMap<PathBuf, (Stamp, T)> {
        self.0.with(|db| {
            let mut query =
                db.prepare("SELECT path, length, written, json FROM derived WHERE kind = ?")?;
            let rows = query.query_map([T::KIND], |row| {
                let value = serde_json::from_str(row.get_ref(3)?.as_str()?).ok();
                let (path, stamp) = (row.get::<_, String>(0)?, Stamp(row.get(1)?, row.get(2)?));
                Ok(value.map(|value| (path.into(), (stamp, value))))
            })?;
            rows.filter_map(Result::transpose).collect()
        })
    }

    /// The value for one file, unless the file has changed since.
    pub fn get<T: Derived>(&mut self, path: &Path, Stamp(length, written): Stamp) -> Option<T> {
        let query =
            "SELECT json FROM derived WHERE kind = ? AND path = ? AND length = ? AND written = ?";
        let json: Option<String> = self.0.with(|db| {
            db.query_row(query, (T::KIND, path.to_string_lossy(), length, written), |row| {
                row.get(0)
            })
            .optional()
        });
        serde_json::from_str(&json?).ok()
    }

    pub fn put<T: Derived>(&mut self, values: &[(&Path, Stamp, &T)]) {
        if values.is_empty() {
            return;
        }
        self.0.with(|db| {
            let work = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            for (path, Stamp(length, written), value) in values {
                let row = (
                    T::KIND,
                    path.to_string_lossy(),
                    length,
                    written,
                    serde_json::to_string(value).unwrap_or_default(),
                );
                work.prepare_cached("INSERT OR REPLACE INTO derived VALUES (?, ?, ?, ?, ?)")?
                    .execute(row)?;
            }
            work.commit()
        });
    }

    pub fn forget(&mut self, paths: &[&PathBuf]) {
        if !paths.is_empty() {
            let list = serde_json::to_string(paths).unwrap_or_default();
            self.0.with(|db| {
                db.execute(
                    "DELETE FROM derived WHERE path IN (SELECT value FROM json_each(?))",
                    [list],
                )
            });
        }
    }
}
