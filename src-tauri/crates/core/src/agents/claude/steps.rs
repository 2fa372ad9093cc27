//! From parent links to windows: what each request held, and what stood around each compaction.

use crate::facts;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::row::{Boundary, Kind, Reply};
use super::thread::{RowIndex, Thread};
use crate::transcript::{
    After, Category, Compaction, Event, EventKind, ItemIndex, Origin, Request, Session, Step,
    Version,
};

/// From this client on, a request leaves out the thinking of other models. Nothing records it.
const DROPS_FOREIGN_THINKING: Version = [2, 1, 220];

pub(super) fn follow(thread: &Thread, session: &mut Session) {
    let mut walker = Walker::new(thread, session);
    for (row, record) in thread.rows.iter().enumerate() {
        match &record.kind {
            Kind::Reply(reply) => walker.request(row, reply),
            Kind::Boundary(boundary) => walker.compaction(row, boundary),
            Kind::Clearing(_) => walker.note(EventKind::Clearing, row),
            Kind::User { .. } => walker.prompt(row),
            Kind::LoggedRequest { id, shape, .. } => _ = walker.logged.insert(*id, *shape),
            Kind::Shape(hash) => _ = walker.shapes.insert(*hash, row),
            Kind::Attachment { .. }
            | Kind::Snapshot
            | Kind::Queue(_)
            | Kind::Title { .. }
            | Kind::Relocated(_)
            | Kind::Unknown(_)
            | Kind::Other => {}
        }
    }
    walker.finish();
    let failures = session.items.iter().filter(|item| {
        item.origin == Origin::Client && &*item.label == super::speaker::FAILED_COMPACTION
    });
    session.events.extend(failures.map(|item| Event {
        kind: EventKind::FailedCompaction,
        line: item.line,
        before: None,
        after: None,
    }));
    let is_unbilled = |row: &&&super::Row| matches!(&row.kind, Kind::Reply(reply) if !reply.model.starts_with('<'));
    if let Some(first) =
        thread.rows.iter().find(is_unbilled).filter(|_| session.requests.is_empty())
    {
        let message = facts::problem_no_usage();
        session.problems.push(crate::transcript::Problem {
            line: first.line,
            message,
            quiet: false,
        });
    }
}

struct Walker<'a> {
    thread: &'a Thread<'a>,
    session: &'a mut Session,
    /// For each reply, its request; none for replies that the client made up.
    request_of: Vec<Option<usize>>,
    /// What each request passes on to those built on it.
    carried: Vec<Carried>,
    /// The row of each compaction's boundary, and the rows it kept.
    boundaries: Vec<(RowIndex, Vec<RowIndex>)>,
    snapshots: Vec<RowIndex>,
    shapes: FxHashMap<u64, RowIndex>,
    logged: FxHashMap<u64, u64>,
    prompt_parents: FxHashSet<RowIndex>,
}

#[derive(Clone, Default)]
struct Carried {
    row: RowIndex,
    setup: Rc<[ItemIndex]>,
    /// Thinking that is left out while another model answers.
    withheld: Rc<[ItemIndex]>,
    /// The last request that changed the model. All thinking in the window came in with or after it.
    switched: Option<usize>,
}

/// A window's step, and the compaction that it is the first window of.
struct Walk {
    step: Step,
    opens: Option<usize>,
}

impl<'a> Walker<'a> {
    fn new(thread: &'a Thread<'a>, session: &'a mut Session) -> Self {
        let snapshots =
            (0..thread.rows.len()).filter(|row| matches!(thread.rows[*row].kind, Kind::Snapshot));
        Self {
            thread,
            session,
            request_of: vec![None; thread.replies.len()],
            carried: Vec::new(),
            boundaries: Vec::new(),
            snapshots: snapshots.collect(),
            shapes: FxHashMap::default(),
            logged: FxHashMap::default(),
            prompt_parents: FxHashSet::default(),
        }
    }

    fn note(&mut self, kind: EventKind, row: RowIndex) {
        let line = self.thread.rows[row].line;
        self.session.events.push(Event { kind, line, before: None, after: None });
    }

