//! What became of one sentence or one open task.

use serde::Serialize;
use ts_rs::TS;

use super::afterwards::Step;
use crate::Text;
use crate::matching::{Fate, Lack, Match};
use crate::transcript::{ItemIndex, Millis};
use crate::turns::LaterWords;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Finding {
    pub index: ItemIndex,
    /// Its place in its message, or in the list of tasks.
    pub part: usize,
    pub line: u32,
    pub time: Option<Millis>,
    pub kind: Kind,
    /// An answer has its question before it.
    pub text: String,
    pub fate: Fate,
    pub route: WordRoute,
    pub lack: Option<Lack>,
    /// The passage that has it, or the nearest.
    pub evidence: Option<Evidence>,
    /// It says nothing by itself, as "yes" does.
    pub slight: bool,
    /// What the user said later that may change it.
    pub later: Vec<LaterWords>,
    pub alarm: bool,
    /// Who gave it its fate.
    pub judge: Judge,
    /// A model's own words on why it matters. Untrusted, and never part of a note.
    pub why: Option<String>,
    /// It is no sentence of one of the diff's messages: an open task, or a review's quotation.
    pub apart: bool,
    pub by_user: bool,
    /// The later message, note or hook that brought it back into the window.
    pub restored: Option<ItemIndex>,
    pub dismissed: bool,
    /// The hook gives it back after every compaction.
    pub pinned: bool,
    /// For a lost prohibition: the lasting action that it names, which came while it was missing.
    pub broken_by: Option<Step>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Rule,
    Correction,
    Decision,
    Request,
    Fact,
    Paste,
    /// On the assistant's list, and not yet done.
    Task,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Judge {
    Words,
    Model,
}

/// How a fate came about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum WordRoute {
    Verbatim,
    Reworded,
    Condensed,
    Gone,
    OtherLanguage,
    Unreadable,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Evidence {
    /// None for a file from the disk.
    pub index: Option<ItemIndex>,
    pub source: Text,
    pub passage: String,
}

/// A line of the summary that credits the user with words that they never said.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Invention {
    pub line: String,
    pub text: String,
    /// A note has withdrawn it.
    pub restored: Option<ItemIndex>,
    pub dismissed: bool,
}

impl Finding {
    pub fn is_open(&self) -> bool {
        self.alarm && self.restored.is_none() && !self.dismissed
    }
}

impl Invention {
    pub fn is_open(&self) -> bool {
        self.restored.is_none() && !self.dismissed
    }
}

impl WordRoute {
    /// That of a whole message, from those of its parts.
    pub(super) fn of_whole(mut parts: impl Iterator<Item = (Fate, Self)> + Clone) -> (Fate, Self) {
        let has = |wanted| parts.clone().any(|(fate, _)| fate == wanted);
        match parts.clone().find(|(fate, _)| *fate == Fate::Unknown) {
            Some(unknown) => unknown,
            None if has(Fate::Cut) || has(Fate::Gone) && has(Fate::Kept) => {
                (Fate::Cut, Self::Condensed)
            }
            None if has(Fate::Gone) => (Fate::Gone, Self::Gone),
            None if parts.any(|(_, route)| route == Self::Reworded) => (Fate::Kept, Self::Reworded),
            None => (Fate::Kept, Self::Verbatim),
        }
    }

    pub(super) fn of(found: Match) -> Self {
        match found {
            Match::Itself | Match::Verbatim(_) => Self::Verbatim,
            Match::Close(_) => Self::Reworded,
            Match::Partial(..) => Self::Condensed,
            Match::Missing => Self::Gone,
            Match::OtherLanguage => Self::OtherLanguage,
            Match::Unreadable => Self::Unreadable,
        }
    }
}
