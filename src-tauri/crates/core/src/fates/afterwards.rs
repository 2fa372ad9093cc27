//! What followed a compaction, up to the next. These are facts in their order, and name no cause.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use ts_rs::TS;

use crate::analysis::Key;
use crate::language::Language;
use crate::transcript::{Category, Item, ItemIndex, Millis, Origin, Session, shell};
use crate::turns::{actions, messages, only_checks};
use crate::{Analysis, Text, facts, first_words};

/// In characters.
const LONGEST_MESSAGE: usize = 500;
/// The language of the replies is that of this many, each with at least this many bytes.
const REPLIES: usize = 3;
const TELLING_REPLY: u32 = 60;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Happening {
    pub kind: Happened,
    #[serde(flatten)]
    pub at: Step,
    /// What it repeats from before the compaction.
    pub earlier: Option<ItemIndex>,
    /// What a file cost to read again.
    pub tokens: u32,
    /// The user had not spoken since the compaction.
    pub unprompted: bool,
    /// For a change of language, which quotes nothing: what there is to say about it.
    pub switch: Option<Text>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Happened {
    Message,
    Action,
    /// A command that had succeeded before the compaction.
    RanAgain,
    ReadAgain,
    /// The replies came in another language.
    Language,
}

/// Something that was said or run, and where.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Step {
    pub index: ItemIndex,
    pub line: u32,
    pub time: Option<Millis>,
    pub text: String,
    pub by: Doer,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Doer {
    User,
    /// In a reply.
    Assistant,
    /// In a call.
    Tool,
}

impl Happening {
    pub fn text(&self) -> Text {
        self.switch.clone().unwrap_or_else(|| (&self.at.text).into())
    }

    pub fn name(&self) -> Text {
        match self.kind {
            Happened::Message => facts::common_you(),
            Happened::Action if self.unprompted => facts::followed_agent_unprompted(),
            Happened::Action | Happened::Language => facts::common_the_agent(),
            Happened::RanAgain => facts::followed_ran_again(),
            Happened::ReadAgain => facts::followed_read_again(self.tokens),
        }
    }
}

impl Step {
    pub(super) fn of(session: &Session, index: ItemIndex, text: String) -> Self {
        let item = &session.items[index];
        let by = if item.category == Category::User {
            Doer::User
        } else if matches!(item.category, Category::Reply | Category::Summary) {
            Doer::Assistant
        } else {
            Doer::Tool
        };
        Self { index, line: item.line, time: item.time, text, by }
    }
}

fn has_succeeded(item: &Item) -> bool {
    item.origin == Origin::Result && !item.failed
}

pub(super) fn afterwards(analysis: &Analysis, index: usize) -> Vec<Happening> {
    analysis.cached(Key::Afterwards(index), || list(analysis, index)).to_vec()
}

fn list(analysis: &Analysis, index: usize) -> Vec<Happening> {
    let (session, items) = (&analysis.session, &analysis.session.items);
    let mut before = session.items_in(&session.compactions[index].before);
    before.sort_unstable();
    let of_kind = |category| {
        before
            .iter()
            .copied()
            .filter(move |at| items[*at].category == category && has_succeeded(&items[*at]))
    };
    let mut files: FxHashMap<_, _> =
        of_kind(Category::File).filter_map(|at| Some((items[at].path.as_ref()?, at))).collect();
    let mut ran: FxHashMap<_, Vec<ItemIndex>> = FxHashMap::default();
    of_kind(Category::Command)
        .for_each(|at| ran.entry(&items[at].label).or_default().extend(items[at].call));
    let spoken: FxHashSet<ItemIndex> = messages(analysis, session.items_after(index))
        .iter()
        .filter(|one| !one.is_focus())
        .map(|one| one.item)
        .collect();
    let (mut all, mut unprompted, switch) = (Vec::new(), true, switch(session, &before, index));
    for at in session.items_after(index) {
        let item = &items[at];
        unprompted &= !spoken.contains(&at);
        let mut note = |kind, place, text, earlier| {
            let tokens = if kind == Happened::ReadAgain { analysis.replay().sizes[at] } else { 0 };
            all.push(Happening {
                kind,
                at: Step::of(session, place, text),
                switch: switch.clone().filter(|_| kind == Happened::Language).map(|(_, told)| told),
                earlier,
                tokens,
                unprompted,
            });
        };
        if spoken.contains(&at) {
            note(
                Happened::Message,
                at,
                first_words(&session.words(at).text, LONGEST_MESSAGE),
                None,
            );
        } else if let Some((_, text)) = switch.as_ref().filter(|(first, _)| *first == at) {
            note(Happened::Language, at, text.to_string(), None);
        }
        let Some(call) = item.call.filter(|_| has_succeeded(item)) else { continue };
        if item.category == Category::File {
            if let Some(earlier) = item.path.as_ref().and_then(|path| files.remove(path)) {
                note(Happened::ReadAgain, at, session.label(at), Some(earlier));
            }
            continue;
        }
        let lasting = actions(analysis, call);
        let calls = ran.get(&item.label).filter(|_| lasting.is_empty() && !shell::runs_tests(item));
        if let Some(earlier) = calls.and_then(|calls| first_run(session, call, calls)) {
            note(Happened::RanAgain, call, session.label(at), Some(earlier));
            ran.remove(&item.label);
        }
        for action in lasting {
            // Committing and pushing are done again and again with the same words.
            let is_routine = matches!(
                action.kind,
                crate::turns::ActionKind::Commit | crate::turns::ActionKind::Push
            );
            let earlier = ran
                .get(&item.label)
                .filter(|_| !is_routine)
                .and_then(|calls| first_run(session, call, calls));
            earlier.iter().for_each(|earlier| {
                note(Happened::RanAgain, call, action.command.clone(), Some(*earlier))
            });
            note(Happened::Action, call, action.command, None);
        }
    }
    all
}

/// The last of these calls that ran the very same command, unless that only reads or tests.
fn first_run(session: &Session, call: ItemIndex, earlier: &[ItemIndex]) -> Option<ItemIndex> {
    let command = session.content(call).command.filter(|command| !only_checks(command))?;
    earlier.iter().copied().rfind(|at| session.content(*at).command.as_ref() == Some(&command))
}

/// The first reply after the compaction, and a sentence, if the replies then had another language.
fn switch(session: &Session, before: &[ItemIndex], index: usize) -> Option<(ItemIndex, Text)> {
    let is_telling = |at: &ItemIndex| {
        session.items[*at].category == Category::Reply
            && session.items[*at].bytes() >= TELLING_REPLY
    };
    let language = |replies: &[ItemIndex]| {
        let mut all = replies.iter().map(|at| Language::of(&session.words(*at).text));
        all.next().filter(|first| all.all(|other| other.is_like(*first)))
    };
    let last: Vec<ItemIndex> =
        before.iter().copied().rev().filter(is_telling).take(REPLIES).collect();
    let next: Vec<ItemIndex> =
        session.items_after(index).filter(is_telling).take(REPLIES).collect();
    let (old, new) = (language(&last)?, language(&next)?);
    (!old.is_like(new)).then(|| (next[0], facts::followed_language(old.name(), new.name())))
}
