//! Reads OpenCode's database while it is in use. Only the tables of sessions and their messages are
//! ever named here; others hold credentials.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use rusqlite::{Connection, OptionalExtension, Row};
use serde_json::json;

use crate::agents::sqlite;
use crate::transcript::jsonl::{Object, Records, Update};
use crate::transcript::{Found, Millis, Revision, SessionKey};
use crate::{Error, Result, facts};

/// The tables of one major version.
struct Schema {
    sessions: &'static str,
    messages: &'static str,
    order: &'static str,
    parts: &'static str,
}

const V1: Schema =
    Schema { sessions: "session", messages: "message", order: "time_created, id", parts: "part" };
const V2: Schema = Schema {
    sessions: "session_v2",
    messages: "session_message",
    order: "seq",
    parts: "session_part",
};

#[derive(Clone, Copy)]
struct Database<'a> {
    db: &'a Connection,
    schema: &'static Schema,
}

impl<'a> Database<'a> {
    /// After an upgrade both versions' tables are there, and 1.x goes on writing its own.
    fn versions(db: &'a Connection) -> rusqlite::Result<Vec<Self>> {
        let [old, new] = [&V1, &V2].map(|schema| Self { db, schema });
        Ok(match (old.has_table(V1.sessions)?, new.has_table(V2.sessions)?) {
            (true, true) => vec![old, new],
            (false, true) => vec![new],
            (_, false) => vec![old],
        })
    }

    /// The version that wrote to the session last, with the session's stamp. None if it is gone.
    fn holding(db: &'a Connection, id: &str) -> rusqlite::Result<Option<(Self, SessionStamp)>> {
        let mut all = Vec::new();
        for version in Self::versions(db)? {
            let sql = format!(
                "SELECT {} FROM {} s WHERE id = ?",
                version.stamp()?,
                version.schema.sessions
            );
            all.extend(
                db.query_row(&sql, [id], SessionStamp::of)
                    .optional()?
                    .map(|stamp| (version, stamp)),
            );
        }
        Ok(all.into_iter().max_by_key(|(_, stamp)| stamp.written))
    }

    fn has_table(&self, name: &str) -> rusqlite::Result<bool> {
        self.db
            .prepare("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?")?
            .exists([name])
    }

    /// For the session `s`: when it last changed, and how many messages it has. It reads only the
    /// last message's rows, since it is asked of every session.
    fn stamp(&self) -> rusqlite::Result<String> {
        let Schema { messages, order, parts, .. } = self.schema;
        let backwards = order.replace(',', " DESC,");
        let last = |column| {
            format!(
                "(SELECT {column} FROM {messages} WHERE session_id = s.id ORDER BY {backwards} DESC LIMIT 1)"
            )
        };
        let of_parts = match self.has_table(parts)? {
            true => {
                format!("(SELECT max(time_updated) FROM {parts} WHERE message_id = {})", last("id"))
            }
            false => "0".into(),
        };
        Ok(format!(
            "CAST(max(s.time_updated, ifnull({}, 0), ifnull({of_parts}, 0)) AS INTEGER), (SELECT count(*) FROM {messages} WHERE session_id = s.id)",
            last("time_updated")
        ))
    }

    /// The last messages in order, each with a number that differs whenever any of its rows does.
    fn stamps(&self, id: &str, most: u32) -> rusqlite::Result<Vec<(String, f64)>> {
        let Schema { messages, order, parts, .. } = self.schema;
        let of_parts = match self.has_table(parts)? {
            true => format!(
                "(SELECT total(time_updated % 1000000007) + count(*) FROM {parts} WHERE message_id = m.id)"
            ),
            false => "0".into(),
        };
        let sql = format!(
            "SELECT id, ifnull(time_updated, 0) + {of_parts} FROM {messages} m WHERE session_id = ? ORDER BY {} DESC LIMIT {most}",
            order.replace(',', " DESC,")
        );
        let stamp = |row: &Row| Ok((text(row, 0)?, row.get(1)?));
        let newest_first: rusqlite::Result<Vec<_>> =
            self.db.prepare(&sql)?.query_map([id], stamp)?.collect();
        Ok(newest_first?.into_iter().rev().collect())
    }

