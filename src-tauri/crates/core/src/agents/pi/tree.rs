//! Follows the entries' parents to each request's window.

use rustc_hash::FxHashMap;

use super::entry::{Entry, Kind};
use crate::paths;
use crate::transcript::jsonl::{newer_format, unknown_types};
use crate::transcript::{
    Category, EventKind, History, Item, ItemIndex, Origin, Session, Step, Trigger,
};

const NEWEST_FORMAT: u32 = 3;
/// No record says who asked for a compaction. From this size on, it was probably the client.
const LIKELY_AUTOMATIC: u32 = 100_000;

struct Node {
    parent: Option<usize>,
    /// What it sends, if a compaction keeps it.
    items: Vec<ItemIndex>,
    /// The window after it, and the prompt and the tools in that.
    state: (Step, Vec<ItemIndex>),
}

struct Tree {
    history: History,
    /// One for each entry.
    nodes: Vec<Node>,
    by_id: FxHashMap<u64, usize>,
    system: Vec<ItemIndex>,
    /// The last reply ended in an error, as one does that is refused for its size.
    has_failed: bool,
}

pub(super) fn link(entries: &[Entry], session: Session) -> Option<Session> {
    let mut tree = Tree {
        history: History::new(session),
        nodes: Vec::new(),
        by_id: FxHashMap::default(),
        system: Vec::new(),
        has_failed: false,
    };
    entries.iter().for_each(|entry| tree.take(entry));
    let mut session = tree.history.finish()?;
    let info = &mut session.info;
    (info.agent, info.recorded.attachments) = (super::HABITS.id, true);
    if info.id.is_empty() {
        info.id = session.key.name();
    }
    session.problems.extend(unknown_types(entries.iter().filter_map(|entry| match &entry.kind {
        Kind::Unknown(name) => Some((name.as_str(), entry.line)),
        Kind::Header { .. }
        | Kind::Title(_)
        | Kind::Reply { .. }
        | Kind::System(_)
        | Kind::Compaction { .. }
        | Kind::Edit(_)
        | Kind::Plain => None,
    })));
    Some(session)
}

impl Tree {
    fn take(&mut self, entry: &Entry) {
        let last = self.nodes.len().checked_sub(1);
        // A parent that a damaged line took with it is taken to be the entry before.
        let parent = match entry.parent {
            Some(id) => self.by_id.get(&id).copied().or(last),
            None if entry.id.is_some() && !self.history.session.items.is_empty() => None,
            None => last,
        };
        if parent != last {
            (self.history.next, self.system) =
                parent.map(|at| self.nodes[at].state.clone()).unwrap_or_default();
            self.history.event(EventKind::Rewind, entry.line);
        }
        let items = self.apply(entry, parent);
        self.by_id.extend(entry.id.zip(Some(self.nodes.len())));
        self.nodes.push(Node {
            parent,
            items,
            state: (self.history.next.clone(), self.system.clone()),
        });
    }

    fn apply(&mut self, entry: &Entry, parent: Option<usize>) -> Vec<ItemIndex> {
        let history = &mut self.history;
        match &entry.kind {
            Kind::Header { id, cwd, version, forked_from } => {
                let info = &mut history.session.info;
                (info.id, info.project, info.forked_from) =
                    (id.clone(), paths::normalise(cwd), forked_from.clone());
                history.session.problems.extend(newer_format(*version, NEWEST_FORMAT));
            }
            Kind::Title(title) => history.session.info.title.clone_from(title),
            Kind::Reply { billed, provider, failed, aborted } => {
                history.session.info.provider.clone_from(provider);
                let request = history.request(billed.clone(), entry.line, entry.time);
                let items = history.push(&entry.parts);
                history.reply(request, &items);
                history.session.stops.extend(aborted.then_some(entry.line));
                self.has_failed = *failed;
                // Clients that write ids do not send a broken-off reply again.
                if !(*failed || *aborted && entry.id.is_some()) {
                    return items;
                }
                history.remove(&items);
            }
            Kind::System(tools_gone) => self.amend_system(entry, tools_gone),
            Kind::Compaction { first, place, tokens } => {
                let first = first.map_or(Some(*place), |id| self.by_id.get(&id).copied());
                self.compact(entry, parent, first, *tokens);
            }
            Kind::Edit(target) => self.edit(entry, *target),
            Kind::Plain => return history.push(&entry.parts),
            Kind::Unknown(..) => {}
        }
        Vec::new()
    }

    fn amend_system(&mut self, entry: &Entry, tools_gone: &[String]) {
        let is_same = |old: &Item, new: &Item| {
            old.category == new.category
                && (old.label == new.label || old.category == Category::Memory)
        };
        let items = &self.history.session.items;
        let (gone, staying): (Vec<_>, Vec<_>) = self.system.iter().partition(|at| {
            let old = &items[**at];
            old.category == Category::ToolSchema
                && tools_gone.iter().any(|name| **name == *old.label)
                || entry.parts.iter().any(|part| is_same(old, &part.item))
        });
        self.history.remove(&gone);
        self.system = [staying, self.history.push(&entry.parts)].concat();
        let recorded = &mut self.history.session.info.recorded;
        (recorded.system_prompt, recorded.startup_memory) = (true, true);
    }

    fn compact(&mut self, entry: &Entry, parent: Option<usize>, first: Option<usize>, tokens: u32) {
        let chain = std::iter::successors(parent, |at| self.nodes[*at].parent);
        let mut kept: Vec<usize> =
            chain.take_while(|at| first.is_some_and(|first| first > 0 && *at >= first)).collect();
        kept.reverse();
        let (restated, summary): (Vec<_>, Vec<_>) =
            entry.parts.iter().partition(|part| part.item.origin == Origin::Startup);
        if !restated.is_empty() {
            self.system = self.history.restate(restated, &self.system);
        }
        let mut window = self.system.clone();
        window.extend(summary.into_iter().map(|part| self.history.add(part)));
        window.extend(kept.into_iter().flat_map(|at| &self.nodes[at].items));
        let trigger = (self.has_failed || tokens >= LIKELY_AUTOMATIC).then_some(Trigger::Auto);
        self.history.compact(entry.line, entry.time, trigger, window);
    }

    fn edit(&mut self, entry: &Entry, target: Option<u64>) {
        let Some(&target) = target.and_then(|id| self.by_id.get(&id)) else { return };
        let (mut old, held) = (std::mem::take(&mut self.nodes[target].items), self.history.held());
        old.retain(|item| held.contains(item));
        if !old.is_empty() {
            self.history.remove(&old);
            self.history.event(EventKind::Clearing, entry.line);
            self.nodes[target].items = self.history.push(&entry.parts);
        }
    }
}
