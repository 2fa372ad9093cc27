//! The importer for Claude Code.
//!
//! Each record becomes a [`Row`] by itself, in parallel. `thread` then indexes the rows of one
//! conversation, and `steps` follows their parent links to find each request's window.

mod about;
mod attachment;
mod message;
mod row;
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
    let mut session = Session {
        about: about::about(rows, &thread, &source.path, inline),
        source,
        stamp: super::Stamp::default(),
        items: std::mem::take(&mut thread.items),
        requests: Vec::new(),
        compactions: Vec::new(),
        events: Vec::new(),
        problems: std::mem::take(&mut thread.problems),
        queued: (thread.rows.iter().filter(|row| matches!(row.kind, row::Kind::Queue(_))))
            .filter_map(|row| row.parts.first().map(|part| part.item.clone()))
            .collect(),
        now: super::Step::default(),
        spawns: std::mem::take(&mut thread.spawns),
    };
    steps::follow(&thread, &mut session);
    Some(session)
}
