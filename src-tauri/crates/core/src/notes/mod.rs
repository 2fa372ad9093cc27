//! The texts that give the user's words back to a model: the note, the hook's answers, the hand-over.
//!
//! `missing` finds what the window lacks, `selection` ranks it, and `quotes` sees to it that no
//! message travels without its outcome. `draft` and `handover` put that into words.

mod draft;
mod handover;
mod missing;
mod note;
mod quotation;
mod quotes;
mod selection;

pub use draft::NoteEntry;
pub use handover::handover;
pub use note::{Note, memory_lines, note};

pub(crate) use note::{Room, at_once, for_summary, what_is_lacking, worth_keeping};
pub(crate) use quotation::block;

#[cfg(test)]
mod tests;
