//! Replays a rollout's rows into a session.

use crate::facts;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::row::{Kind, Row};
use crate::paths;
use crate::transcript::jsonl::Object;
use crate::transcript::jsonl::{Part, unknown_types};
use crate::transcript::{
    Billed, Category, EventKind, History, ItemIndex, Origin, Problem, Recorded, Session,
    SessionInfo, SessionKey, Thread, Usage,
};

struct Replay {
    history: History,
    model: Arc<str>,
    lifetime: Option<u64>,
    prompt: Option<ItemIndex>,
    /// The call that started each process, by its number. Under None, the latest command.
    processes: FxHashMap<Option<Arc<str>>, ItemIndex>,
}

/// None if no row is a message.
pub(crate) fn link(rows: &[Row], mut session: Session) -> Option<Session> {
    session.info = session_info(rows, &session.key);
    let (history, processes) = (History::new(session), FxHashMap::default());
    let mut replay = Replay { history, model: "".into(), lifetime: None, prompt: None, processes };
    let calls = summary_calls(rows);
    rows.iter()
        .filter(|row| !calls.iter().any(|call| call.contains(&row.line)))
        .for_each(|row| replay.take(row));
    let mut session = replay.history.finish()?;
    session.problems = unknown_types(rows.iter().filter_map(|row| {
        let Kind::Unknown(name) = &row.kind else { return None };
        Some((name.as_str(), row.line))
    }));
    if session.info.starts_midway {
        let message = facts::problem_start_missing();
        session.problems.push(Problem { line: 1, message, quiet: false });
    }
    Some(session)
}

/// The lines of each request that wrote a readable summary. It is no part of the conversation.
fn summary_calls(rows: &[Row]) -> Vec<std::ops::Range<u32>> {
    let call = |(at, row): (usize, &Row)| {
        let Kind::Compacted { reply, .. } = row.kind else { return None };
        let mut items = rows[..at].iter().rev().filter(|row| !row.parts.is_empty());
        let last = items.next().filter(|last| {
            last.parts.iter().any(|part| part.hash == reply && part.item.origin == Origin::Reply)
        })?;
        let thinking = items.take_while(|row| {
            row.parts.iter().all(|part| part.item.category == Category::Thinking)
        });
        Some(thinking.last().unwrap_or(last).line..row.line)
    };
    rows.iter().enumerate().filter_map(call).collect()
}

fn session_info(rows: &[Row], key: &SessionKey) -> SessionInfo {
    let mut metas = rows.iter().filter_map(|row| {
        let Kind::Meta(meta) = &row.kind else { return None };
        (!meta.id.is_empty()).then_some(meta)
    });
    // What is inherited is read first, and what is copied comes after the fork's own record.
    let first = metas.next();
    let meta = metas.rfind(|meta| meta.inherits).or(first);
    let id = meta.map_or_else(|| key.name(), |meta| meta.id.clone());
    SessionInfo {
        agent: super::HABITS.id,
        project: meta.map(|meta| paths::normalise(&meta.cwd)).unwrap_or_default(),
        title: title(&key.path, &id).unwrap_or_default(),
        branch: meta.and_then(|meta| meta.branch.clone()),
        client_version: meta.and_then(|meta| meta.version.clone()),
        provider: meta.and_then(|meta| meta.provider.clone()),
        parent: meta.and_then(|meta| meta.parent.clone()),
        forked_from: meta.and_then(|meta| meta.forked_from.clone()),
        starts_midway: first.is_some_and(|meta| meta.inherits),
        recorded: Recorded { attachments: true, startup_memory: true, system_prompt: true },
        id,
        ..SessionInfo::default()
    }
}

impl Replay {
    fn take(&mut self, row: &Row) {
        match &row.kind {
            // A fork or a resume repeats this record.
            Kind::Meta(_) if self.prompt.is_none() => {
                self.prompt = self.history.push(&row.parts).pop()
            }
            Kind::Model(model) => self.model = model.as_str().into(),
            Kind::Items => row.parts.iter().for_each(|part| self.push(part)),
            Kind::Usage { usage, lifetime, window } if usage.window() > 0 => {
                let session = &mut self.history.session;
                session.info.window = Some(*window).filter(|window| *window > 0);
                let repeated = session.requests.last().is_some_and(|last| last.usage == *usage);
                if self.lifetime.replace(*lifetime) != Some(*lifetime) || !repeated {
                    self.request(row, *usage);
                }
            }
            Kind::Compacted { lists_history, .. } => self.compact(row, *lists_history),
            Kind::Stopped => self.history.session.stops.push(row.line),
            Kind::RolledBack(turns) => self.roll_back(row, *turns),
            Kind::Spawned { call, thread } if !thread.is_empty() => {
                self.history.spawn(*call, Thread::File(thread.clone()))
            }
            Kind::Meta(_)
            | Kind::Usage { .. }
            | Kind::Spawned { .. }
            | Kind::Unknown(_)
            | Kind::Other => {}
        }
    }

