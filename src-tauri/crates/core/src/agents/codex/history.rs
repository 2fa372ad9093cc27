//! Replays a rollout's rows into a session.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::row::{Kind, Row};
use crate::paths;
use crate::transcript::jsonl::Object;
use crate::transcript::jsonl::{Part, unknown_types};
use crate::transcript::{
    About, After, Category, Compaction, Event, EventKind, ItemIndex, Origin, Recorded, Request,
    Session, SessionKey, Spawn, Step, Thread, Trigger, Usage,
};

struct History {
    session: Session,
    /// The next request's window.
    next: Step,
    model: Arc<str>,
    lifetime: Option<u64>,
    prompt: Option<ItemIndex>,
    calls: FxHashMap<u64, ItemIndex>,
    hashes: Vec<u64>,
    /// The call that started each process, by its number. Under None, the latest command.
    processes: FxHashMap<Option<Arc<str>>, ItemIndex>,
}

/// None if no row is a message.
pub(crate) fn link(rows: &[Row], mut session: Session) -> Option<Session> {
    rows.iter().find(|row| matches!(row.kind, Kind::Items | Kind::Compacted { .. }))?;
    session.about = about(rows, &session.key);
    let mut history = History {
        session,
        next: Step::default(),
        model: "".into(),
        lifetime: None,
        prompt: None,
        calls: FxHashMap::default(),
        hashes: Vec::new(),
        processes: FxHashMap::default(),
    };
    rows.iter().for_each(|row| history.take(row));
    history.leave_provisional();
    let History { mut session, next, .. } = history;
    session.now = next;
    session.problems = unknown_types(rows.iter().filter_map(|row| match &row.kind {
        Kind::Unknown(name) => Some((name.as_str(), row.line, false)),
        _ => None,
    }));
    if session.about.starts_midway {
        let message =
            crate::say!("The start of this session is in another file, which was not found.");
        session.problems.push(crate::transcript::Problem { line: 1, message, quiet: false });
    }
    Some(session)
}

fn about(rows: &[Row], key: &SessionKey) -> About {
    let mut metas = rows.iter().filter_map(|row| match &row.kind {
        Kind::Meta(meta) if !meta.id.is_empty() => Some(meta),
        _ => None,
    });
    // What is inherited is read first, and what is copied comes after the fork's own record.
    let first = metas.next();
    let meta = metas.rfind(|meta| meta.inherits).or(first);
    let id = meta.map_or_else(|| key.name(), |meta| meta.id.clone());
    let times =
        || rows.iter().filter(|row| matches!(row.kind, Kind::Items)).filter_map(|row| row.time);
    About {
        agent: super::HABITS.id,
        project: meta.map(|meta| paths::normalise(&meta.cwd)).unwrap_or_default(),
        title: title(&key.path, &id).unwrap_or_default(),
        branch: meta.and_then(|meta| meta.branch.clone()),
        client_version: meta.and_then(|meta| meta.version.clone()),
        started: times().min(),
        ended: times().max(),
        parent: meta.and_then(|meta| meta.parent.clone()),
        forked_from: meta.and_then(|meta| meta.forked_from.clone()),
        starts_midway: first.is_some_and(|meta| meta.inherits),
        recorded: Recorded { attachments: true, startup_memory: true },
        id,
        ..About::default()
    }
}

impl History {
    fn take(&mut self, row: &Row) {
        match &row.kind {
            // A fork or a resume repeats this record.
            Kind::Meta(_) if self.prompt.is_none() => {
                self.prompt = row.parts.first().map(|part| self.add(part));
                self.next.added.extend(self.prompt);
            }
            Kind::Model(model) => self.model = model.as_str().into(),
            Kind::Items => {
                for part in &row.parts {
                    let index = self.add(part);
                    self.next.added.push(index);
                }
            }
            Kind::Usage { usage, lifetime, window } if usage.window() > 0 => {
                self.session.about.window = Some(*window).filter(|window| *window > 0);
                let repeated =
                    self.session.requests.last().is_some_and(|last| last.usage == *usage);
                if self.lifetime.replace(*lifetime) != Some(*lifetime) || !repeated {
                    self.request(row, *usage);
                }
            }
            Kind::Compacted { lists_history } => self.compact(row, *lists_history),
            Kind::RolledBack(turns) => self.roll_back(row, *turns),
            Kind::Spawned { call, thread } => {
                self.spawn(call.and_then(|id| self.calls.get(&id).copied()), None, thread)
            }
            _ => {}
        }
    }

