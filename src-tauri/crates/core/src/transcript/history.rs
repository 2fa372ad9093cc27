//! Builds a session from records that tell, in order, what joined the window and what left it.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::jsonl::Part;
use super::{
    After, Category, Compaction, Event, EventKind, ItemIndex, Millis, Origin, Request, Session,
    Spawn, Step, Thread, Trigger, Usage,
};

pub(crate) struct History {
    pub session: Session,
    /// The next request's window.
    pub next: Step,
    /// The latest call with each id.
    pub calls: FxHashMap<u64, ItemIndex>,
    hashes: Vec<u64>,
}

/// What a record says about the request that it answers.
#[derive(Clone)]
pub(crate) struct Billed {
    pub id: String,
    pub model: Arc<str>,
    pub usage: Usage,
}

impl History {
    pub fn new(session: Session) -> Self {
        Self { session, next: Step::default(), calls: FxHashMap::default(), hashes: Vec::new() }
    }

    /// Makes an item, and joins a result to its call. It is in no window yet.
    pub fn add(&mut self, part: &Part) -> ItemIndex {
        let (index, mut item) = (self.session.items.len(), part.item.clone());
        match part.call_id {
            Some(id) if item.origin == Origin::Call => _ = self.calls.insert(id, index),
            Some(id) => {
                self.calls
                    .get(&id)
                    .into_iter()
                    .for_each(|call| item.answer(*call, &self.session.items[*call]));
            }
            None => {}
        }
        self.session.items.push(item);
        self.hashes.push(part.hash);
        index
    }

