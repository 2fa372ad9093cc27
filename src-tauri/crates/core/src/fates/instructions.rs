//! Memory files that had been loaded on demand and that a compaction lost, and when each came back.

use serde::Serialize;
use ts_rs::TS;

use crate::marks::Marked;
use crate::transcript::{Category, ItemIndex, Origin};
use crate::window::disk_id;
use crate::{Analysis, Own};

#[derive(Debug, Clone, Serialize, TS)]
pub struct Instruction {
    /// That of its tile in the window before.
    pub id: Own,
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
        item.path.is_some() && !matches!(item.origin, Origin::Pointer | Origin::Call)
    };
    let mut held: Vec<String> =
        after.iter().filter(has_content).map(|at| session.label(*at)).collect();
    held.extend(loaded(analysis, &after).into_iter().map(|(label, ..)| label));
    lost.retain(|(label, ..)| !held.contains(label));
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

/// Each file once: its label, its tile's id, and the item that brought it.
fn loaded(analysis: &Analysis, items: &[ItemIndex]) -> Vec<(String, Own, ItemIndex)> {
    let session = &analysis.session;
    let recorded = items.iter().filter_map(|&at| {
        let item = &session.items[at];
        (item.category == Category::Memory && item.origin == Origin::OnDemand)
            .then(|| (session.label(at), Own(item.id()), at))
    });
    let inferred = (analysis.inferred(items).into_iter())
        .filter_map(|(file, read)| Some((file.label.clone(), disk_id(&file.path), read?)));
    let mut seen = rustc_hash::FxHashSet::default();
    recorded.chain(inferred).filter(|(label, ..)| seen.insert(label.clone())).collect()
}
