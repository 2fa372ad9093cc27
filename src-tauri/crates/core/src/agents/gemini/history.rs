//! Replays the rows into a session.

use rustc_hash::{FxHashMap, FxHashSet};

use super::project;
use super::row::{Kind, Message, Row};
use crate::paths;
use crate::transcript::jsonl::{Part, unknown_types};
use crate::transcript::{
    Category, EventKind, History, Item, ItemIndex, Origin, Session, Thread, Trigger,
};

/// The first `part` of items that were written on another line than the one that makes them count.
const MOVED: u32 = 1 << 20;

struct Replay<'a> {
    history: History,
    /// The present history: each message, and its items.
    messages: Vec<(&'a Message, Vec<ItemIndex>)>,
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
    let (copies, mut waiting) = (copies(rows), Vec::new());
    for (at, row) in rows.iter().enumerate() {
        // A blank line for the screen follows `/compress`.
        let trigger = || {
            let next = rows[at + 1..].iter().find(|next| next.kind != Kind::Facts);
            let was_asked =
                next.is_some_and(|next| next.messages.iter().any(|message| message.is_blank_info));
            if was_asked { Trigger::Manual } else { Trigger::Auto }
        };
        match (&row.kind, row.messages.first()) {
            (Kind::Message, Some(message)) if copies.contains(&at) => waiting.push(message),
            // A message stands where it was first written, as it was last written.
            (Kind::Message, Some(message))
                if message.id.is_some_and(|id| replay.seen.insert(id)) =>
            {
                replay.append(latest[&message.id], row.line);
            }
            (Kind::History, _) => {
                replay.rewrite(row.messages.iter().collect(), row.line, trigger())
            }
            (Kind::Patch { removed, moved }, _) => {
                let present =
                    replay.messages.iter().map(|(message, _)| *message).chain(waiting.drain(..));
                replay.rewrite(
                    patched(present, &row.messages, removed, moved),
                    row.line,
                    trigger(),
                );
            }
            (Kind::Rewind(id), _) => replay.rewind(*id, row.line),
            (Kind::Message | Kind::Facts | Kind::Unknown(_), _) => {}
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
    let dir = session.path().parent().and_then(|dir| dir.file_name()).unwrap_or_default();
    session.info.parent =
        fact("kind").filter(|kind| kind == "subagent").map(|_| dir.to_string_lossy().into());
    let info = &mut session.info;
    (info.agent, info.project) = (super::HABITS.id, paths::normalise(&folder.unwrap_or_default()));
    info.id = fact("sessionId").unwrap_or_else(|| session.key.name());
    info.title = crate::first_words(&fact("summary").unwrap_or_default(), 120);
    (info.recorded.attachments, info.recorded.startup_memory) = (true, context.is_some());
    session.problems = unknown_types(rows.iter().filter_map(|row| match &row.kind {
        Kind::Unknown(name) => Some((crate::text::head(name, 40), row.line)),
        Kind::Message | Kind::History | Kind::Patch { .. } | Kind::Rewind(_) | Kind::Facts => None,
    }));
    Some(session)
}

/// The rows that a compaction wrote before its patch: the summary, and copies of what it keeps.
fn copies(rows: &[Row]) -> FxHashSet<usize> {
    let (mut all, mut summary) = (FxHashSet::default(), None);
    for (at, row) in rows.iter().enumerate() {
        let mut parts = row.messages.iter().flat_map(|message| &message.parts);
        match &row.kind {
            Kind::Message if row.messages.iter().any(|one| one.billed.usage.window() > 0) => {
                summary = None
            }
            Kind::Message if parts.any(|part| part.item.category == Category::Summary) => {
                summary = summary.or(Some(at))
            }
            Kind::Patch { removed, .. } if !removed.is_empty() => {
                all.extend(summary.take().unwrap_or(at)..at)
            }
            Kind::Message
            | Kind::History
            | Kind::Patch { .. }
            | Kind::Rewind(_)
            | Kind::Facts
            | Kind::Unknown(_) => {}
        }
    }
    all
}

fn patched<'a>(
    present: impl Iterator<Item = &'a Message>,
    updates: &'a [Message],
    removed: &[u64],
    moved: &[u64],
) -> Vec<&'a Message> {
    let removed: FxHashSet<Option<u64>> = removed.iter().copied().map(Some).collect();
    let mut all = Vec::new();
    for message in present.filter(|message| !removed.contains(&message.id)) {
        let update = updates.iter().rfind(|update| update.id == message.id);
        // New results for its calls leave the rest of a reply as it was.
        let is_whole = update.is_some_and(|update| update.has_content);
        all.extend((!is_whole).then_some(message).into_iter().chain(update));
    }
    all.sort_by_key(|message| moved.iter().position(|id| Some(*id) == message.id));
    all
}

