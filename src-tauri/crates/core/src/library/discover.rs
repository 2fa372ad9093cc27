//! Where transcripts lie below a config folder.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::Error;
use crate::transcript::{Session, SessionRef, Stamp, Thread};

pub(super) struct Found {
    pub path: PathBuf,
    pub stamp: Stamp,
}

/// The folders of a config folder that hold transcripts: Claude Code's, and Codex's two.
pub(super) const HOLDERS: [&str; 3] = ["projects", "sessions", "archived_sessions"];
/// `projects/<project>/<session>/subagents/<group>/` is as deep as they go. This also ends link loops.
const DEEPEST: usize = 5;

pub(super) fn is_config_folder(folder: &Path) -> bool {
    let mut walk = Walk::default();
    walk.folder(&folder.join("projects"), 2);
    walk.folder(&folder.join("sessions"), 4);
    walk.found.iter().take(20).any(|file| Session::open(&file.path).is_ok())
}

/// The transcripts, and a message for each folder that could not be read.
pub(super) fn transcripts(folders: &[PathBuf]) -> (Vec<Found>, Vec<String>) {
    let mut walk = Walk::default();
    folders.iter().for_each(|folder| walk.folder(folder, DEEPEST));
    (walk.found, walk.unreadable)
}

#[derive(Default)]
struct Walk {
    found: Vec<Found>,
    unreadable: Vec<String>,
    /// Where followed links led, so that none leads to a folder twice.
    visited: FxHashSet<PathBuf>,
}

impl Walk {
    fn folder(&mut self, folder: &Path, depth: usize) {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return;
            }
            Err(error) => return self.unreadable.push(Error::io(folder, &error).to_string()),
        };
        if !self.visited.insert(folder.canonicalize().unwrap_or_else(|_| folder.to_owned())) {
            return;
        }
        let mut entries: Vec<_> = entries.flatten().collect();
        // A link to a folder comes after the folder, and a compressed file after the plain one.
        entries.sort_by_cached_key(|entry| {
            (entry.file_type().is_ok_and(|kind| kind.is_symlink()), entry.file_name())
        });
        let (mut folders, mut sessions) = (Vec::new(), FxHashSet::default());
        for path in entries.iter().map(fs::DirEntry::path) {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            match path.metadata() {
                Ok(about) if about.is_dir() => folders.push((name, path)),
                Ok(about)
                    if about.is_file()
                        && about.len() > 0
                        && is_transcript(&name)
                        && sessions.insert(transcript_name(&path)) =>
                {
                    self.found.push(Found { path, stamp: Stamp::of(&about) });
                }
                _ => {}
            }
        }
        for (name, path) in folders {
            // A session's own folder holds its subagents, which are listed only without it.
            if depth > 1
                && !sessions.contains(&name)
                && !matches!(&*name, "memory" | "tool-results")
            {
                self.folder(&path, depth - 1);
            }
        }
    }
}

/// Set-aside copies and the summariser's own calls are not sessions.
fn is_transcript(name: &str) -> bool {
    name.trim_end_matches(".zst").ends_with(".jsonl")
        && !name.contains(".orphaned-")
        && !name.starts_with("agent-acompact-")
}

/// The file's name without its endings.
pub(crate) fn transcript_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .trim_end_matches(".zst")
        .trim_end_matches(".jsonl")
        .to_owned()
}

pub fn is_subagent(transcript: &Path) -> bool {
    transcript_name(transcript).starts_with("agent-")
}

/// Whether `id` is the id of the session in this file, or the start of it.
pub(super) fn names_session(path: &Path, id: &str) -> bool {
    let name = transcript_name(path);
    let after_time =
        name.strip_prefix("rollout-").and_then(|rest| rest.get("2026-01-01T00-00-00-".len()..));
    [Some(&*name), after_time, name.strip_prefix("agent-")]
        .into_iter()
        .flatten()
        .any(|own| own.starts_with(id))
}

/// Where a subagent's records are, if they still exist.
pub(crate) fn subagent_session(parent: &Path, thread: &Thread) -> Option<SessionRef> {
    let id = match thread {
        Thread::Inline(line) => {
            return Some(SessionRef { path: parent.to_owned(), thread: Some(*line) });
        }
        // The id comes from the transcript and must not lead out of the folder.
        Thread::File(id) if id.contains(['/', '\\']) => return None,
        Thread::File(id) => id,
    };
    let (folder, own) =
        (parent.parent()?, parent.with_file_name(transcript_name(parent)).join("subagents"));
    let named = [&*own, folder].into_iter().flat_map(|folder| {
        ["jsonl", "jsonl.zst"].map(|ending| folder.join(format!("agent-{id}.{ending}")))
    });
    let by_date = || {
        // A rollout lies in the folder of the day it began, which may be after its parent's.
        let month = folder.parent().filter(|_| transcript_name(parent).starts_with("rollout-"))?;
        let found = transcripts(&[own.clone(), month.to_owned()]).0;
        found.into_iter().map(|file| file.path).find(|path| names_session(path, id))
    };
    named.into_iter().find(|path| path.is_file()).or_else(by_date).map(SessionRef::from)
}
