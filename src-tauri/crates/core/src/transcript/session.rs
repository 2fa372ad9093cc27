//! One conversation, in terms that hold for every agent.

use crate::{Text, facts};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Serialize;
use ts_rs::TS;

use super::{Category, Item, ItemIndex, Millis, Revision, SessionKey, Texts};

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
    pub(super) texts: Arc<dyn Texts>,
    pub info: SessionInfo,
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
    /// The lines at which the user stopped the agent, in order.
    pub(crate) stops: Vec<u32>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct SessionInfo {
    /// The agent's id.
    pub agent: &'static str,
    pub id: String,
    /// The first working folder, normalised. Empty if none is recorded.
    pub project: String,
    /// Empty where nothing gives one; see `title_or_default`.
    pub title: String,
    pub branch: Option<String>,
    pub client_version: Option<String>,
    /// Who served its last request, in the client's own name for them.
    pub(crate) provider: Option<String>,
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
    /// The client records no sizes, so each request's is worked out from its text.
    pub estimated: bool,
    /// The client does not record which messages a compaction keeps.
    pub(crate) hides_kept: bool,
    /// A tool whose call ends the agent's turn, as a last reply does.
    pub(crate) closing_tool: Option<&'static str>,
}

/// What is stored must not depend on the language, so this is said only when a title is shown.
pub fn title_or_default(title: &str) -> Text {
    if title.is_empty() { facts::common_untitled() } else { title.into() }
}

impl SessionInfo {
    pub fn title(&self) -> Text {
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
    pub system_prompt: bool,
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
#[ts(rename = "SessionEvent")]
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
    /// The client tried to compact, and the window stayed as it was.
    FailedCompaction,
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
    pub message: Text,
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

/// A longer wait between two requests is no work.
const PAUSE: Millis = 20 * 60_000;

impl Session {
    pub(crate) fn empty(key: SessionKey, revision: Revision, texts: Arc<dyn Texts>) -> Self {
        Self {
            key,
            revision,
            texts,
            info: SessionInfo::default(),
            items: Vec::new(),
            requests: Vec::new(),
            compactions: Vec::new(),
            events: Vec::new(),
            problems: Vec::new(),
            now: Step::default(),
            spawns: Vec::new(),
            queued: Vec::new(),
            stops: Vec::new(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.key.path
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
    pub(crate) fn step_before(&self, index: usize) -> &Step {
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

    /// The time from the request before this one, or nothing after a long pause.
    pub(crate) fn time_spent(&self, request: usize) -> Millis {
        let time = |request: usize| self.requests[request].time;
        let since = request.checked_sub(1).and_then(time).zip(time(request));
        since.map(|(then, now)| now - then).filter(|gap| (0..PAUSE).contains(gap)).unwrap_or(0)
    }

    /// The first of the largest requests among these.
    pub(crate) fn peak_of(
        &self,
        requests: impl DoubleEndedIterator<Item = usize>,
    ) -> Option<usize> {
        requests.rev().max_by_key(|at| self.requests[*at].tokens())
    }

    /// Sizes before and after a compaction, from the requests on either side.
    pub(crate) fn sizes_around(&self, compaction: &Compaction) -> (Option<u32>, Option<u32>) {
        let tokens = |request: usize| self.requests[request].tokens();
        let before = compaction.before.base.map(tokens).or(compaction.stated_tokens);
        (before, compaction.next_request().map(tokens))
    }
}
