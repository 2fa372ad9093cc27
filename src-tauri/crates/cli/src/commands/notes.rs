//! `ctxscope recover` and `ctxscope handover`. Only the note goes to standard output, so it can be piped.

use anyhow::{Context, Result};
use ctxscope_core::Analysis;
use ctxscope_core::survival::{Marks, Note, NoteStyle};
use serde_json::json;

use crate::args::Which;
use crate::report::{self, Answer, PLAIN, Report};

pub fn recover(
    analysis: &Analysis,
    which: Which,
    style: NoteStyle,
    marks: &Marks,
) -> Result<Answer> {
    let Some(index) = which.index(analysis.session.compactions.len()) else {
        report::warn("this session has not been compacted");
        return Ok(answer(Note::default()));
    };
    let note = analysis
        .note(index, style, None, marks)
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
