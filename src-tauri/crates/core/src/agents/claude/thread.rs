//! The rows of one conversation, indexed: who is whose parent, and which rows make up a reply.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::row::{Kind, Queue, Row};
use crate::facts;
use crate::transcript::jsonl::unknown_types;
use crate::transcript::{self, Category, Item, ItemIndex, Origin, Problem, Spawn};

/// Position in `Thread::rows`.
pub(super) type RowIndex = usize;

#[derive(Default)]
pub(super) struct Thread<'a> {
    pub rows: Vec<&'a Row>,
    by_uuid: FxHashMap<u64, RowIndex>,
    /// Free of cycles, with missing parents bridged.
    pub parents: Vec<Option<RowIndex>>,
    /// Each row's items.
    pub items_of: Vec<Vec<ItemIndex>>,
    pub items: Vec<Item>,
    /// The rows of each reply, then those of its tool results, by message id.
    pub replies: IndexMap<(&'a str, u32), Vec<RowIndex>>,
    /// For the rows of a reply and of its results, its position in `replies`.
    pub reply_of: Vec<Option<usize>>,
    /// The results of each call.
    pub results: FxHashMap<u64, Vec<ItemIndex>>,
    /// Prompts that reached the model in the middle of a turn and have only a queue record:
    /// the row that handed them over, and their items.
    pub delivered: Vec<(RowIndex, Vec<ItemIndex>)>,
    pub spawns: Vec<Spawn>,
    pub problems: Vec<Problem>,
    pub starts_midway: bool,
    pub unheard_from: Option<u32>,
}

impl<'a> Thread<'a> {
    /// None if no row is a message.
    pub fn index(all: &'a [Row], inline: Option<u32>) -> Option<Self> {
        let mut thread = Self::default();
        thread.by_uuid.reserve(all.len());
        thread.items.reserve(all.iter().map(|row| row.parts.len()).sum());
        let own_file = !all.iter().any(|row| row.is_message() && !row.sidechain);
        let inline_threads = if own_file { Vec::new() } else { inline_roots(all) };
        for (at, row) in all.iter().enumerate() {
            if inline_threads.get(at).copied().flatten() != inline {
                continue;
            }
            if let Some(uuid) = row.uuid {
                // Old records are sometimes appended again; the first counts.
                let Entry::Vacant(entry) = thread.by_uuid.entry(uuid) else {
                    continue;
                };
                entry.insert(thread.rows.len());
            }
            thread.rows.push(row);
        }
        thread.rows.iter().find(|row| row.is_message())?;
        thread.link_parents();
        thread.collect_items();
        thread.problems.extend(unknown_types(thread.rows.iter().filter_map(|row| {
            let Kind::Unknown(name) = &row.kind else { return None };
            Some((name.as_str(), row.line))
        })));
        if inline.is_none() {
            let roots =
                all.iter().zip(&inline_threads).filter(|(row, root)| **root == Some(row.line));
            thread.adopt_inline(roots.map(|(row, _)| row));
        }
        Some(thread)
    }

    pub fn find(&self, uuid: u64) -> Option<RowIndex> {
        self.by_uuid.get(&uuid).copied()
    }

    /// The last row before `row` that a conversation can go on from.
    pub fn last_before(&self, row: RowIndex) -> Option<RowIndex> {
        self.rows[..row]
            .iter()
            .rposition(|row| row.is_message() || matches!(row.kind, Kind::Boundary(_)))
    }

    fn link_parents(&mut self) {
        let (mut last_message, mut last_linked) = (None, None);
        // The last compaction's kept tail, and the row that stands for it below the boundary.
        let mut tail: Option<(RowIndex, Option<RowIndex>)> = None;
        for (at, row) in self.rows.iter().enumerate() {
            let named = row.parent.filter(|_| !matches!(row.kind, Kind::Boundary(_)));
            let mut parent = named.and_then(|uuid| self.find(uuid));
            if named.is_some() && parent.is_none() {
                parent = last_message;
                self.starts_midway |= parent.is_none();
                let message = facts::problem_no_parent();
                self.problems.push(Problem { line: row.line, message, quiet: true });
            }
            if let Kind::Boundary(boundary) = &row.kind {
                let last_kept =
                    boundary.segment.map(|(_, tail)| tail).or(boundary.kept.last().copied());
                tail = last_kept
                    .and_then(|uuid| self.find(uuid))
                    .filter(|kept| *kept < at)
                    .map(|kept| (kept, None));
            } else if let Some((_, heir)) = tail.as_mut().filter(|(kept, _)| parent == Some(*kept))
            {
                // Some clients go on from the last kept row, which would bring all the old rows back.
                *heir = heir.or(last_linked);
                parent = *heir;
            }
            self.parents.push(parent);
            last_linked = row.uuid.map(|_| at).or(last_linked);
            if row.is_message() || matches!(row.kind, Kind::Boundary(_)) {
                last_message = Some(at);
            }
        }
        self.break_cycles();
    }

