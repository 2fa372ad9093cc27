//! What happened after a compaction. It gives the order of events, and no cause.

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde::Serialize;
use ts_rs::TS;

use crate::Analysis;
use crate::analysis::About;
use crate::language::{TermKind, clauses, term_keys};
use crate::transcript::{Category, Item, ItemIndex, Millis, Origin};
use crate::turns::UserMessage;

const MOST_TOUCHES: usize = 4;

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct Aftermath {
    /// Files that the window held before the compaction.
    pub read_again: Vec<Happening>,
    /// Commands that had failed before the compaction, and failed again.
    pub failed_again: Vec<Happening>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Happening {
    pub index: ItemIndex,
    pub time: Option<Millis>,
    pub category: Category,
    pub label: String,
    pub tokens: u32,
}

/// Up to the next compaction.
pub(super) fn aftermath(analysis: &Analysis, index: usize) -> Aftermath {
    let (session, items) = (&analysis.session, &analysis.session.items);
    let mut before = session.items_in(&session.compactions[index].before);
    before.retain(|at| items[*at].origin != Origin::Call);
    let before = || before.iter().map(|at| &items[*at]);
    let mut files: FxHashSet<_> = before()
        .filter(|item| item.category == Category::File)
        .filter_map(|item| item.path.as_ref())
        .collect();
    let failures: FxHashSet<_> =
        before().filter(|item| item.failed).map(|item| &item.label).collect();
    let mut aftermath = Aftermath::default();
    for at in session.items_after(index).filter(|at| items[*at].origin == Origin::Result) {
        let item = &items[at];
        if item.category == Category::File
            && !item.failed
            && item.path.as_ref().is_some_and(|path| files.remove(path))
        {
            aftermath.read_again.push(happening(analysis, at));
        } else if item.category == Category::Command
            && item.failed
            && failures.contains(&item.label)
        {
            aftermath.failed_again.push(happening(analysis, at));
        }
    }
    aftermath
}

fn happening(analysis: &Analysis, index: ItemIndex) -> Happening {
    let item = &analysis.session.items[index];
    Happening {
        index,
        time: item.time,
        category: item.category,
        label: analysis.session.label(index),
        tokens: analysis.replay().sizes[index],
    }
}

/// The calls that act, with the terms of what each is about. Reading and searching touch nothing.
pub(crate) struct Acts(Vec<(ItemIndex, FxHashSet<u64>)>);

impl Acts {
    fn of(analysis: &Analysis) -> Self {
        let session = &analysis.session;
        let acts = |item: &Item| {
            item.origin == Origin::Result
                && matches!(item.category, Category::Edit | Category::Command | Category::Mcp)
        };
        let all = (0..session.items.len()).filter(|at| acts(&session.items[*at]));
        Self(all.map(|at| (at, term_keys(&session.label(at)).collect())).collect())
    }

    fn among(&self, items: Range<ItemIndex>) -> &[(ItemIndex, FxHashSet<u64>)] {
        let place = |item| self.0.partition_point(|(at, _)| *at < item);
        &self.0[place(items.start)..place(items.end.max(items.start))]
    }
}

/// The acts among `items` that name what a rule names, or most of the words of one of its clauses.
pub(super) fn touching(
    analysis: &Analysis,
    message: &UserMessage,
    at: usize,
    items: Range<ItemIndex>,
) -> Vec<Happening> {
    let (acts, text) = (analysis.cached(About::Session, || Acts::of(analysis)), message.words(at));
    let rule = &message.parts[at];
    // What the agent also worked on while it knew the rule is not the rule's subject.
    let known = acts.among(message.item..items.start);
    let is_telling = |key: u64| !known.iter().any(|(_, keys)| keys.contains(&key));
    let is_name = |range: &Range<usize>| {
        let rest = &text[range.end..];
        rest.starts_with(['/', '`'])
            || [" folder", " dir"].iter().any(|word| rest.starts_with(word))
    };
    let names =
        rule.terms.iter().filter(|term| term.kind == TermKind::Name || is_name(&term.range));
    let names: Vec<u64> = names.map(|term| term.key).filter(|key| is_telling(*key)).collect();
    let clauses: Vec<Vec<u64>> = (clauses(text).into_iter())
        .map(|clause| {
            rule.terms
                .iter()
                .filter(|term| clause.contains(&term.range.start))
                .map(|term| term.key)
                .collect()
        })
        .collect();
    let touches = |keys: &FxHashSet<u64>| {
        names.iter().any(|name| keys.contains(name))
            || clauses.iter().any(|clause| {
                let found = clause.iter().filter(|key| keys.contains(key)).count();
                found >= 2 && found * 5 >= clause.len() * 3
            })
    };
    let mut seen = FxHashSet::default();
    (acts.among(items).iter())
        .filter(|(at, keys)| touches(keys) && seen.insert(analysis.session.label(*at)))
        .take(MOST_TOUCHES)
        .map(|(at, _)| happening(analysis, *at))
        .collect()
}
