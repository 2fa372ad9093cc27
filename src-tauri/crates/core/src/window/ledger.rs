//! Replays a window's steps, and settles each against what its request was billed.
//!
//! After every billed step, the items and the gaps add up to the bill exactly.

use rustc_hash::FxHashSet;

use super::scale::Scale;
use super::{Basis, Unrecorded};
use crate::models::Tokenizer;
use crate::transcript::{Bulk, Category, Family, ItemIndex, Origin, Request, Session, Step};

/// A first request with this much unexplained holds more than a system prompt and tools.
const MOST_STARTUP: u32 = 100_000;
/// An unexplained change above this is more than a few reminders.
const MOST_REMINDER: u32 = 10_000;
/// A change of tokenizer, and a bill below the estimates, resize all of a window's entries. Once this
/// many have been resized, only the newest entries and the gaps change, so that the work is bounded.
const MOST_RESIZED: usize = 10_000_000;

#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    pub item: ItemIndex,
    pub tokens: u32,
    pub basis: Basis,
    /// Tokens taken off it because the bill had no room for them.
    pub shrunk_by: u32,
}

pub(super) struct Ledger<'a> {
    scale: &'a Scale<'a>,
    session: &'a Session,
    /// The request whose window this is.
    at: Option<usize>,
    pub tokenizer: Tokenizer,
    /// What the client sends at the start of every window and does not record, if that is known.
    startup: Option<u32>,
    pub entries: Vec<Entry>,
    gaps: [u32; Unrecorded::ALL.len()],
    by_family: [u32; Family::ALL.len()],
    resized: usize,
}

impl<'a> Ledger<'a> {
    pub fn new(scale: &'a Scale<'a>) -> Self {
        let session = scale.session;
        let mut ledger = Self {
            scale,
            session,
            at: None,
            tokenizer: session
                .requests
                .first()
                .map_or(Tokenizer::Classic, |first| Tokenizer::of(&first.model)),
            startup: None,
            entries: Vec::new(),
            gaps: Default::default(),
            by_family: Default::default(),
            resized: 0,
        };
        ledger.startup = Self::openings(session).find_map(|request| {
            ledger.move_to(request);
            Some(ledger.gap(Unrecorded::Startup)).filter(|_| ledger.gap(Unrecorded::History) == 0)
        });
        ledger.clear();
        ledger
    }

    /// The requests that can show the start-up size: the file's first, then the first after a compaction.
    pub fn openings(session: &Session) -> impl Iterator<Item = usize> {
        let after_compaction =
            session.compactions.iter().find_map(|compaction| compaction.next_request());
        (0..session.requests.len().min(1)).chain(after_compaction)
    }

    pub fn gap(&self, gap: Unrecorded) -> u32 {
        self.gaps[gap as usize]
    }

    pub fn by_family(&self) -> [u32; Family::ALL.len()] {
        let mut totals = self.by_family;
        totals[Family::Unrecorded as usize] += self.gaps.iter().sum::<u32>();
        totals
    }

    /// Cheap when the request follows from the present one.
    pub fn move_to(&mut self, request: usize) {
        let billed = &self.session.requests[request];
        self.rewind_for(&billed.step);
        self.apply(&billed.step, Some(billed));
        self.at = Some(request);
    }

    /// Moves to a window that was never sent, so that its new items are estimates.
    pub fn move_to_unsent(&mut self, step: &Step) {
        self.rewind_for(step);
        self.apply(step, None);
        self.at = None;
    }

    fn rewind_for(&mut self, step: &Step) {
        if step.base.is_none() || step.base != self.at {
            self.clear();
            for request in self.session.ancestors(step) {
                let request = &self.session.requests[request];
                self.apply(&request.step, Some(request));
            }
        }
    }

    fn clear(&mut self) {
        self.at = None;
        self.entries.clear();
        self.resized = 0;
        self.gaps = Default::default();
        self.by_family = Default::default();
    }

    fn total(&self) -> i64 {
        self.by_family().iter().map(|tokens| i64::from(*tokens)).sum()
    }

