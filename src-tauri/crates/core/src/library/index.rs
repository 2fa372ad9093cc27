//! What is derived from each session, cached in SQLite under a name for each kind of value.
//! Nothing in it depends on the language.

use std::path::Path;

use rusqlite::{OptionalExtension, TransactionBehavior};
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::database::Database;
use crate::transcript::{Revision, SessionKey};

/// Raise the number when the table changes, or what is derived into it.
pub(super) const FILE: &str = "index-9.sqlite";

const SCHEMA: &str = "CREATE TABLE IF NOT EXISTS derived (
    kind TEXT, session TEXT, revision INTEGER NOT NULL, inputs INTEGER NOT NULL, json TEXT NOT NULL, PRIMARY KEY (session, kind)
)";

pub(crate) trait Derived: Serialize + DeserializeOwned {
    const KIND: &str;
}

/// What a value was derived from: the session, and all else that it depends on.
#[derive(Clone, Copy, Default)]
pub(super) struct Inputs {
    pub session: Revision,
    pub other: Revision,
}

impl From<Revision> for Inputs {
    fn from(session: Revision) -> Self {
        Self { session, ..Self::default() }
    }
}

pub(super) struct Index(Database);

impl Index {
    pub fn open(cache: &Path) -> Self {
        Self(Database::open(cache, FILE, SCHEMA))
    }

    /// Each value, with the revision that it was derived from.
    pub fn all<T: Derived>(&mut self) -> FxHashMap<SessionKey, (Revision, T)> {
        self.0.with(|db| {
            let mut query =
                db.prepare("SELECT session, revision, json FROM derived WHERE kind = ?")?;
            let rows = query.query_map([T::KIND], |row| {
                let value = serde_json::from_str(row.get_ref(2)?.as_str()?).ok();
                let (key, revision) = (row.get::<_, String>(0)?, Revision(row.get(1)?));
                Ok(value.map(|value| (key.into(), (revision, value))))
            })?;
            rows.filter_map(Result::transpose).collect()
        })
    }

    pub fn get<T: Derived>(&mut self, key: &SessionKey, inputs: Inputs) -> Option<T> {
        let query = "SELECT json FROM derived WHERE kind = ? AND session = ? AND revision = ? AND inputs = ?";
        let json: Option<String> = self.0.with(|db| {
            db.query_row(
                query,
                (T::KIND, key.to_string(), inputs.session.0, inputs.other.0),
                |row| row.get(0),
            )
            .optional()
        });
        serde_json::from_str(&json?).ok()
    }

    /// Also removes what was derived from other revisions, whose text may be gone from the transcript.
    pub fn put<'a, T: Derived + 'a>(
        &mut self,
        values: impl IntoIterator<Item = (&'a SessionKey, Inputs, &'a T)>,
    ) {
        let mut values = values.into_iter().peekable();
        if values.peek().is_none() {
            return;
        }
        let removed = self.0.with(|db| {
            let mut removed = 0;
            let work = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            for (key, inputs, value) in values {
                let older = "DELETE FROM derived WHERE session = ? AND revision != ?";
                removed +=
                    work.prepare_cached(older)?.execute((key.to_string(), inputs.session.0))?;
                let row = (
                    T::KIND,
                    key.to_string(),
                    inputs.session.0,
                    inputs.other.0,
                    serde_json::to_string(value).unwrap_or_default(),
                );
                work.prepare_cached("INSERT OR REPLACE INTO derived VALUES (?, ?, ?, ?, ?)")?
                    .execute(row)?;
            }
            work.commit().map(|()| removed)
        });
        if removed > 0 {
            self.0.scrub();
        }
    }

    pub fn forget(&mut self, keys: &[&SessionKey]) {
        if !keys.is_empty() {
            let list = serde_json::to_string(keys).unwrap_or_default();
            self.0.with(|db| {
                db.execute(
                    "DELETE FROM derived WHERE session IN (SELECT value FROM json_each(?))",
                    [list],
                )
            });
            self.0.scrub();
        }
    }
}
