//! A sentence's life: its fate at each compaction after it was said, and when it was said again.

use serde::Serialize;
use ts_rs::TS;

use super::comparison::{compare, said_after};
use crate::Analysis;
use crate::matching::{Fate, Lack, Match, find};
use crate::transcript::ItemIndex;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Stage {
    pub compaction: usize,
    pub fate: Fate,
    pub lack: Option<Lack>,
    /// The message that said it again before the next compaction.
    pub said_again: Option<ItemIndex>,
}

/// The compactions that met a part of the message `item` while the window still had it.
pub fn life(analysis: &Analysis, item: ItemIndex, part: usize) -> Vec<Stage> {
    let stage = |compaction: usize| {
        let comparison = compare(analysis, compaction);
        let compared = comparison.messages.iter().find(|one| one.message.item == item)?;
        let found = (*compared.matches.get(part)?)?;
        let said_again = (!found.is_kept()).then(|| {
            let later = said_after(analysis, compaction);
            let again = find(&compared.message, part, &later);
            later.source(again.passage().filter(|_| again.is_kept())?).index
        });
        let lack = if let Match::Partial(_, lack) = found { Some(lack) } else { None };
        Some(Stage { compaction, fate: found.fate(), lack, said_again: said_again.flatten() })
    };
    (0..analysis.session.compactions.len()).filter_map(stage).collect()
}
