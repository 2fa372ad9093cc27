//! The user's messages that go into one text, within its room.
//!
//! An order never comes back bare. Whatever is added brings its turn's outcome, the next message if
//! it was interrupted, and the later sentences that may change it. If those do not fit, it stays out.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::quotation::{length, opening, quotation, with_context};
use crate::marks::Marked;
use crate::transcript::{Category, ItemIndex, Origin};
use crate::turns::{Changes, Turn, UserMessage, last_question, messages};
use crate::{Analysis, Text, facts, first_words};

/// In characters: of the message that followed an interruption, and for the words around a quotation.
const NEXT_MESSAGE: usize = 400;
const FRAME: usize = 50;

pub(super) struct Quotes<'a> {
    analysis: &'a Analysis,
    /// Sentences that the user dismissed, or that the model gets in another way.
    barred: &'a Marked,
    /// The user's messages in the conversation as it is now.
    spoken: Vec<ItemIndex>,
    /// In characters.
    pub room: usize,
    pub entries: BTreeMap<ItemIndex, Quoted>,
}

pub(super) struct Quoted {
    pub message: Arc<UserMessage>,
    pub parts: BTreeSet<usize>,
    outcome: String,
    /// The message after an interruption.
    next: Option<Arc<UserMessage>>,
    /// The messages that may change it.
    changed_by: BTreeSet<ItemIndex>,
}

impl<'a> Quotes<'a> {
    pub fn new(analysis: &'a Analysis, barred: &'a Marked, room: usize) -> Self {
        let session = &analysis.session;
        let mut spoken = session.history(session.compactions.len());
        spoken.retain(|at| session.items[*at].category == Category::User);
        Self { analysis, barred, spoken, room, entries: BTreeMap::new() }
    }

    pub fn has(&self, message: &UserMessage, part: usize) -> bool {
        self.entries.get(&message.item).is_some_and(|entry| entry.parts.contains(&part))
    }

    /// Adds these parts with all that must go with them, or nothing if that is more than `most`.
    pub fn add(&mut self, message: &Arc<UserMessage>, parts: Vec<usize>, most: usize) {
        let (changes, most) = (Changes::of(self.analysis), most.min(self.room));
        let (mut new, mut cost) = (BTreeMap::<ItemIndex, Quoted>::new(), 0);
        let mut waiting = vec![(message.clone(), parts)];
        while let Some((message, parts)) = waiting.pop() {
            let is_free = |at: &usize| !self.barred.covers(&message.quote(*at));
            let wanted =
                parts.into_iter().filter(is_free).flat_map(|at| with_context(&message, at));
            let is_new = |at: &usize| {
                !self.has(&message, *at)
                    && new.get(&message.item).is_none_or(|one| !one.parts.contains(at))
            };
            let parts: BTreeSet<usize> = wanted.filter(is_free).filter(is_new).collect();
            cost +=
                parts.iter().map(|at| length(&message, *at, self.analysis.locale)).sum::<usize>();
            if cost > most {
                return;
            }
            if parts.is_empty() {
                continue;
            }
            let entry = new.entry(message.item).or_insert_with(|| {
                let entry = self.entry(&message);
                if !self.entries.contains_key(&message.item) {
                    cost += entry.outcome.chars().count() + FRAME;
                    waiting.extend(
                        entry.next.iter().map(|next| (next.clone(), opening(next, NEXT_MESSAGE))),
                    );
                }
                entry
            });
            for (later, at) in
                parts.iter().flat_map(|at| changes.after(self.analysis, &message, *at))
            {
                cost += FRAME
                    * usize::from(
                        later.item != message.item && entry.changed_by.insert(later.item),
                    );
                waiting.push((later, vec![at]));
            }
            entry.parts.extend(parts);
        }
        let Some(room) = self.room.checked_sub(cost).filter(|_| cost <= most) else { return };
        self.room = room;
        for (item, mut entry) in new {
            if let Some(known) = self.entries.remove(&item) {
                entry.parts.extend(known.parts);
                entry.changed_by.extend(known.changed_by);
            }
            self.entries.insert(item, entry);
        }
    }

