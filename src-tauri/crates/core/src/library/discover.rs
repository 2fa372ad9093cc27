//! Where transcripts lie below a config folder.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::transcript::{SessionRef, Stamp, Thread};

pub(super) struct Found {
    pub path: PathBuf,
    pub stamp: Stamp,
}

/// `projects/<project>/<session>/subagents/<group>/` is as deep as they go. This also ends link loops.
const DEEPEST: usize = 5;

pub(super) fn is_config_folder(folder: &Path) -> bool {
    let mut walk = Walk::default();
    walk.folder(&folder.join("projects"), 2);
    walk.found.iter().take(20).any(|file| crate::transcript::Session::open(&file.path).is_ok())
}

/// The transcripts, and a message for each folder that could not be read.
pub(super) fn transcripts(roots: &[PathBuf]) -> (Vec<Found>, Vec<String>) {
    let mut walk = Walk::default();
    for root in roots {
        walk.folder(&root.join("projects"), DEEPEST);
    }
    (walk.found, walk.unreadable)
}

#[derive(Default)]
struct Walk {
    found: Vec<Found>,
    unreadable: Vec<String>,
    /// Where followed links led, so that none leads to a folder twice.
    visited: rustc_hash::FxHashSet<PathBuf>,
}

impl Walk {
    fn folder(&mut self, folder: &Path, depth: usize) {
        let entries = match fs::read_dir(folder) {
            Ok(entries) => entries,
            Err(error) if error.kind() == ErrorKind::NotFound => return,
            Err(error) => return self.unreadable.push(Error::io(folder, &error).to_string()),
        };
        if !self.visited.insert(folder.canonicalize().unwrap_or_else(|_| folder.to_owned())) {
            return;
        }
        let mut entries: Vec<_> = entries.flatten().collect();
        // Real folders first, so that a link to one is the one left out.
        entries.sort_by_key(|entry| entry.file_type().is_ok_and(|kind| kind.is_symlink()));
        let mut folders = Vec::new();
        let mut sessions = rustc_hash::FxHashSet::default();
        for path in entries.iter().map(fs::DirEntry::path) {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            match path.metadata() {
                Ok(about) if about.is_dir() => folders.push((name, path)),
                Ok(about) if about.is_file() && about.len() > 0 && is_transcript(&name) => {
                    let stamp = Stamp::of(&about);
                    sessions.insert(name);
                    self.found.push(Found { path, stamp });
                }
                _ => {}
            }
        }
        for (name, path) in folders {
            // A session's own folder holds its subagents, which are listed only without it.
            let has_parent = sessions.contains(&format!("{name}.jsonl"));
            if depth > 1 && !has_parent && !matches!(&*name, "memory" | "tool-results") {
                self.folder(&path, depth - 1);
            }
        }
    }
}

/// Set-aside copies and the summariser's own calls are not sessions.
fn is_transcript(name: &str) -> bool {
    name.ends_with(".jsonl") && !name.contains(".orphaned-") && !name.starts_with("agent-acompact-")
}

pub fn is_subagent(transcript: &Path) -> bool {
    transcript.file_name().is_some_and(|name| name.to_string_lossy().starts_with("agent-"))
}

/// Whether `id` is the id of the session in this file, or the start of it.
pub(super) fn names_session(file_name: &str, id: &str) -> bool {
    file_name.starts_with(id)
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
    let name = format!("agent-{id}.jsonl");
    let nested = parent.with_extension("").join("subagents").join(&name);
    [nested, parent.with_file_name(name)]
        .into_iter()
        .find(|path| path.is_file())
        .map(SessionRef::from)
}
