//! Replays the events of the main agent, or of one subagent, into a session.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::event::{Event, KEPT_OF_PROMPT, Kind};
use super::sizes::Sizes;
use crate::paths;
use crate::transcript::jsonl::{Part, newer_format, unknown_types};
use crate::transcript::{
    Billed, Bulk, Category, EventKind, History, Item, ItemIndex, Origin, Piece, Recorded, Session,
    Thread, Trigger, Usage, Version,
};

const NEWEST_FORMAT: u32 = 1;

/// From this client on a summary is known to repeat the first prompt and the newest.
const REPEATS_PROMPTS: Version = [1, 0, 102];

struct Replay<'a> {
    history: History,
    sizes: Sizes,
    model: Arc<str>,
    /// The prompt, the memory files and the tools.
    system: Vec<ItemIndex>,
    tools: Option<ItemIndex>,
    /// The request of each reply, by its id.
    requests: FxHashMap<String, Option<usize>>,
    /// How many items there were when a compaction began in the background, and how many prompts it keeps.
    summarised: Option<(usize, usize)>,
    /// The start of the first prompt, if that is too long to be repeated whole.
    first_start: Option<&'a Part>,
}

pub(super) fn link(events: &[Event], session: Session) -> Option<Session> {
    let started = |line: &String| events.iter().find(|event| event.line.to_string() == *line);
    let agent = match session.key.part.as_ref().map(started) {
        Some(Some(Event { agent: Some(agent), .. })) => Some(*agent),
        Some(start) => {
            let Kind::Spawned(call) = start?.kind else { return None };
            Some(call?)
        }
        None => None,
    };
    let own = || events.iter().filter(|event| event.agent == agent);
    let mut replay = Replay {
        history: History::new(session),
        sizes: Sizes::new(own()),
        model: own().find_map(|event| event.model.as_deref()).unwrap_or_default().into(),
        system: Vec::new(),
        tools: None,
        requests: FxHashMap::default(),
        summarised: None,
        first_start: None,
    };
    for event in events {
        match &event.kind {
            Kind::Start(start) => {
                let session = &mut replay.history.session;
                session.problems.extend(newer_format(start.format, NEWEST_FORMAT));
                let info = &mut session.info;
                (info.id, info.project) = (start.id.clone(), paths::normalise(&start.cwd));
                (info.branch, info.client_version) = (start.branch.clone(), start.client.clone());
            }
            Kind::Spawned(call) => replay.history.spawn(*call, Thread::Inline(event.line)),
            _ if event.agent == agent => replay.take(event),
            Kind::System
            | Kind::Reply { .. }
            | Kind::Usage { .. }
            | Kind::CompactionStart(_)
            | Kind::CompactionFailed
            | Kind::Compacted(_)
            | Kind::Truncated
            | Kind::Cleared
            | Kind::Rewound
            | Kind::Stopped
            | Kind::Plain
            | Kind::Unknown(_) => {}
        }
    }
    let mut session = replay.history.finish()?;
    replay.sizes.fill(&mut session);
    let info = &mut session.info;
    let has_prompt = !replay.system.is_empty();
    info.recorded =
        Recorded { attachments: true, startup_memory: has_prompt, system_prompt: has_prompt };
    (info.agent, info.hides_kept) = (super::HABITS.id, true);
    info.closing_tool = Some("task_complete");
    if info.id.is_empty() {
        info.id = crate::agents::Agent::copy_name(&super::Copilot, &session.key);
    }
    if let Some(line) = &session.key.part {
        info.parent = Some(std::mem::take(&mut info.id));
        info.id = format!("{}-{line}", info.parent.as_deref().unwrap_or_default());
    }
    session.problems.extend(unknown_types(own().filter_map(|event| {
        let Kind::Unknown(name) = &event.kind else { return None };
        Some((name.as_str(), event.line))
    })));
    Some(session)
}

