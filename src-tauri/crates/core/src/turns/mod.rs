//! What the user said, and what came of it.
//!
//! A [`Turn`] is a message of the user's and all that follows until the agent or the user ends it.
//! Its state and outcome are facts of the transcript. Whether the message still applies is a
//! judgement, and is not made here: word lists only move a sentence up, or put a later one beside it.

mod actions;
pub(crate) mod bans;
mod changes;
mod dismissed;
mod limits;
mod message;
mod rules;
mod shell;
pub(crate) mod tasks;
mod turn;

pub use actions::{Action, ActionKind};
pub use changes::LaterWords;
pub use dismissed::dismiss;
pub use rules::TypedRule;
pub use turn::{Outcome, State, Turn};

pub(crate) use actions::{actions, intended};
pub(crate) use changes::{Changes, with_later};
pub(crate) use dismissed::dismissed;
pub(crate) use message::{Part, Role, UserMessage, messages};
pub(crate) use rules::{Written, typed_rules};
pub(crate) use shell::{is_plain, only_checks, runs};
pub(crate) use turn::{Ending, last_question};

#[cfg(test)]
mod tests;
