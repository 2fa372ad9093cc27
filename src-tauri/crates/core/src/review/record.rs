//! The parts of a session that a question shows to the model.

use crate::Analysis;
use crate::fates::{Brief, is_quotable, spoken, survivors};
use crate::review_store::last_message;
use crate::transcript::{Category, ItemIndex, Origin, Session, shell};
use crate::turns::Turn;

/// What is shortened last comes first.
#[derive(Clone, Copy)]
pub(super) enum Weight {
    Summary,
    User,
    /// A message of the user's that is shown only for what repeats it.
    Aside,
    Assistant,
    /// A reply after the compaction.
    Later,
    Call,
}

pub(super) struct Entry<Text> {
    pub weight: Weight,
    pub heading: String,
    pub text: Text,
}

impl Entry<String> {
    fn new(weight: Weight, heading: String, text: &str) -> Self {
        Self { weight, heading, text: text.trim().into() }
    }
}

/// The window before compaction `index`, or for the number of compactions the present one.
pub(super) fn before(session: &Session, index: usize) -> Vec<Entry<String>> {
    let mut items = session.items_in(session.step_before(index));
    items.sort_unstable();
    items.into_iter().filter_map(|at| entry(session, at)).collect()
}

/// What that window no longer has: the last brief, and the user's messages that no brief has seen.
pub(super) fn earlier(analysis: &Analysis, index: usize) -> Vec<Entry<String>> {
    let session = &analysis.session;
    let last = Brief::before(analysis, index, last_message(session, index).unwrap_or_default());
    let (held, seen) =
        (session.items_in(session.step_before(index)), last.as_ref().map(|last| last.until));
    let mut picked: Vec<_> = last.into_iter().flat_map(|last| last.entries).collect();
    picked.retain(|one| !one.dismissed && !held.contains(&one.index));
    picked.sort_by_key(|one| one.index);
    let picked = picked.into_iter().map(|one| {
        let heading = format!(
            "line {}: {}, picked last time",
            one.line,
            if one.by_user { "USER" } else { "assistant" }
        );
        Entry::new(Weight::Summary, heading, &one.text)
    });
    let is_unseen = |at: &ItemIndex| {
        session.items[*at].category == Category::User && Some(*at) > seen && !held.contains(at)
    };
    let unseen = session.history(index).into_iter().filter(is_unseen).flat_map(|at| {
        let outcome = Entry::new(
            Weight::Assistant,
            "its outcome".into(),
            &Turn::now(analysis, at).in_one_line().to_string(),
        );
        entry(session, at).into_iter().chain([outcome])
    });
    picked.chain(unseen).collect()
}

/// The user's messages from before that window.
pub(super) fn said_earlier(session: &Session, index: usize) -> Vec<Entry<String>> {
    let held = session.items_in(session.step_before(index));
    let said = session
        .history(index)
        .into_iter()
        .filter(|at| session.items[*at].category == Category::User && !held.contains(at));
    said.filter_map(|at| Some(Entry { weight: Weight::Aside, ..entry(session, at)? })).collect()
}

/// Up to the next compaction, without the calls that only look.
pub(super) fn followed(session: &Session, index: usize) -> Vec<Entry<String>> {
    let shown = |at: ItemIndex| {
        let item = &session.items[at];
        let weight = match item.category {
            Category::User => Weight::Aside,
            Category::Reply => Weight::Later,
            Category::Command if item.group.as_deref().is_some_and(shell::only_looks) => {
                return None;
            }
            Category::Command | Category::Edit | Category::Mcp | Category::Subagent => Weight::Call,
            Category::System
            | Category::ToolSchema
            | Category::Listing
            | Category::Memory
            | Category::Skill
            | Category::Summary
            | Category::Image
            | Category::Thinking
            | Category::Plan
            | Category::File
            | Category::Search
            | Category::Web
            | Category::OtherTool
            | Category::Reminder
            | Category::Unrecorded => return None,
        };
        Some(Entry { weight, ..entry(session, at)? })
    };
    session.items_after(index).filter_map(shown).collect()
}

fn entry(session: &Session, at: ItemIndex) -> Option<Entry<String>> {
    let item = &session.items[at];
    let (weight, who) = match (item.category, item.origin) {
        (Category::User, Origin::Queued) => {
            (Weight::User, "USER, typed while the assistant worked")
        }
        (Category::User, Origin::Answer) => {
            (Weight::User, "USER, answering the assistant's questions")
        }
        (Category::User, Origin::Rejection) => (Weight::User, "USER, refusing a tool call"),
        (Category::User, _) => (Weight::User, "USER"),
        (Category::Summary, _) => (Weight::User, "assistant, an earlier summary"),
        (Category::Plan, _) if is_quotable(session, at) => {
            (Weight::User, "assistant, a plan or task list")
        }
        _ if is_quotable(session, at) => (Weight::Assistant, "assistant"),
        (_, Origin::Call) => {
            let call =
                format!("{} {}", item.tool.as_deref().unwrap_or_default(), session.label(at));
            return Some(Entry::new(Weight::Call, format!("line {}: tool call", item.line), &call));
        }
        _ => return None,
    };
    Some(Entry::new(weight, format!("line {}: {who}", item.line), &spoken(session, at)))
}

/// The window after compaction `index`.
pub(super) fn after(analysis: &Analysis, index: usize) -> Vec<Entry<String>> {
    let (session, window) = (&analysis.session, survivors(analysis, index));
    let entries = window.sources.iter().filter_map(|source| {
        let item = source.index.map(|at| &session.items[at]);
        let named = || format!("{}\n{}", source.label, source.text);
        let (weight, heading, text) = match item.map(|item| (item.category, item.origin)) {
            Some((Category::Summary, _)) if source.text.is_empty() => (
                Weight::Summary,
                "the summary",
                "(It is encrypted. Assume that it keeps what a good summary would.)".into(),
            ),
            Some((Category::Summary, _)) => (Weight::Summary, "the summary", source.text.clone()),
            Some((Category::User, _)) => {
                (Weight::User, "a message of the user's, kept", source.text.clone())
            }
            Some((Category::Reply, _)) => (Weight::Assistant, "a reply, kept", source.text.clone()),
            Some((Category::Plan, _)) => (Weight::User, "a plan or task list", source.text.clone()),
            None | Some((Category::Memory, _)) => {
                (Weight::Assistant, "an instruction file", named())
            }
            Some((_, Origin::Pointer)) => {
                (Weight::Call, "a file, by name only", source.label.to_string())
            }
            Some((Category::Skill, _) | (_, Origin::PutBack | Origin::Result)) => (
                Weight::Call,
                "a file or output that it has, not shown here",
                source.label.to_string(),
            ),
            _ => return None,
        };
        Some(Entry::new(weight, heading.into(), &text))
    });
    entries.collect()
}
