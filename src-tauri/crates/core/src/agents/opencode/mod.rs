//! OpenCode.
//!
//! A session is rows of a database, or an export of them. `database` reads the rows into the
//! export's shape, so the rest knows only that: a record about the session, and one for each message.

mod asking;
mod database;
mod history;
mod hook;
mod memory;
mod message;
mod permissions;

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use message::Message;

use super::{Agent, Habits};
use crate::memory::{Layout, Memory};
use crate::models::Tokenizer;
use crate::transcript::jsonl::{self, Format, Object, Place};
use crate::transcript::{
    Discovered, Importer, Piece, Session, SessionKey, Source, Thread, open_plain,
};
use crate::{Error, Places, Result, facts};

pub(super) struct OpenCode;

const SQLITE: &[u8] = b"SQLite format 3\0";
/// A session that was written to within this long is taken to be running.
const RUNNING: i64 = 60_000;

const HABITS: Habits = Habits {
    id: "opencode",
    name: "OpenCode",
    memory: Layout::plain("AGENTS.md", "AGENTS.md", &memory::NAMES),
    tokenizer: Tokenizer::Other,
    assumed_window: None,
    reserve: 30_000,
    compacts_at: |window| window.saturating_sub((window / 100 * 15).max(16_000)),
    spawning_tools: &["task", "subagent"],
    compact_command: "/compact",
    clear_command: "/new",
    startup_command: None,
    effort_command: Some("/models"),
    bare_startup: 14_000,
    steers_compaction: false,
    steering_headings: &[],
};

/// Its folder below one that an XDG variable may move.
fn folder(places: &Places, variable: &str, usual: &str) -> PathBuf {
    places
        .variable(variable)
        .map_or_else(|| places.home.join(usual), PathBuf::from)
        .join("opencode")
}

fn data(places: &Places) -> PathBuf {
    folder(places, "XDG_DATA_HOME", ".local/share")
}

fn is_database(path: &Path) -> bool {
    path.extension() == Some("db".as_ref())
}

impl Agent for OpenCode {
    fn habits(&self) -> &'static Habits {
        &HABITS
    }

    fn roots(&self, places: &Places) -> Vec<PathBuf> {
        vec![data(places)]
    }

    /// `opencode.db`, and `opencode-CHANNEL.db` for each other channel of releases.
    fn locations(&self, root: &Path) -> Vec<PathBuf> {
        let is_channel = |path: &PathBuf| {
            is_database(path) && SessionKey::from(path).name().starts_with("opencode-")
        };
        let channels = Discovered::default().entries(root).into_iter().filter(is_channel);
        [root.join("opencode.db")].into_iter().chain(channels).collect()
    }

    fn extra_locations(&self, places: &Places) -> Vec<PathBuf> {
        places.variable("OPENCODE_DB").map(|name| data(places).join(name)).into_iter().collect()
    }

    fn discover(&self, dir: &Path) -> Discovered {
        match dir.is_file().then(|| database::sessions(dir)) {
            Some(Ok(found)) => Discovered { found, unreadable: Vec::new() },
            Some(Err(error)) => Discovered { found: Vec::new(), unreadable: vec![error.text()] },
            None => Discovered::default(),
        }
    }

    fn file_behind(&self, changed: &Path) -> Option<PathBuf> {
        Some(changed.to_str()?.strip_suffix("-wal")?.into())
    }

    fn sessions_in(&self, file: &Path) -> Vec<SessionKey> {
        let found = if is_database(file) { self.discover(file).found } else { Vec::new() };
        let since = jiff::Timestamp::now().as_millisecond() - RUNNING;
        found.into_iter().filter(|found| found.written >= since).map(|found| found.key).collect()
    }

    fn is_named(&self, key: &SessionKey, start: &str) -> bool {
        key.part.as_ref().is_some_and(|id| id.starts_with(start))
    }

    /// An id comes from the database, and must not lead out of the folder.
    fn copy_name(&self, key: &SessionKey) -> String {
        key.part.as_ref().map_or_else(|| key.name(), |id| file_name(id))
    }

    fn rewrites(&self, _key: &SessionKey) -> bool {
        true
    }

    fn recognises(&self, start: &[u8]) -> bool {
        let text = crate::text::decode(&start[..start.len().min(2000)]);
        let opening: String = text.chars().filter(|c| !c.is_whitespace()).take(9).collect();
        start.starts_with(SQLITE) || opening == r#"{"info":{"# && text.contains("\"ses_")
    }

    fn import(&self, key: &SessionKey, source: Source) -> Result<Box<dyn Importer>> {
        let records = match (source.start(16) == SQLITE, &key.part) {
            (false, _) => jsonl::read_document(&source)?,
            (true, Some(id)) => database::session(&key.path, id)?,
            (true, None) => {
                let n = database::sessions(&key.path)?.len();
                return Err(Error::file(&key.path, facts::error_whole_database(n)));
            }
        };
        Ok(jsonl::import_records::<Self>(key, records))
    }

    /// As `opencode export` would write it.
    fn export(&self, key: &SessionKey) -> io::Result<Box<dyn Read>> {
        let Some(id) = &key.part else { return open_plain(&key.path) };
        let records = database::session(&key.path, id).map_err(io::Error::other)?.records;
        let (about, messages) =
            (records[0].strip_suffix('}').unwrap_or_default(), records[1..].join(",\n"));
        Ok(Box::new(Cursor::new(format!("{about},\"messages\":[\n{messages}\n]}}"))))
    }

    /// In the same database, in an export beside the parent's, or beside a kept copy.
    fn subagent(&self, parent: &SessionKey, thread: &Thread) -> Option<SessionKey> {
        let Thread::File(id) = thread else { return None };
        if parent.part.is_some() {
            return database::has(&parent.path, id)
                .then(|| SessionKey { path: parent.path.clone(), part: Some(id.clone()) });
        }
        let (name, kept) =
            (file_name(id), parent.path.with_file_name(parent.name()).join("subagents"));
        let paths = [
            parent.path.with_file_name(format!("{name}.json")),
            kept.join(format!("{name}.jsonl.zst")),
            kept.join(format!("{name}.json")),
        ];
        paths.into_iter().find(|path| path.is_file()).map(SessionKey::from)
    }

    fn user_file(&self, places: &Places) -> PathBuf {
        folder(places, "XDG_CONFIG_HOME", ".config").join(HABITS.memory.user_file)
    }

    fn memory(&self, places: &Places, folder: &Path, subfolders: &[PathBuf]) -> Memory {
        memory::files(places, folder, subfolders)
    }
}

fn file_name(id: &str) -> String {
    id.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "-")
}

impl Format for OpenCode {
    type Row = Message;

    fn row(record: &Object, place: Place) -> Message {
        Message::new(record, place)
    }

    fn is_whole(_message: &Message) -> bool {
        true
    }

    fn pieces(record: &Object) -> Vec<Piece> {
        message::pieces(record)
    }

    fn link(messages: &[Message], session: Session) -> Option<Session> {
        history::link(messages, session)
    }
}

#[cfg(test)]
mod tests;