    fn apply(&mut self, step: &Step, billed: Option<&Request>) {
        self.remove(&step.removed);
        let base = step.base.map(|base| &self.session.requests[base]);
        let same_model = base.zip(billed).is_some_and(|(base, billed)| base.model == billed.model);
        if let Some(billed) = billed.filter(|_| !same_model && !self.session.info.estimated) {
            self.switch_tokenizer(Tokenizer::of(&billed.model));
        }
        let mut new: Vec<Entry> = step.added.iter().map(|item| self.estimated(*item)).collect();
        self.size_replies(&mut new);
        let growth = billed.map(|billed| i64::from(billed.tokens()) - self.total());
        match growth.map(u32::try_from) {
            // Such a size was made from these very items, so it holds nothing else.
            Some(Ok(growth)) if self.session.info.estimated => {
                self.share_estimate(&mut new, growth)
            }
            Some(Ok(growth)) if same_model => self.measure(&mut new, growth.into()),
            _ => {}
        }
        for entry in new {
            self.by_family[self.family(entry.item)] += entry.tokens;
            self.entries.push(entry);
        }
        match billed {
            Some(billed) => self.settle(step, billed),
            None if base.is_none() => {
                self.gaps[Unrecorded::Startup as usize] = self.startup.unwrap_or(0)
            }
            None => {}
        }
    }

    fn estimated(&self, item: ItemIndex) -> Entry {
        // No real item is larger than a real window; the cap keeps sums of damaged input in range.
        let tokens = (self.scale.estimate(item, self.tokenizer).round() as u32).min(2_000_000);
        Entry { item, tokens, basis: Basis::Estimated, shrunk_by: 0 }
    }

    fn family(&self, item: ItemIndex) -> usize {
        self.session.items[item].category.family() as usize
    }

    fn remove(&mut self, items: &[ItemIndex]) {
        if !items.is_empty() {
            let items: FxHashSet<_> = items.iter().collect();
            self.resize(|entry| if items.contains(&entry.item) { 0 } else { entry.tokens });
            self.entries.retain(|entry| !items.contains(&entry.item));
        }
    }

    /// Gives each entry a new size, oldest first.
    fn resize(&mut self, mut size: impl FnMut(&mut Entry) -> u32) {
        self.resized += self.entries.len();
        for at in 0..self.entries.len() {
            let tokens = size(&mut self.entries[at]);
            self.set(at, tokens);
        }
    }

    fn set(&mut self, at: usize, tokens: u32) {
        let family = self.family(self.entries[at].item);
        self.by_family[family] = self.by_family[family] - self.entries[at].tokens + tokens;
        self.entries[at].tokens = tokens;
    }

    fn switch_tokenizer(&mut self, tokenizer: Tokenizer) {
        if tokenizer != self.tokenizer && self.resized < MOST_RESIZED {
            let ratio = self.scale.factor(tokenizer) / self.scale.factor(self.tokenizer);
            let scaled = |tokens: u32| (f64::from(tokens) * ratio).round() as u32;
            self.resize(|entry| {
                entry.basis = Basis::Estimated;
                scaled(entry.tokens)
            });
            self.gaps = self.gaps.map(scaled);
            self.tokenizer = tokenizer;
        }
    }

    /// A reply is as large as its output count. Its thinking, which the transcript holds only
    /// in part or not at all, is what the rest leaves over.
    fn size_replies(&self, new: &mut [Entry]) {
        let items = &self.session.items;
        let mut replies: Vec<usize> =
            new.iter().filter_map(|entry| items[entry.item].reply_to).collect();
        replies.dedup();
        for index in replies {
            let request = &self.session.requests[index];
            let parts = new.iter_mut().filter(|entry| items[entry.item].reply_to == Some(index));
            let mut parts: Vec<&mut Entry> = parts.collect();
            let comparable = parts.len() == request.reply.len()
                && Tokenizer::of(&request.model) == self.tokenizer;
            // A count written before the reply ended is far too small, if it is wrong at all.
            let complete =
                request.usage.output_is_final || request.usage.output > sum(&parts) / 5 * 4;
            if complete && comparable {
                self.share_if_plausible(&mut parts, request.usage.output);
            }
        }
    }

    /// What cannot be read has the size that the client stated, and the texts share the rest.
    fn share_estimate(&self, new: &mut [Entry], growth: u32) {
        let item = |entry: &Entry| &self.session.items[entry.item];
        let (mut stated, mut texts): (Vec<_>, Vec<_>) =
            new.iter_mut().partition(|entry| item(entry).is_opaque());
        for entry in &mut stated {
            entry.tokens =
                (f64::from(item(entry).bytes()) / Bulk::SEALED_BYTES_PER_TOKEN).round() as u32;
        }
        share(&mut texts, growth.saturating_sub(sum(&stated)));
    }

