//! Helpers for agents that write a session as one file of JSON Lines.

mod json;
mod lines;
mod reader;
mod scan;
mod walk;

pub(crate) use json::{Json, Object};
pub(crate) use reader::{Format, Part, Place, any_record, import, unknown_types};
pub(crate) use walk::{is_jsonl, walk};
