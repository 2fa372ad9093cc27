//! What happened between a compaction and the next. It gives the order of events, and no cause.

use rustc_hash::FxHashSet;
use serde::Serialize;
use ts_rs::TS;

use super::statements::{Statement, error_line};
use crate::Analysis;
use crate::language::{TermKind, clauses, term_keys};
use crate::text::{first_words, head};
use crate::transcript::{Category, ItemIndex, Millis, Origin};

const MOST_TOUCHES: usize = 6;

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct Aftermath {
    /// Files that the window held before the compaction.
    pub read_again: Vec<Happening>,
    /// Commands that had failed before the compaction, and failed again.
    pub failed_again: Vec<Happening>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Happening {
    pub index: ItemIndex,
    pub time: Option<Millis>,
    pub tool: String,
    pub label: String,
    pub tokens: u32,
    /// The line of its output that says what went wrong.
    pub failure: Option<String>,
}

/// A tool call after a compaction, with the terms of what it is about.
pub(super) struct Call {
    happening: Happening,
    terms: FxHashSet<u64>,
    /// The term that a changed file is named after.
    file: Option<u64>,
}

impl Analysis {
    pub(super) fn aftermath(&self, index: usize) -> Aftermath {
        let items = &self.session.items;
        let mut before = self.session.items_in(&self.session.compactions[index].before);
        before.retain(|at| items[*at].origin != Origin::Call);
        let mut files: FxHashSet<_> = before
            .iter()
            .filter(|at| items[**at].category == Category::File)
            .filter_map(|at| items[*at].path.as_ref())
            .collect();
        let failures: FxHashSet<_> =
            before.iter().filter(|at| items[**at].failed).map(|at| &items[*at].label).collect();
        let mut aftermath = Aftermath::default();
        for at in self.items_after(index).filter(|at| items[*at].origin == Origin::Result) {
            let item = &items[at];
            if item.category == Category::File
                && !item.failed
                && item.path.as_ref().is_some_and(|path| files.remove(path))
            {
                aftermath.read_again.push(self.happening(at));
            } else if item.category == Category::Command
                && item.failed
                && failures.contains(&item.label)
            {
                aftermath.failed_again.push(self.happening(at));
            }
        }
        aftermath
    }

    /// From this compaction to the next.
    pub(super) fn items_after(&self, index: usize) -> std::ops::Range<ItemIndex> {
        let session = &self.session;
        let start = |index: usize| {
            session.compactions.get(index).map_or(session.items.len(), |compaction| {
                session.items.partition_point(|item| item.line < compaction.line)
            })
        };
        start(index)..start(index + 1)
    }

    /// The calls that act: reading and searching touch nothing.
    pub(super) fn calls_after(&self, index: usize) -> Vec<Call> {
        let items = &self.session.items;
        let acts = |at: &ItemIndex| {
            items[*at].origin == Origin::Result
                && matches!(items[*at].category, Category::Edit | Category::Command | Category::Mcp)
        };
        (self.items_after(index).filter(acts))
            .map(|at| {
                let happening = self.happening(at);
                let edited = (items[at].category == Category::Edit)
                    .then(|| crate::paths::file_name(&happening.label));
                Call {
                    terms: term_keys(&happening.label)
                        .chain(happening.failure.iter().flat_map(|line| term_keys(line)))
                        .collect(),
                    file: edited.and_then(|name| term_keys(name.split('.').next()?).last()),
                    happening,
                }
            })
            .collect()
    }

    fn happening(&self, index: ItemIndex) -> Happening {
        let item = &self.session.items[index];
        let failure = || {
            let output = self.session.content(index).text;
            first_words(error_line(head(&output, 100_000)).unwrap_or(&output), 110)
        };
        Happening {
            index,
            time: item.time,
            tool: item.tool.as_deref().unwrap_or_default().to_owned(),
            label: self.session.label(index),
            tokens: self.replay().sizes[index],
            failure: item.failed.then(failure),
        }
    }
}

/// The calls that name what a statement names, or most of the words of one of its clauses.
pub(super) fn touching(statement: &Statement, calls: &[Call]) -> Vec<Happening> {
    let clauses = clauses(&statement.text);
    let touches = |call: &&Call| {
        let is_exact = |term: &&crate::language::Term| {
            term.kind == TermKind::Name || term.kind == TermKind::Number && term.range.len() > 2
        };
        let by_clause = |clause: &std::ops::Range<usize>| {
            let terms = statement.terms.iter().filter(|term| clause.contains(&term.range.start));
            let found = terms.clone().filter(|term| call.terms.contains(&term.key)).count();
            found >= 2 && found * 5 >= terms.count() * 3
        };
        statement.terms.iter().filter(is_exact).any(|term| call.terms.contains(&term.key))
            || call.file.is_some_and(|file| statement.has_term(file))
            || clauses.iter().any(by_clause)
    };
    let mut found: Vec<Happening> =
        calls.iter().filter(touches).map(|call| call.happening.clone()).collect();
    found.dedup_by(|a, b| a.label == b.label && a.failure == b.failure);
    found.truncate(MOST_TOUCHES);
    found
}
