//! The model of a conversation, which holds for every agent, and helpers for importers.
//!
//! An [`Importer`] keeps places, links and lengths, not text, and joins its records into a
//! [`Session`]: a list of items, and for each request a [`Step`] that says how its window differs
//! from an earlier one. Text is fetched through the importer on demand.

mod category;
mod finish;
mod history;
pub(crate) mod image;
mod item;
pub(crate) mod jsonl;
mod key;
mod mismatch;
mod session;
pub(crate) mod shell;
mod source;
mod texts;
pub(crate) mod tool;
pub(crate) mod wrapper;

pub use category::{Category, Family};
pub(crate) use history::{Billed, History};
pub(crate) use item::List;
pub(crate) use item::*;
pub(crate) use key::written;
pub use key::{Discovered, Found, Revision, SessionKey};
pub use session::title_or_default;
pub(crate) use session::*;
pub use session::{Event, EventKind, Session, SessionInfo, Thread, Trigger};
pub use source::Source;
pub(crate) use source::open_plain;
pub(crate) use texts::Texts;
pub(crate) use wrapper::NOTE_TAG;

use crate::Result;

/// Reads one session, and follows it as it grows.
pub trait Importer: Send {
    fn refresh(&mut self) -> Result<Growth>;
    /// As far as it has been read. None while it holds no message.
    fn session(&self) -> Option<Session>;
}

/// What had happened to a session since it was last read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Growth {
    /// Nothing, or it was deleted, and what was read stays.
    None,
    /// Records were added, and the last ones may have been changed.
    Appended,
    /// It has to be imported anew.
    Replaced,
}
