//! Extraction: the statements that matter in a stretch of conversation. It knows nothing of what
//! came after.
//!
//! Who said it, where and in reply to what decide more than cue words do: nearly all that a user
//! types counts, and little of what the assistant says on the way.

mod assistant;
mod moot;
mod tasks;
mod user;

use std::ops::Range;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub(crate) use moot::{mark_moot, mark_overruled};
pub(crate) use tasks::error_line;

use crate::language::{Cue, Cues, Term, letters, terms};
use crate::say;
use crate::transcript::{Category, ItemIndex, Origin, Session};

/// Of a longer message, only the start and the end are read: the middle is a paste.
const MOST_BYTES: usize = 40_000;
const MOST_STATEMENTS: usize = 800;

#[derive(Debug, Clone)]
pub(crate) struct Statement {
    pub item: ItemIndex,
    /// Where it stands in the item's own words; empty if it is not a quotation of them.
    pub range: Range<usize>,
    pub text: String,
    pub kind: Kind,
    pub by_user: bool,
    /// How likely it is to matter later, from 0 to 1.
    pub weight: f32,
    pub cues: Cues,
    pub terms: Vec<Term>,
    pub moot: Option<Moot>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Rule,
    Correction,
    Task,
    /// A failure that nothing has fixed yet.
    Error,
    Decision,
    Rejected,
    Fact,
    Paste,
}

/// Why a statement no longer needs to survive.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Moot {
    Withdrawn,
    Superseded,
    Finished,
}

impl Kind {
    /// One of the five kinds that a verdict counts and a note has headings for.
    pub(crate) fn broadly(self) -> Self {
        match self {
            Self::Correction => Self::Rule,
            Self::Error => Self::Task,
            Self::Paste => Self::Fact,
            kind => kind,
        }
    }

    /// Could stand in a memory file.
    pub(crate) fn is_lasting(self) -> bool {
        matches!(self.broadly(), Self::Rule | Self::Decision | Self::Rejected)
    }

    pub fn name(self) -> String {
        match self {
            Self::Rule => say!("Your rule"),
            Self::Correction => say!("Your correction"),
            Self::Task => say!("Open task"),
            Self::Error => say!("Unresolved error"),
            Self::Decision => say!("Decision"),
            Self::Rejected => say!("Rejected approach"),
            Self::Fact => say!("Fact from you"),
            Self::Paste => say!("Your paste"),
        }
    }
}

impl Statement {
    fn new(item: ItemIndex, text: &str, kind: Kind, weight: f32) -> Self {
        Self {
            item,
            range: 0..0,
            text: text.to_owned(),
            kind,
            by_user: false,
            weight: weight.clamp(0.0, 1.0),
            cues: Cues::of(text),
            terms: terms(text),
            moot: None,
        }
    }

    fn quoting(item: ItemIndex, words: &str, range: Range<usize>, kind: Kind, weight: f32) -> Self {
        Self { range: range.clone(), ..Self::new(item, &words[range], kind, weight) }
    }

    /// The share of this statement's terms that `has` finds.
    pub fn share(&self, has: impl Fn(u64) -> bool) -> f32 {
        let found = self.terms.iter().filter(|term| has(term.key)).count();
        found as f32 / self.terms.len().max(1) as f32
    }

    /// Meant to hold beyond the task at hand.
    pub fn is_standing(&self) -> bool {
        self.kind == Kind::Rule
            && (self.cues.has(Cue::Standing) || self.cues.opens_with(Cue::Prohibition))
    }

    pub fn has_term(&self, key: u64) -> bool {
        self.terms.iter().any(|term| term.key == key)
    }
}

/// In the order they were said. What was said several times is listed once, at its last saying.
/// Task lists are taken as they stood before the item `end`.
pub(crate) fn extract(session: &Session, items: &[ItemIndex], end: ItemIndex) -> Vec<Statement> {
    let mut statements = Vec::new();
    for (at, &index) in items.iter().enumerate() {
        let item = &session.items[index];
        let is_plan = item.category == Category::Plan && item.origin == Origin::Call;
        if !matches!(item.category, Category::User | Category::Reply) && !is_plan {
            continue;
        }
        let content = session.content(index);
        let words = content.own_words();
        let mut sentences = crate::language::sentences(words);
        sentences.retain(|sentence| {
            sentence.range.end < MOST_BYTES || words.len() - sentence.range.start < MOST_BYTES / 10
        });
        if item.category == Category::User {
            statements.extend(user::statements(index, item, words, &sentences, at == 0));
        } else if !is_plan || content.words.is_some() {
            let ends_turn = is_plan || session.ends_turn(index);
            statements.extend(assistant::statements(
                index,
                words,
                &sentences,
                ends_turn,
                items.len() - at,
            ));
        }
    }
    statements.extend(tasks::on_lists(session, items, end));
    statements.extend(tasks::unresolved_errors(session, items));
    statements.sort_by_key(|statement| (statement.item, statement.range.start));
    let mut seen = rustc_hash::FxHashSet::default();
    statements.reverse();
    statements.retain(|statement| {
        !statement.terms.is_empty() && seen.insert((statement.by_user, letters(&statement.text)))
    });
    // Statements are compared in pairs later, so of very many only the weightiest go on, the newest first.
    if statements.len() > MOST_STATEMENTS {
        let weight = |statement: &Statement| {
            if statement.cues.has(Cue::Withdrawal) { 1.0 } else { statement.weight }
        };
        statements.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        statements.truncate(MOST_STATEMENTS);
    }
    statements.sort_by_key(|statement| (statement.item, statement.range.start));
    statements
}

impl Session {
    /// Whether the item is part of a reply that calls no tool, and so hands the turn back.
    fn ends_turn(&self, index: ItemIndex) -> bool {
        let reply =
            self.items[index].reply_to.map_or(&[][..], |request| &self.requests[request].reply);
        reply.iter().all(|item| self.items[*item].origin != Origin::Call)
    }
}
