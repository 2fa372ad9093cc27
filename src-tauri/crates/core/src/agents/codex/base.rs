//! From 0.146 a fork does not copy its history. It names a rollout, and how much of that it shares.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::Codex;
use crate::agents::Agent;
use crate::transcript::jsonl::{Object, walk};
use crate::transcript::{SessionKey, open_plain};

const MOST_FORKS: usize = 64;
const LONGEST_META: u64 = 4 << 20;

/// What follows the time in a rollout's name: the thread's id, and after a revert the file's own.
pub(super) fn ids(key: &SessionKey) -> Option<String> {
    Some(key.name().strip_prefix("rollout-")?.get("2026-01-01T00-00-00-".len()..)?.to_owned())
}

/// The files whose starts are a rollout's history, the oldest first, each with that start's length.
pub(super) fn inherited(path: &Path) -> Vec<(PathBuf, u64)> {
    let chain = std::iter::successors(base(path), |(path, _)| base(path));
    let mut all: Vec<_> = chain.take(MOST_FORKS).collect();
    all.reverse();
    all
}

fn base(path: &Path) -> Option<(PathBuf, u64)> {
    let mut first = String::new();
    BufReader::new(open_plain(path).ok()?.take(LONGEST_META)).read_line(&mut first).ok()?;
    let base = Object::parse(first.trim_end())?.object("payload").object("history_base");
    let (thread, length) =
        (base.filled("thread_id")?, base.get("end_byte_offset").raw().parse().ok()?);
    let root = path
        .ancestors()
        .find(|folder| folder.ends_with("sessions") || folder.ends_with("archived_sessions"))?
        .parent()?;
    let found = Codex.locations(root).into_iter().flat_map(|dir| walk(&dir, |_| true).found);
    // Names start with the time, so this also ends any loop.
    let earlier = found.map(|found| found.key).filter(|key| {
        ids(key).is_some_and(|ids| ids.ends_with(&*thread))
            && key.path.file_name() < path.file_name()
    });
    Some((earlier.max_by_key(|key| key.name())?.path, length))
}
