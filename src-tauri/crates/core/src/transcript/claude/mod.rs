//! The importer for Claude Code.
//!
//! Each record becomes a [`Row`] by itself, in parallel. `thread` then indexes the rows of one
//! conversation, and `steps` follows their parent links to find each request's window.

mod about;
mod attachment;
mod message;
mod row;
mod speaker;
mod steps;
mod tail;
mod thread;
mod tools;

use std::sync::Arc;

pub(super) use row::{Row, pieces};
pub(crate) use tail::fresh_compaction;

use super::Session;
use super::source::Source;

/// Joins rows into a session: the file's own, or the inline subagent that starts at line `inline`.
pub(super) fn link(rows: &[Row], source: Arc<Source>, inline: Option<u32>) -> Option<Session> {
    let mut thread = thread::Thread::index(rows, inline)?;
    let about = about::about(rows, &thread, &source, inline);
    let mut session = Session::empty(source, about);
    session.items = std::mem::take(&mut thread.items);
    session.problems = std::mem::take(&mut thread.problems);
    session.spawns = std::mem::take(&mut thread.spawns);
    let queued = thread.rows.iter().filter(|row| matches!(row.kind, row::Kind::Queue(_)));
    session.queued =
        queued.filter_map(|row| row.parts.first().map(|part| part.item.clone())).collect();
    steps::follow(&thread, &mut session);
    Some(session)
}
