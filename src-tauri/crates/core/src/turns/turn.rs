//! How a message's turn ended, and what the agent did in it.

use indexmap::IndexSet;
use serde::Serialize;
use ts_rs::TS;

use super::actions::{Action, actions};
use crate::language::{Form, sentences};
use crate::text::head;
use crate::transcript::{Category, Item, ItemIndex, Origin, Session, tool};
use crate::{Analysis, Text, facts, first_words, paths};

/// In characters: the opening of a reply, and the question with which it ends.
const GIST: usize = 110;
/// An opening of fewer characters, such as "Done.", tells nothing without the next sentence.
const TELLING: usize = 30;
/// An outcome in one line names this many actions, and this many files.
const NAMED: usize = 3;

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Turn {
    pub state: State,
    pub outcome: Outcome,
    /// For an interrupted turn, the user's next message.
    pub next: Option<NextMessage>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
#[ts(rename = "TurnState")]
pub enum State {
    /// The agent was still working, or had not begun.
    Open,
    Interrupted,
    /// The agent ended its turn, which does not mean that the work is done.
    Answered,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, TS)]
pub struct Outcome {
    /// Those that were edited.
    pub files: Vec<String>,
    /// Those that succeeded.
    pub actions: Vec<Action>,
    /// The gist of the last reply, in its own words.
    pub reply: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct NextMessage {
    pub index: ItemIndex,
    pub opening: String,
}

/// A turn's state and extent, which cost no reading.
#[derive(Clone, Copy)]
pub(crate) struct Ending {
    pub state: State,
    /// The item after its last.
    end: ItemIndex,
    /// The message that followed an interruption.
    pub next: Option<ItemIndex>,
}

impl Ending {
    /// As things stood before the item `until`. A message that arrives while the agent works does
    /// not end the turn before it: both end together.
    pub fn of(session: &Session, message: ItemIndex, until: ItemIndex) -> Self {
        let items = &session.items[..until];
        let mut last: Option<&Item> = None;
        for end in message + 1..=until {
            let next = items.get(end);
            if let Some(item) = next.filter(|item| item.category != Category::User) {
                let is_agents = item.origin == Origin::Call || is_reply(item);
                last = if is_agents { Some(item) } else { last };
                continue;
            }
            let since = last.map_or(items[message].line + 1, |item| item.line);
            let stop = session.stops.get(session.stops.partition_point(|line| *line < since));
            let end_line = session.items.get(end).map_or(u32::MAX, |item| item.line);
            if stop.is_some_and(|line| *line <= end_line)
                || next.is_some_and(|item| item.origin == Origin::Rejection)
            {
                return Self { state: State::Interrupted, end, next: next.map(|_| end) };
            }
            let calls = |request: usize| {
                session.requests[request]
                    .reply
                    .iter()
                    .any(|at| session.items[*at].origin == Origin::Call)
            };
            let closes = |item: &Item| {
                item.tool.is_some() && item.tool.as_deref() == session.info.closing_tool
            };
            if last.is_some_and(|item| {
                is_reply(item) && !item.reply_to.is_some_and(calls) || closes(item)
            }) {
                return Self { state: State::Answered, end, next: None };
            }
        }
        Self { state: State::Open, end: until, next: None }
    }

    pub fn now(session: &Session, message: ItemIndex) -> Self {
        Self::of(session, message, session.items.len())
    }
}

fn is_reply(item: &Item) -> bool {
    item.category == Category::Reply && item.origin == Origin::Reply
}

impl Turn {
    /// As things stood before the item `until`.
    pub(crate) fn of(analysis: &Analysis, message: ItemIndex, until: ItemIndex) -> Self {
        let session = &analysis.session;
        let Ending { state, end, next } = Ending::of(session, message, until);
        let next = next.map(|index| NextMessage {
            index,
            opening: first_words(&session.words(index).text, 2 * GIST),
        });
        Self { state, outcome: Outcome::of(analysis, message + 1..end), next }
    }

