//! The open tasks of the assistant's own list.

use crate::transcript::{Category, ItemIndex, Session, Tasks};

#[derive(Debug, Clone)]
pub(crate) struct Task {
    /// The call that last listed it.
    pub call: ItemIndex,
    pub text: String,
    number: Option<usize>,
    is_done: bool,
}

/// As the list stands before the item `end`. The list outlives compactions.
pub(crate) fn open(session: &Session, end: ItemIndex) -> Vec<Task> {
    let records: Vec<ItemIndex> = (0..end).filter(|at| session.items[*at].lists_tasks).collect();
    let mut list: Vec<Task> = Vec::new();
    // A whole list replaces all before it.
    let mut changes = Vec::new();
    for &at in records.iter().rev() {
        changes.extend(session.content(at).tasks.map(|change| (at, change)));
        if matches!(changes.last(), Some((_, Tasks::List(_)))) {
            break;
        }
    }
    for (at, change) in changes.into_iter().rev() {
        let task = |(text, is_done)| Task { call: at, number: None, text, is_done };
        match change {
            Tasks::List(tasks) => list = tasks.into_iter().map(task).collect(),
            Tasks::Added(text) => list.push(task((text, false))),
            Tasks::Numbered(number) if session.items[at].category == Category::Plan => {
                let added = list.iter_mut().rfind(|task| Some(task.call) == session.items[at].call);
                added.into_iter().for_each(|task| task.number = Some(number));
            }
            Tasks::Numbered(_) => {}
            Tasks::Closed(number) => list.retain(|task| task.number != Some(number)),
        }
    }
    list.retain(|task| !task.is_done && !task.text.trim().is_empty());
    list
}
