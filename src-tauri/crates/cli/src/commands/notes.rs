//! `ctxscope recover` and `ctxscope handover`. Only the note goes to standard output, so it can be piped.

use anyhow::{Context, Result};
use ctxscope_core::Analysis;
use ctxscope_core::survival::{self, Marks, Note, NoteWish};
use serde_json::json;

use crate::args::Which;
use crate::report::{self, Answer, PLAIN, Report};

pub fn recover(
    analysis: &Analysis,
    which: Option<Which>,
    as_lines: bool,
    marks: &Marks,
) -> Result<Answer> {
    let count = analysis.session.compactions.len();
    if which.unwrap_or(Which::Last).index(count).is_none() {
        report::warn("this session has not been compacted");
        return Ok(answer(Note::default()));
    }
    let wish =
        NoteWish { compaction: which.and_then(|which| which.index(count)), unticked: Vec::new() };
    let write = if as_lines { survival::memory_lines } else { survival::note };
    let note = write(analysis, &wish, marks)
        .with_context(|| analysis.session.path().display().to_string())?;
    if note.text.is_empty() {
        report::warn("there is nothing to put back");
    }
    Ok(answer(note))
}

pub fn answer(note: Note) -> Answer {
    let mut report = Report::default();
    note.text.lines().for_each(|line| report.line(PLAIN, line));
    Answer { json: json!({ "text": note.text, "tokens": note.tokens }), report }
}
