//! The whole session at a glance. Sized by length, so it never waits for the tokenizer.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::ledger::Ledger;
use super::scale::Scale;
use super::{Limits, Unrecorded};
use crate::analysis::Key;
use crate::transcript::{
    Category, Event, EventKind, Family, ItemIndex, Millis, Problem, Request, Revision, Session,
    Trigger,
};
use crate::{Analysis, Own, Text, facts, first_words, models};

/// In tokens.
const LEAST_JUMP: u32 = 4000;

/// The per-request lists are columns of one table, which keeps a long session's message small.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Timeline {
    /// Changes whenever the file does.
    pub revision: Revision,
    /// Its file was deleted after it was read.
    pub gone: bool,
    pub ended: Option<Millis>,
    pub agent: Own,
    pub title: Text,
    pub project: String,
    pub branch: Option<String>,
    pub client_version: Option<String>,
    pub models: Vec<String>,
    /// Where this agent keeps a project's rules.
    pub memory_file: Own,
    pub limits: Limits,
    /// The client records no sizes.
    pub estimated: bool,
    pub tokens: Vec<u32>,
    /// Seconds since 1970. Never decreasing, although a transcript's clock can.
    pub times: Vec<u32>,
    /// For each family that occurs, its tokens in each request.
    pub layers: Vec<(Family, Vec<u32>)>,
    /// Requests on a branch that the user rewound.
    pub abandoned: Vec<usize>,
    pub markers: Vec<Marker>,
    /// The first request after each prompt, and the prompt's first words.
    pub prompts: Vec<(usize, String)>,
    /// The requests that grew by much: by how much, and the largest thing that came in.
    pub jumps: Vec<(usize, u32, Text)>,
    /// How many rows their list has.
    pub subagents: usize,
    pub problems: Vec<Problem>,
    /// Where the bill and the rebuilt window part ways.
    pub mismatch: Option<Text>,
    /// What to say in the place of compactions, if there are none.
    pub without_compaction: Text,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Marker {
    #[serde(flatten)]
    pub event: Event,
    /// The first request after it; the number of requests if there is none yet.
    pub request: usize,
    /// The first item after it.
    pub item: ItemIndex,
    pub time: Option<Millis>,
    pub trigger: Option<Trigger>,
    /// A compaction's focus text, or the model switched to.
    pub detail: Option<String>,
}

/// What one replay of every request gives.
pub(crate) struct Replay {
    pub by_family: Vec<[u32; Family::ALL.len()]>,
    /// Each item's size when it first came in.
    pub sizes: Vec<u32>,
}

impl Analysis {
    pub(crate) fn replay(&self) -> Arc<Replay> {
        self.cached(Key::Replay, || {
            let session = &self.session;
            let scale = Scale::by_length(session);
            let mut ledger = Ledger::new(&scale);
            let inferred = self.inferred_bytes();
            let mut sizes = vec![0; session.items.len()];
            let by_family = (session.requests.iter().enumerate())
                .map(|(index, request)| {
                    ledger.move_to(index);
                    for entry in ledger.entries.iter().rev().take(request.step.added.len()) {
                        if sizes[entry.item] == 0 {
                            sizes[entry.item] = entry.tokens;
                        }
                    }
                    let mut row = ledger.by_family();
                    let memory = ledger
                        .gap(Unrecorded::Startup)
                        .min(scale.estimate_bytes(inferred, ledger.tokenizer));
                    row[Family::Unrecorded as usize] -= memory;
                    row[Family::Memory as usize] += memory;
                    row
                })
                .collect();
            let tokenizer = self.tokenizer();
            for (item, size) in sizes.iter_mut().enumerate().filter(|(_, size)| **size == 0) {
                *size = scale.estimate(item, tokenizer) as u32;
            }
            Replay { by_family, sizes }
        })
    }

    pub fn limits(&self) -> Limits {
        Limits::of(self)
    }

