//! Two windows to what became of everything in the first, and the notes that put it back.
//!
//! `routes` follows items, with the `router`. The rest follows the user's words: `said` cuts a message into parts,
//! `matching` looks for each in the `survivors`, and `comparison` does that for one compaction.
//! `findings` adds the user's marks and raises the alarms, or takes them from a review, whose
//! `claims` must hold. `words`, `verdict` and `note` are what
//! the front ends show.

mod claims;
mod comparison;
mod excerpt;
mod findings;
mod handover;
mod instructions;
mod invented;
mod knows;
mod life;
mod matching;
mod missing;
mod note;
mod quotation;
mod reviewed;
mod router;
mod routes;
mod rules;
mod said;
mod since;
mod survivors;
mod tasks;
mod typed;
mod verdict;
mod words;

use serde::Serialize;
use ts_rs::TS;

pub use excerpt::{Excerpt, Mark};
pub use findings::{Finding, Judge, Kind, WordRoute};
pub use handover::handover;
pub use knows::{Knowledge, Presence, knows};
pub use life::{Stage, life};
pub use note::{Note, NoteWish, memory_lines, note};
pub use reviewed::Reviewer;
pub use routes::{Caveat, Diff, Route, Routed, diff};
pub use typed::TypedRule;
pub use verdict::{Status, Verdict, verdict, verdicts};
pub use words::{MessageDiff, Words, words};

pub(crate) use claims::{is_quotable, locate, locate_invented, spoken};
pub(crate) use comparison::survivors;
pub(crate) use excerpt::excerpt;
pub(crate) use findings::findings;
pub(crate) use handover::{handover_text, worth_keeping};
pub(crate) use note::hook_note;
pub(crate) use quotation::block;
pub(crate) use typed::{Written, typed_rules};

use crate::say;

/// What a person is shown, of a sentence, a message or any other item. Its route is the detail.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Kept,
    Cut,
    Gone,
    Unknown,
}

impl Fate {
    /// A symbol and a word.
    pub fn name(self) -> String {
        match self {
            Self::Kept => format!("✓ {}", say!("kept")),
            Self::Cut => format!("◐ {}", say!("cut")),
            Self::Gone => format!("✕ {}", say!("gone")),
            Self::Unknown => format!("? {}", say!("cannot tell")),
        }
    }
}

#[cfg(test)]
mod tests;
