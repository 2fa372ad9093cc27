//! What a note can put back. Nothing is left out here for its wording.

use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::selection::OPEN_WHOLE;
use crate::fates::{
    Applies, Brief, Kind, Loss, Matter, Reviewed, compare, findings, said_after, survivors,
};
use crate::language::flat;
use crate::matching::{Match, WindowText, find, find_task};
use crate::transcript::{Category, ItemIndex, Origin};
use crate::turns::{Ending, Part, Role, State, Turn, UserMessage, messages, tasks, with_later};
use crate::{Analysis, Text, facts};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    /// What this compaction took, and nobody has put back.
    Compaction(usize),
    /// What the window lacks now, whichever compaction took it.
    Now,
    /// All that a compaction under way may be taking, since its summary cannot be read yet.
    UnderWay,
}

pub(super) struct Missing {
    /// In the order they were said.
    pub messages: Vec<MissingWords>,
    /// By the words under which each is dismissed: the line that a note has for it.
    pub lists: IndexMap<(List, String), String>,
}

/// What is missing of one message.
pub(super) struct MissingWords {
    pub message: Arc<UserMessage>,
    pub parts: Vec<(usize, Match)>,
    /// The parts that a review says matter, each with its kind.
    pub vital: Vec<(usize, Kind)>,
    /// Its turn was open when the compaction came.
    pub is_open: bool,
}

/// What is no message of the user's, in the order that a note has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum List {
    Task,
    /// What a brief quotes of the user's.
    Applies,
    /// What the summary credits the user with.
    Invention,
    /// A review's quotation from something that the user pasted.
    Pasted,
    /// What a review or a brief quotes of the assistant's.
    Assistant,
    /// The path of an instruction file.
    File,
}

impl Missing {
    pub fn of(analysis: &Analysis, scope: Scope) -> Self {
        let session = &analysis.session;
        let (count, all) = (session.compactions.len(), session.items.len());
        let (compaction, items, window) = match scope {
            Scope::Compaction(index) => {
                let mut items = session.items_in(session.step_after(&session.compactions[index]));
                items.extend(session.items_after(index));
                (Some(index), items, vec![survivors(analysis, index), said_after(analysis, index)])
            }
            Scope::Now => {
                let mut items = session.items_in(&session.now);
                // Output that happens to show the user's words is no reminder of them.
                items.retain(|at| {
                    let item = &session.items[*at];
                    item.is_reminding()
                        || !matches!(item.origin, Origin::Call | Origin::Result | Origin::Notice)
                        || item.lists_tasks
                });
                let window = WindowText::of_window(analysis, &items, |_| true);
                (session.previous(count), items, vec![Arc::new(window)])
            }
            Scope::UnderWay => (None, Vec::new(), Vec::new()),
        };
        let cut = compaction.map_or(all, |index| session.items_after(index).start);
        let held: FxHashSet<ItemIndex> = items.iter().copied().collect();
        let put_back: Vec<_> =
            items.into_iter().filter(|at| session.items[*at].is_reminding()).collect();
        let put_back = WindowText::of_items(analysis, &put_back);
        let is_back = |text: &str| put_back.quoting(&flat(text)).next().is_some();
        let mut losses = reviewed_losses(analysis, scope);
        losses.retain(|loss| {
            window.iter().all(|text| text.quoting(&flat(&loss.at.text)).next().is_none())
        });

        let brief = Brief::latest(
            analysis,
            match scope {
                Scope::Compaction(index) => index,
                Scope::Now | Scope::UnderWay => count,
            },
        );
        let (seen, mut picked) =
            brief.map_or((None, Vec::new()), |brief| (Some(brief.until), brief.entries));
        let is_picked = |loss: &Loss| {
            picked.iter().any(|one| one.index == loss.at.item && one.text.contains(&loss.at.text))
        };
        losses.retain(|loss| !is_picked(loss));
        picked.retain(|one| {
            !one.dismissed
                && !held.contains(&one.index)
                && !window.iter().any(|text| has(analysis, one, text))
        });

        let of_message = |message: Arc<UserMessage>| {
            let lacking = |at: usize| {
                let mut found = window.iter().map(|text| find(&message, at, text));
                let first = found.next().unwrap_or(Match::Missing);
                (!first.is_kept() && !found.any(Match::is_kept)).then_some((at, first))
            };
            let says_something = message.says_something();
            let is_wanted =
                |part: &Part| if says_something { part.says_something() } else { part.is_typed() };
            let mut parts: Vec<_> = message.places(is_wanted).filter_map(lacking).collect();
            let vital = losses.iter().filter(|loss| loss.at.item == message.item);
            let vital = vital.flat_map(|loss| loss.at.parts(&message).map(|at| (at, loss.kind)));
            let is_open =
                Ending::of(session, message.item, cut.max(message.item + 1)).state == State::Open;
            // Of what a brief has seen, only what it picked still applies.
            if !is_open && Some(message.item) <= seen {
                parts.clear();
            }
            let opening = message
                .places(is_wanted)
                .next()
                .or(message.places(|part| part.role == Role::Paste).next());
            // The model may have the words of an open turn, and not know that it is still open.
            let is_owed = is_open && Ending::now(session, message.item).state == State::Open;
            if let Some(at) =
                opening.filter(|at| is_owed && parts.is_empty() && !is_back(message.words(*at)))
            {
                parts.push((at, Match::Missing));
            }
            MissingWords { vital: vital.collect(), parts, is_open, message }
        };
        let mut taken = match scope {
            Scope::Compaction(index) => {
                compare(analysis, index).messages.iter().map(|one| one.message.item).collect()
            }
            Scope::Now | Scope::UnderWay => session.history(count),
        };
        taken.extend(losses.iter().map(|loss| loss.at.item));
        taken.retain(|item| !held.contains(item) && *item < cut);
        taken.sort_unstable();
        taken.dedup();
        let mut messages: Vec<MissingWords> = messages(analysis, taken)
            .into_par_iter()
            .filter(|one| !one.is_focus())
            .map(of_message)
            .collect();
        // What was said several times is put back at its last saying.
        let mut seen = FxHashSet::default();
        for MissingWords { message, parts, .. } in messages.iter_mut().rev() {
            parts.retain(|(at, _)| seen.insert(flat(&message.quote(*at))));
        }

        let mut open = tasks::open(session, all);
        open.retain(|task| {
            !held.contains(&task.call)
                && window.iter().all(|text| !find_task(&task.text, text).is_kept())
        });
        let plain = |(list, text): (List, String)| ((list, text.clone()), text);
        let mut lists: IndexMap<_, _> =
            open.into_iter().map(|task| plain((List::Task, task.text))).collect();
        // A short open message is quoted whole anyway.
        let is_quoted = |entry: &Applies| {
            let is_whole = |one: &MissingWords| {
                one.is_open
                    && !one.parts.is_empty()
                    && one.message.text.chars().count() < OPEN_WHOLE / 2
            };
            messages.iter().any(|one| one.message.item == entry.index && is_whole(one))
        };
        lists.extend(picked.iter().filter(|entry| !is_quoted(entry)).map(|entry| {
            (
                (if entry.by_user { List::Applies } else { List::Assistant }, entry.text.clone()),
                line(analysis, entry),
            )
        }));
        let in_messages = |loss: &&Loss| {
            messages.iter().any(|one| {
                one.message.item == loss.at.item && loss.at.parts(&one.message).next().is_some()
            })
        };
        lists.extend(losses.iter().filter(|loss| !in_messages(loss)).map(|loss| {
            let is_users = session.items[loss.at.item].category == Category::User;
            plain((if is_users { List::Pasted } else { List::Assistant }, loss.at.text.clone()))
        }));
        if let Some(found) = compaction.map(|index| findings(analysis, index)) {
            let files = found.instructions.into_iter().filter(|lost| lost.back.is_none());
            let invented = found.inventions.into_iter().map(|one| (List::Invention, one.text));
            let both = invented.chain(files.map(|lost| (List::File, lost.label)));
            lists.extend(both.filter(|(_, text)| !is_back(text)).map(plain));
        }
        messages.retain(|one| !one.parts.is_empty() || !one.vital.is_empty());
        Self { messages, lists }
    }
}