    pub(crate) fn now(analysis: &Analysis, message: ItemIndex) -> Self {
        Self::of(analysis, message, analysis.session.items.len())
    }

    /// Its state and its outcome.
    pub fn in_one_line(&self) -> Text {
        let Outcome { files, actions, reply } = &self.outcome;
        let listed = |names: IndexSet<String>| {
            let more = names.len().saturating_sub(NAMED);
            let named = Some(Text::join(names.into_iter().skip(more), ", "));
            let named = named.filter(|named| !named.is_empty());
            named.map(|named| if more == 0 { named } else { facts::common_and_more(named, more) })
        };
        let commands = actions.iter().map(|action| format!("`{}`", action.command));
        let files = files.iter().map(|path| paths::file_name(path).to_owned());
        Text::sentences([
            Some(Text::term("turn", self.state)),
            listed(files.collect()).map(facts::turn_edited),
            listed(commands.collect()).map(facts::turn_ran),
            reply.as_ref().map(facts::turn_reply),
        ])
    }
}

impl Outcome {
    /// The lasting actions among these items that succeeded.
    pub(crate) fn actions(analysis: &Analysis, items: std::ops::Range<ItemIndex>) -> Vec<Action> {
        let results = analysis
            .session
            .items
            .get(items)
            .unwrap_or_default()
            .iter()
            .filter(|item| item.origin == Origin::Result && !item.failed);
        results.filter_map(|item| item.call).flat_map(|call| actions(analysis, call)).collect()
    }

    pub(crate) fn of(analysis: &Analysis, items: impl Iterator<Item = ItemIndex>) -> Self {
        let session = &analysis.session;
        let (mut files, mut lasting, mut reply) = (IndexSet::new(), Vec::new(), None);
        for at in items {
            let item = &session.items[at];
            reply = if is_reply(item) && item.bytes() > 0 { Some(at) } else { reply };
            let succeeded = item.origin == Origin::Result && !item.failed;
            match item.call.filter(|_| succeeded) {
                Some(call) if item.category == Category::Edit => {
                    files.extend(edited(session, call))
                }
                Some(call) => lasting.extend(actions(analysis, call)),
                None => {}
            }
        }
        let reply = reply.map(|at| gist(&session.words(at).text)).filter(|gist| !gist.is_empty());
        Self { files: files.into_iter().collect(), actions: lasting, reply }
    }
}

/// One patch can change several files.
fn edited(session: &Session, call: ItemIndex) -> Vec<String> {
    let item = &session.items[call];
    let may_patch =
        item.tool.as_deref().is_some_and(|tool| tool.contains("patch") || tool == "exec");
    let patch = if may_patch { session.content(call).text } else { String::new() };
    let paths = item.path.as_deref().into_iter().chain(tool::patched_files(&patch));
    paths.map(|path| paths::shorten(path, &session.info.project)).collect()
}

/// How a reply opens, and the question with which it ends: that shows work which waits for a yes.
pub(crate) fn gist(reply: &str) -> String {
    let start = head(reply, 2000);
    let mut opening = String::new();
    for sentence in
        sentences(start).iter().filter(|one| !matches!(one.form, Form::Code | Form::TableRow))
    {
        if opening.chars().count() >= TELLING {
            break;
        }
        opening = format!("{opening} {}", &start[sentence.range.clone()]);
    }
    let plain = |text: &str| first_words(&text.replace("**", ""), GIST);
    let opening = plain(if opening.is_empty() { start } else { &opening });
    match last_question(reply).map(plain).filter(|question| !opening.contains(question)) {
        Some(question) => format!("{} … {question}", opening.trim_end_matches('…')),
        None => opening,
    }
}

/// The last question among the last few sentences of a text.
pub(crate) fn last_question(text: &str) -> Option<&str> {
    let end = &text[text.ceil_char_boundary(text.len().saturating_sub(1000))..];
    let last = sentences(end).into_iter().rev().take(3).map(|sentence| &end[sentence.range]);
    last.into_iter().find(|sentence| sentence.trim_end_matches('*').ends_with(['?', '？']))
}