    /// Shares what the window grew by among the new entries that are still estimates.
    fn measure(&self, new: &mut [Entry], growth: i64) {
        let (known, mut open): (Vec<&mut Entry>, Vec<&mut Entry>) =
            new.iter_mut().partition(|entry| is_settled(self.session, entry));
        if let Ok(rest) = u32::try_from(growth - i64::from(sum(&known))) {
            self.share_if_plausible(&mut open, rest);
        }
    }

    /// Splits `billed` among the entries if it is plausible for them; otherwise leaves them be.
    /// Thinking and opaque items have no reliable estimate, so they take what the others leave.
    fn share_if_plausible(&self, entries: &mut [&mut Entry], billed: u32) {
        let item = |entry: &Entry| &self.session.items[entry.item];
        let is_elastic =
            |entry: &Entry| item(entry).is_opaque() || item(entry).category == Category::Thinking;
        let plausible = self.scale.is_plausible(f64::from(billed), f64::from(sum(entries)));
        let one_reply = entries.iter().all(|entry| item(entry).reply_to.is_some());
        entries.sort_by_key(|entry| is_elastic(entry));
        let first_elastic = entries.partition_point(|entry| !is_elastic(entry));
        let (firm, elastic) = entries.split_at_mut(first_elastic);
        let opaque = elastic.iter().any(|entry| item(entry).is_opaque());
        // Recorded thinking is a summary, seldom under a third of the real length.
        let could_be_thinking = |left: u32| !plausible && (one_reply || left / 3 <= sum(elastic));
        match billed.checked_sub(sum(firm)).filter(|_| !elastic.is_empty()) {
            Some(left) if opaque || could_be_thinking(left) => {
                share(elastic, left);
                let basis =
                    if one_reply || firm.is_empty() { Basis::Measured } else { Basis::Estimated };
                entries.iter_mut().for_each(|entry| entry.basis = basis);
            }
            _ if plausible || opaque && one_reply => share(entries, billed),
            _ => {}
        }
    }

    /// Puts what the items do not explain into a gap, or takes back what they overstate.
    fn settle(&mut self, step: &Step, billed: &Request) {
        let difference = i64::from(billed.tokens()) - self.total();
        let Ok(mut unexplained) = u32::try_from(difference) else {
            return self.shrink(step, difference.unsigned_abs() as u32);
        };
        // What a client cleared can come back, as it does when the session is resumed.
        if unexplained > MOST_REMINDER && self.resized < MOST_RESIZED {
            self.resize(|entry| {
                let back = entry.shrunk_by.min(unexplained);
                entry.shrunk_by -= back;
                unexplained -= back;
                entry.tokens + back
            });
        }
        let mut rest = Unrecorded::Hidden;
        if step.base.is_none() {
            let info = &self.session.info;
            let compacted = step
                .added
                .iter()
                .any(|item| self.session.items[*item].category == Category::Summary);
            let first = self.session.requests[0].line == billed.line;
            let midway = first && !compacted && (info.starts_midway || unexplained > MOST_STARTUP);
            let startup =
                self.startup.unwrap_or(if midway { 0 } else { unexplained }).min(unexplained);
            self.gaps[Unrecorded::Startup as usize] = startup;
            unexplained -= startup;
            let sealed = self.entries.iter().map(|entry| entry.item).find(|item| {
                let item = &self.session.items[*item];
                item.category == Category::Summary && item.is_opaque()
            });
            if let Some(summary) = sealed {
                // Everything else in the window is known, so what is left is the encrypted summary.
                return self.resize(|entry| {
                    entry.tokens + if entry.item == summary { unexplained } else { 0 }
                });
            } else if midway {
                rest = Unrecorded::History;
            } else if compacted && !info.recorded.attachments {
                rest = Unrecorded::PutBack;
            }
        }
        self.gaps[rest as usize] += unexplained;
    }

