//! Memory files that had been loaded on demand and that a compaction lost, and when each came back.

use serde::Serialize;
use ts_rs::TS;

use crate::marks::Marked;
use crate::transcript::{Category, ItemIndex, Origin};
use crate::window::TileId;
use crate::{Analysis, agents, paths};

#[derive(Debug, Clone, Serialize, TS)]
pub struct Instruction {
    /// That of its tile in the window before.
    pub id: TileId,
    /// Its path, as a reader in the project would write it.
    pub label: String,
    /// The first request that held it again, before the next compaction.
    pub back: Option<usize>,
    pub dismissed: bool,
}

impl Instruction {
    pub fn is_open(&self) -> bool {
        self.back.is_none() && !self.dismissed
    }
}

pub(super) fn lost(analysis: &Analysis, index: usize, dismissed: &Marked) -> Vec<Instruction> {
    let (session, compaction) = (&analysis.session, &analysis.session.compactions[index]);
    let mut lost = loaded(analysis, &session.items_in(&compaction.before));
    if lost.is_empty() {
        return Vec::new();
    }
    let after = session.items_in(session.step_after(compaction));
    // The client may put such a file back as any other that was read lately.
    let has_content = |at: &&ItemIndex| {
        let item = &session.items[**at];
        item.category == Category::Memory
            || item.path.is_some() && !matches!(item.origin, Origin::Pointer | Origin::Call)
    };
    let mut held: Vec<String> =
        after.iter().filter(has_content).map(|at| session.label(*at)).collect();
    held.extend(loaded(analysis, &after).into_iter().map(|(label, ..)| label));
    held.extend(analysis.inferred(&after).into_iter().map(|(file, _)| file.label.clone()));
    lost.retain(|(label, _, item)| !held.contains(label) && !is_in_memory(analysis, *item, &after));
    let later = loaded(analysis, &session.items_after(index).collect::<Vec<_>>());
    (lost.into_iter())
        .map(|(label, id, _)| Instruction {
            back: later
                .iter()
                .find(|(other, ..)| *other == label)
                .map(|(.., item)| session.first_sent(*item)),
            dismissed: dismissed.covers(&label),
            id,
            label,
        })
        .collect()
}

/// The result of reading one of the project's instruction files with a tool.
fn is_read_rules(analysis: &Analysis, at: ItemIndex) -> bool {
    let (info, item) = (&analysis.session.info, &analysis.session.items[at]);
    let is_read = (item.category, item.origin) == (Category::File, Origin::Result) && !item.failed;
    let Some(path) = item.path.as_deref().filter(|_| is_read) else { return false };
    let mut names =
        agents::ALL.iter().map(|agent| paths::file_name(agent.habits().memory.main_file));
    let is_inside = !path.starts_with(['/', '~']) && !path.contains(':')
        || paths::below(path, &info.project).is_some();
    let own = analysis.agent.habits().memory.main_file;
    // A client that does not write its own file down sends it all the same.
    names.any(|name| name == paths::file_name(path))
        && is_inside
        && (info.recorded.startup_memory || paths::shorten(path, &info.project) != own)
}

/// Some clients record a memory file's text without its name.
fn is_in_memory(analysis: &Analysis, read: ItemIndex, window: &[ItemIndex]) -> bool {
    let session = &analysis.session;
    let mut unnamed = window.iter().filter(|at| {
        session.items[**at].category == Category::Memory && session.items[**at].path.is_none()
    });
    unnamed.any(|at| {
        let (file, memory) = (session.content(read).text, session.content(*at).text);
        memory.lines().max_by_key(|line| line.len()).is_some_and(|line| file.contains(line.trim()))
    })
}

/// Each file once: its label, its tile's id, and the item that brought it.
fn loaded(analysis: &Analysis, items: &[ItemIndex]) -> Vec<(String, TileId, ItemIndex)> {
    let session = &analysis.session;
    let recorded = items.iter().filter_map(|&at| {
        let item = &session.items[at];
        (item.category == Category::Memory && item.origin == Origin::OnDemand
            || is_read_rules(analysis, at))
        .then(|| (session.label(at), TileId::of(item), at))
    });
    let inferred = (analysis.inferred(items).into_iter())
        .filter_map(|(file, read)| Some((file.label.clone(), TileId::on_disk(&file.path), read?)));
    let mut seen = rustc_hash::FxHashSet::default();
    recorded.chain(inferred).filter(|(label, ..)| seen.insert(label.clone())).collect()
}
