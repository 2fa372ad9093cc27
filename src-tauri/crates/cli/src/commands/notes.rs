//! `ctxscope recover` and `ctxscope handover`. Only the note goes to standard output, so it can be piped.

use anyhow::{Context, Result};
use ctxscope_core::notes::{self, Note};
use ctxscope_core::{Analysis, facts};

use crate::args::Which;
use crate::json;
use crate::report::{self, Answer, PLAIN, Report};

pub fn recover(analysis: &Analysis, which: Option<Which>, as_lines: bool) -> Result<Answer> {
    let count = analysis.session.compactions.len();
    if which.unwrap_or(Which::Last).index(count).is_none() {
        report::warn(analysis.session.without_compaction());
        return answer(Note::default());
    }
    let compaction = which.and_then(|which| which.index(count));
    let write = if as_lines { notes::memory_lines } else { notes::note };
    let note = write(analysis, compaction)
        .with_context(|| analysis.session.key.path.display().to_string())?;
    if note.text.is_empty() {
        report::warn(facts::cli_nothing_to_put_back());
    }
    answer(note)
}

pub fn answer(note: Note) -> Result<Answer> {
    let mut report = Report::default();
    note.text.lines().for_each(|line| report.line(PLAIN, line));
    Answer::new(json::Note { text: note.text.into(), tokens: note.tokens }, report)
}
