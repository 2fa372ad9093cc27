//! Replays the rows into a session.

use rustc_hash::{FxHashMap, FxHashSet};

use super::project;
use super::row::{Kind, Message, Row};
use crate::paths;
use crate::transcript::jsonl::{Part, unknown_types};
use crate::transcript::{
    Category, EventKind, History, Item, ItemIndex, Origin, Session, Thread, Trigger,
};

struct Replay {
    history: History,
    /// The present history: each message's id, and its items.
    messages: Vec<(Option<u64>, Vec<ItemIndex>)>,
    /// The messages that have been taken, and the calls whose result has.
    seen: FxHashSet<u64>,
    answered: FxHashSet<u64>,
}

pub(super) fn link(rows: &[Row], session: Session) -> Option<Session> {
    let own = || rows.iter().filter(|row| row.kind == Kind::Message).flat_map(|row| &row.messages);
    let latest: FxHashMap<Option<u64>, &Message> =
        own().map(|message| (message.id, message)).collect();
    let mut replay = Replay {
        history: History::new(session),
        messages: Vec::new(),
        seen: FxHashSet::default(),
        answered: FxHashSet::default(),
    };
    for (at, row) in rows.iter().enumerate() {
        match (&row.kind, row.messages.first()) {
            // A message stands where it was first written, as it was last written.
            (Kind::Message, Some(message))
                if message.id.is_some_and(|id| replay.seen.insert(id)) =>
            {
                replay.append(latest[&message.id], row.line);
            }
            (Kind::History, _) => {
                let next = rows[at + 1..].iter().find(|next| next.kind != Kind::Facts);
                let was_asked = next
                    .is_some_and(|next| next.messages.iter().any(|message| message.is_blank_info));
                replay.rewrite(row, if was_asked { Trigger::Manual } else { Trigger::Auto });
            }
            (Kind::Rewind(id), _) => replay.rewind(*id, row.line),
            _ => {}
        }
    }
    let mut session = replay.history.finish()?;
    let fact = |name: &str| {
        rows.iter()
            .flat_map(|row| &row.facts)
            .rfind(|(key, _)| *key == name)
            .map(|(_, value)| value.clone())
    };
    let context = session.items.iter().position(|item| item.category == Category::System);
    let in_context = || {
        let text = session.content(context?).text;
        Some(
            text.split_once("**Workspace Directories:**")?
                .1
                .trim_start()
                .strip_prefix("- ")?
                .lines()
                .next()?
                .to_owned(),
        )
    };
    let folder =
        fact(project::KEY).or_else(|| project::folder_of(session.path())).or_else(in_context);
    let holder = session.path().parent().and_then(|holder| holder.file_name()).unwrap_or_default();
    session.about.parent =
        fact("kind").filter(|kind| kind == "subagent").map(|_| holder.to_string_lossy().into());
    let about = &mut session.about;
    (about.agent, about.project) =
        (super::HABITS.id, paths::normalise(&folder.unwrap_or_default()));
    about.id = fact("sessionId").unwrap_or_else(|| session.key.name());
    about.title = crate::first_words(&fact("summary").unwrap_or_default(), 120);
    (about.recorded.attachments, about.recorded.startup_memory) = (true, context.is_some());
    session.problems = unknown_types(rows.iter().filter_map(|row| match &row.kind {
        Kind::Unknown(name) => {
            Some((crate::text::head(name, 40), row.line, !row.messages.is_empty()))
        }
        _ => None,
    }));
    Some(session)
}

/// The call that a part is the result of.
fn result_of(part: &Part) -> Option<u64> {
    part.call_id
        .filter(|_| part.item.origin != Origin::Call && part.item.category != Category::Image)
}

impl Replay {
    /// Newer files have each result twice: with its call, and in the next message.
    fn append(&mut self, message: &Message, line: u32) {
        let request = self.history.request(message.billed.clone(), line, message.time);
        let is_new = |part: &&Part| result_of(part).is_none_or(|call| self.answered.insert(call));
        let placed = |part: &Part| Part { item: Item { line, ..part.item.clone() }, ..*part };
        let parts: Vec<Part> = message.parts.iter().filter(is_new).map(placed).collect();
        let items = self.history.push(&parts);
        self.history.reply(request, &items);
        for (call, id) in &message.spawns {
            self.history.spawn(*call, Thread::File(id.clone()));
        }
        self.history.session.stops.extend(message.stopped.then_some(line));
        self.messages.push((message.id, items));
    }

    fn rewrite(&mut self, row: &Row, trigger: Trigger) {
        let (held, known) = (self.history.held(), self.history.session.items.len());
        // Of a result's two copies, the later is the one that is sent.
        let mut later = FxHashSet::default();
        let all = row
            .messages
            .iter()
            .enumerate()
            .flat_map(|(at, message)| message.parts.iter().map(move |part| (at, part)));
        let mut parts: Vec<(usize, &Part)> = all
            .rev()
            .filter(|(_, part)| result_of(part).is_none_or(|call| later.insert(call)))
            .collect();
        parts.reverse();
        let window = self.history.restate(parts.iter().map(|(_, part)| *part), &held);
        self.answered.extend(later);
        self.messages = row.messages.iter().map(|message| (message.id, Vec::new())).collect();
        parts
            .iter()
            .zip(&window)
            .for_each(|((message, _), item)| self.messages[*message].1.push(*item));

        let items = &self.history.session.items;
        let summary =
            window.iter().find(|at| **at >= known && items[**at].category == Category::Summary);
        let is_masked =
            items[known..].iter().any(|item| item.origin == Origin::Result) && !held.is_empty();
        if let Some(time) = summary.map(|at| items[*at].time) {
            self.history.compact(row.line, time, Some(trigger), window);
        } else if row.messages.iter().any(|message| self.is_unseen_reply(message)) {
            self.resume(row);
        } else {
            self.history.rewrite(&window);
            is_masked.then(|| self.history.event(EventKind::Clearing, row.line));
        }
        self.seen.extend(row.messages.iter().filter_map(|message| message.id));
    }

    fn is_unseen_reply(&self, message: &Message) -> bool {
        message.billed.usage.window() > 0 && message.id.is_some_and(|id| !self.seen.contains(&id))
    }

    /// A history that was copied from another file brings its requests with it.
    fn resume(&mut self, row: &Row) {
        let mut window = Vec::new();
        for (message, (_, items)) in row.messages.iter().zip(&self.messages) {
            if self.is_unseen_reply(message) {
                self.history.rewrite(&window);
                let request = self.history.request(message.billed.clone(), row.line, message.time);
                self.history.reply(request, items);
            }
            window.extend(items);
        }
        self.history.rewrite(&window);
    }

    fn rewind(&mut self, id: Option<u64>, line: u32) {
        let Some(cut) = self.messages.iter().position(|(own, _)| *own == id) else { return };
        let gone: FxHashSet<ItemIndex> =
            self.messages.drain(cut..).flat_map(|(_, items)| items).collect();
        let History { session, next, .. } = &mut self.history;
        while let Some(last) = next.base.map(|at| &session.requests[at]).filter(|last| {
            last.step.added.iter().chain(&last.reply).any(|item| gone.contains(item))
        }) {
            next.base = last.step.base;
        }
        let window: Vec<ItemIndex> =
            self.messages.iter().flat_map(|(_, items)| items).copied().collect();
        self.history.rewrite(&window);
        self.history.event(EventKind::Rewind, line);
    }
}
