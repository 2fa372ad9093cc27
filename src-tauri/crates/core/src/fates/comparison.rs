//! What one compaction did to each of the user's sentences. It knows nothing of the user's marks.

use std::cell::LazyCell;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::finding::WordRoute;
use crate::Analysis;
use crate::analysis::Key;
use crate::matching::{Fate, Match, WindowText, find, find_task, is_prose, quoted};
use crate::transcript::{Category, ItemIndex, Origin};
use crate::turns::tasks::{self, Task};
use crate::turns::{Part, Role, UserMessage, messages};

pub(crate) struct Comparison {
    /// In the order they were said.
    pub messages: Vec<Compared>,
    /// The open tasks that were listed in the window before.
    pub tasks: Vec<(Task, Match)>,
    pub after: Arc<WindowText>,
}

pub(crate) struct Compared {
    pub message: Arc<UserMessage>,
    /// It had left the window before, and only some of its words were still there.
    pub is_earlier: bool,
    /// One for each part. None for a part that is not compared, or was lost before.
    pub matches: Vec<Option<Match>>,
}

impl Compared {
    /// Every part of a message against a window. `held` are the window's items.
    fn whole(message: Arc<UserMessage>, window: &WindowText, held: &FxHashSet<ItemIndex>) -> Self {
        let (is_held, says_something) = (held.contains(&message.item), message.says_something());
        let matches = message.parts.par_iter().enumerate().map(|(at, part)| {
            // A message of nothing but "yes" has a fate too. Beside real words, a "yes" has none.
            let is_compared = match part.role {
                Role::Question | Role::Meaning => false,
                Role::Heading | Role::Assent => !says_something,
                Role::Paste | Role::Statement => true,
            };
            is_compared.then(|| if is_held { Match::Itself } else { find(&message, at, window) })
        });
        Self { matches: matches.collect(), message, is_earlier: false }
    }

    /// That of the whole message, by words alone.
    pub(super) fn route(&self) -> (Fate, WordRoute) {
        WordRoute::of_whole(self.each().map(|(_, found)| (found.fate(), WordRoute::of(found))))
    }

    pub fn each(&self) -> impl DoubleEndedIterator<Item = (usize, Match)> + Clone {
        self.matches.iter().enumerate().filter_map(|(at, found)| Some((at, (*found)?)))
    }
}

/// `index` counts from 0, and must be that of a compaction.
pub(crate) fn compare(analysis: &Analysis, index: usize) -> Arc<Comparison> {
    analysis.cached(Key::Comparison(index), || work_out(analysis, index))
}

fn work_out(analysis: &Analysis, index: usize) -> Comparison {
    let (session, after) = (&analysis.session, survivors(analysis, index));
    let compaction = &session.compactions[index];
    let mut before = session.items_in(&compaction.before);
    before.sort_unstable();
    let held = session.items_in(session.step_after(compaction)).into_iter().collect();
    let own: Vec<Compared> = (messages(analysis, before.iter().copied()).into_par_iter())
        .map(|message| Compared::whole(message, &after, &held))
        .collect();
    let mut messages = carried(analysis, index, &before, &own, &after);
    messages.extend(own);
    messages.sort_by_key(|one| one.message.item);
    let mut open = tasks::open(session, session.items_after(index).start);
    open.retain(|task| before.binary_search(&task.call).is_ok());
    let tasks = open.into_iter().map(|task| (find_task(&task.text, &after), task));
    Comparison { messages, tasks: tasks.map(|(found, task)| (task, found)).collect(), after }
}

/// A part of a message.
type Sentence<'a> = (&'a Arc<UserMessage>, usize);

/// The sentences of earlier windows that the last summary kept, or that were put back since.
fn carried(
    analysis: &Analysis,
    index: usize,
    before: &[ItemIndex],
    own: &[Compared],
    after: &WindowText,
) -> Vec<Compared> {
    let session = &analysis.session;
    let Some(previous) = session.previous(index) else { return Vec::new() };
    let notes = notes(analysis, before);
    let earlier = match analysis.known::<Comparison>(Key::Comparison(previous)) {
        Some(last) if notes.sources.is_empty() => {
            last.messages.iter().map(|one| one.message.clone()).collect()
        }
        _ => messages(analysis, session.history(index)),
    };
    // What was said several times is followed at its last saying.
    let mut seen: FxHashSet<&str> =
        own.iter().flat_map(|one| &one.message.parts).map(|part| &*part.flat).collect();
    let (mut held, open): (Vec<Sentence>, Vec<Sentence>) = (earlier.iter().rev())
        .filter(|message| before.binary_search(&message.item).is_err())
        .flat_map(|message| (0..message.parts.len()).map(move |at| (message, at)))
        .filter(|sentence| part(sentence).says_something() && seen.insert(&part(sentence).flat))
        .partition(|sentence| quoted(&part(sentence).flat, &notes).is_some());
    held.extend(lasting(analysis, previous, open));
    held.sort_by_key(|(message, _)| message.item);
    (held.par_chunk_by(|a, b| a.0.item == b.0.item))
        .map(|sentences| {
            let message = sentences[0].0;
            let mut matches = vec![None; message.parts.len()];
            for sentence in sentences {
                matches[sentence.1] = Some(find(message, sentence.1, after));
            }
            Compared { matches, message: message.clone(), is_earlier: true }
        })
        .collect()
}

