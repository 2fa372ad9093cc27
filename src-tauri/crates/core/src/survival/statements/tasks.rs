//! Open work that the tools record: task lists, and commands that last failed.

use rustc_hash::FxHashSet;

use super::{Kind, Moot, Statement};
use crate::text::first_words;
use crate::transcript::{Category, ItemIndex, Origin, Session, Tasks};

/// A failure further back than this many items was left behind on purpose.
const RECENT_ITEMS: usize = 30;

/// The tasks that `items` put on the list, as it stands before `end`. The list outlives compactions.
pub(super) fn on_lists(session: &Session, items: &[ItemIndex], end: ItemIndex) -> Vec<Statement> {
    struct Task {
        call: ItemIndex,
        number: Option<usize>,
        text: String,
        done: bool,
    }
    let records: Vec<ItemIndex> =
        (0..end).filter(|at| session.items[*at].category == Category::Plan).collect();
    let mut list: Vec<Task> = Vec::new();
    for (&at, content) in records.iter().zip(session.contents(&records)) {
        let task = |(text, done)| Task { call: at, number: None, text, done };
        match content.tasks {
            Some(Tasks::List(tasks)) => list = tasks.into_iter().map(task).collect(),
            Some(Tasks::Added(text)) => list.push(task((text, false))),
            Some(Tasks::Numbered(number)) => {
                let added = list.iter_mut().rfind(|task| Some(task.call) == session.items[at].call);
                added.into_iter().for_each(|task| task.number = Some(number));
            }
            Some(Tasks::Closed(number)) => {
                list.iter_mut()
                    .filter(|task| task.number == Some(number))
                    .for_each(|task| task.done = true);
            }
            None => {}
        }
    }
    list.into_iter()
        .filter(|task| items.contains(&task.call))
        .map(|Task { call, text, done, .. }| Statement {
            moot: done.then_some(Moot::Finished),
            ..Statement::new(
                call,
                &first_words(&text, 380),
                Kind::Task,
                if done { 0.2 } else { 0.74 },
            )
        })
        .collect()
}

pub(super) fn unresolved_errors(session: &Session, items: &[ItemIndex]) -> Vec<Statement> {
    let mut run_later = FxHashSet::default();
    let recent = items.iter().rev().take(RECENT_ITEMS);
    recent
        .filter_map(|&index| {
            let item = &session.items[index];
            let is_output = item.category == Category::Command && item.origin == Origin::Result;
            if !is_output || !run_later.insert(&item.group) || !item.failed {
                return None;
            }
            let output = session.content(index).text;
            let line = error_line(&output)?;
            Some(Statement::new(index, &first_words(line, 240), Kind::Error, 0.52))
        })
        .collect()
}

/// The first line of a command's output that says what went wrong.
pub(crate) fn error_line(output: &str) -> Option<&str> {
    let telling = |line: &&str| {
        ["FAIL", "error", "Error", "ERROR", "panic", "Exception", "fatal"]
            .iter()
            .any(|word| line.contains(word))
    };
    output
        .lines()
        .map(str::trim)
        .filter(|line| {
            line.len() > 12
                && !["(pass)", "✓", "✔", " 0 error"].iter().any(|sign| line.contains(sign))
        })
        .find(telling)
}
