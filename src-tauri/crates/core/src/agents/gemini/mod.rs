//! Gemini CLI.
//!
//! A line is a message, a later version of one, a rewind, or a `$set` or `$patch` that may rewrite
//! the history. Older sessions are one JSON document with the same messages.

mod asking;
mod history;
mod hook;
mod permissions;
mod project;
mod row;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use row::Row;
use rustc_hash::FxHashSet;

use super::{Agent, Configured, Habits, Line};
use crate::memory::{FileKind, Files, Layout, Memory, UnrecordedFiles};
use crate::models::Tokenizer;
use crate::transcript::jsonl::{self, Format, Object, Place};
use crate::transcript::{
    Discovered, Found, Importer, Millis, Piece, Session, SessionInfo, SessionKey, Source, Thread,
};
use crate::{Places, Result};

pub(super) struct Gemini;

/// How long it keeps a session, unless its settings say otherwise.
const USUAL_AGE: &str = "30d";
const HASH_LENGTH: usize = 64;

const HABITS: Habits = Habits {
    id: "gemini",
    name: "Gemini CLI",
    memory: Layout::plain("GEMINI.md", "GEMINI.md", &["GEMINI.md"]),
    tokenizer: Tokenizer::Other,
    assumed_window: None,
    reserve: 0,
    compacts_at: |window| window / 2,
    spawning_tools: &["invoke_agent", "delegate_to_agent", "codebase_investigator", "generalist"],
    compact_command: "/compress",
    clear_command: "/clear",
    startup_command: Some("/memory show"),
    effort_command: None,
    bare_startup: 12_000,
    steers_compaction: false,
    steering_headings: &[],
};

fn home(places: &Places) -> PathBuf {
    places.variable("GEMINI_CLI_HOME").map_or(places.home.clone(), PathBuf::from).join(".gemini")
}

fn is_session(path: &Path) -> bool {
    SessionKey::from(path).name().starts_with("session-")
        && (jsonl::is_jsonl(path) || path.extension() == Some("json".as_ref()))
}

/// An old session's `messages` follow its id in the same object.
fn is_document(start: &[u8]) -> bool {
    let text = crate::text::decode(&start[..start.len().min(2000)]);
    let (head, ..) = Object::with_list(&text, "");
    let is_line = text
        .lines()
        .next()
        .and_then(Object::parse)
        .is_some_and(|first| !first.get("messages").exists());
    head.get("sessionId").exists() && head.get("projectHash").exists() && !is_line
}