    pub fn timeline(&self) -> Timeline {
        let session = &self.session;
        let replay = self.replay();
        let column = |family: Family| replay.by_family.iter().map(move |row| row[family as usize]);
        let occurring =
            Family::ALL.into_iter().filter(|family| column(*family).any(|tokens| tokens > 0));
        let mut models: Vec<String> = Vec::new();
        for name in session.requests.iter().map(|request| models::short_name(&request.model)) {
            if !models.iter().any(|known| known == name) {
                models.push(name.to_owned());
            }
        }
        let mut clock = session.info.started.unwrap_or(0);
        let times = session.requests.iter().map(|request| {
            clock = clock.max(request.time.unwrap_or(0));
            (clock / 1000) as u32
        });
        let prompts =
            (0..session.items.len()).filter(|item| session.items[*item].origin.is_prompt());
        Timeline {
            revision: session.revision,
            gone: !session.path().exists(),
            ended: session.info.ended,
            agent: Own(session.info.agent.into()),
            title: session.info.title(),
            project: session.info.project.clone(),
            branch: session.info.branch.clone(),
            client_version: session.info.client_version.clone(),
            models,
            memory_file: Own(self.agent.habits().memory.main_file.into()),
            limits: self.limits(),
            estimated: session.info.estimated,
            tokens: session.requests.iter().map(|request| request.tokens()).collect(),
            times: times.collect(),
            layers: occurring.map(|family| (family, column(family).collect())).collect(),
            abandoned: abandoned(session),
            markers: session.events.iter().map(|event| marker(session, event)).collect(),
            prompts: prompts.map(|item| (session.first_sent(item), session.label(item))).collect(),
            jumps: jumps(session, &replay),
            subagents: super::subagents::rows(self).0.len(),
            problems: session.problems.clone(),
            mismatch: session.mismatch(),
            without_compaction: session.without_compaction(),
        }
    }
}

fn jumps(session: &Session, replay: &Replay) -> Vec<(usize, u32, Text)> {
    let peak = session.requests.iter().map(|request| request.tokens()).max().unwrap_or(0);
    let jump = |(at, request): (usize, &Request)| {
        let grown = request.tokens().checked_sub(session.requests[request.step.base?].tokens())?;
        if grown < (peak / 25).max(LEAST_JUMP) {
            return None;
        }
        let size = |item: &ItemIndex| replay.sizes[*item];
        let recorded = request.step.added.iter().map(size).fold(0, u32::saturating_add);
        let largest = request.step.added.iter().copied().max_by_key(size);
        let cause = match largest.map(|item| (item, session.items[item].category)) {
            Some((item, category)) if recorded >= grown / 2 => {
                if matches!(category, Category::Thinking | Category::Reply | Category::Image) {
                    category.into()
                } else if size(&item) >= grown / 2 {
                    session.name(item)
                } else {
                    facts::timeline_and_more(first_words(&session.label(item), 60))
                }
            }
            _ => Category::Unrecorded.into(),
        };
        Some((at, grown, cause))
    };
    session.requests.iter().enumerate().filter_map(jump).collect()
}

fn marker(session: &Session, event: &Event) -> Marker {
    let request = session.request_from(event.line);
    let next = session.requests.get(request);
    let found = session.compactions.binary_search_by_key(&event.line, |compaction| compaction.line);
    let compaction = found.ok().map(|at| &session.compactions[at]);
    let detail = match event.kind {
        EventKind::ModelSwitch => next.map(|next| models::short_name(&next.model).to_owned()),
        EventKind::Compaction
        | EventKind::FailedCompaction
        | EventKind::Clearing
        | EventKind::Drop
        | EventKind::Rewind => compaction.and_then(|compaction| compaction.focus.clone()),
    };
    Marker {
        event: event.clone(),
        request,
        item: (compaction.and_then(|compaction| compaction.summary))
            .unwrap_or_else(|| session.items.partition_point(|item| item.line < event.line)),
        time: compaction.and_then(|compaction| compaction.time).or(next.and_then(|next| next.time)),
        trigger: compaction.map(|compaction| compaction.trigger),
        detail,
    }
}

/// The requests between a rewind and the point it went back to.
fn abandoned(session: &Session) -> Vec<usize> {
    let rewinds = session.events.iter().filter(|event| event.kind == EventKind::Rewind);
    let mut requests: Vec<usize> = rewinds
        .flat_map(|event| {
            let next = session.request_from(event.line);
            let step = session.requests.get(next).map_or(&session.now, |request| &request.step);
            step.base.map_or(next, |base| base + 1)..next
        })
        .collect();
    requests.sort_unstable();
    requests.dedup();
    requests
}