    /// Makes items, and puts them into the window.
    pub fn push<'a>(&mut self, parts: impl IntoIterator<Item = &'a Part>) -> Vec<ItemIndex> {
        let items: Vec<ItemIndex> = parts.into_iter().map(|part| self.add(part)).collect();
        self.next.added.extend(&items);
        items
    }

    /// The items for parts that are written again: one of `known` where it has the same text, and
    /// else a new one. None is put into the window.
    pub fn restate<'a>(
        &mut self,
        parts: impl IntoIterator<Item = &'a Part>,
        known: &[ItemIndex],
    ) -> Vec<ItemIndex> {
        let mut by_text: FxHashMap<u64, VecDeque<ItemIndex>> = FxHashMap::default();
        known.iter().for_each(|at| by_text.entry(self.hashes[*at]).or_default().push_back(*at));
        let item = |part: &Part| {
            let same = by_text
                .get_mut(&part.hash)
                .filter(|_| part.hash != 0)
                .and_then(VecDeque::pop_front);
            self.calls.extend(part.call_id.filter(|_| part.item.origin == Origin::Call).zip(same));
            same.unwrap_or_else(|| self.add(part))
        };
        parts.into_iter().map(item).collect()
    }

    pub fn held(&self) -> Vec<ItemIndex> {
        self.session.items_in(&self.next)
    }

    /// Sends the window. Nothing happens for a reply that was not billed.
    pub fn request(&mut self, billed: Billed, line: u32, time: Option<Millis>) -> Option<usize> {
        let Billed { id, model, usage } =
            Some(billed).filter(|billed| billed.usage.window() > 0)?;
        let index = self.session.requests.len();
        let step = std::mem::replace(&mut self.next, Step { base: Some(index), ..Step::default() });
        if let Some(opener) = self.session.compactions.last_mut().filter(|last| {
            step.base.is_none()
                && last.next_request().is_none()
                && last.summary.is_none_or(|at| step.added.contains(&at))
        }) {
            opener.after = After::Request(index);
        }
        let (detours, reply) = (Vec::new(), Vec::new());
        self.session.requests.push(Request { id, line, time, model, usage, detours, step, reply });
        Some(index)
    }

    /// Makes those of these items that the assistant wrote a part of a request's reply.
    pub fn reply(&mut self, request: Option<usize>, items: &[ItemIndex]) {
        for (request, at) in request.into_iter().cycle().zip(items) {
            let item = &mut self.session.items[*at];
            if matches!(item.origin, Origin::Reply | Origin::Call) {
                item.reply_to = Some(request);
                self.session.requests[request].reply.push(*at);
            }
        }
    }

    /// Takes items that the window holds out of it.
    pub fn remove(&mut self, items: &[ItemIndex]) {
        for item in items {
            match self.next.added.iter().position(|added| added == item) {
                Some(at) => _ = self.next.added.remove(at),
                None => self.next.removed.push(*item),
            }
        }
    }

    /// The window holds these from now on.
    pub fn rewrite(&mut self, window: &[ItemIndex]) {
        let sent = self.session.items_in(&Step { base: self.next.base, ..Step::default() });
        let (old, new): (FxHashSet<_>, FxHashSet<_>) =
            (sent.iter().collect(), window.iter().collect());
        self.next.added = window.iter().copied().filter(|item| !old.contains(item)).collect();
        self.next.removed = sent.iter().copied().filter(|item| !new.contains(item)).collect();
    }

    /// A new window opens with these items. Without a trigger, it counts as automatic if it came
    /// in the middle of a turn or in a nearly full window.
    pub fn compact(
        &mut self,
        line: u32,
        time: Option<Millis>,
        trigger: Option<Trigger>,
        window: Vec<ItemIndex>,
    ) {
        self.leave_provisional();
        let session = &mut self.session;
        let is_summary = |item: &ItemIndex| session.items[*item].category == Category::Summary;
        let summary = window.iter().copied().filter(is_summary).max();
        let before = std::mem::replace(&mut self.next, Step { added: window, ..Step::default() });
        let last = before.base.map(|last| &session.requests[last]);
        let is_forced = last.is_some_and(|last| {
            last.reply.iter().any(|item| session.items[*item].origin == Origin::Call)
                || session.info.window.is_some_and(|window| last.tokens() > window / 4 * 3)
        });
        session.compactions.push(Compaction {
            line,
            time,
            trigger: trigger.unwrap_or(if is_forced { Trigger::Auto } else { Trigger::Manual }),
            focus: None,
            partial: false,
            summary,
            stated_tokens: last.map(Request::tokens),
            before,
            after: After::Provisional(self.next.clone()),
        });
    }

    /// Gives the last compaction its window, if no request has and the session is still in it.
    fn leave_provisional(&mut self) {
        if let Some(last) = self.session.compactions.last_mut().filter(|last| {
            last.next_request().is_none()
                && last.summary.is_none_or(|at| self.next.added.contains(&at))
        }) {
            last.after = After::Provisional(self.next.clone());
        }
    }

    pub fn event(&mut self, kind: EventKind, line: u32) {
        if self.session.events.last().is_none_or(|last| (last.kind, last.line) != (kind, line)) {
            self.session.events.push(Event { kind, line, before: None, after: None });
        }
    }

    /// A call started a subagent. Its result is taken for the report.
    pub fn spawn(&mut self, call: Option<u64>, thread: Thread) {
        let call = call.and_then(|id| self.calls.get(&id).copied());
        let is_new =
            |call: &ItemIndex| self.session.spawns.iter().rev().all(|spawn| spawn.call != *call);
        let spawn = call.filter(is_new).map(|call| Spawn { call, reports: Vec::new(), thread });
        self.session.spawns.extend(spawn);
    }

    /// Its span of time is that of its items. None if it has none of a conversation.
    pub fn finish(mut self) -> Option<Session> {
        self.leave_provisional();
        let Self { mut session, next, .. } = self;
        let talk = || session.items.iter().filter(|item| item.origin != Origin::Startup);
        talk().next()?;
        let times = || talk().filter_map(|item| item.time);
        (session.info.started, session.info.ended) = (times().min(), times().max());
        session.now = next;
        Some(session)
    }
}