/// Whether a window still says what an entry of a brief says.
fn has(analysis: &Analysis, entry: &Applies, window: &WindowText) -> bool {
    let is_kept = |message: &Arc<UserMessage>| {
        !entry.parts.is_empty() && entry.parts.iter().all(|at| find(message, *at, window).is_kept())
    };
    window.quoting(&flat(&entry.text)).next().is_some()
        || messages(analysis, [entry.index]).iter().any(is_kept)
}

/// An order never comes back bare, so the user's task has its turn's outcome.
fn line(analysis: &Analysis, entry: &Applies) -> String {
    let locale = analysis.locale;
    let text = with_later(&format!("“{}”", entry.text), &entry.later).worded(locale);
    let outcome =
        (entry.by_user && entry.kind == Matter::Task).then(|| Turn::now(analysis, entry.index));
    let outcome = outcome
        .filter(|turn| turn.state != State::Open)
        .map(|turn| format!(" {}", facts::note_outcome(turn.in_one_line()).worded(locale)));
    format!("[{}] {text}{}", Text::from(entry.kind).worded(locale), outcome.unwrap_or_default())
}

/// Those of one compaction, or of all that led to the present window.
fn reviewed_losses(analysis: &Analysis, scope: Scope) -> Vec<Loss> {
    let session = &analysis.session;
    let last = session.previous(session.compactions.len());
    let chain: Vec<usize> = match scope {
        Scope::Compaction(index) => vec![index],
        Scope::Now | Scope::UnderWay => {
            std::iter::successors(last, |index| session.previous(*index)).collect()
        }
    };
    chain
        .into_iter()
        .filter_map(|index| Reviewed::of(analysis, index))
        .flat_map(|one| one.losses)
        .collect()
}
