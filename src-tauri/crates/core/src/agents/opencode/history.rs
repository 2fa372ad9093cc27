//! Replays the messages into a session.

use rustc_hash::{FxHashMap, FxHashSet};

use super::message::{Kind, Message};
use crate::transcript::jsonl::{Part, unknown_types};
use crate::transcript::{
    Category, EventKind, History, Item, ItemIndex, Millis, Origin, Session, Thread, Trigger,
};

struct Replay<'a> {
    history: History,
    /// For each message so far, its id and its first item.
    starts: Vec<(Option<u64>, ItemIndex)>,
    /// The results that will be pruned, each with when.
    pruning: Vec<(ItemIndex, Millis)>,
    /// Items that no later window has: pruned results, and the starts of kept ones.
    spent: FxHashSet<ItemIndex>,
    /// For each long result, its start.
    cuts: FxHashMap<ItemIndex, &'a Part>,
    asked: (Trigger, Option<u64>),
    /// The memory files, which 2.x records for the last window only.
    memory: Vec<ItemIndex>,
}

pub(super) fn link(messages: &[Message], session: Session) -> Option<Session> {
    let mut replay = Replay {
        history: History::new(session),
        starts: Vec::new(),
        pruning: Vec::new(),
        spent: FxHashSet::default(),
        cuts: FxHashMap::default(),
        asked: (Trigger::Auto, None),
        memory: Vec::new(),
    };
    // An undone compaction is none. Its messages are deleted when the user goes on.
    let first_undone = messages.first().and_then(|first| match first.kind {
        Kind::Info(_, id @ Some(_)) => messages.iter().position(|message| message.id == id),
        Kind::Info(..)
        | Kind::Reply(..)
        | Kind::Asked(..)
        | Kind::Summary
        | Kind::FailedSummary
        | Kind::Checkpoint(..)
        | Kind::Plain => None,
    });
    let is_compaction =
        |message: &Message| matches!(message.kind, Kind::Summary | Kind::Checkpoint(..));
    let end = first_undone.filter(|at| messages[*at..].iter().any(is_compaction));
    let messages = &messages[..end.unwrap_or(messages.len())];
    let last_window = messages
        .iter()
        .rposition(|message| matches!(message.kind, Kind::Checkpoint(..)))
        .unwrap_or(0);
    let mut undone = None;
    for (at, message) in messages.iter().enumerate() {
        if let Kind::Info(info, first_undone) = &message.kind {
            (replay.history.session.info, undone) = ((**info).clone(), *first_undone);
            replay.memory = message.parts.iter().map(|part| replay.history.add(part)).collect();
        } else {
            replay.take(message);
        }
        if at == last_window {
            replay.history.next.added.extend(&replay.memory);
        }
    }
    let end = messages.last()?.line + 1;
    replay.prune(Millis::MAX, end);
    if let Some(from) = replay.start_of(undone) {
        let mut held = replay.history.held();
        held.retain(|item| *item < from);
        replay.history.rewrite(&held);
        replay.history.event(EventKind::Rewind, end);
    }
    let mut session = replay.history.finish()?;
    (session.info.agent, session.info.recorded.attachments) = (super::HABITS.id, true);
    session.problems = unknown_types(
        messages
            .iter()
            .flat_map(|message| message.unknown.iter().map(|name| (&**name, message.line))),
    );
    Some(session)
}

impl<'a> Replay<'a> {
    fn take(&mut self, message: &'a Message) {
        let start = self.history.session.items.len();
        match &message.kind {
            Kind::Reply(billed, provider) => {
                self.history.session.info.provider.clone_from(provider);
                self.prune(message.time.unwrap_or(0), message.line);
                let request = self.history.request(billed.clone(), message.line, message.time);
                let items = self.push(message);
                self.history.reply(request, &items);
            }
            Kind::Asked(trigger, first) => self.asked = (*trigger, *first),
            Kind::Summary => self.compact(message, self.asked, false),
            Kind::FailedSummary => self.history.event(EventKind::FailedCompaction, message.line),
            Kind::Checkpoint(trigger, first) => self.compact(message, (*trigger, *first), true),
            Kind::Info(..) | Kind::Plain => _ = self.push(message),
        }
        self.history.session.stops.extend(message.stopped.then_some(message.line));
        self.starts.push((message.id, start));
    }

    fn push(&mut self, message: &'a Message) -> Vec<ItemIndex> {
        let mut items = Vec::new();
        for part in &message.parts {
            if part.item.origin == Origin::PutBack {
                self.cuts.extend(items.last().map(|whole| (*whole, part)));
                continue;
            }
            items.extend(self.history.push([part]));
            let pruned = message
                .pruned
                .iter()
                .find(|(call, _)| *call == part.call_id && part.item.origin == Origin::Result);
            self.pruning.extend(items.last().copied().zip(pruned.map(|(_, time)| *time)));
        }
        for (call, id) in &message.spawns {
            self.history.spawn(*call, Thread::File(id.clone()));
        }
        items
    }

    /// A reply that began before a result was pruned still had all of it.
    fn prune(&mut self, now: Millis, line: u32) {
        let due: FxHashSet<ItemIndex> =
            self.pruning.extract_if(.., |(_, time)| *time <= now).map(|(item, _)| item).collect();
        if !due.is_empty() {
            let held: Vec<ItemIndex> =
                self.history.held().into_iter().filter(|item| due.contains(item)).collect();
            self.history.remove(&held);
            (!held.is_empty()).then(|| self.history.event(EventKind::Clearing, line));
            self.spent.extend(due);
        }
    }

    fn start_of(&self, id: Option<u64>) -> Option<ItemIndex> {
        self.starts.iter().rfind(|(own, _)| id.is_some() && *own == id).map(|(_, start)| *start)
    }

    /// 1.x sends its tail as it was, with any earlier summary in it. 2.x sends it as text, without
    /// thinking, images and summaries, and with each result cut short.
    fn compact(
        &mut self,
        message: &Message,
        (trigger, first): (Trigger, Option<u64>),
        as_text: bool,
    ) {
        self.prune(message.time.unwrap_or(0), message.line);
        let end = self.history.session.items.len();
        let mut window: Vec<ItemIndex> =
            message.parts.iter().map(|part| self.history.add(part)).collect();
        for at in self.start_of(first).unwrap_or(end)..end {
            let whole = &self.history.session.items[at];
            let is_left_out = as_text
                && matches!(
                    whole.category,
                    Category::Thinking | Category::Image | Category::Summary
                );
            match self.cuts.get(&at).filter(|_| as_text) {
                _ if is_left_out || self.spent.contains(&at) => {}
                Some(cut) => {
                    let (line, part) = (message.line, window.len() as u32);
                    let Item { span, bulk, origin, .. } = cut.item;
                    let item = Item {
                        line,
                        part,
                        span,
                        bulk,
                        origin,
                        time: message.time,
                        ..whole.clone()
                    };
                    let index = self.history.add(&Part { item, call_id: None, hash: 0 });
                    self.spent.insert(index);
                    window.push(index);
                }
                None => window.push(at),
            }
        }
        self.history.compact(message.line, message.time, Some(trigger), window);
    }
}
