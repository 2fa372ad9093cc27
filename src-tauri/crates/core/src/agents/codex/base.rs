//! From 0.146 a fork does not copy its history. It names a thread, and how much of that it shares.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::Codex;
use crate::agents::Agent;
use crate::transcript::jsonl::Object;
use crate::transcript::open_plain;

const MOST_FORKS: usize = 64;
const LONGEST_META: u64 = 4 << 20;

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
    let found = Codex.holders(root).into_iter().flat_map(|holder| Codex.discover(&holder).found);
    // Names start with the time, so this also ends any loop.
    let earlier = found
        .map(|found| found.key)
        .filter(|key| Codex.is_named(key, &thread) && key.path.file_name() < path.file_name());
    Some((earlier.max_by_key(|key| key.name())?.path, length))
}