    fn add(&mut self, part: &Part) -> ItemIndex {
        let (index, mut item) = (self.session.items.len(), part.item.clone());
        let call = part.call_id.and_then(|id| self.calls.get(&id));
        match (item.origin, item.category) {
            (Origin::Call, Category::Command) if item.label.is_empty() => {
                let started = self.processes.get(&item.group).or(self.processes.get(&None));
                let started = started.map(|at| &self.session.items[*at]);
                item.group = started.and_then(|started| started.group.clone());
                item.label = started.map(|started| started.label.clone()).unwrap_or_default();
            }
            (Origin::Call, Category::Command) => _ = self.processes.insert(None, index),
            (Origin::Result, _) if item.group.is_some() => {
                self.processes.extend([item.group.take()].into_iter().zip(call.copied()));
            }
            _ => {}
        }
        match part.call_id {
            Some(id) if item.origin == Origin::Call => _ = self.calls.insert(id, index),
            Some(id) => self
                .calls
                .get(&id)
                .into_iter()
                .for_each(|call| item.answer(*call, &self.session.items[*call])),
            None => {}
        }
        let spawner = item.call.filter(|_| item.tool.as_deref() == Some("spawn_agent"));
        self.session.items.push(item);
        self.hashes.push(part.hash);
        if spawner.is_some() {
            let answer = self.session.content(index).text;
            self.spawn(
                spawner,
                Some(index),
                &Object::parse(&answer).unwrap_or_default().text("agent_id"),
            );
        }
        index
    }

    fn spawn(&mut self, call: Option<ItemIndex>, report: Option<ItemIndex>, thread: &str) {
        if let Some(call) = call.filter(|call| {
            !thread.is_empty() && self.session.spawns.iter().all(|spawn| spawn.call != *call)
        }) {
            self.session.spawns.push(Spawn {
                call,
                reports: report.into_iter().collect(),
                thread: Thread::File(thread.into()),
            });
        }
    }

    /// The count follows the reply, so the request held what came before that reply began.
    fn request(&mut self, row: &Row, usage: Usage) {
        let (index, session) = (self.session.requests.len(), &mut self.session);
        let added = &mut self.next.added;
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
        reply.iter().for_each(|item| session.items[*item].reply_to = Some(index));
        let step = std::mem::replace(
            &mut self.next,
            Step { base: Some(index), added: later, removed: Vec::new() },
        );
        if let Some(compaction) = session.compactions.last_mut().filter(|_| step.base.is_none()) {
            compaction.after = After::Request(index);
        }
        session.requests.push(Request {
            detours: Vec::new(),
            id: line.to_string(),
            line,
            time: row.time,
            model: self.model.clone(),
            usage,
            step,
            reply,
        });
    }

    fn compact(&mut self, row: &Row, lists_history: bool) {
        self.leave_provisional();
        let before = std::mem::take(&mut self.next);
        let mut held = self.session.items_in(&before);
        self.next.added.extend(self.prompt);
        if !lists_history {
            let items = &self.session.items;
            self.next.added.extend(held.iter().filter(|at| {
                Some(**at) != self.prompt
                    && matches!(items[**at].origin, Origin::Typed | Origin::Startup)
            }));
        }
        for part in &row.parts {
            // What is kept is written again, and stays the item that it was.
            let same = |at: &ItemIndex| {
                part.call_id.is_none()
                    && !part.item.is_opaque()
                    && self.hashes[*at] == part.hash
                    && Some(*at) != self.prompt
            };
            let index = match held.iter().position(same) {
                Some(at) => held.remove(at),
                None => self.add(part),
            };
            self.next.added.push(index);
        }
        let session = &mut self.session;
        let last = before.base.map(|last| &session.requests[last]);
        let mid_turn = last.is_some_and(|last| {
            last.reply.iter().any(|item| session.items[*item].origin == Origin::Call)
        });
        let nearly_full = last
            .zip(session.about.window)
            .is_some_and(|(last, window)| last.tokens() > window / 4 * 3);
        session.compactions.push(Compaction {
            line: row.line,
            time: row.time,
            // No record says who asked for it.
            trigger: if mid_turn || nearly_full { Trigger::Auto } else { Trigger::Manual },
            focus: None,
            partial: false,
            summary: self
                .next
                .added
                .iter()
                .copied()
                .rfind(|item| session.items[*item].category == Category::Summary),
            stated_tokens: last.map(Request::tokens),
            before,
            after: After::Provisional(Step::default()),
        });
    }

    /// Gives the last compaction its window, if no request has.
    fn leave_provisional(&mut self) {
        if let Some(last) =
            self.session.compactions.last_mut().filter(|last| last.next_request().is_none())
        {
            last.after = After::Provisional(self.next.clone());
        }
    }

    fn roll_back(&mut self, row: &Row, turns: usize) {
        let session = &mut self.session;
        let held = session.items_in(&self.next);
        let mut prompts =
            (0..held.len()).rev().filter(|at| session.items[held[*at]].origin.is_prompt());
        if let Some(cut) = turns.checked_sub(1).and_then(|back| prompts.nth(back)) {
            self.next.added.retain(|item| !held[cut..].contains(item));
            self.next.removed.extend(&held[cut..]);
            session.events.push(Event {
                kind: EventKind::Rewind,
                line: row.line,
                before: None,
                after: None,
            });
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
