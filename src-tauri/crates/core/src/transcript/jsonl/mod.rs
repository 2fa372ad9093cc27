//! Helpers for agents that write a session as JSON records: the lines of a file, the list in a
//! document, or rows of a database.

mod blocks;
mod document;
mod json;
mod lines;
mod reader;
mod scan;
mod walk;

pub(crate) use document::{Records, Update, import_records, read_document};
pub(crate) use json::{Json, Object};
pub(crate) use reader::{Format, Part, Place, any_record, import, newer_format, unknown_types};
pub(crate) use walk::{is_jsonl, walk};
