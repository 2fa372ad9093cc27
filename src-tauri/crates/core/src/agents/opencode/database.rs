//! Reads OpenCode's database while it is in use. Only the tables of sessions and their messages are
//! ever named here; others hold credentials.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags, OptionalExtension, Row};
use rustc_hash::FxHashMap;
use serde_json::json;

use crate::transcript::jsonl::{Object, Records};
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

struct Database {
    db: Connection,
    schema: Schema,
}

impl Database {
    /// With a write-ahead log beside it, a reader holds up no writer. Without one nobody is
    /// writing, and it is read as it lies, which takes no lock and leaves no file behind.
    fn open(path: &Path) -> rusqlite::Result<Self> {
        // The log lies beside the file itself, not beside a link to it.
        let path = crate::paths::real(path);
        let is_in_use = Path::new(&format!("{}-wal", path.display())).exists();
        let name =
            path.to_string_lossy().replace('%', "%25").replace('?', "%3f").replace('#', "%23");
        let address = format!("file:{name}?{}", if is_in_use { "mode=ro" } else { "immutable=1" });
        let db = Connection::open_with_flags(
            address,
            OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI,
        )?;
        db.busy_timeout(Duration::from_secs(2))?;
        // One snapshot for all that follows.
        db.execute_batch("PRAGMA trusted_schema = OFF; BEGIN")?;
        let database = Self { db, schema: V1 };
        // An upgrade leaves the old tables behind, stale.
        Ok(if database.has_table(V2.sessions)? {
            Self { schema: V2, ..database }
        } else {
            database
        })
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

    /// None if the session is gone. The number differs whenever any of its rows does.
    fn revision(&self, id: &str) -> rusqlite::Result<Option<(Revision, f64)>> {
        let Schema { sessions, messages, parts, .. } = self.schema;
        let total = |table| {
            format!(
                "(SELECT total(time_updated % 1000000007) FROM {table} WHERE session_id = s.id)"
            )
        };
        let rows = if self.has_table(parts)? {
            format!("{} + {}", total(messages), total(parts))
        } else {
            total(messages)
        };
        let sql = format!("SELECT {}, {rows} FROM {sessions} s WHERE id = ?", self.stamp()?);
        self.db.query_row(&sql, [id], |row| Ok((stamp_of(row)?.1, row.get(2)?))).optional()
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

    fn messages(&self, id: &str) -> rusqlite::Result<Vec<String>> {
        let Schema { messages, order, parts, .. } = self.schema;
        let is_v2 = parts == V2.parts;
        let mut by_message: FxHashMap<String, Vec<String>> = FxHashMap::default();
        if self.has_table(parts)? {
            let sql = format!(
                "SELECT message_id, data FROM {parts} WHERE session_id = ? ORDER BY {}",
                if is_v2 { "ordinal" } else { "id" }
            );
            for part in
                self.db.prepare(&sql)?.query_map([id], |row| Ok((text(row, 0)?, text(row, 1)?)))?
            {
                let (message, data) = part?;
                // One damaged part must not cost its message.
                let data = Some(data).filter(|data| Object::parse(data).is_some());
                by_message
                    .entry(message)
                    .or_default()
                    .push(data.unwrap_or(r#"{"type":"damaged part"}"#.into()));
            }
        }
        let sql = format!(
            "SELECT id, data, {} FROM {messages} WHERE session_id = ? ORDER BY {order}",
            if is_v2 { "type" } else { "''" }
        );
        let record = |row: &Row| {
            let (id, data, kind) = (text(row, 0)?, text(row, 1)?, json!(text(row, 2)?));
            let (parts, id) = (by_message.remove(&id).map(|parts| parts.join(",")), json!(id));
            let rest = data.trim().strip_prefix('{').unwrap_or("?");
            let rest = if rest.trim() == "}" { rest.into() } else { format!(",{rest}") };
            // Of two members with one name, the first counts.
            Ok(match (is_v2, parts) {
                (true, Some(parts)) => {
                    format!(r#"{{"id":{id},"type":{kind},"content":[{parts}]{rest}"#)
                }
                (true, None) => format!(r#"{{"id":{id},"type":{kind}{rest}"#),
                (false, parts) => format!(
                    r#"{{"info":{{"id":{id}{rest},"parts":[{}]}}"#,
                    parts.unwrap_or_default()
                ),
            })
        };
        self.db.prepare(&sql)?.query_map([id], record)?.collect()
    }
}

fn text(row: &Row, column: usize) -> rusqlite::Result<String> {
    Ok(String::from_utf8_lossy(row.get_ref(column)?.as_bytes().unwrap_or_default()).into())
}

fn stamp_of(row: &Row) -> rusqlite::Result<(Millis, Revision)> {
    let (written, messages): (Millis, i64) = (row.get(0).unwrap_or(0), row.get(1)?);
    Ok((written, Revision(format!("{written}-{messages}"))))
}

fn read<T>(path: &Path, work: impl FnOnce(&Database) -> rusqlite::Result<T>) -> Result<T> {
    Database::open(path).and_then(|database| work(&database)).map_err(|error| {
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
    read(path, |database| {
        let (table, stamp) = (database.schema.sessions, database.stamp()?);
        let sql = format!(
            "SELECT {stamp}, id FROM {table} s WHERE parent_id IS NULL OR parent_id NOT IN (SELECT id FROM {table})"
        );
        let found = |row: &Row| {
            let (written, revision) = stamp_of(row)?;
            Ok(Found {
                key: SessionKey { path: path.into(), part: Some(text(row, 2)?) },
                revision,
                written,
            })
        };
        database.db.prepare(&sql)?.query_map([], found)?.collect()
    })
}

pub(super) fn has(path: &Path, id: &str) -> bool {
    let sql =
        |database: &Database| format!("SELECT 1 FROM {} WHERE id = ?", database.schema.sessions);
    read(path, |database| database.db.prepare(&sql(database))?.exists([id])).unwrap_or(false)
}

pub(super) fn session(path: &Path, id: &str) -> Result<Records> {
    let whole = |database: &Database| {
        let Some(state) = database.revision(id)? else { return Ok(None) };
        Ok(Some((state, [vec![database.about(id)?], database.messages(id)?].concat())))
    };
    let (state, records) = read(path, whole)?
        .ok_or_else(|| Error::file(path, say!("it has no session {id}", id = id)))?;
    let (revision, path, id) = (state.0.clone(), path.to_owned(), id.to_owned());
    // What was read of a session stays after it is deleted.
    let has_changed = move || {
        read(&path, |database| database.revision(&id))
            .is_ok_and(|now| now.is_some_and(|now| now != state))
    };
    Ok(Records { records, revision, problems: Vec::new(), has_changed: Box::new(has_changed) })
}