fn part<'a>((message, at): &Sentence<'a>) -> &'a Part {
    &message.parts[*at]
}

/// Those that every compaction up to `last` has kept since they were said or put back.
///
/// It goes backwards, since few sentences outlast many compactions: most windows are never opened.
fn lasting<'a>(analysis: &Analysis, last: usize, mut open: Vec<Sentence<'a>>) -> Vec<Sentence<'a>> {
    let session = &analysis.session;
    let mut chain = std::iter::successors(Some(last), |index| session.previous(*index));
    let mut lasted = Vec::new();
    // Ever more at once, as the sentences become fewer.
    for at_once in (0..).map(|round| 1 << round) {
        let indexes: Vec<usize> = chain.by_ref().take(at_once).collect();
        if open.is_empty() || indexes.is_empty() {
            break;
        }
        let verdicts: Vec<Vec<Option<bool>>> =
            indexes.par_iter().map(|index| has_lasted(analysis, *index, &open)).collect();
        let mut places = 0..;
        open.retain(|sentence| {
            let place = places.next().unwrap_or_default();
            let verdict = verdicts.iter().find_map(|verdicts| verdicts[place]);
            lasted.extend((verdict == Some(true)).then_some(*sentence));
            verdict.is_none()
        });
    }
    lasted
}

/// For each sentence; None where this compaction kept it, and the answer lies with the one before.
fn has_lasted(analysis: &Analysis, index: usize, sentences: &[Sentence]) -> Vec<Option<bool>> {
    if let Some(known) = analysis.known::<Comparison>(Key::Comparison(index)) {
        let is_kept = |(message, at): &Sentence| {
            let place =
                known.messages.binary_search_by_key(&message.item, |other| other.message.item);
            place.is_ok_and(|place| known.messages[place].matches[*at].is_some_and(Match::is_kept))
        };
        return sentences.iter().map(|sentence| Some(is_kept(sentence))).collect();
    }
    let session = &analysis.session;
    let mut before = session.items_in(&session.compactions[index].before);
    before.sort_unstable();
    let (after, notes) = (surviving_items(analysis, index), notes(analysis, &before));
    // What the prose keeps, the whole window keeps, and its files are most of the work.
    let prose = WindowText::of_window(analysis, &after, is_prose);
    let whole = LazyCell::new(|| survivors(analysis, index));
    let verdict = |sentence: &Sentence| {
        let (&(message, at), part) = (sentence, part(sentence));
        let is_own = before.binary_search(&message.item).is_ok();
        let is_kept = is_own && after.contains(&message.item)
            || find(message, at, &prose).is_kept()
            || find(message, at, &whole).is_kept();
        (!is_kept || is_own || quoted(&part.flat, &notes).is_some()).then_some(is_kept)
    };
    sentences.iter().map(verdict).collect()
}

/// What a note or a hook put back among these items.
fn notes(analysis: &Analysis, items: &[ItemIndex]) -> WindowText {
    let is_put_back = |at: &ItemIndex| analysis.session.items[*at].is_reminding();
    WindowText::of_items(analysis, &items.iter().copied().filter(is_put_back).collect::<Vec<_>>())
}

/// The first window after a compaction, without what the user or a hook then put back.
pub(crate) fn survivors(analysis: &Analysis, index: usize) -> Arc<WindowText> {
    analysis.cached(Key::Survivors(index), || {
        WindowText::of_window(analysis, &surviving_items(analysis, index), |_| true)
    })
}

fn surviving_items(analysis: &Analysis, index: usize) -> Vec<ItemIndex> {
    let (session, compaction) = (&analysis.session, &analysis.session.compactions[index]);
    let mut items = session.items_in(session.step_after(compaction));
    items.retain(|at| {
        let item = &session.items[*at];
        let is_new = item.category == Category::User
            || matches!(item.origin, Origin::Hook | Origin::Note | Origin::Client);
        item.line <= compaction.line || !is_new
    });
    items
}

/// What the user, a note, a hook or a memory file brought in between a compaction and the next.
pub(crate) fn said_after(analysis: &Analysis, index: usize) -> Arc<WindowText> {
    analysis.cached(Key::SaidAfter(index), || {
        let session = &analysis.session;
        let brings = |at: &ItemIndex| {
            let item = &session.items[*at];
            matches!(item.category, Category::User | Category::Memory) || item.is_reminding()
        };
        WindowText::of_items(
            analysis,
            &session.items_after(index).filter(brings).collect::<Vec<_>>(),
        )
    })
}
