//! Codex.
//!
//! A rollout is a plain list. Each `response_item` joins the history, a `token_count` closes a
//! request, and `compacted` replaces the history. Other `event_msg` records repeat items for display.

mod asking;
mod base;
mod config;
mod history;
mod hook;
mod item;
mod memory;
mod permissions;
mod row;
mod tools;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use row::Row;
use rustc_hash::FxHashSet;

use super::{Agent, Configured, Habits, Line};
use crate::memory::{Layout, Memory};
use crate::models::Tokenizer;
use crate::transcript::jsonl::{self, Format, Object, Place};
use crate::transcript::{
    Discovered, Found, Importer, Piece, Session, SessionInfo, SessionKey, Source, Thread,
    open_plain,
};
use crate::{Places, Result};

pub(super) struct Codex;

const HABITS: Habits = Habits {
    id: "codex",
    name: "Codex",
    memory: Layout {
        main_file: "AGENTS.md",
        user_file: "AGENTS.md",
        rules_folder: None,
        nested: &[],
        usually_ignored: &[],
        foreign_folders: &[],
        expected: &["AGENTS.md", "AGENTS.override.md"],
    },
    tokenizer: Tokenizer::Other,
    reserve: 33_000,
    assumed_window: None,
    // The size that it states is 95% of the real one, and it compacts at 90%.
    compacts_at: |window| (u64::from(window) * 90 / 95) as u32,
    spawning_tools: &["spawn_agent"],
    compact_command: "/compact",
    clear_command: "/new",
    startup_command: Some("/mcp"),
    effort_command: Some("/model"),
    bare_startup: 15_000,
    steers_compaction: false,
    steering_headings: &[],
};

fn home(places: &Places) -> PathBuf {
    places.variable("CODEX_HOME").map_or_else(|| places.home.join(".codex"), PathBuf::from)
}

impl Agent for Codex {
    fn habits(&self) -> &'static Habits {
        &HABITS
    }

    fn roots(&self, places: &Places) -> Vec<PathBuf> {
        vec![home(places)]
    }

    fn locations(&self, root: &Path) -> Vec<PathBuf> {
        ["sessions", "archived_sessions"].map(|name| root.join(name)).into()
    }

    fn discover(&self, dir: &Path) -> Discovered {
        let mut all = jsonl::walk(dir, |_| true);
        // After a revert a thread goes on in a later file, whose name adds an id to the thread's.
        let thread = |found: &Found| {
            base::ids(&found.key).map(|ids| ids.split('_').next().unwrap_or_default().to_owned())
        };
        let mut seen = FxHashSet::default();
        all.found.sort_by_cached_key(|found| std::cmp::Reverse(found.key.name()));
        all.found.retain(|found| thread(found).is_none_or(|thread| seen.insert(thread)));
        all
    }

    fn sessions_in(&self, file: &Path) -> Vec<SessionKey> {
        let key = SessionKey::from(file);
        (jsonl::is_jsonl(file) && key.name().starts_with("rollout-"))
            .then_some(key)
            .into_iter()
            .collect()
    }

    fn is_named(&self, key: &SessionKey, start: &str) -> bool {
        base::ids(key).is_some_and(|ids| ids.starts_with(start))
    }

    fn recognises(&self, start: &[u8]) -> bool {
        jsonl::any_record(start, |record| {
            record.get("payload").raw().starts_with('{') && record.get("type").exists()
        })
    }

    fn import(&self, key: &SessionKey, mut source: Source) -> Result<Box<dyn Importer>> {
        let starts = base::inherited(&key.path).into_iter();
        source.inherited =
            starts.filter_map(|(path, length)| Some((Source::open(&path).ok()?, length))).collect();
        jsonl::import::<Self>(key, source)
    }

    /// With the history that it inherits, which may be deleted before it.
    fn export(&self, key: &SessionKey) -> io::Result<Box<dyn Read>> {
        let mut starts = base::inherited(&key.path).into_iter().rev();
        starts.try_fold(open_plain(&key.path)?, |rest, (path, length)| {
            Ok(Box::new(open_plain(&path)?.take(length).chain(rest)) as _)
        })
    }

    /// A rollout lies in the folder of the day it began, which may be after its parent's.
    fn subagent(&self, parent: &SessionKey, thread: &Thread) -> Option<SessionKey> {
        let Thread::File(id) = thread else { return None };
        let kept = parent.path.with_file_name(parent.name());
        let month =
            parent.path.parent()?.parent().filter(|_| parent.name().starts_with("rollout-"))?;
        let found = [&*kept, month].into_iter().flat_map(|folder| self.discover(folder).found);
        found.map(|found| found.key).find(|key| self.is_named(key, id))
    }

    fn configured(
        &self,
        places: &Places,
        folder: Option<&Path>,
        _: &SessionInfo,
        _: &str,
    ) -> Configured {
        let limit = config::Config::read(places, folder).tokens("model_auto_compact_token_limit");
        Configured { line: limit.map(Line::At), ..Configured::default() }
    }

    fn memory(&self, places: &Places, folder: &Path, _subfolders: &[PathBuf]) -> Memory {
        memory::chain(places, folder)
    }
}

impl Format for Codex {
    type Row = Row;

    fn row(record: &Object, place: Place) -> Row {
        Row::new(record, place)
    }

    fn is_whole(row: &Row) -> bool {
        row.time.is_some()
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