    fn push(&mut self, part: &Part) {
        let index = self.history.push([part])[0];
        let items = &mut self.history.session.items;
        if (part.item.origin, part.item.category) == (Origin::Call, Category::Command) {
            if !part.item.label.is_empty() {
                self.processes.insert(None, index);
            } else if let Some(&started) =
                self.processes.get(&part.item.group).or(self.processes.get(&None))
            {
                (items[index].label, items[index].group) =
                    (items[started].label.clone(), items[started].group.clone());
            }
        } else if let Some(call) = items[index].call {
            if items[index].tool.as_deref() == Some("spawn_agent") {
                let answer = self.history.session.content(index).text;
                if let Some(id) = Object::parse(&answer).unwrap_or_default().filled("agent_id") {
                    self.history.spawn(part.call_id, Thread::File(id.into()));
                }
            } else if part.item.group.is_some() {
                self.processes.insert(part.item.group.clone(), call);
            }
        }
    }

    /// The count follows the reply, so the request held what came before that reply began.
    fn request(&mut self, row: &Row, usage: Usage) {
        let (session, added) = (&self.history.session, &mut self.history.next.added);
        let is_reply = |item: &ItemIndex| {
            let item = &session.items[*item];
            matches!(item.origin, Origin::Reply | Origin::Call)
                && item.reply_to.is_none()
                && session.compactions.last().is_none_or(|last| item.line > last.line)
        };
        // A reply that was cut off before the last prompt has no count of its own.
        let last_reply = added.iter().rposition(is_reply).unwrap_or(0);
        let turn = added[..last_reply]
            .iter()
            .rposition(|item| session.items[*item].origin.is_prompt())
            .unwrap_or(0);
        let start = added[turn..].iter().position(is_reply).map_or(added.len(), |at| turn + at);
        let later = added.split_off(start);
        let reply: Vec<ItemIndex> = later.iter().copied().filter(is_reply).collect();
        let earliest = session.requests.last().map_or(0, |last| last.line);
        let line = reply
            .first()
            .map(|first| session.items[*first].line)
            .filter(|line| *line > earliest)
            .unwrap_or(row.line);
        let billed = Billed { id: line.to_string(), model: self.model.clone(), usage };
        let request = self.history.request(billed, line, row.time);
        self.history.reply(request, &reply);
        self.history.next.added = later;
    }

    fn compact(&mut self, row: &Row, lists_history: bool) {
        let mut held = self.history.held();
        held.retain(|at| Some(*at) != self.prompt);
        let items = &self.history.session.items;
        let is_kept = |at: &&ItemIndex| {
            !lists_history && matches!(items[**at].origin, Origin::Typed | Origin::Startup)
        };
        let mut window: Vec<ItemIndex> =
            self.prompt.iter().chain(held.iter().filter(is_kept)).copied().collect();
        // What is kept is written again, and stays the item that it was.
        window.extend(self.history.restate(&row.parts, &held));
        // No record says who asked for it.
        self.history.compact(row.line, row.time, None, window);
    }

    fn roll_back(&mut self, row: &Row, turns: usize) {
        let (held, items) = (self.history.held(), &self.history.session.items);
        let mut prompts = (0..held.len()).rev().filter(|at| items[held[*at]].origin.is_prompt());
        if let Some(cut) = turns.checked_sub(1).and_then(|back| prompts.nth(back)) {
            self.history.remove(&held[cut..]);
            self.history.event(EventKind::Rewind, row.line);
        }
    }
}

/// Titles are in one file at the top of Codex's folder. The last line for an id holds.
fn title(rollout: &Path, id: &str) -> Option<String> {
    let index = rollout
        .ancestors()
        .skip(2)
        .take(4)
        .map(|folder| folder.join("session_index.jsonl"))
        .find(|index| index.is_file())?;
    let text = std::fs::read_to_string(index).ok()?;
    let entry = text
        .lines()
        .rev()
        .filter(|line| line.contains(id))
        .filter_map(Object::parse)
        .find(|entry| entry.text("id") == id)?;
    Some(crate::first_words(&entry.filled("thread_name")?, 120))
}