impl<'a> Replay<'a> {
    fn take(&mut self, event: &'a Event) {
        let stated = &mut self.history.session.info.window;
        *stated = Some(event.window).filter(|window| *window > 0).or(*stated);
        if let Some(model) = event.model.as_deref().filter(|model| **model != *self.model) {
            self.model = model.into();
        }
        self.sizes.note(event, &self.history);
        match &event.kind {
            Kind::System => self.restate_system(event),
            Kind::Reply { id, output } => self.reply(event, id, *output),
            Kind::CompactionStart(retained) => {
                self.summarised = Some((self.history.session.items.len(), *retained))
            }
            Kind::CompactionFailed => self.history.event(EventKind::FailedCompaction, event.line),
            Kind::Compacted(trigger) => self.compact(event, *trigger),
            Kind::Cleared => {
                self.history
                    .rewrite(&self.tools.iter().chain(&self.system).copied().collect::<Vec<_>>());
                self.history.event(EventKind::Clearing, event.line);
            }
            // It does not say what it removed.
            Kind::Truncated => self.history.event(EventKind::Drop, event.line),
            // What was undone is deleted from the file.
            Kind::Rewound => self.history.event(EventKind::Rewind, event.line),
            Kind::Stopped => self.history.session.stops.push(event.line),
            Kind::Plain => {
                let is_start = |part: &&Part| part.item.origin == Origin::PutBack;
                if let Some(start) = event
                    .parts
                    .iter()
                    .find(is_start)
                    .filter(|_| self.prompts(usize::MAX).is_empty())
                {
                    self.first_start = Some(start);
                }
                self.history.push(event.parts.iter().filter(|part| !is_start(part)));
            }
            Kind::Usage { provider, .. } => {
                self.history.session.info.provider = Some((*provider).into())
            }
            Kind::Start(_) | Kind::Spawned(_) | Kind::Unknown(_) => {}
        }
    }

    fn prompts(&self, end: ItemIndex) -> Vec<ItemIndex> {
        let items = self.history.session.items.iter().take(end).enumerate();
        items.filter(|(_, item)| item.origin.is_prompt()).map(|(at, _)| at).collect()
    }

    fn compact(&mut self, event: &Event, trigger: Trigger) {
        let (since, retained) = self.summarised.take().unwrap_or((usize::MAX, 0));
        let (prompts, session) = (self.prompts(since), &self.history.session);
        let repeats = session.info.version() >= Some(REPEATS_PROMPTS);
        // The client's room for the newest is not known, so only as little as the first has is counted on.
        let mut room = if repeats { KEPT_OF_PROMPT } else { 0 };
        let newest = prompts.iter().rev().enumerate().take_while(|(back, at)| {
            room = room.saturating_sub(session.items[**at].bytes() as usize);
            room > 0 || *back < retained
        });
        let mut kept: Vec<ItemIndex> = newest.map(|(_, at)| *at).collect();
        kept.extend(prompts.first().filter(|_| repeats && self.first_start.is_none()));
        kept.extend(
            self.history
                .held()
                .into_iter()
                .filter(|at| *at >= since && !self.system.contains(at) && Some(*at) != self.tools),
        );
        kept.sort_unstable();
        kept.dedup();
        let mut after: Vec<ItemIndex> = self.tools.iter().chain(&self.system).copied().collect();
        after.extend(event.parts.iter().map(|part| self.history.add(part)));
        after.extend(self.first_start.filter(|_| repeats).map(|start| {
            let item = Item {
                line: event.line,
                part: event.parts.len() as u32,
                time: event.time,
                ..start.item.clone()
            };
            self.history.add(&Part { item, call_id: None, hash: 0 })
        }));
        after.extend(kept);
        self.history.compact(event.line, event.time, Some(trigger), after);
    }

    /// The prompt is written again at most of the user's messages.
    fn restate_system(&mut self, event: &Event) {
        let new = self.history.restate(&event.parts, &self.system);
        let old = std::mem::replace(&mut self.system, new);
        self.history.remove(
            &old.iter().copied().filter(|at| !self.system.contains(at)).collect::<Vec<_>>(),
        );
        self.history.next.added.extend(self.system.iter().filter(|at| !old.contains(at)));
        // The tools' schemas have no record, only a stated size.
        if let (None, Some(tokens), Some(last)) =
            (self.tools, self.sizes.tools(), event.parts.last())
        {
            let piece = Piece::new(Category::ToolSchema, Origin::Startup, "")
                .with_bulk(Bulk::sealed(tokens));
            let span = crate::transcript::Span { piece: u32::MAX, ..last.item.span };
            let item = Item { line: event.line, part: last.item.part + 1, span, ..piece.item };
            self.tools = self.history.push([&Part { item, call_id: None, hash: 0 }]).pop();
        }
    }

    fn reply(&mut self, event: &Event, id: &str, output: u32) {
        let history = &mut self.history;
        let request = *self.requests.entry(id.into()).or_insert_with(|| {
            // `Sizes` gives it its real one.
            let usage = Usage { input: 1, ..Usage::default() };
            history.request(
                Billed { id: id.into(), model: self.model.clone(), usage },
                event.line,
                event.time,
            )
        });
        let items = history.push(&event.parts);
        history.reply(request, &items);
        if let Some(usage) = request.map(|at| &mut history.session.requests[at].usage) {
            usage.output = usage.output.max(output);
        }
    }
}
