//! `ctxscope export`

use std::io::{self, IsTerminal, Write};

use anyhow::{Context as _, Result, bail};
use ctxscope_core::export::{Format, Level, Privacy, export};
use ctxscope_core::{Analysis, facts};

use crate::args::{Export, Which};
use crate::json;
use crate::language::say;
use crate::report::{Answer, PLAIN, Report};

pub fn run(analysis: &Analysis, options: &Export) -> Result<Answer> {
    let name = || analysis.session.key.path.display().to_string();
    let named_markdown = options
        .output
        .as_ref()
        .is_some_and(|path| path.extension().is_some_and(|ending| ending == "md"));
    let format = match options.markdown || named_markdown || options.compaction.is_some() {
        true => {
            let index =
                options.compaction.unwrap_or(Which::Last).index(analysis.session.compactions.len());
            Format::Markdown(index.with_context(|| {
                format!("{}: {}", name(), say(analysis.session.without_compaction()))
            })?)
        }
        false => Format::Html,
    };
    let level = match options {
        Export { sizes_only: true, .. } => Level::SizesOnly,
        Export { unmasked: true, .. } => Level::Unmasked,
        _ => Level::Masked,
    };
    let privacy = Privacy { level, hidden: options.hide.clone() };
    let export = export(analysis, format, &privacy).with_context(name)?;
    if options.preview {
        return preview(export.preview.into());
    }
    match (&options.output, format) {
        (Some(path), _) => {
            if path.extension().is_some_and(|ending| ending == "jsonl" || ending == "zst") {
                bail!(say(facts::cli_session_file_name(path)));
            }
            if matches!(format, Format::Markdown(_))
                && path.extension().is_some_and(|ending| ending == "html")
            {
                bail!(say(facts::cli_markdown_only(path)));
            }
            if !options.force && holds_something_else(path) {
                bail!(say(facts::cli_foreign_file(path)));
            }
            std::fs::write(path, &*export.file).with_context(|| path.display().to_string())?;
            let mut report = Report::default();
            report.line(PLAIN, facts::cli_wrote(path));
            Answer::new(json::Written { path: path.display().to_string() }, report)
        }
        (None, Format::Html) => {
            if io::stdout().is_terminal() {
                bail!(say(facts::cli_html_to_terminal()));
            }
            io::stdout().write_all(export.file.as_bytes())?;
            Ok(Answer::given())
        }
        (None, Format::Markdown(_)) => preview(export.preview.into()),
    }
}

fn preview(text: String) -> Result<Answer> {
    let mut report = Report::default();
    text.lines().for_each(|line| report.line(PLAIN, line));
    Answer::new(json::Preview { text }, report)
}

fn holds_something_else(path: &std::path::Path) -> bool {
    let old = if path.is_file() { std::fs::read(path).unwrap_or_default() } else { Vec::new() };
    !old.is_empty() && !ctxscope_core::export::is_report(&String::from_utf8_lossy(&old))
}
