//! The parts of a session that a question shows to the model.

use crate::Analysis;
use crate::fates::{Brief, spoken, survivors};
use crate::review_store::last_message;
use crate::transcript::{Author, Category, ItemIndex, Origin, Session, shell};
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
    let (weight, who) = match item.author() {
        Author::User if item.origin == Origin::Queued => {
            (Weight::User, "USER, typed while the assistant worked")
        }
        Author::User if item.origin == Origin::Answer => {
            (Weight::User, "USER, answering the assistant's questions")
        }
        Author::User if item.origin == Origin::Rejection => {
            (Weight::User, "USER, refusing a tool call")
        }
        Author::User => (Weight::User, "USER"),
        Author::Summary => (Weight::User, "assistant, an earlier summary"),
        Author::Assistant => (Weight::Assistant, "assistant"),
        Author::Call if item.category == Category::Plan => {
            (Weight::User, "assistant, a plan or task list")
        }
        Author::Call => {
            let call =
                format!("{} {}", item.tool.as_deref().unwrap_or_default(), session.label(at));
            return Some(Entry::new(Weight::Call, format!("line {}: tool call", item.line), &call));
        }
        Author::Tool | Author::Client => return None,
    };
    Some(Entry::new(weight, format!("line {}: {who}", item.line), &spoken(session, at)))
}

/// The window after compaction `index`.
pub(super) fn after(analysis: &Analysis, index: usize) -> Vec<Entry<String>> {
    let (session, window) = (&analysis.session, survivors(analysis, index));
    let entries = window.sources.iter().filter_map(|source| {
        let item = source.index.map(|at| &session.items[at]);
        let (whole, name) = (source.text.clone(), source.label.to_string());
        let Some(item) = item.filter(|item| item.category != Category::Memory) else {
            return Some(Entry::new(
                Weight::Assistant,
                "an instruction file".into(),
                &format!("{name}\n{whole}"),
            ));
        };
        let (weight, heading, text) = match item.author() {
            Author::Summary if whole.is_empty() => (
                Weight::Summary,
                "the summary",
                "(It is encrypted. Assume that it keeps what a good summary would.)".into(),
            ),
            Author::Summary => (Weight::Summary, "the summary", whole),
            Author::User => (Weight::User, "a message of the user's, kept", whole),
            Author::Assistant => (Weight::Assistant, "a reply, kept", whole),
            _ if item.category == Category::Plan => (Weight::User, "a plan or task list", whole),
            _ if item.origin == Origin::Pointer => (Weight::Call, "a file, by name only", name),
            _ if item.category == Category::Skill
                || matches!(item.origin, Origin::PutBack | Origin::Result) =>
            {
                (Weight::Call, "a file or output that it has, not shown here", name)
            }
            Author::Call | Author::Tool | Author::Client => return None,
        };
        Some(Entry::new(weight, heading.into(), &text))
    });
    entries.collect()
}
