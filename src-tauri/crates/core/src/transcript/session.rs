//! One conversation, in terms that hold for every agent.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Serialize;
use ts_rs::TS;

use super::{
    Answer, Category, Content, Item, ItemIndex, Millis, Origin, Revision, SessionKey, Texts, Words,
};
use crate::paths;

pub(crate) type Version = [u16; 3];

pub(crate) fn version(text: &str) -> Option<Version> {
    let mut numbers = text.split(['.', '-']).map(|number| number.parse().ok());
    Some([numbers.next()??, numbers.next()??, numbers.next()??])
}

#[derive(Debug)]
pub struct Session {
    pub key: SessionKey,
    /// As it was when it was read.
    pub revision: Revision,
    texts: Arc<dyn Texts>,
    pub about: About,
    /// In file order.
    pub items: Vec<Item>,
    /// In file order, abandoned branches included.
    pub requests: Vec<Request>,
    pub compactions: Vec<Compaction>,
    /// In file order, compactions included.
    pub events: Vec<Event>,
    pub problems: Vec<Problem>,
    /// The window as it stands at the end of the file.
    pub(crate) now: Step,
    pub(crate) spawns: Vec<Spawn>,
    /// All that the user typed while the assistant worked, whether or not it became an item.
    pub(crate) queued: Vec<Item>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct About {
    /// The agent's id.
    pub agent: &'static str,
    pub id: String,
    /// The first working folder, normalised. Empty if none is recorded.
    pub project: String,
    /// Empty where nothing gives one; see `title_or_default`.
    pub title: String,
    pub branch: Option<String>,
    pub client_version: Option<String>,
    pub started: Option<Millis>,
    pub ended: Option<Millis>,
    /// For a subagent, the id of the session that started it.
    pub parent: Option<String>,
    /// The id of the session that this one began as a copy of, where that is recorded.
    pub(crate) forked_from: Option<String>,
    /// For a subagent, its type, where that is recorded.
    pub(crate) role: Option<String>,
    /// The window's size, where the transcript states it.
    pub(crate) window: Option<u32>,
    /// The first record continues something that is not in this file.
    pub(crate) starts_midway: bool,
    /// The first line at which the user said something that the client did not write down.
    pub(crate) unheard_from: Option<u32>,
    pub(crate) recorded: Recorded,
}

/// What is stored must not depend on the language, so this is said only when a title is shown.
pub(crate) fn title_or_default(title: &str) -> String {
    if title.is_empty() { crate::say!("Untitled session") } else { title.to_owned() }
}

impl About {
    pub fn title(&self) -> String {
        title_or_default(&self.title)
    }