    /// Takes `excess` out of whatever is most likely to have left the window unrecorded.
    fn shrink(&mut self, step: &Step, mut excess: u32) {
        if self.resized >= MOST_RESIZED {
            self.take_gap(&mut excess, Unrecorded::Hidden);
            self.take_newest(&mut excess);
            return Unrecorded::ALL.into_iter().for_each(|gap| self.take_gap(&mut excess, gap));
        }
        let items = &self.session.items;
        let category = |entry: &Entry| items[entry.item].category;
        let is_result = |entry: &Entry| items[entry.item].origin == Origin::Result;
        // Some models drop all earlier thinking at the user's next prompt.
        if step.added.iter().any(|item| items[*item].origin.is_prompt()) {
            let thinking =
                self.entries.iter().filter(|entry| category(entry) == Category::Thinking);
            let thinking: u32 = thinking.map(|entry| entry.tokens).sum();
            if (thinking / 2..=thinking + thinking / 2).contains(&excess) {
                self.take_oldest(&mut excess, |entry| category(entry) == Category::Thinking);
            }
        }
        self.take_gap(&mut excess, Unrecorded::Hidden);
        // An estimate that is a little high is no sign that anything left the window.
        self.trim_estimates(&mut excess, if step.base.is_some() { 3 } else { 1 });
        self.take_gap(&mut excess, Unrecorded::History);
        // Clients clear results in bulk. A small fall is a change in what they send unrecorded.
        if excess <= MOST_REMINDER {
            self.take_gap(&mut excess, Unrecorded::PutBack);
            self.take_gap(&mut excess, Unrecorded::Startup);
        }
        self.take_oldest(&mut excess, is_result);
        self.take_gap(&mut excess, Unrecorded::PutBack);
        self.take_gap(&mut excess, Unrecorded::Startup);
        self.take_oldest(&mut excess, |_| true);
    }

    fn take_gap(&mut self, excess: &mut u32, gap: Unrecorded) {
        let taken = self.gap(gap).min(*excess);
        self.gaps[gap as usize] -= taken;
        *excess -= taken;
    }

    /// Takes the excess evenly from the estimated entries, if it is under one `part`th of them.
    fn trim_estimates(&mut self, excess: &mut u32, part: u32) {
        if *excess == 0 {
            return;
        }
        let session = self.session;
        let open = |entry: &Entry| !is_settled(session, entry) && entry.shrunk_by == 0;
        let mut left: u64 = self
            .entries
            .iter()
            .filter(|entry| open(entry))
            .map(|entry| u64::from(entry.tokens))
            .sum();
        if u64::from(*excess) * u64::from(part) > left {
            return;
        }
        self.resize(|entry| {
            if !open(entry) || left == 0 {
                return entry.tokens;
            }
            let taken = (u64::from(*excess) * u64::from(entry.tokens) / left) as u32;
            left -= u64::from(entry.tokens);
            *excess -= taken;
            entry.tokens - taken
        });
    }

    fn take_newest(&mut self, excess: &mut u32) {
        for at in (0..self.entries.len()).rev() {
            if *excess == 0 {
                break;
            }
            let taken = self.entries[at].tokens.min(*excess);
            *excess -= taken;
            self.entries[at].basis = Basis::Estimated;
            self.set(at, self.entries[at].tokens - taken);
        }
    }

    fn take_oldest(&mut self, excess: &mut u32, eligible: impl Fn(&Entry) -> bool) {
        if *excess == 0 {
            return;
        }
        self.resize(|entry| {
            let taken = if eligible(entry) { entry.tokens.min(*excess) } else { 0 };
            *excess -= taken;
            if taken > 0 {
                entry.shrunk_by += taken;
                entry.basis = Basis::Estimated;
            }
            entry.tokens - taken
        });
    }
}

/// A memory file keeps the size that it has everywhere else.
fn is_settled(session: &Session, entry: &Entry) -> bool {
    entry.basis == Basis::Measured || session.items[entry.item].category == Category::Memory
}

fn sum(entries: &[&mut Entry]) -> u32 {
    entries.iter().fold(0, |sum, entry| sum.saturating_add(entry.tokens))
}

/// Splits `total` exactly, in proportion to the entries' present sizes, and calls that measured.
fn share(entries: &mut [&mut Entry], total: u32) {
    let weight = |entry: &Entry| u64::from(entry.tokens.max(1));
    let mut weight_left: u64 = entries.iter().map(|entry| weight(entry)).sum();
    let mut left = u64::from(total);
    for entry in entries {
        let part = left * weight(entry) / weight_left;
        weight_left -= weight(entry);
        left -= part;
        entry.tokens = part as u32;
        entry.basis = Basis::Measured;
    }
}