    fn about(&self, id: &str) -> rusqlite::Result<String> {
        let sql = format!("SELECT * FROM {} WHERE id = ?", self.schema.sessions);
        let info = self.db.query_row(&sql, [id], |row| {
            let column = |name| row.get::<_, String>(name).ok();
            let revert = column("revert").and_then(|text| serde_json::from_str::<serde_json::Value>(&text).ok());
            Ok(json!({
                "id": id, "parentID": column("parent_id"), "forkOf": column("fork_session_id"), "revert": revert,
                "directory": column("directory"), "title": column("title"), "version": column("version"),
            }))
        })?;
        let loaded = "SELECT json(value) FROM instruction_state JOIN instruction_blob ON hash = initial_values ->> '$.\"core/instructions\"' WHERE session_id = ?";
        let files: String =
            self.db.query_row(loaded, [id], |row| row.get(0)).unwrap_or("[]".into());
        Ok(format!(r#"{{"info":{info},"instructions":{files}}}"#))
    }

    /// As a record of an export.
    fn message(&self, id: &str, has_parts: bool) -> rusqlite::Result<String> {
        let Schema { messages, parts, .. } = self.schema;
        let is_v2 = *parts == V2.parts;
        let mut own = Vec::new();
        if has_parts {
            let order = if is_v2 { "ordinal" } else { "id" };
            let sql = format!("SELECT data FROM {parts} WHERE message_id = ? ORDER BY {order}");
            for data in self.db.prepare_cached(&sql)?.query_map([id], |row| text(row, 0))? {
                // One damaged part must not cost its message.
                let data = Some(data?).filter(|data| Object::parse(data).is_some());
                own.push(data.unwrap_or(r#"{"type":"damaged part"}"#.into()));
            }
        }
        let sql = format!(
            "SELECT data, {} FROM {messages} WHERE id = ?",
            if is_v2 { "type" } else { "''" }
        );
        let (data, kind) = self
            .db
            .prepare_cached(&sql)?
            .query_row([id], |row| Ok((text(row, 0)?, text(row, 1)?)))?;
        let (id, kind, parts) = (json!(id), json!(kind), own.join(","));
        let rest = data.trim().strip_prefix('{').unwrap_or("?");
        let rest = if rest.trim() == "}" { rest.into() } else { format!(",{rest}") };
        // Of two members with one name, the first counts.
        Ok(match is_v2 {
            true if own.is_empty() => format!(r#"{{"id":{id},"type":{kind}{rest}"#),
            true => format!(r#"{{"id":{id},"type":{kind},"content":[{parts}]{rest}"#),
            false => format!(r#"{{"info":{{"id":{id}{rest},"parts":[{parts}]}}"#),
        })
    }
}

/// A reply changes only the last few messages, so as a rule only so many are looked at.
const NEWEST: u32 = 32;
/// Pruning changes old messages too, so all are looked at again after this long.
const ALL_AGAIN: Duration = Duration::from_secs(5);

/// Follows one session, and reads only the messages that are new or changed.
struct Follower {
    path: PathBuf,
    id: String,
    /// In order: each message's id, stamp and record.
    known: IndexMap<String, (f64, Arc<str>)>,
    saw_all: Instant,
}

impl Follower {
    /// None if the session is gone.
    fn read(&mut self) -> Result<Option<(Vec<Arc<str>>, Revision)>> {
        read(&self.path, |db| {
            let Some((database, stamp)) = Database::holding(db, &self.id)? else {
                return Ok(None);
            };
            let mut stamps = database.stamps(&self.id, NEWEST)?;
            let mut start = (stamp.messages as usize).saturating_sub(stamps.len());
            let goes_on =
                stamps.first().and_then(|(id, _)| self.known.get_index_of(id)) == Some(start);
            if !goes_on || self.saw_all.elapsed() > ALL_AGAIN {
                (stamps, start) = (database.stamps(&self.id, u32::MAX)?, 0);
                self.saw_all = Instant::now();
            }
            let has_parts = database.has_table(database.schema.parts)?;
            let current = |(id, stamp): (String, f64)| {
                let record = match self.known.get(&id).filter(|(known, _)| *known == stamp) {
                    Some((_, record)) => record.clone(),
                    None => database.message(&id, has_parts)?.into(),
                };
                Ok((id, (stamp, record)))
            };
            let newest: Vec<_> =
                stamps.into_iter().map(current).collect::<rusqlite::Result<_>>()?;
            self.known.truncate(start);
            self.known.extend(newest);
            let messages = self.known.values().map(|(_, record)| record.clone());
            let records = [database.about(&self.id)?.into()].into_iter().chain(messages);
            Ok(Some((records.collect(), stamp.revision())))
        })
    }
}

#[derive(Clone, Copy)]
struct SessionStamp {
    written: Millis,
    messages: u32,
}

impl SessionStamp {
    fn of(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self { written: row.get(0).unwrap_or(0), messages: row.get(1)? })
    }

    fn revision(self) -> Revision {
        Revision::of((self.written, self.messages))
    }
}

fn text(row: &Row, column: usize) -> rusqlite::Result<String> {
    Ok(String::from_utf8_lossy(row.get_ref(column)?.as_bytes().unwrap_or_default()).into())
}

fn read<T>(path: &Path, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
    sqlite::open(path).and_then(|db| work(&db)).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.split(" in SELECT").next().unwrap_or_default();
        Error::file(path, facts::error_not_opencode(cause))
    })
}

/// All but the subagents whose parent is there.
pub(super) fn sessions(path: &Path) -> Result<Vec<Found>> {
    read(path, |db| {
        let mut all: IndexMap<SessionKey, Found> = IndexMap::new();
        for database in Database::versions(db)? {
            let (table, stamp) = (database.schema.sessions, database.stamp()?);
            let sql = format!(
                "SELECT {stamp}, id FROM {table} s WHERE parent_id IS NULL OR parent_id NOT IN (SELECT id FROM {table})"
            );
            for row in db
                .prepare(&sql)?
                .query_map([], |row| Ok((SessionStamp::of(row)?, text(row, 2)?)))?
            {
                let (stamp, id) = row?;
                let (written, revision) = (stamp.written, stamp.revision());
                let key = SessionKey { path: path.into(), part: Some(id) };
                if all.get(&key).is_none_or(|other| other.written <= written) {
                    all.insert(key.clone(), Found { key, revision, written });
                }
            }
        }
        Ok(all.into_values().collect())
    })
}

pub(super) fn has(path: &Path, id: &str) -> bool {
    read(path, |db| Ok(Database::holding(db, id)?.is_some())).unwrap_or(false)
}

pub(super) fn session(path: &Path, id: &str) -> Result<Records> {
    let mut follower = Follower {
        path: path.into(),
        id: id.into(),
        known: IndexMap::new(),
        saw_all: Instant::now(),
    };
    let (records, revision) = follower
        .read()?
        .ok_or_else(|| Error::file(path, facts::error_no_session_in_database(id)))?;
    // What was read of a session stays after it is deleted.
    let update = move || match follower.read() {
        Ok(Some((records, revision))) => Update::Now(records, revision),
        Ok(None) | Err(_) => Update::None,
    };
    Ok(Records { records, revision, problems: Vec::new(), update: Box::new(update) })
}
