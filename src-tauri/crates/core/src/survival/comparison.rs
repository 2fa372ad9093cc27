//! What one compaction did to each of the user's sentences. It knows nothing of the user's marks.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::invented::{self, Invented};
use super::matching::{Match, find, quoted};
use super::said::{Said, messages};
use super::survivors::Survivors;
use super::tasks::{self, Task};
use crate::Analysis;
use crate::analysis::About;
use crate::transcript::{Category, ItemIndex, Origin};

pub(crate) struct Comparison {
    /// In the order they were said.
    pub messages: Vec<Compared>,
    pub tasks: Vec<(Task, Match)>,
    pub invented: Vec<Invented>,
    pub after: Arc<Survivors>,
}

pub(crate) struct Compared {
    pub said: Arc<Said>,
    /// It had left the window before, and only some of its words were still there.
    pub is_earlier: bool,
    /// One for each part. None for a part that is not compared, or was lost before.
    pub matches: Vec<Option<Match>>,
}

impl Compared {
    /// Every part of a message against a window. `held` are the window's items.
    pub fn whole(said: Arc<Said>, window: &Survivors, held: &FxHashSet<ItemIndex>) -> Self {
        let (is_held, says_something) = (held.contains(&said.item), said.says_something());
        let matches = (said.parts.par_iter()).map(|part| {
            (said.compares(part, says_something))
                .then(|| if is_held { Match::Itself } else { find(&said, part, window) })
        });
        Self { matches: matches.collect(), said, is_earlier: false }
    }

    pub fn each(&self) -> impl DoubleEndedIterator<Item = (usize, Match)> + Clone {
        self.matches.iter().enumerate().filter_map(|(at, found)| Some((at, (*found)?)))
    }
}

/// `index` counts from 0, and must be that of a compaction.
pub(crate) fn compare(analysis: &Analysis, index: usize) -> Arc<Comparison> {
    // Each builds on the one before it, so the chain is worked out from its start.
    let chain = std::iter::successors(Some(index), |index| analysis.session.previous(*index));
    let missing: Vec<usize> = chain
        .take_while(|index| analysis.known::<Comparison>(About::Compaction(*index)).is_none())
        .collect();
    missing.par_iter().for_each(|index| drop(survivors(analysis, *index)));
    for index in missing.into_iter().rev() {
        analysis.cached(About::Compaction(index), || work_out(analysis, index));
    }
    analysis.cached(About::Compaction(index), || work_out(analysis, index))
}

fn work_out(analysis: &Analysis, index: usize) -> Comparison {
    let (session, after) = (&analysis.session, survivors(analysis, index));
    let compaction = &session.compactions[index];
    let mut before = session.items_in(&compaction.before);
    before.sort_unstable();
    let held = session.items_in(session.step_after(compaction)).into_iter().collect();
    let own: Vec<Compared> = (messages(analysis, before.iter().copied()).into_par_iter())
        .map(|said| Compared::whole(said, &after, &held))
        .collect();
    let mut messages = carried(analysis, index, &before, &own, &after);
    messages.extend(own);
    messages.sort_by_key(|message| message.said.item);
    let open = tasks::open(session, session.items_after(index).start).into_iter();
    let tasks = open.filter(|task| before.binary_search(&task.call).is_ok()).map(|task| {
        let found = tasks::find(&task, &after);
        (task, found)
    });
    Comparison {
        messages,
        tasks: tasks.collect(),
        invented: invented::find(analysis, index),
        after,
    }
}

/// The sentences of earlier windows that the last summary kept, or that were put back since.
fn carried(
    analysis: &Analysis,
    index: usize,
    before: &[ItemIndex],
    own: &[Compared],
    after: &Survivors,
) -> Vec<Compared> {
    let session = &analysis.session;
    let Some(previous) = session.previous(index) else { return Vec::new() };
    let last = compare(analysis, previous);
    let kept: FxHashSet<(ItemIndex, usize)> = (last.messages.iter())
        .flat_map(|message| {
            message
                .each()
                .filter(|(_, found)| found.is_kept())
                .map(|(at, _)| (message.said.item, at))
        })
        .collect();
    let is_put_back = |at: &ItemIndex| session.items[*at].is_reminding();
    let notes: Vec<ItemIndex> = before.iter().copied().filter(is_put_back).collect();
    let earlier = match notes.is_empty() {
        true => last.messages.iter().map(|message| message.said.clone()).collect(),
        false => messages(analysis, session.history(index)),
    };
    let notes = Survivors::of_items(analysis, &notes);
    // What was said several times is followed at its last saying.
    let mut seen: FxHashSet<&str> =
        own.iter().flat_map(|message| &message.said.parts).map(|part| &*part.flat).collect();
    let mut followed = Vec::new();
    for said in earlier.iter().rev().filter(|said| before.binary_search(&said.item).is_err()) {
        let held = said.parts.iter().enumerate().map(|(at, part)| {
            part.says_something()
                && (kept.contains(&(said.item, at)) || quoted(&part.flat, &notes).is_some())
                && seen.insert(&part.flat)
        });
        let held: Vec<bool> = held.collect();
        followed.extend(held.contains(&true).then_some((said, held)));
    }
    (followed.into_par_iter())
        .map(|(said, held)| Compared {
            matches: said
                .parts
                .iter()
                .zip(held)
                .map(|(part, held)| held.then(|| find(said, part, after)))
                .collect(),
            said: said.clone(),
            is_earlier: true,
        })
        .collect()
}

/// The first window after a compaction, without what the user or a hook then put back.
pub(crate) fn survivors(analysis: &Analysis, index: usize) -> Arc<Survivors> {
    analysis.cached(About::Compaction(index), || {
        let (session, compaction) = (&analysis.session, &analysis.session.compactions[index]);
        let mut items = session.items_in(session.step_after(compaction));
        items.retain(|at| {
            let item = &session.items[*at];
            let is_new = item.category == Category::User
                || matches!(item.origin, Origin::Hook | Origin::Note | Origin::Client);
            item.line <= compaction.line || !is_new
        });
        Survivors::of_window(analysis, &items)
    })
}

/// What the user, a note, a hook or a memory file brought in between a compaction and the next.
pub(crate) fn said_after(analysis: &Analysis, index: usize) -> Arc<Survivors> {
    analysis.cached(About::Stretch(index), || {
        let session = &analysis.session;
        let brings = |at: &ItemIndex| {
            let item = &session.items[*at];
            matches!(item.category, Category::User | Category::Memory) || item.is_reminding()
        };
        Survivors::of_items(
            analysis,
            &session.items_after(index).filter(brings).collect::<Vec<_>>(),
        )
    })
}
