//! Finds the transcripts below a folder.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::Error;
use crate::transcript::{Discovered, Found, Revision, SessionKey, written};

/// No agent's transcripts lie deeper. This also ends link loops.
const DEEPEST: usize = 6;

pub(crate) fn is_jsonl(path: &Path) -> bool {
    path.to_string_lossy().trim_end_matches(".zst").ends_with(".jsonl")
}

/// `wanted` is asked about the name of each file and folder. A folder that is named after a
/// transcript beside it holds that session's subagents, and is left out.
pub(crate) fn walk(folder: &Path, wanted: fn(&str) -> bool) -> Discovered {
    let mut walk = Walk { all: Discovered::default(), visited: FxHashSet::default(), wanted };
    walk.folder(folder, DEEPEST);
    walk.all
}

struct Walk {
    all: Discovered,
    /// Where followed links led, so that none leads to a folder twice.
    visited: FxHashSet<PathBuf>,
    wanted: fn(&str) -> bool,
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
            Err(error) => return self.all.unreadable.push(Error::io(folder, &error).text()),
        };
        if !self.visited.insert(crate::paths::real(folder)) {
            return;
        }
        let mut entries: Vec<_> = entries
            .flatten()
            .filter(|entry| (self.wanted)(&entry.file_name().to_string_lossy()))
            .collect();
        // A link to a folder comes after the folder, and a compressed file after the plain one.
        entries.sort_by_cached_key(|entry| {
            (entry.file_type().is_ok_and(|kind| kind.is_symlink()), entry.file_name())
        });
        let (mut folders, mut sessions) = (Vec::new(), FxHashSet::default());
        for key in entries.iter().map(|entry| SessionKey::from(entry.path())) {
            match key.path.metadata() {
                Ok(metadata) if metadata.is_dir() => folders.push(key),
                Ok(metadata)
                    if metadata.is_file()
                        && metadata.len() > 0
                        && is_jsonl(&key.path)
                        && sessions.insert(key.name()) =>
                {
                    self.all.found.push(Found {
                        key,
                        revision: Revision::of_file(&metadata),
                        written: written(&metadata),
                    });
                }
                _ => {}
            }
        }
        for below in folders.iter().filter(|below| depth > 1 && !sessions.contains(&below.name())) {
            self.folder(&below.path, depth - 1);
        }
    }
}