    pub(crate) fn version(&self) -> Option<Version> {
        self.client_version.as_deref().and_then(version)
    }
}

/// Which of the things that a client sends by itself it also writes down.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Recorded {
    /// Listings, nested memory files, and what is put back after a compaction.
    pub attachments: bool,
    pub startup_memory: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Request {
    pub id: String,
    pub line: u32,
    pub time: Option<Millis>,
    pub model: Arc<str>,
    pub(crate) usage: Usage,
    /// Further steps that were billed with it, such as an advisor's, each with its model.
    pub(crate) detours: Vec<(Arc<str>, Usage)>,
    pub(crate) step: Step,
    pub(crate) reply: Vec<ItemIndex>,
}

impl Request {
    /// The size of the window, as billed.
    pub fn tokens(&self) -> u32 {
        self.usage.window()
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Usage {
    pub input: u32,
    pub cache_read: u32,
    pub cache_write: u32,
    /// The part of `cache_write` that is kept for an hour.
    pub cache_write_1h: u32,
    pub output: u32,
    /// False where `output` may have been written before the reply was finished.
    pub output_is_final: bool,
    pub fast: bool,
    pub us_only: bool,
}

impl Usage {
    /// Far above any real window. Larger counts are damage, and are capped so that sums fit.
    pub const MOST: u64 = 100_000_000;

    pub fn window(&self) -> u32 {
        self.input + self.cache_read + self.cache_write
    }
}

/// A window, as its difference from the window of an earlier request.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Step {
    /// None for the first window of the file and the first after a compaction.
    pub base: Option<usize>,
    pub added: Vec<ItemIndex>,
    pub removed: Vec<ItemIndex>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Compaction {
    pub line: u32,
    pub time: Option<Millis>,
    pub trigger: Trigger,
    /// What the user asked the summary to keep.
    pub focus: Option<String>,
    /// Only a part of the conversation was summarised.
    pub partial: bool,
    pub(crate) summary: Option<ItemIndex>,
    /// The client's own figure for the size before.
    pub(crate) stated_tokens: Option<u32>,
    /// The last request's window, and what was added up to the compaction.
    pub(crate) before: Step,
    pub(crate) after: After,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum After {
    Request(usize),
    /// No request has followed yet; this is what one would hold.
    Provisional(Step),
}

impl Compaction {
    pub(crate) fn next_request(&self) -> Option<usize> {
        match self.after {
            After::Request(request) => Some(request),
            After::Provisional(_) => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Trigger {
    Auto,
    Manual,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Event {
    pub kind: EventKind,
    pub line: u32,
    /// Window sizes on either side, where a request gives them.
    pub before: Option<u32>,
    pub after: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum EventKind {
    Compaction,
    /// The client blanked old tool results and said which.
    Clearing,
    /// The window shrank and no record says why.
    Drop,
    Rewind,
    ModelSwitch,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Problem {
    pub line: u32,
    pub message: String,
    /// Ordinary in real files, and nothing is missing because of it.
    pub quiet: bool,
}

/// A subagent that the session started.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Spawn {
    pub call: ItemIndex,
    /// Its report, and notices about it.
    pub reports: Vec<ItemIndex>,
    pub thread: Thread,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Thread {
    /// In a file of its own, named after this id.
    File(String),
    /// In the parent's file, from this line.
    Inline(u32),
}

/// A fall in size above this, with no record to explain it, is an event.
const DROP: u32 = 10_000;

impl Session {
    pub(crate) fn empty(key: SessionKey, revision: Revision, texts: Arc<dyn Texts>) -> Self {
        Self {
            key,
            revision,
            texts,
            about: About::default(),
            items: Vec::new(),
            requests: Vec::new(),
            compactions: Vec::new(),
            events: Vec::new(),
            problems: Vec::new(),
            now: Step::default(),
            spawns: Vec::new(),
            queued: Vec::new(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.key.path
    }

    /// Empty if the file no longer holds the item.
    pub(crate) fn content(&self, index: ItemIndex) -> Content {
        let mut contents = self.contents(&[index]);
        contents.pop().unwrap_or_default()
    }

    /// The content of each item, reading a record once for neighbours that share it.
    pub(crate) fn contents(&self, indexes: &[ItemIndex]) -> Vec<Content> {
        let span = |index: &ItemIndex| self.items[*index].span;
        let mut out = Vec::with_capacity(indexes.len());
        for run in indexes.chunk_by(|a, b| span(a).offset == span(b).offset) {
            let pieces = self.texts.pieces(span(&run[0]));
            out.extend(run.iter().map(|index| {
                let piece = pieces.get(span(index).piece as usize);
                piece.map(|piece| piece.content.clone()).unwrap_or_default()
            }));
        }
        out
    }

    /// An item's text without the client's words around it. The user's is as it was typed.
    pub(crate) fn words(&self, index: ItemIndex) -> Words {
        let (item, content) = (&self.items[index], self.content(index));
        if item.origin != Origin::Answer {
            let is_own = item.category == Category::User || item.call.is_none();
            return Words {
                text: content.words.filter(|_| is_own).unwrap_or(content.text),
                asked: Vec::new(),
            };
        }
        let named = item.call.map(|call| self.content(call).questions).unwrap_or_default();
        let Words { mut text, mut asked } = Words::default();
        let mut add = |gap: &str, words: &str| {
            text.extend([if text.is_empty() { "" } else { gap }, words]);
            text.len() - words.len()..text.len()
        };
        for Answer { question, words, meaning } in &content.answers {
            let question =
                named.iter().find(|(id, _)| id == question).map_or(question, |(_, text)| text);
            let question = add("\n\n", question);
            add("\n", words);
            asked
                .push((question, (!meaning.is_empty()).then(|| add(" ", &format!("({meaning})")))));
        }
        Words { text, asked }
    }

    /// What the user had put in the queue before a line.
    pub(crate) fn queued_before(&self, line: u32) -> impl Iterator<Item = String> {
        let queued = self.queued.iter().filter(move |item| item.line < line);
        queued.flat_map(|item| self.texts.pieces(item.span)).map(|piece| piece.content.text)
    }

    /// What a person would call the item: a path, a command, a prompt's first words.
    pub fn label(&self, index: ItemIndex) -> String {
        let item = &self.items[index];
        match &item.path {
            Some(path) if item.category != Category::Command => {
                paths::shorten(path, &self.about.project)
            }
            _ if item.label.is_empty() => item.category.name(),
            _ if matches!(item.category, Category::Listing | Category::Summary)
                || item.origin == Origin::Note =>
            {
                crate::phrase::translate(&item.label).to_owned()
            }
            _ => item.label.to_string(),
        }
    }

    /// The requests whose steps lead to `step`, oldest first.
    pub(crate) fn ancestors(&self, step: &Step) -> Vec<usize> {
        let bases = std::iter::successors(step.base, |base| self.requests[*base].step.base);
        let mut chain: Vec<usize> = bases.collect();
        chain.reverse();
        chain
    }

    /// The items of the window that `step` leads to, in the order they came in.
    pub(crate) fn items_in(&self, step: &Step) -> Vec<ItemIndex> {
        let earlier = self.ancestors(step).into_iter();
        let mut held = Vec::new();
        for step in earlier.map(|request| &self.requests[request].step).chain([step]) {
            if !step.removed.is_empty() {
                let removed: FxHashSet<_> = step.removed.iter().collect();
                held.retain(|item| !removed.contains(item));
            }
            held.extend(&step.added);
        }
        held
    }

    pub(crate) fn step_after<'a>(&'a self, compaction: &'a Compaction) -> &'a Step {
        match &compaction.after {
            After::Request(request) => &self.requests[*request].step,
            After::Provisional(step) => step,
        }
    }

    /// The window before compaction `index`, or for the number of compactions the present one.
    fn step_before(&self, index: usize) -> &Step {
        self.compactions.get(index).map_or(&self.now, |compaction| &compaction.before)
    }

    /// The compaction that opened that window. After a rewind it need not be the one before it.
    pub(crate) fn previous(&self, index: usize) -> Option<usize> {
        let step = self.step_before(index);
        let first = self.ancestors(step).first().map_or(step, |first| &self.requests[*first].step);
        let summary =
            first.added.iter().filter(|at| self.items[**at].category == Category::Summary).max();
        let earlier = &self.compactions[..index];
        (earlier.iter().rposition(|compaction| {
            compaction.summary.is_some() && compaction.summary.as_ref() == summary
        }))
        .or(earlier.last().filter(|last| last.summary.is_none()).map(|_| index - 1))
    }

    /// The items of that window and of all that led to it, in file order.
    pub(crate) fn history(&self, index: usize) -> Vec<ItemIndex> {
        let chain = std::iter::successors(Some(index), |index| self.previous(*index));
        let mut items: Vec<ItemIndex> =
            chain.flat_map(|index| self.items_in(self.step_before(index))).collect();
        items.sort_unstable();
        items.dedup();
        items
    }

    /// From a compaction to the next.
    pub(crate) fn items_after(&self, index: usize) -> Range<ItemIndex> {
        let start = |index: usize| {
            self.compactions.get(index).map_or(self.items.len(), |compaction| {
                self.items.partition_point(|item| item.line < compaction.line)
            })
        };
        start(index)..start(index + 1)
    }

    /// For each request, whether its window holds the item.
    pub(crate) fn sent_with(&self, item: ItemIndex) -> Vec<bool> {
        let mut held: Vec<bool> = Vec::with_capacity(self.requests.len());
        for Request { step, .. } in &self.requests {
            let inherited = step.base.is_some_and(|base| held[base]);
            held.push(step.added.contains(&item) || inherited && !step.removed.contains(&item));
        }
        held
    }

    /// The first request at or after a line; the number of requests if there is none.
    pub(crate) fn request_from(&self, line: u32) -> usize {
        self.requests.partition_point(|request| request.line < line)
    }

    /// The first request that could hold the item.
    pub(crate) fn first_sent(&self, index: ItemIndex) -> usize {
        self.request_from(self.items[index].line + 1)
    }

    /// The prompt that began the turn in which the item arrived.
    pub(crate) fn prompt_before(&self, index: ItemIndex) -> Option<ItemIndex> {
        self.items[..index].iter().rposition(|item| item.origin.is_prompt())
    }

    /// Sizes before and after a compaction, from the requests on either side.
    pub(crate) fn sizes_around(&self, compaction: &Compaction) -> (Option<u32>, Option<u32>) {
        let tokens = |request: usize| self.requests[request].tokens();
        let before = compaction.before.base.map(tokens).or(compaction.stated_tokens);
        (before, compaction.next_request().map(tokens))
    }

    /// Completes what an importer found with what follows from it alike for every agent.
    pub(crate) fn finish(mut self) -> Self {
        for at in 0..self.events.len() {
            let next = self.request_from(self.events[at].line);
            let tokens = |request: usize| self.requests.get(request).map(Request::tokens);
            self.events[at].before = next.checked_sub(1).and_then(tokens);
            self.events[at].after = tokens(next);
        }
        let mut events = self.changes_between_requests();
        events.extend(self.compactions.iter().map(|compaction| {
            let (before, after) = self.sizes_around(compaction);
            Event { kind: EventKind::Compaction, line: compaction.line, before, after }
        }));
        self.events.extend(events);
        self.events.sort_by_key(|event| event.line);
        self.problems.sort_by_key(|problem| problem.line);
        if self.about.title.is_empty() {
            self.about.title = self.first_prompt().unwrap_or_default();
        }
        self
    }

    fn changes_between_requests(&self) -> Vec<Event> {
        let lines = self.events.iter().map(|event| event.line);
        let lines = lines.chain(self.compactions.iter().map(|compaction| compaction.line));
        let explained: FxHashSet<usize> = lines.map(|line| self.request_from(line)).collect();
        let mut events = Vec::new();
        for (index, request) in self.requests.iter().enumerate().skip(1) {
            let previous = &self.requests[request.step.base.unwrap_or(index - 1)];
            let (before, after) = (Some(previous.tokens()), Some(request.tokens()));
            let mut note = |kind| events.push(Event { kind, line: request.line, before, after });
            if previous.model != request.model {
                note(EventKind::ModelSwitch);
            }
            if previous.tokens() > request.tokens() + DROP && !explained.contains(&index) {
                note(EventKind::Drop);
            }
        }
        events
    }

    /// The first thing the user asked for. A bare command such as `/review` is a last resort.
    fn first_prompt(&self) -> Option<String> {
        let prompts = || self.items.iter().filter(|item| item.origin.is_prompt());
        let says_something = |item: &&Item| {
            !item.label.is_empty()
                && (item.origin != Origin::SlashCommand || item.label.contains(' '))
        };
        let command = || {
            self.items
                .iter()
                .rfind(|item| item.origin == Origin::UserCommand && item.label.starts_with('/'))
        };
        let prompt =
            prompts().find(says_something).or_else(|| prompts().next_back()).or_else(command);
        prompt.map(|item| item.label.to_string()).filter(|title| !title.is_empty())
    }
}