impl Agent for Gemini {
    fn habits(&self) -> &'static Habits {
        &HABITS
    }

    /// The second is that of its sandbox on macOS.
    fn roots(&self, places: &Places) -> Vec<PathBuf> {
        let sandboxed = Some(places.home.join(".cache/.gemini")).filter(|root| root.is_dir());
        [home(places)].into_iter().chain(sandboxed).collect()
    }

    fn locations(&self, root: &Path) -> Vec<PathBuf> {
        vec![root.join("tmp")]
    }

    fn discover(&self, dir: &Path) -> Discovered {
        let mut all = Discovered::default();
        for project in all.entries(dir) {
            let files =
                all.entries(&project.join("chats")).into_iter().filter(|path| is_session(path));
            // An old session that was resumed goes on in a `.jsonl` beside it.
            let current = files
                .filter(|path| jsonl::is_jsonl(path) || !path.with_extension("jsonl").exists());
            all.found.extend(current.filter_map(Found::file));
        }
        // When a project's folder gets its short name, the one named by a hash is copied, and stays.
        let project = |found: &Found| {
            found.key.path.ancestors().nth(2).and_then(Path::file_name).map_or(0, |name| name.len())
        };
        let name = |found: &Found| found.key.name().trim_end_matches(".json").to_owned();
        let named: FxHashSet<String> =
            all.found.iter().filter(|found| project(found) != HASH_LENGTH).map(name).collect();
        all.found.retain(|found| project(found) != HASH_LENGTH || !named.contains(&name(found)));
        all
    }

    fn sessions_in(&self, file: &Path) -> Vec<SessionKey> {
        is_session(file).then(|| file.into()).into_iter().collect()
    }

    /// A file's name ends with the first eight characters of the id.
    fn is_named(&self, key: &SessionKey, start: &str) -> bool {
        let name = key.name();
        let short = name
            .strip_prefix("session-")
            .and_then(|name| name.trim_end_matches(".json").rsplit('-').next());
        short.is_some_and(|short| {
            short.starts_with(start) || short.len() == 8 && start.starts_with(short)
        })
    }

    fn lifetime(&self, places: &Places, root: &Path) -> Option<Millis> {
        let settings = Files::new(places, root).settings(&root.join("settings.json"));
        let retention = &settings["general"]["sessionRetention"];
        // With only a `maxCount`, no session goes for its age.
        let usual = retention["maxCount"].is_null().then_some(USUAL_AGE);
        let age =
            retention["maxAge"].as_str().or(usual).filter(|_| retention["enabled"] != false)?;
        let units = [('h', 1), ('d', 24), ('w', 7 * 24), ('m', 30 * 24)];
        units.into_iter().find_map(|(unit, hours)| {
            Some(
                age.strip_suffix(unit)?.parse::<i64>().ok()?.clamp(0, 1_000_000)
                    * hours
                    * 3_600_000,
            )
        })
    }

    fn most_sessions(&self, places: &Places, root: &Path) -> Option<usize> {
        let settings = Files::new(places, root).settings(&root.join("settings.json"));
        let retention = &settings["general"]["sessionRetention"];
        retention["maxCount"]
            .as_u64()
            .filter(|_| retention["enabled"] != false)
            .map(|most| most as usize)
    }

    fn recognises(&self, start: &[u8]) -> bool {
        is_document(start)
            || jsonl::any_record(start, |record| {
                record.get("projectHash").exists() || record.get("$set").exists()
            })
    }

    fn import(&self, key: &SessionKey, source: Source) -> Result<Box<dyn Importer>> {
        match is_document(&source.start(2000)) {
            true => Ok(jsonl::import_records::<Self>(key, jsonl::read_document(&source)?)),
            false => jsonl::import::<Self>(key, source),
        }
    }

    fn export(&self, key: &SessionKey) -> io::Result<Box<dyn Read>> {
        project::with_folder(&key.path)
    }

    fn rewrites(&self, key: &SessionKey) -> bool {
        !jsonl::is_jsonl(&key.path)
    }

    /// `chats/PARENT/ID.jsonl`, or beside a kept copy.
    fn subagent(&self, parent: &SessionKey, thread: &Thread) -> Option<SessionKey> {
        let Thread::File(id) = thread else { return None };
        let beside = parent.path.with_file_name(parent.name()).join("subagents");
        let folders =
            Discovered::default().entries(parent.path.parent()?).into_iter().chain([beside]);
        let mut paths = folders.flat_map(|folder| {
            ["jsonl", "jsonl.zst"].map(|ending| folder.join(format!("{id}.{ending}")))
        });
        paths.find(|path| !id.contains(['/', '\\']) && path.is_file()).map(SessionKey::from)
    }

    fn configured(
        &self,
        places: &Places,
        folder: Option<&Path>,
        _: &SessionInfo,
        _: &str,
    ) -> Configured {
        let mut dirs =
            folder.map(|folder| folder.join(".gemini")).into_iter().chain([home(places)]);
        let share = dirs.find_map(|dir| {
            let settings = Files::new(places, &dir).settings(&dir.join("settings.json"));
            settings["model"]["compressionThreshold"]
                .as_f64()
                .filter(|share| (0.0..=1.0).contains(share))
        });
        Configured { line: share.map(Line::Share), ..Configured::default() }
    }

    fn memory(&self, places: &Places, folder: &Path, subfolders: &[PathBuf]) -> Memory {
        let (mut files, home) = (Files::new(places, folder), home(places));
        let settings = [folder.join(".gemini"), home.clone()]
            .map(|dir| files.settings(&dir.join("settings.json")));
        let chosen = settings
            .iter()
            .map(|settings| &settings["context"]["fileName"])
            .find(|names| !names.is_null());
        let names: Vec<&str> = match chosen {
            Some(serde_json::Value::Array(names)) => {
                names.iter().filter_map(|name| name.as_str()).collect()
            }
            other => vec![other.and_then(|name| name.as_str()).unwrap_or("GEMINI.md")],
        };
        let servers = settings
            .iter()
            .filter_map(|settings| settings["mcpServers"].as_object())
            .flat_map(|all| all.keys());
        files.memory.servers = servers.cloned().collect();
        for dir in [home.clone()].iter().chain(&files.folders()).chain(subfolders) {
            let kind = if *dir == home { FileKind::User } else { files.kind_in(dir) };
            // A project's settings must not be able to name a file elsewhere.
            for name in
                names.iter().filter(|name| Path::new(name).file_name() == Some(name.as_ref()))
            {
                files.add(&dir.join(name), kind);
            }
        }
        files.follow_imports();
        files.memory
    }

    /// The user's own file goes into the system prompt, which is never recorded.
    fn unrecorded(
        &self,
        places: &Places,
        folder: &Path,
        info: &SessionInfo,
        _reads: &dyn Fn() -> Vec<PathBuf>,
    ) -> UnrecordedFiles {
        UnrecordedFiles::at_start(self.memory(places, folder, &[]), |file| {
            file.kind == FileKind::User || !info.recorded.startup_memory
        })
    }
}

impl Format for Gemini {
    type Row = Row;

    fn row(record: &Object, place: Place) -> Row {
        Row::new(record, place)
    }

    fn is_whole(row: &Row) -> bool {
        !row.messages.is_empty()
    }

    fn pieces(record: &Object) -> Vec<Piece> {
        row::pieces(record)
    }

    fn link(rows: &[Row], session: Session) -> Option<Session> {
        history::link(rows, session)
    }
}

#[cfg(test)]
mod tests;
