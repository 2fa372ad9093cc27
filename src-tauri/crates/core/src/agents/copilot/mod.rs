//! GitHub Copilot CLI.
//!
//! A session is a list of events. Those of subagents lie among them, each with its agent's id.
//! Most clients record no request's size, so `sizes` works them out.

mod asking;
mod event;
mod history;
mod hook;
mod sizes;

use std::path::{Path, PathBuf};

use event::Event;

use super::{Agent, Configured, Habits};
use crate::memory::{FileKind, Files, Layout, Memory, Trigger};
use crate::models::{Tokenizer, USUAL_WINDOW};
use crate::transcript::jsonl::{self, Format, Object, Place};
use crate::transcript::{
    Discovered, Found, Importer, Piece, Session, SessionInfo, SessionKey, Source, Thread,
};
use crate::{Places, Result, facts};

pub(super) struct Copilot;

const MEMORY_FILES: [&str; 4] =
    [".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md"];

const HABITS: Habits = Habits {
    id: "copilot",
    name: "Copilot CLI",
    memory: Layout {
        // Having something to look for makes a survey walk the project, which its rules' globs need.
        nested: &[".github/instructions"],
        ..Layout::plain(MEMORY_FILES[0], "copilot-instructions.md", &[])
    },
    tokenizer: Tokenizer::Other,
    assumed_window: None,
    reserve: 30_000,
    compacts_at: |window| window / 5 * 4,
    spawning_tools: &["task"],
    compact_command: "/compact",
    clear_command: "/clear",
    startup_command: Some("/context"),
    effort_command: Some("/model"),
    bare_startup: 18_000,
    steers_compaction: false,
    steering_headings: &[],
};

fn home(places: &Places) -> PathBuf {
    places.variable("COPILOT_HOME").map_or_else(|| places.home.join(".copilot"), PathBuf::from)
}

impl Agent for Copilot {
    fn habits(&self) -> &'static Habits {
        &HABITS
    }

    fn roots(&self, places: &Places) -> Vec<PathBuf> {
        vec![home(places)]
    }

    fn locations(&self, root: &Path) -> Vec<PathBuf> {
        vec![root.join("session-state")]
    }

    /// `ID/events.jsonl`, or from earlier clients `ID.jsonl`.
    fn discover(&self, dir: &Path) -> Discovered {
        let mut all = Discovered::default();
        let file = |entry: PathBuf| {
            if jsonl::is_jsonl(&entry) { entry } else { entry.join("events.jsonl") }
        };
        all.found = all.entries(dir).into_iter().map(file).filter_map(Found::file).collect();
        all
    }

    fn sessions_in(&self, file: &Path) -> Vec<SessionKey> {
        file.ends_with("events.jsonl").then(|| file.into()).into_iter().collect()
    }

    fn is_named(&self, key: &SessionKey, start: &str) -> bool {
        key.name() == "events" && self.copy_name(key).starts_with(start)
    }

    fn copy_name(&self, key: &SessionKey) -> String {
        let dir = key.path.parent().filter(|_| key.name() == "events");
        dir.and_then(Path::file_name).map_or_else(|| key.name(), |id| id.to_string_lossy().into())
    }

    fn recognises(&self, start: &[u8]) -> bool {
        jsonl::any_record(start, |record| {
            matches!(&*record.text("type"), "session.start" | "user.message" | "assistant.message")
                && record.get("data").exists()
        })
    }

    fn import(&self, key: &SessionKey, source: Source) -> Result<Box<dyn Importer>> {
        jsonl::import::<Self>(key, source)
    }

    fn subagent(&self, parent: &SessionKey, thread: &Thread) -> Option<SessionKey> {
        let Thread::Inline(line) = thread else { return None };
        Some(SessionKey { path: parent.path.clone(), part: Some(line.to_string()) })
    }

    /// It gives a model no more room than this, whatever the model's maker does.
    fn configured(&self, _: &Places, _: Option<&Path>, info: &SessionInfo, _: &str) -> Configured {
        Configured {
            usual_compact_window: info.window.or(Some(USUAL_WINDOW)),
            ..Configured::default()
        }
    }

    fn memory(&self, places: &Places, folder: &Path, _subfolders: &[PathBuf]) -> Memory {
        let (mut files, home) = (Files::new(places, folder), home(places));
        files.add(&home.join("copilot-instructions.md"), FileKind::User);
        rules(&mut files, &home.join("instructions"), folder);
        let named = places
            .variable("COPILOT_CUSTOM_INSTRUCTIONS_DIRS")
            .map(|all| all.to_string_lossy())
            .unwrap_or_default();
        let named =
            named.split(',').map(|dir| places.expand(dir.trim())).filter(|dir| dir.is_absolute());
        for dir in files.folders().into_iter().chain(named) {
            for name in MEMORY_FILES {
                files.add(
                    &dir.join(name),
                    if folder.starts_with(&dir) { files.kind_in(&dir) } else { FileKind::User },
                );
            }
            rules(
                &mut files,
                &dir.join(".github/instructions"),
                if folder.starts_with(&dir) { &dir } else { folder },
            );
        }
        files.follow_imports();
        files.memory
    }
}

/// The `*.instructions.md` below `dir`. Their `applyTo` counts from `base`.
fn rules(files: &mut Files, dir: &Path, base: &Path) {
    files.memory.expected.push(dir.to_owned());
    let found = walkdir::WalkDir::new(dir).sort_by_file_name().into_iter().flatten();
    for entry in
        found.filter(|entry| entry.file_name().to_string_lossy().ends_with(".instructions.md"))
    {
        let Some(file) = files.add(entry.path(), FileKind::Rule) else { continue };
        let globs =
            file.source.field("applyTo").map(|field| field.values.clone()).unwrap_or_default();
        if globs.iter().any(|glob| !matches!(&**glob, "**" | "**/*")) {
            let reason = facts::memory_applies_to(globs.join(", "));
            file.on_demand(reason, Some(Trigger::matching(base, &globs).0));
        }
    }
}

impl Format for Copilot {
    type Row = Event;

    fn row(record: &Object, place: Place) -> Event {
        Event::new(record, place)
    }

    fn is_whole(event: &Event) -> bool {
        event.time.is_some()
    }

    fn pieces(record: &Object) -> Vec<Piece> {
        event::pieces(record)
    }

    /// A key's part is the line on which a subagent started.
    fn link(events: &[Event], session: Session) -> Option<Session> {
        history::link(events, session)
    }
}

#[cfg(test)]
mod tests;