    /// Parallel tool calls branch too; only two prompts with one parent make a rewind.
    fn prompt(&mut self, row: RowIndex) {
        let parent = self.thread.parents[row].filter(|_| self.thread.rows[row].is_typed());
        if parent.is_some_and(|parent| !self.prompt_parents.insert(parent)) {
            self.note(EventKind::Rewind, row);
        }
    }

    fn request(&mut self, row: RowIndex, reply: &Reply) {
        let Some(group) = self.thread.reply_of[row] else {
            return;
        };
        if let Some(request) = self.request_of[group] {
            // Each line of a reply is a snapshot of its usage, and the last one holds.
            let request = &mut self.session.requests[request];
            let earlier = request.usage;
            if reply.usage.window() > 0 {
                (request.usage, request.model, request.detours) =
                    (reply.usage, reply.model.clone(), reply.detours.clone());
            }
            request.usage.output = earlier.output.max(reply.usage.output);
            request.usage.output_is_final = earlier.output_is_final || reply.usage.output_is_final;
            return;
        }
        if reply.usage.window() == 0 {
            return;
        }
        let rows = &self.thread.replies[group];
        let Walk { mut step, opens } = self.walk(self.thread.parents[rows[0]], row, Some(group));
        let mut carried = step.base.map(|base| self.carried[base].clone()).unwrap_or_default();
        carried.row = row;
        self.swap_setup(&mut step, &mut carried, self.setup_at(row, reply.logged_request));
        if self.thread.rows[row].version >= Some(DROPS_FOREIGN_THINKING) {
            self.withhold_thinking(&mut step, &mut carried, &reply.model);
        }
        let index = self.session.requests.len();
        let own = rows.iter().filter(|row| matches!(self.thread.rows[**row].kind, Kind::Reply(_)));
        let own: Vec<ItemIndex> =
            own.flat_map(|row| &self.thread.items_of[*row]).copied().collect();
        for item in &own {
            self.session.items[*item].reply_to = Some(index);
        }
        if let Some(compaction) = opens.map(|at| &mut self.session.compactions[at])
            && compaction.next_request().is_none()
        {
            compaction.after = After::Request(index);
        }
        let record = self.thread.rows[row];
        self.session.requests.push(Request {
            id: reply.id.clone(),
            line: record.line,
            time: record.time,
            model: reply.model.clone(),
            usage: reply.usage,
            detours: reply.detours.clone(),
            step,
            reply: own,
        });
        self.request_of[group] = Some(index);
        self.carried.push(carried);
    }

    fn compaction(&mut self, row: RowIndex, boundary: &Boundary) {
        let thread = self.thread;
        let named = boundary.logical_parent.and_then(|uuid| thread.find(uuid));
        // The named parent can be the last kept record, with summarised messages after it.
        let last = thread.last_before(row).max(named.filter(|named| *named < row));
        let before = self.unsent_window(last, row);
        let following = (row + 1..thread.rows.len())
            .take_while(|row| !matches!(thread.rows[*row].kind, Kind::Boundary(_)))
            .take(40);
        let items = following.clone().flat_map(|row| &thread.items_of[row]).copied();
        let summary =
            items.clone().find(|item| self.session.items[*item].category == Category::Summary);
        let command = items.clone().find(|item| {
            let item = &self.session.items[*item];
            item.origin == Origin::UserCommand && item.label.starts_with("/compact ")
        });
        let focus = || {
            Some(self.session.content(command?).own_words().strip_prefix("/compact ")?.to_owned())
        };
        let partial = |row: RowIndex| {
            matches!(thread.rows[row].kind, Kind::User { partial_summary: true, .. })
        };
        self.session.compactions.push(Compaction {
            line: thread.rows[row].line,
            time: thread.rows[row].time,
            trigger: boundary.trigger,
            focus: boundary.focus.clone().or_else(focus),
            partial: following.clone().any(partial),
            summary,
            stated_tokens: Some(boundary.tokens).filter(|tokens| *tokens > 0),
            before,
            after: After::Provisional(Step::default()),
        });
        self.boundaries.push((row, self.kept_rows(boundary)));
    }