    fn entry(&self, message: &Arc<UserMessage>) -> Quoted {
        let (parts, changed_by) = Default::default();
        let (outcome, next) = match self.entries.get(&message.item) {
            Some(known) => (known.outcome.clone(), known.next.clone()),
            None => {
                let turn = Turn::now(self.analysis, message.item);
                // The very next one may have been rewound.
                let next = turn.next.as_ref().and_then(|next| {
                    self.spoken.get(self.spoken.partition_point(|at| *at < next.index))
                });
                (
                    turn.in_one_line().worded(self.analysis.locale),
                    messages(self.analysis, next.copied()).pop(),
                )
            }
        };
        Quoted { message: message.clone(), parts, outcome, next, changed_by }
    }

    /// The wanted entries in order, each as a text. `remark` adds to an entry's heading.
    pub fn written(
        &self,
        wanted: impl Fn(&Quoted) -> bool,
        remark: impl Fn(&Quoted) -> Option<String>,
    ) -> Vec<String> {
        let locale = self.analysis.locale;
        let all: Vec<&Quoted> = self.entries.values().filter(|entry| wanted(entry)).collect();
        let line = |item: &ItemIndex| self.analysis.session.items[*item].line;
        let write = |(at, entry): (usize, &&Quoted)| {
            let Quoted { message, parts, outcome, next, changed_by } = entry;
            // Messages that came while the agent worked end together.
            let alike = all[..at].iter().rev().take_while(|other| other.outcome == *outcome).last();
            let outcome = match alike.filter(|_| outcome.len() > 2 * FRAME) {
                Some(first) => facts::note_same_outcome(line(&first.message.item)).worded(locale),
                None => outcome.clone(),
            };
            let heading = [Some(place(self.analysis, message).worded(locale)), remark(entry)];
            let next = next.as_ref().map(|next| match all.get(at + 1) {
                Some(following) if following.message.item == next.item => {
                    facts::note_next_follows().worded(locale)
                }
                _ => facts::note_next_was(first_words(&next.text, NEXT_MESSAGE / 2)).worded(locale),
            });
            let lines: Vec<String> = changed_by.iter().map(|item| line(item).to_string()).collect();
            let changed =
                (!lines.is_empty()).then(|| facts::note_changed(lines.join(", ")).worded(locale));
            format!(
                "\n[{}]\n{}{}{}\n",
                heading.into_iter().flatten().collect::<Vec<_>>().join("; "),
                self.asked_before(message).unwrap_or_default(),
                quotation(message, parts, locale),
                [Some(outcome), next, changed].into_iter().flatten().collect::<Vec<_>>().join(" ")
            )
        };
        all.iter().enumerate().map(write).collect()
    }

    /// A bare "yes" means something only beside the question that it answers.
    fn asked_before(&self, message: &UserMessage) -> Option<String> {
        let locale = self.analysis.locale;
        let session = &self.analysis.session;
        let before = session.items[..message.item].iter().enumerate().rev();
        let mut since_last = before.take_while(|(_, item)| item.category != Category::User);
        let (reply, _) = since_last
            .find(|(_, item)| item.category == Category::Reply && !message.says_something())?;
        let question = first_words(last_question(&session.words(reply).text)?, NEXT_MESSAGE / 2);
        Some(facts::note_asked(question).worded(locale) + "\n")
    }
}

fn place(analysis: &Analysis, message: &UserMessage) -> Text {
    let item = &analysis.session.items[message.item];
    if item.origin == Origin::Plan {
        facts::note_of_plan(item.line)
    } else if message.is_document {
        facts::note_of_document(item.line)
    } else if item.origin == Origin::Rejection {
        facts::note_of_rejection(item.line)
    } else {
        facts::common_line(item.line)
    }
}