    /// Every cycle has a link that points forward in the file. Cuts one such link in each.
    fn break_cycles(&mut self) {
        let mut walked_from = vec![usize::MAX; self.rows.len()];
        for start in 0..self.rows.len() {
            let mut next = Some(start);
            while let Some(row) = next.filter(|row| walked_from[*row] == usize::MAX) {
                walked_from[row] = start;
                next = self.parents[row];
            }
            let Some(entry) = next.filter(|row| walked_from[*row] == start) else {
                continue;
            };
            let cycle = std::iter::successors(Some(entry), |row| {
                self.parents[*row].filter(|row| *row != entry)
            });
            let first = cycle.min().unwrap_or(entry);
            self.parents[first] = None;
            let message = facts::problem_cycle();
            self.problems.push(Problem { line: self.rows[first].line, message, quiet: false });
        }
    }

    fn collect_items(&mut self) {
        let renders: FxHashSet<_> = (self.rows.iter())
            .filter(|row| matches!(row.kind, Kind::Attachment { rendered: true, .. }))
            .map(|row| row.version)
            .collect();
        let deliveries = self.deliveries();
        let mut setup: FxHashMap<u64, ItemIndex> = FxHashMap::default();
        let mut calls: FxHashMap<u64, (ItemIndex, Option<usize>)> = FxHashMap::default();
        let (mut turns, mut last_of) =
            (0, rustc_hash::FxHashMap::<&str, (u32, u32, usize)>::default());
        let mut after_boundary = false;
        for at in 0..self.rows.len() {
            let row = self.rows[at];
            let sent = if let Kind::Attachment { rendered, .. } = row.kind {
                rendered || !renders.contains(&row.version)
            } else {
                !matches!(row.kind, Kind::Queue(_)) || deliveries.contains_key(&at)
            };
            turns += usize::from(matches!(row.kind, Kind::User { .. }));
            let mut reply = if let Kind::Reply(reply) = &row.kind {
                // A relay may give every reply one id. Another size after the user's turn tells.
                let (first, size, at) = last_of.entry(&reply.id).or_insert((row.line, 0, turns));
                if *at != turns && ![0, *size].contains(&reply.usage.window()) && *size > 0 {
                    *first = row.line;
                }
                (*size, *at) =
                    (Some(reply.usage.window()).filter(|now| *now > 0).unwrap_or(*size), turns);
                let entry = self.replies.entry((&reply.id, *first));
                let index = entry.index();
                entry.or_default();
                Some(index)
            } else {
                None
            };
            after_boundary = matches!(row.kind, Kind::Boundary(_))
                || after_boundary
                    && !row.is_typed()
                    && !matches!(&row.kind, Kind::Reply(r) if r.usage.window() > 0);
            let mut items = Vec::new();
            for part in row.parts.iter().filter(|_| sent) {
                let index = self.items.len();
                if matches!(row.kind, Kind::Snapshot | Kind::Shape(_)) {
                    // An unchanged prompt or schema stays the same item in every window.
                    let known = *setup.entry(part.hash).or_insert(index);
                    items.push(known);
                    if known != index {
                        continue;
                    }
                } else {
                    items.push(index);
                }
                let mut item = part.item.clone();
                if after_boundary
                    && item.origin == Origin::Attached
                    && item.category == Category::File
                {
                    item.origin = Origin::PutBack;
                }
                match part.call_id {
                    Some(id) if item.origin == Origin::Call => _ = calls.insert(id, (index, reply)),
                    Some(id) => {
                        if let Some((call, its_reply)) = calls.get(&id) {
                            item.answer(*call, &self.items[*call]);
                            reply = reply.or(*its_reply);
                        }
                        self.results.entry(id).or_default().push(index);
                    }
                    None => {}
                }
                self.items.push(item);
            }
            if let Some(reply) = reply {
                self.replies[reply].push(at);
            }
            if let Some(handed_over) = deliveries.get(&at) {
                self.delivered.push((*handed_over, items.clone()));
            }
            if let Kind::User { agent_id: Some(id), .. } = &row.kind {
                self.note_report(id, &items);
            }
            self.reply_of.push(reply);
            self.items_of.push(items);
        }
        self.delivered.sort();
    }