/// The call that a part is the result of.
fn result_of(part: &Part) -> Option<u64> {
    part.call_id
        .filter(|_| part.item.origin != Origin::Call && part.item.category != Category::Image)
}

impl<'a> Replay<'a> {
    /// Newer files have each result twice: with its call, and in the next message.
    fn append(&mut self, message: &'a Message, line: u32) {
        let request = self.history.request(message.billed.clone(), line, message.time);
        let is_new = |part: &&Part| result_of(part).is_none_or(|call| self.answered.insert(call));
        let placed = |part: &Part| {
            let mut item = Item { line, ..part.item.clone() };
            // With no patch behind it, a summary is something that the user pasted.
            if item.category == Category::Summary {
                (item.category, item.origin) = (Category::User, Origin::Typed);
            }
            Part { item, ..*part }
        };
        let parts: Vec<Part> = message.parts.iter().filter(is_new).map(placed).collect();
        let items = self.history.push(&parts);
        self.history.reply(request, &items);
        for (call, id) in &message.spawns {
            self.history.spawn(*call, Thread::File(id.clone()));
        }
        self.history.session.stops.extend(message.stopped.then_some(line));
        self.messages.push((message, items));
    }

    fn rewrite(&mut self, messages: Vec<&'a Message>, line: u32, trigger: Trigger) {
        let (held, known) = (self.history.held(), self.history.session.items.len());
        // Of a result's two copies, the later is the one that is sent.
        let mut later = FxHashSet::default();
        let all = messages
            .iter()
            .enumerate()
            .flat_map(|(at, message)| message.parts.iter().map(move |part| (at, part)));
        let mut parts: Vec<(usize, &Part)> = all
            .rev()
            .filter(|(_, part)| result_of(part).is_none_or(|call| later.insert(call)))
            .collect();
        parts.reverse();
        let window = self.history.restate(parts.iter().map(|(_, part)| *part), &held);
        self.answered = later;
        self.messages = messages.iter().map(|message| (*message, Vec::new())).collect();
        parts
            .iter()
            .zip(&window)
            .for_each(|((message, _), item)| self.messages[*message].1.push(*item));

        let items = &mut self.history.session.items;
        // Items are kept in the order of their lines, and a compaction's begin at its own.
        items[known..].iter_mut().zip(0..).for_each(|(item, part)| {
            if item.line != line {
                (item.line, item.part) = (line, MOVED + part);
            }
        });
        let summary =
            window.iter().find(|at| **at >= known && items[**at].category == Category::Summary);
        let is_masked =
            items[known..].iter().any(|item| item.origin == Origin::Result) && !held.is_empty();
        if let Some(time) = summary.map(|at| items[*at].time) {
            self.history.compact(line, time, Some(trigger), window);
        } else if messages.iter().any(|message| self.is_unseen_reply(message)) {
            self.resume(line);
        } else {
            self.history.rewrite(&window);
            is_masked.then(|| self.history.event(EventKind::Clearing, line));
        }
        self.seen.extend(messages.iter().filter_map(|message| message.id));
    }

    fn is_unseen_reply(&self, message: &Message) -> bool {
        message.billed.usage.window() > 0 && message.id.is_some_and(|id| !self.seen.contains(&id))
    }

    /// A history that was copied from another file brings its requests with it.
    fn resume(&mut self, line: u32) {
        let mut window = Vec::new();
        for (message, items) in &self.messages {
            if self.is_unseen_reply(message) {
                self.history.rewrite(&window);
                let request = self.history.request(message.billed.clone(), line, message.time);
                self.history.reply(request, items);
            }
            window.extend(items);
        }
        self.history.rewrite(&window);
    }

    fn rewind(&mut self, id: Option<u64>, line: u32) {
        let Some(cut) = self.messages.iter().position(|(own, _)| own.id == id) else { return };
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
