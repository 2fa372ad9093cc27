//! pi.
//!
//! A session is a tree of entries in one file. A request's window is its chain of parents, back to
//! the entry that the last compaction kept first.

mod asking;
mod entry;
mod hook;
mod tree;

use std::path::{Path, PathBuf};

use entry::Entry;

use super::{Agent, Configured, Habits, Line};
use crate::memory::{FileKind, Files, Layout, Memory};
use crate::models::Tokenizer;
use crate::transcript::jsonl::{self, Format, Object, Place};
use crate::transcript::{
    Discovered, Importer, Piece, Session, SessionInfo, SessionKey, Source, Thread,
};
use crate::{Places, Result};

pub(super) struct Pi;

const RESERVE: u32 = 16_384;
const MEMORY_FILES: [&str; 5] =
    ["AGENTS.override.md", "AGENTS.md", "AGENTS.MD", "CLAUDE.md", "CLAUDE.MD"];

const HABITS: Habits = Habits {
    id: "pi",
    name: "pi",
    memory: Layout::plain("AGENTS.md", "AGENTS.md", &[]),
    tokenizer: Tokenizer::Other,
    assumed_window: None,
    reserve: RESERVE,
    compacts_at: |window| window.saturating_sub(RESERVE),
    spawning_tools: &[],
    compact_command: "/compact",
    clear_command: "/new",
    startup_command: None,
    effort_command: Some("/settings"),
    bare_startup: 3000,
    steers_compaction: true,
    steering_headings: &[],
};

fn home(places: &Places) -> PathBuf {
    places
        .variable("PI_CODING_AGENT_DIR")
        .map_or_else(|| places.home.join(".pi/agent"), |named| places.expand(named))
}

impl Agent for Pi {
    fn habits(&self) -> &'static Habits {
        &HABITS
    }

    fn roots(&self, places: &Places) -> Vec<PathBuf> {
        vec![home(places)]
    }

    fn locations(&self, root: &Path) -> Vec<PathBuf> {
        vec![root.join("sessions")]
    }

    fn extra_locations(&self, places: &Places) -> Vec<PathBuf> {
        let home = home(places);
        let set = || {
            Some(
                places.expand(
                    Files::new(places, &home).settings(&home.join("settings.json"))["sessionDir"]
                        .as_str()?,
                ),
            )
        };
        let named =
            places.variable("PI_CODING_AGENT_SESSION_DIR").map(|named| places.expand(named));
        named.or_else(set).filter(|folder| folder.is_absolute()).into_iter().collect()
    }

    fn discover(&self, dir: &Path) -> Discovered {
        jsonl::walk(dir, |_| true)
    }

    fn sessions_in(&self, file: &Path) -> Vec<SessionKey> {
        let key = SessionKey::from(file);
        (jsonl::is_jsonl(file) && self.is_named(&key, "")).then_some(key).into_iter().collect()
    }

    /// A file is called `TIMESTAMP_ID`.
    fn is_named(&self, key: &SessionKey, start: &str) -> bool {
        key.name().split_once("Z_").is_some_and(|(_, id)| id.starts_with(start))
    }

    fn recognises(&self, start: &[u8]) -> bool {
        jsonl::any_record(start, |record| match &*record.text("type") {
            "session" => record.get("cwd").exists(),
            "message" => record.object("message").get("role").exists(),
            _ => false,
        })
    }

    fn import(&self, key: &SessionKey, source: Source) -> Result<Box<dyn Importer>> {
        jsonl::import::<Self>(key, source)
    }

    fn subagent(&self, _parent: &SessionKey, _thread: &Thread) -> Option<SessionKey> {
        None
    }

    fn configured(
        &self,
        places: &Places,
        folder: Option<&Path>,
        _: &SessionInfo,
        _: &str,
    ) -> Configured {
        let mut dirs = folder.map(|folder| folder.join(".pi")).into_iter().chain([home(places)]);
        let reserve = dirs.find_map(|dir| {
            let settings = Files::new(places, &dir).settings(&dir.join("settings.json"));
            settings["compaction"]["reserveTokens"].as_u64()?.try_into().ok()
        });
        Configured { line: reserve.map(Line::Leaving), ..Configured::default() }
    }

    fn memory(&self, places: &Places, folder: &Path, _subfolders: &[PathBuf]) -> Memory {
        let (mut files, home) = (Files::new(places, folder), home(places));
        for name in ["SYSTEM.md", "APPEND_SYSTEM.md"] {
            files.first_of([folder.join(".pi").join(name), home.join(name)], FileKind::Rule);
        }
        // Where case does not count, `.MD` would find the same file again.
        let within = |dir: &Path| {
            let is_twin = |path: &PathBuf| {
                path.extension() == Some("MD".as_ref()) && path.with_extension("md").exists()
            };
            MEMORY_FILES.map(|name| dir.join(name)).into_iter().filter(move |path| !is_twin(path))
        };
        files.first_of(within(&home), FileKind::User);
        for dir in folder.ancestors().collect::<Vec<_>>().into_iter().rev() {
            files.first_of(within(dir), files.kind_in(dir));
        }
        files.memory
    }
}

impl Format for Pi {
    type Row = Entry;

    fn row(record: &Object, place: Place) -> Entry {
        Entry::new(record, place)
    }

    fn is_whole(entry: &Entry) -> bool {
        entry.time.is_some()
    }

    fn pieces(record: &Object) -> Vec<Piece> {
        entry::pieces(record)
    }

    fn link(entries: &[Entry], session: Session) -> Option<Session> {
        tree::link(entries, session)
    }
}

#[cfg(test)]
mod tests;
