//! Reads OpenCode's database while it is in use. Only the tables of sessions and their messages are
//! ever named here; others hold credentials.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use rusqlite::{Connection, OptionalExtension, Row};
use rustc_hash::FxHashMap;
use serde_json::json;

use crate::agents::sqlite;
use crate::transcript::jsonl::{Object, Records, Update};
use crate::transcript::{Found, Millis, Revision, SessionKey};
use crate::{Error, Result, say};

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

    /// The version that wrote to the session last, with the session's revision. None if it is gone.
    fn holding(db: &'a Connection, id: &str) -> rusqlite::Result<Option<(Self, Revision)>> {
        let mut all = Vec::new();
        for version in Self::versions(db)? {
            let sql = format!(
                "SELECT {} FROM {} s WHERE id = ?",
                version.stamp()?,
                version.schema.sessions
            );
            all.extend(
                db.query_row(&sql, [id], stamp_of).optional()?.map(|stamp| (version, stamp)),
            );
        }
        Ok(all
            .into_iter()
            .max_by_key(|(_, (written, _))| *written)
            .map(|(version, (_, revision))| (version, revision)))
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

    /// Each message in order, with a number that differs whenever any of its rows does.
    fn stamps(&self, id: &str) -> rusqlite::Result<Vec<(String, f64)>> {
        let Schema { messages, order, parts, .. } = self.schema;
        let of_parts = match self.has_table(parts)? {
            true => format!(
                "(SELECT total(time_updated % 1000000007) + count(*) FROM {parts} WHERE message_id = m.id)"
            ),
            false => "0".into(),
        };
        let sql = format!(
            "SELECT id, ifnull(time_updated, 0) + {of_parts} FROM {messages} m WHERE session_id = ? ORDER BY {order}"
        );
        self.db.prepare(&sql)?.query_map([id], |row| Ok((text(row, 0)?, row.get(1)?)))?.collect()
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

/// Follows one session, and reads only the messages that are new or changed.
struct Follower {
    path: PathBuf,
    id: String,
    known: FxHashMap<String, (f64, Arc<str>)>,
}

impl Follower {
    /// None if the session is gone.
    fn read(&mut self) -> Result<Option<(Vec<Arc<str>>, Revision)>> {
        read(&self.path, |db| {
            let Some((database, revision)) = Database::holding(db, &self.id)? else {
                return Ok(None);
            };
            let (mut records, has_parts) = (
                vec![database.about(&self.id)?.into()],
                database.has_table(database.schema.parts)?,
            );
            for (id, stamp) in database.stamps(&self.id)? {
                if self.known.get(&id).is_none_or(|(known, _)| *known != stamp) {
                    self.known
                        .insert(id.clone(), (stamp, database.message(&id, has_parts)?.into()));
                }
                records.push(self.known[&id].1.clone());
            }
            Ok(Some((records, revision)))
        })
    }
}

fn text(row: &Row, column: usize) -> rusqlite::Result<String> {
    Ok(String::from_utf8_lossy(row.get_ref(column)?.as_bytes().unwrap_or_default()).into())
}

fn stamp_of(row: &Row) -> rusqlite::Result<(Millis, Revision)> {
    let (written, messages): (Millis, i64) = (row.get(0).unwrap_or(0), row.get(1)?);
    Ok((written, Revision(format!("{written}-{messages}"))))
}

fn read<T>(path: &Path, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T> {
    sqlite::open(path).and_then(|db| work(&db)).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.split(" in SELECT").next().unwrap_or_default();
        Error::file(
            path,
            say!("this cannot be read as a database of OpenCode 1 or 2: {cause}", cause = cause),
        )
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
            for row in db.prepare(&sql)?.query_map([], |row| Ok((stamp_of(row)?, text(row, 2)?)))? {
                let ((written, revision), id) = row?;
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
    let mut follower = Follower { path: path.into(), id: id.into(), known: FxHashMap::default() };
    let (records, revision) = follower
        .read()?
        .ok_or_else(|| Error::file(path, say!("it has no session {id}", id = id)))?;
    // What was read of a session stays after it is deleted.
    let update = move || match follower.read() {
        Ok(Some((records, revision))) => Update::Now(records, revision),
        Ok(None) | Err(_) => Update::None,
    };
    Ok(Records { records, revision, problems: Vec::new(), update: Box::new(update) })
}