    fn kept_rows(&self, boundary: &Boundary) -> Vec<RowIndex> {
        let find = |uuid: &u64| self.thread.find(*uuid);
        let segment = boundary.segment.and_then(|(head, tail)| find(&head).zip(find(&tail)));
        let Some((head, tail)) = segment.filter(|_| boundary.kept.is_empty()) else {
            return boundary.kept.iter().filter_map(find).collect();
        };
        let up = |row: &RowIndex| self.thread.parents[*row].filter(|_| *row != head);
        let mut rows: Vec<RowIndex> = std::iter::successors(Some(tail), up).collect();
        rows.reverse();
        rows
    }

    fn finish(mut self) {
        let end = self.thread.rows.len();
        for at in 0..self.boundaries.len() {
            if self.session.compactions[at].next_request().is_none() {
                let next = self.boundaries.get(at + 1).map_or(end, |(row, _)| *row);
                let step = self.unsent_window(self.last_linked(next), next);
                self.session.compactions[at].after = After::Provisional(step);
            }
        }
        self.session.now = self.unsent_window(self.last_linked(end), end);
    }

    /// The last row before `end` that holds something for the model, or is a boundary.
    fn last_linked(&self, end: RowIndex) -> Option<RowIndex> {
        let with_content = |row: &RowIndex| {
            self.thread.parents[*row].is_some() && !self.thread.items_of[*row].is_empty()
        };
        (0..end).rfind(with_content).max(self.thread.last_before(end))
    }

    /// The window that a request made at `end` would have had.
    fn unsent_window(&mut self, last: Option<RowIndex>, end: RowIndex) -> Step {
        let Walk { mut step, opens } = self.walk(last, end, None);
        if let Some(compaction) = opens {
            // The client will send these again, and write them down only then.
            let before = self.session.items_in(&self.session.compactions[compaction].before);
            let comes_back = |item: &ItemIndex| {
                let item = &self.session.items[*item];
                let already = |other: &ItemIndex| {
                    let other = &self.session.items[*other];
                    (other.category, &other.path, &other.label)
                        == (item.category, &item.path, &item.label)
                        || other.path.is_some()
                            && other.path == item.path
                            && other.origin == Origin::Startup
                };
                item.origin == Origin::Startup
                    && item.category != Category::Listing
                    && !step.added.iter().any(already)
            };
            let back: Vec<ItemIndex> = before.into_iter().filter(comes_back).collect();
            step.added.splice(..0, back);
        }
        step
    }

    /// Follows parents from `from` to the nearest earlier request, or else to a root.
    fn walk(&self, from: Option<RowIndex>, end: RowIndex, own_reply: Option<usize>) -> Walk {
        let thread = self.thread;
        let (mut rows, mut base, mut next) = (Vec::new(), None, from);
        while let Some(row) = next {
            let reply = thread.reply_of[row];
            if reply.is_none() || reply != own_reply {
                rows.push(row);
            }
            base = reply.and_then(|reply| self.request_of[reply]);
            next = thread.parents[row].filter(|_| base.is_none());
        }
        rows.reverse();
        let root = rows.first().filter(|_| base.is_none());
        let opens =
            root.and_then(|root| self.boundaries.binary_search_by_key(root, |(row, _)| *row).ok());
        if let Some((boundary, kept)) = opens.map(|at| &self.boundaries[at])
            && let Kind::Boundary(about) = &thread.rows[*boundary].kind
        {
            // Kept messages are not written again; they belong right after their anchor.
            let anchor = about.anchor.and_then(|uuid| thread.find(uuid));
            let at = rows.iter().position(|row| Some(*row) == anchor).map_or(1, |at| at + 1);
            rows.splice(at..at, kept.iter().copied());
        }
        let since =
            base.map(|base| self.carried[base].row).or(rows.first().copied()).unwrap_or(end);
        let mut step = Step { base, added: self.items_of(&rows, end), removed: Vec::new() };
        let delivered =
            &thread.delivered[thread.delivered.partition_point(|(row, _)| *row <= since)..];
        step.added.extend(
            delivered.iter().take_while(|(row, _)| *row < end).flat_map(|(_, items)| items),
        );
        self.clear_results(&mut step, since, end);
        Walk { step, opens }
    }

