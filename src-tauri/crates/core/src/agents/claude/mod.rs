//! Claude Code.
//!
//! Each record becomes a [`Row`] by itself, in parallel. `thread` then indexes the rows of one
//! conversation, and `steps` follows their parent links to find each request's window.

mod asking;
mod attachment;
mod caller;
mod folders;
mod hook;
mod info;
mod limits;
mod memory;
mod message;
mod permissions;
mod row;
mod speaker;
mod steps;
mod tail;
mod thread;
mod tools;

use std::path::{Path, PathBuf};

pub(crate) use folders::{Folders, folder_name};
use memory::Config;
use row::Row;

use super::{Agent, Configured, Habits};
use crate::memory::{Layout, Memory, UnrecordedFiles};
use crate::models::Tokenizer;
use crate::transcript::jsonl::{self, Format, Object, Place};
use crate::transcript::{
    Discovered, Importer, Item, Millis, Origin, Piece, Session, SessionInfo, SessionKey, Source,
    Thread,
};
use crate::{Places, Result};

pub(crate) struct Claude;

/// How long the client keeps a transcript, unless its settings say otherwise.
const USUAL_DAYS: i64 = 30;

const RESERVE: u32 = 33_000;

const HABITS: Habits = Habits {
    id: "claude-code",
    name: "Claude Code",
    memory: Layout {
        main_file: "CLAUDE.md",
        user_file: "CLAUDE.md",
        rules_folder: Some(".claude/rules/"),
        nested: &["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude"],
        usually_ignored: &["CLAUDE.local.md"],
        foreign_folders: &[".claude/worktrees"],
        expected: &[
            "CLAUDE.md",
            "CLAUDE.local.md",
            "AGENTS.md",
            ".claude/CLAUDE.md",
            ".claude/rules",
            ".claude/skills",
            ".claude/agents",
        ],
    },
    tokenizer: Tokenizer::Dense,
    reserve: RESERVE,
    assumed_window: Some(200_000),
    compacts_at: |window| window.saturating_sub(RESERVE).max(window / 2),
    spawning_tools: &["Task", "Agent"],
    compact_command: "/compact",
    clear_command: "/clear",
    startup_command: Some("/context"),
    effort_command: Some("/effort"),
    bare_startup: 25_000,
    steers_compaction: true,
    steering_headings: &[
        "Compact Instructions",
        "Compaction instruction",
        "Summary instruction",
        "When compacting",
    ],
};

/// Whether the client started this process for a plugin.
fn runs_as_plugin(places: &Places) -> bool {
    places.variable("CLAUDE_PLUGIN_ROOT").is_some()
}

