//! Memory files as a transcript recorded them, against the disk now.

use crate::facts;
use std::path::Path;
use std::time::Duration;

use rustc_hash::FxHashSet;
use serde::Serialize;
use similar::{ChangeTag, TextDiff};
use ts_rs::TS;

use crate::Analysis;
use crate::memory::{Loads, Memory, MemoryFile};
use crate::transcript::{Category, ItemIndex, Millis, Origin, written};

const MOST_LINES: usize = 400;
/// A file written this soon after a session's last message was edited while it was still open.
const STILL_OPEN: Millis = 60 * 60_000;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Drift {
    pub path: String,
    /// Each line after `+`, `-` or a space. Empty if nothing changed, or the old text is not recorded.
    pub lines: Vec<String>,
    pub recorded: bool,
    /// It was edited during the session, and the model still has the old text.
    pub stale: bool,
}

/// For the files that the session recorded, or edited after loading them.
pub fn drift(analysis: &Analysis, memory: &Memory) -> Vec<Drift> {
    let held: FxHashSet<ItemIndex> =
        analysis.session.items_in(&analysis.session.now).into_iter().collect();
    memory
        .files
        .iter()
        .filter(|file| file.is_instructions())
        .filter_map(|file| drift_of(analysis, file, &held))
        .collect()
}

fn drift_of(analysis: &Analysis, file: &MemoryFile, held: &FxHashSet<ItemIndex>) -> Option<Drift> {
    let session = &analysis.session;
    let last = |category, origins: &[Origin]| {
        session.items.iter().rposition(|item| {
            item.category == category
                && origins.contains(&item.origin)
                && !item.failed
                && item
                    .path
                    .as_ref()
                    .is_some_and(|path| analysis.path_now(path) == Path::new(&file.path))
        })
    };
    let (path, edit) = (file.path.clone(), last(Category::Edit, &[Origin::Result]));
    let Some(index) = last(Category::Memory, &[Origin::Startup, Origin::OnDemand]) else {
        let stale = file.loads == Loads::Start && edit.is_some_and(|edit| held.contains(&edit));
        return stale.then_some(Drift { path, lines: Vec::new(), recorded: false, stale });
    };
    let content = session.content(index);
    // The client's own warning follows a file that it cut.
    let then = content
        .own_words()
        .split("\n\n> WARNING: ")
        .next()
        .unwrap_or_default()
        .replace("\r\n", "\n");
    let lines = changes(then.trim(), &file.text);
    let written = Path::new(&file.path).metadata().map_or(0, |metadata| written(&metadata));
    let during =
        session.info.ended.is_some_and(|ended| written <= ended + STILL_OPEN) || edit > Some(index);
    Some(Drift {
        path,
        stale: !lines.is_empty() && during && held.contains(&index),
        lines,
        recorded: true,
    })
}

/// The changed lines, with two around each.
fn changes(old: &str, new: &str) -> Vec<String> {
    let [old, new] =
        [old, new].map(|text| if text.is_empty() { String::new() } else { format!("{text}\n") });
    let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(&old, &new);
    let mut changes = diff
        .grouped_ops(2)
        .into_iter()
        .flatten()
        .flat_map(|op| diff.iter_changes(&op).collect::<Vec<_>>());
    let line = |change: similar::Change<&str>| {
        let sign = match change.tag() {
            ChangeTag::Delete => '-',
            ChangeTag::Insert => '+',
            ChangeTag::Equal => ' ',
        };
        format!("{sign}{}", crate::text::head(change.value().trim_end(), 1000))
    };
    let mut lines: Vec<String> = changes.by_ref().take(MOST_LINES).map(line).collect();
    let more = Some(changes.count()).filter(|more| *more > 0);
    lines.extend(more.map(|n| format!(" {}", facts::common_more(n))));
    lines
}
