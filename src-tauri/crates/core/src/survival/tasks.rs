//! The open tasks of the assistant's own list, and whether a window still knows that they are open.

use std::sync::Arc;

use super::comparison::survivors;
use super::matching::{Lack, Match, nearest};
use super::survivors::{Summary, Survivors};
use crate::Analysis;
use crate::analysis::About;
use crate::language::{Cue, Cues, Language, terms};
use crate::transcript::{Category, ItemIndex, Session, Tasks};

/// A summary words a task freely, so this share of its terms is enough.
const MENTIONED: f32 = 0.4;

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

/// Those that were listed in the window before a compaction, each against the window after it.
pub(super) fn compared(analysis: &Analysis, index: usize) -> Arc<Vec<(Task, Match)>> {
    analysis.cached(About::Compaction(index), || {
        let (session, after) = (&analysis.session, survivors(analysis, index));
        let before = session.items_in(&session.compactions[index].before);
        let open = open(session, session.items_after(index).start).into_iter();
        let listed = open.filter(|task| before.contains(&task.call));
        listed.map(|task| (task.clone(), find(&task, &after))).collect()
    })
}

pub(super) fn find(task: &Task, window: &Survivors) -> Match {
    let mut mentions = nearest(&terms(&task.text), window);
    mentions.retain(|(_, share)| *share >= MENTIONED);
    let calls_it_done = |at: usize| {
        let cues = [window.text(at), window.heading(at)].map(Cues::of);
        cues.iter().any(|cues| cues.opens_with(Cue::Done))
            && !cues.iter().any(|cues| cues.has(Cue::Open))
    };
    match (mentions.iter().find(|(at, _)| !calls_it_done(*at)), mentions.first(), window.summary) {
        (Some((at, _)), ..) => Match::Close(*at),
        (_, Some((at, _)), _) => Match::Partial(*at, Lack::Openness),
        (.., Summary::Unreadable) => Match::Unreadable,
        (.., Summary::In(language)) if !language.is_like(Language::of(&task.text)) => {
            Match::OtherLanguage
        }
        _ => Match::Missing,
    }
}