    /// The items of these rows. A reply comes whole, with every result that hangs off it.
    fn items_of(&self, rows: &[RowIndex], end: RowIndex) -> Vec<ItemIndex> {
        let thread = self.thread;
        let mut seen = FxHashSet::default();
        let whole = rows.iter().flat_map(|row| {
            let group = thread.reply_of[*row].map_or(&[][..], |reply| &thread.replies[reply]);
            group.iter().filter(|row| **row < end).chain([row])
        });
        whole
            .filter(|row| !matches!(thread.rows[**row].kind, Kind::Snapshot) && seen.insert(**row))
            .flat_map(|row| &thread.items_of[*row])
            .copied()
            .collect()
    }

    fn clear_results(&self, step: &mut Step, since: RowIndex, end: RowIndex) {
        let between = self.thread.rows.get(since..end).unwrap_or_default();
        let calls = between
            .iter()
            .flat_map(|row| if let Kind::Clearing(calls) = &row.kind { &calls[..] } else { &[] });
        for result in calls.filter_map(|call| self.thread.results.get(call)).flatten() {
            step.added.retain(|item| item != result);
            step.removed.push(*result);
        }
    }

    /// The system prompt and tool schemas of the request at `row`.
    fn setup_at(&self, row: RowIndex, logged_request: Option<u64>) -> Vec<ItemIndex> {
        let shape = logged_request.and_then(|id| self.shapes.get(self.logged.get(&id)?));
        if let Some(shape) = shape {
            return self.thread.items_of[*shape].clone();
        }
        // The snapshot that has the tools is written just after a window's first reply.
        let (earlier, later) =
            self.snapshots.split_at(self.snapshots.partition_point(|at| *at < row));
        let has_tools = |row: &&RowIndex| {
            self.thread.rows[**row]
                .parts
                .iter()
                .any(|part| part.item.category == Category::ToolSchema)
        };
        let complete = earlier.last().and_then(|latest| {
            [latest]
                .into_iter()
                .chain(later.first())
                .chain(earlier.iter().rev())
                .find(has_tools)
                .or(Some(latest))
        });
        complete.map(|row| self.thread.items_of[*row].clone()).unwrap_or_default()
    }

    fn swap_setup(&self, step: &mut Step, carried: &mut Carried, setup: Vec<ItemIndex>) {
        if setup != *carried.setup {
            step.removed.extend(carried.setup.iter().filter(|item| !setup.contains(item)));
            step.added
                .splice(..0, setup.iter().filter(|item| !carried.setup.contains(item)).copied());
            carried.setup = setup.into();
        }
    }

    fn withhold_thinking(&self, step: &mut Step, carried: &mut Carried, model: &str) {
        let session = &*self.session;
        if step.base.is_some_and(|base| &*session.requests[base].model == model) {
            return;
        }
        let foreign = |item: &ItemIndex| {
            let item = &session.items[*item];
            item.category == Category::Thinking
                && item.reply_to.is_some_and(|request| &*session.requests[request].model != model)
        };
        let since = carried.switched.replace(session.requests.len());
        let bases = std::iter::successors(step.base, |base| session.requests[*base].step.base);
        let steps =
            bases.take_while(|base| Some(*base) >= since).map(|base| &session.requests[base].step);
        let added = steps.chain([&*step]).flat_map(|step| &step.added);
        let mut leaving: Vec<ItemIndex> = added.copied().filter(foreign).collect();
        leaving.sort_unstable();
        let (staying_out, returning): (Vec<_>, Vec<_>) =
            carried.withheld.iter().copied().partition(foreign);
        step.added.retain(|item| !foreign(item));
        step.added.extend(returning);
        step.removed.extend(&leaving);
        carried.withheld = [staying_out, leaving].concat().into();
    }
}
