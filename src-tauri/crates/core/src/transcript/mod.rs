//! Bytes to [`Session`]. This is the only module that knows what an agent's records look like.
//!
//! A [`Reader`] cuts a file into lines and hands them to the agent's importer. The importer keeps
//! offsets, links and lengths, not text, and joins its rows into a `Session`: a list of items, and
//! for each request a [`Step`] that says how its window differs from an earlier one. Text is read
//! back from the file on demand.

mod category;
mod claude;
mod codex;
mod image;
mod item;
mod json;
mod lines;
mod reader;
mod scan;
mod session;
mod shell;
mod source;
mod wrapper;

pub(crate) use category::Category;
pub use category::Family;
pub(crate) use claude::fresh_compaction;
pub(crate) use item::*;
pub use reader::{Growth, Reader};
pub(crate) use session::*;
pub use session::{Agent, Event, EventKind, Session, SessionRef};
pub(crate) use source::{Stamp, open_plain};
pub(crate) use wrapper::NOTE_TAG;

#[cfg(test)]
mod following_tests;
#[cfg(test)]
mod speaker_tests;
#[cfg(test)]
mod tests;