impl Agent for Claude {
    fn habits(&self) -> &'static Habits {
        &HABITS
    }

    fn roots(&self, places: &Places) -> Vec<PathBuf> {
        let legacy = Some(places.home.join(".config/claude"));
        [places.claude()]
            .into_iter()
            .chain(
                legacy
                    .into_iter()
                    .chain(folders::of_cowork(places))
                    .filter(|root| root.join("projects").is_dir()),
            )
            .collect()
    }

    fn locations(&self, root: &Path) -> Vec<PathBuf> {
        vec![root.join("projects")]
    }

    /// Set-aside copies and the summariser's own calls are not sessions.
    fn discover(&self, dir: &Path) -> Discovered {
        jsonl::walk(dir, |name| {
            !matches!(name, "memory" | "tool-results")
                && !name.contains(".orphaned-")
                && !name.starts_with("agent-acompact-")
        })
    }

    fn sessions_in(&self, file: &Path) -> Vec<SessionKey> {
        let key = SessionKey::from(file);
        (jsonl::is_jsonl(file) && !key.name().starts_with("agent-"))
            .then_some(key)
            .into_iter()
            .collect()
    }

    fn is_named(&self, key: &SessionKey, start: &str) -> bool {
        key.name().starts_with(start) || key.name().trim_start_matches("agent-").starts_with(start)
    }

    fn lifetime(&self, places: &Places, root: &Path) -> Option<Millis> {
        let config = Config::read(&places.clone().with_variable(folders::VARIABLE, root), None);
        let days = config
            .get("/cleanupPeriodDays")
            .and_then(|days| days.as_i64())
            .filter(|days| *days >= 1);
        Some(days.unwrap_or(USUAL_DAYS).min(1_000_000) * 86_400_000)
    }

    fn recognises(&self, start: &[u8]) -> bool {
        jsonl::any_record(start, |record| {
            let is_message = matches!(&*record.text("type"), "user" | "assistant")
                && record.get("message").exists();
            is_message
                || record.get("type").exists()
                    && ["uuid", "sessionId", "leafUuid"].iter().any(|key| record.get(key).exists())
        })
    }

    fn import(&self, key: &SessionKey, source: Source) -> Result<Box<dyn Importer>> {
        jsonl::import::<Records<true>>(key, source)
    }

    fn skim(&self, key: &SessionKey, source: Source) -> Result<Box<dyn Importer>> {
        jsonl::import::<Records<false>>(key, source)
    }

    fn subagent(&self, parent: &SessionKey, thread: &Thread) -> Option<SessionKey> {
        let id = match thread {
            Thread::Inline(line) => {
                return Some(SessionKey {
                    path: parent.path.clone(),
                    part: Some(line.to_string()),
                });
            }
            // The id comes from the transcript and must not lead out of the folder.
            Thread::File(id) => Some(id).filter(|id| !id.contains(['/', '\\']))?,
        };
        let mut named = [&*subagents_of(parent), parent.path.parent()?]
            .map(|folder| {
                ["jsonl", "jsonl.zst"].map(|ending| folder.join(format!("agent-{id}.{ending}")))
            })
            .into_iter()
            .flatten();
        named.find(|path| path.is_file()).map(SessionKey::from)
    }

    fn side_folder(&self, key: &SessionKey) -> Option<PathBuf> {
        Some(key.path.with_file_name(key.name()))
    }

    fn configured(
        &self,
        places: &Places,
        folder: Option<&Path>,
        info: &SessionInfo,
        model: &str,
    ) -> Configured {
        limits::configured(&Config::read(places, folder), info, model)
    }

    fn compacts_when_idle(&self) -> Option<Millis> {
        Some(50 * 60_000)
    }

    fn held_down_window(&self, fired: u32, usual: u32) -> Option<u32> {
        const LEAST_WINDOW: u32 = 100_000;
        let (habits, ordinary) = (self.habits(), crate::models::USUAL_WINDOW);
        let is_early = (LEAST_WINDOW - habits.reserve..usual / 2).contains(&fired)
            && fired < (habits.compacts_at)(usual) / 4 * 3;
        let rounded = (fired + habits.reserve + 5000) / 10_000 * 10_000;
        is_early.then_some(if (150_000..ordinary).contains(&fired) { ordinary } else { rounded })
    }

    fn has_recall(&self, places: &Places, folder: Option<&Path>) -> bool {
        let mut config = Config::read(places, folder);
        runs_as_plugin(places)
            || config.our_plugin().is_some()
            || config.has_our_server(places, folder)
    }

    fn memory(&self, places: &Places, folder: &Path, subfolders: &[PathBuf]) -> Memory {
        memory::newest(places, folder, subfolders)
    }

    fn unrecorded(
        &self,
        places: &Places,
        folder: &Path,
        info: &SessionInfo,
        reads: &dyn Fn() -> Vec<PathBuf>,
    ) -> UnrecordedFiles {
        memory::unrecorded(places, folder, info, reads)
    }
}

fn subagents_of(parent: &SessionKey) -> PathBuf {
    parent.path.with_file_name(parent.name()).join("subagents")
}

/// With or without the work: the replies and the tools' results, which are most of the text.
struct Records<const WITH_WORK: bool>;

impl<const WITH_WORK: bool> Format for Records<WITH_WORK> {
    type Row = Row;

    fn row(record: &Object, place: Place) -> Row {
        Row::new(record, place, WITH_WORK)
    }

    fn is_whole(row: &Row) -> bool {
        row.uuid.is_some()
    }

    fn pieces(record: &Object) -> Vec<Piece> {
        row::pieces(record, &record.object("message"), WITH_WORK)
    }

    /// A key's part is the first line of a subagent that an old client kept inline.
    fn link(rows: &[Row], mut session: Session) -> Option<Session> {
        let inline = session.key.part.as_ref().map(|line| line.parse()).transpose().ok()?;
        let mut thread = thread::Thread::index(rows, inline)?;
        session.info = info::session_info(rows, &thread, &session.key);
        session.items = std::mem::take(&mut thread.items);
        session.problems = std::mem::take(&mut thread.problems);
        session.spawns = std::mem::take(&mut thread.spawns);
        let queued = thread.rows.iter().filter(|row| matches!(row.kind, row::Kind::Queue(_)));
        session.queued =
            queued.filter_map(|row| row.parts.first().map(|part| part.item.clone())).collect();
        let is_stop = |item: &&Item| {
            item.origin == Origin::Client && item.label.starts_with(speaker::STOPPED)
        };
        session.stops = session.items.iter().filter(is_stop).map(|item| item.line).collect();
        steps::follow(&thread, &mut session);
        Some(session)
    }
}

#[cfg(test)]
mod speaker_tests;
#[cfg(test)]
mod tests;
