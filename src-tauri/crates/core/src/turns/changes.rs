//! The later sentences that may change or take back an earlier one. Words cannot tell whether they
//! do, so nothing is removed: whoever is shown the earlier sentence is shown these too.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::message::{Part, UserMessage, messages};
use crate::analysis::{Analysis, Key};
use crate::language::{Cue, TermKind};
use crate::text::one_line;
use crate::transcript::{Category, ItemIndex, Millis};
use crate::{Text, facts};

/// Of those that may change a sentence, the newest few are its present state.
const SHOWN: usize = 2;
/// Of the sentences that have one word, this many of the newest are tried. It keeps the work linear.
const TRIED: usize = 200;

/// A later sentence of the user's, to show beside an earlier one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct LaterWords {
    pub index: ItemIndex,
    pub line: u32,
    pub time: Option<Millis>,
    pub text: String,
}

/// A sentence on one line, with what may change it.
pub(crate) fn with_later(text: &str, later: &[LaterWords]) -> Text {
    let later = later.iter().map(|one| facts::turn_said_later(one_line(&one.text)));
    Text::join([one_line(text).into()].into_iter().chain(later), " ")
}

/// The typed sentences of the conversation as it is now, indexed by their words.
pub(crate) struct Changes {
    /// In order: each message, and the place in it.
    sentences: Vec<(Arc<UserMessage>, usize)>,
    having: FxHashMap<u64, Vec<usize>>,
}

impl Changes {
    pub fn of(analysis: &Analysis) -> Arc<Self> {
        analysis.cached(Key::Changes, || {
            let history = analysis.session.history(analysis.session.compactions.len());
            let mut all = Self { sentences: Vec::new(), having: FxHashMap::default() };
            for message in messages(analysis, history).iter().filter(|one| !one.is_document) {
                for (at, part) in
                    message.parts.iter().enumerate().filter(|(_, part)| part.is_typed())
                {
                    for key in keys(part, false) {
                        all.having.entry(key).or_default().push(all.sentences.len());
                    }
                    all.sentences.push((message.clone(), at));
                }
            }
            all
        })
    }

    /// For one sentence of a message, the oldest first.
    pub fn after(
        &self,
        analysis: &Analysis,
        message: &UserMessage,
        at: usize,
    ) -> Vec<(Arc<UserMessage>, usize)> {
        let old = &message.parts[at];
        let place = |item, at| {
            self.sentences.partition_point(|(own, place)| (own.item, *place) <= (item, at))
        };
        let (first, next_message) = (place(message.item, at), place(message.item, usize::MAX));
        let part = |place: usize| &self.sentences[place].0.parts[self.sentences[place].1];
        let words = keys(old, false);
        let mut shared: FxHashMap<usize, usize> = FxHashMap::default();
        for places in words.iter().filter_map(|key| self.having.get(key)) {
            for place in places.iter().rev().take(TRIED).take_while(|place| **place >= first) {
                *shared.entry(*place).or_default() += 1;
            }
        }
        let mut found: Vec<usize> = (shared.into_iter())
            .filter(|(place, shared)| {
                let new = part(*place);
                shared * 2 >= words.len()
                    && (new.cues.has(Cue::Change) && new.flat != old.flat
                        || *place >= next_message && differs(old, new, *shared, words.len()))
            })
            .map(|(place, _)| place)
            .collect();
        // A bare "never mind" is about what was said just before it.
        let end = self.sentences.get(next_message).map_or(first, |(next, _)| place(next.item, 0));
        let is_bare =
            |place: &usize| part(*place).cues.has(Cue::Change) && part(*place).terms.len() <= 1;
        found.extend((first..end.max(next_message)).filter(is_bare));
        // "Change nothing" is as good as lifted by the message after which the edits began.
        if old.cues.has(Cue::HandsOff) {
            let items = &analysis.session.items;
            let from = self.sentences.get(next_message).map_or(items.len(), |(next, _)| next.item);
            let edit = (from..items.len()).find(|at| items[*at].category == Category::Edit);
            found.extend(edit.map(|edit| place(edit, 0) - 1));
        }
        found.sort_unstable();
        found.dedup();
        let newest = &found[found.len().saturating_sub(SHOWN)..];
        newest.iter().map(|place| self.sentences[*place].clone()).collect()
    }

    /// The same, to show.
    pub fn words(&self, analysis: &Analysis, message: &UserMessage, at: usize) -> Vec<LaterWords> {
        let shown = |(later, at): (Arc<UserMessage>, usize)| {
            let (index, item) = (later.item, &analysis.session.items[later.item]);
            LaterWords { index, line: item.line, time: item.time, text: later.quote(at) }
        };
        self.after(analysis, message, at).into_iter().map(shown).collect()
    }
}

fn keys(part: &Part, numbers: bool) -> FxHashSet<u64> {
    let wanted = part.terms.iter().filter(|term| (term.kind == TermKind::Number) == numbers);
    wanted.map(|term| term.key).collect()
}

/// Whether a sentence on a limit's subject says something else than the limit does.
fn differs(old: &Part, new: &Part, shared: usize, words: usize) -> bool {
    let is_repeat = || {
        shared == words
            && keys(old, true) == keys(new, true)
            && old.cues.has(Cue::Denial) == new.cues.has(Cue::Denial)
    };
    (old.limit.is_some() || old.cues.has(Cue::Rule)) && shared >= words.min(2) && !is_repeat()
}
