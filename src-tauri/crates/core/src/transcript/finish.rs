//! What follows from an importer's findings alike for every agent.

use rustc_hash::FxHashSet;

use super::{Event, EventKind, Item, MOST_READ, Origin, Problem, Request, Session};
use crate::facts;

/// A fall in size above this, with no record to explain it, is an event.
const DROP: u32 = 10_000;

impl Session {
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
        let oversized = |item: &&Item| !item.is_opaque() && item.bytes() as usize > MOST_READ;
        self.problems.extend(self.items.iter().filter(oversized).map(|item| Problem {
            line: item.line,
            message: facts::problem_long_text(MOST_READ >> 20),
            quiet: true,
        }));
        self.problems.sort_by_key(|problem| problem.line);
        if self.info.title.is_empty() {
            self.info.title = self.first_prompt().unwrap_or_default();
        }
        self
    }

    fn changes_between_requests(&self) -> Vec<Event> {
        let lines = self
            .events
            .iter()
            .filter(|event| event.kind != EventKind::FailedCompaction)
            .map(|event| event.line);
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