    /// Replays the prompt queue. Maps each `enqueue` row that has no other record to its `remove`.
    fn deliveries(&mut self) -> FxHashMap<RowIndex, RowIndex> {
        let attachments =
            self.rows.iter().filter(|row| matches!(row.kind, Kind::Attachment { .. }));
        let recorded: FxHashSet<u64> =
            attachments.flat_map(|row| &row.parts).map(|part| part.hash).collect();
        let (mut waiting, mut seen) = (VecDeque::new(), FxHashSet::default());
        let mut deliveries = FxHashMap::default();
        for (at, row) in self.rows.iter().enumerate() {
            match row.kind {
                Kind::Queue(Queue::Add) => waiting.push_back(at),
                Kind::Queue(Queue::Next) => _ = waiting.pop_front(),
                Kind::Queue(Queue::Clear) => waiting.clear(),
                Kind::Queue(Queue::Deliver) => {
                    // Notices can leave the queue with no record, so a waiting prompt goes first.
                    let prompt = waiting.iter().position(|at| self.rows[*at].has(Origin::Queued));
                    let added = waiting.remove(prompt.unwrap_or(0));
                    let Some(added) = added.filter(|at| !self.rows[*at].parts.is_empty()) else {
                        self.unheard_from = self.unheard_from.or(Some(row.line));
                        continue;
                    };
                    let queued = self.rows[added];
                    let part = queued.parts.iter().find(|part| part.item.origin != Origin::Client);
                    if part.is_some_and(|part| {
                        !recorded.contains(&part.hash) && seen.insert((part.hash, queued.time))
                    }) {
                        deliveries.insert(added, at);
                    }
                }
                Kind::User { .. }
                | Kind::Reply(_)
                | Kind::Attachment { .. }
                | Kind::Snapshot
                | Kind::Shape(_)
                | Kind::LoggedRequest { .. }
                | Kind::Boundary(_)
                | Kind::Clearing(_)
                | Kind::Title { .. }
                | Kind::Relocated(_)
                | Kind::Unknown(_)
                | Kind::Other => {}
            }
        }
        deliveries
    }

    fn note_report(&mut self, agent_id: &str, reports: &[ItemIndex]) {
        let thread = transcript::Thread::File(agent_id.to_owned());
        if let Some(spawn) = self.spawns.iter_mut().rfind(|spawn| spawn.thread == thread) {
            spawn.reports.extend(reports);
        } else if let Some(call) = reports.iter().find_map(|report| self.items[*report].call) {
            self.spawns.push(Spawn { call, reports: reports.to_vec(), thread });
        }
    }

    /// Gives each inline subagent to the earliest call before it that is still waiting for one.
    fn adopt_inline(&mut self, roots: impl Iterator<Item = &'a Row>) {
        let is_task =
            |item: &Item| item.origin == Origin::Call && item.tool.as_deref() == Some("Task");
        let mut calls: Vec<ItemIndex> =
            (0..self.items.len()).filter(|at| is_task(&self.items[*at])).collect();
        for root in roots {
            let reports = |call: ItemIndex| {
                (call..self.items.len()).find(|at| self.items[*at].call == Some(call))
            };
            let waiting = |call: &ItemIndex| {
                self.items[*call].line < root.line
                    && reports(*call).is_none_or(|at| self.items[at].line > root.line)
            };
            if let Some(call) = calls.iter().position(waiting).map(|at| calls.remove(at)) {
                let reports = reports(call).into_iter().collect();
                self.spawns.push(Spawn {
                    call,
                    reports,
                    thread: transcript::Thread::Inline(root.line),
                });
            }
        }
    }
}

/// For each row of a subagent that an old client kept inline, the line where that subagent starts.
fn inline_roots(all: &[Row]) -> Vec<Option<u32>> {
    let mut roots: FxHashMap<u64, u32> = FxHashMap::default();
    all.iter()
        .map(|row| {
            if !row.sidechain {
                return None;
            }
            let root =
                row.parent.and_then(|parent| roots.get(&parent).copied()).unwrap_or(row.line);
            roots.extend(row.uuid.map(|uuid| (uuid, root)));
            Some(root)
        })
        .collect()
}
