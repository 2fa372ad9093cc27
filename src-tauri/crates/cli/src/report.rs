//! Output. Transcript text is untrusted, so every line passes through `printable`.
//! Where standard error is closed, there is nobody to tell.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use ctxscope_core::library::Progress;
use ctxscope_core::{Text, facts};

use crate::language::say;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const DOUBT: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();

/// A command's result, in both forms.
pub struct Answer {
    json: Option<String>,
    report: Report,
}

#[derive(Default)]
pub struct Report(String);

impl Answer {
    pub fn new(json: impl serde::Serialize, report: Report) -> Result<Self> {
        Ok(Self { json: Some(serde_json::to_string(&json)?), report })
    }

    /// For a command that has only one form of output, and has written it.
    pub fn given() -> Self {
        Self { json: None, report: Report::default() }
    }

    pub fn print(&self, json: bool) -> io::Result<()> {
        match self.json.as_ref().filter(|_| json) {
            Some(json) => writeln!(io::stdout(), "{json}"),
            None => anstream::stdout().write_all(self.report.0.as_bytes()),
        }
    }
}

impl Report {
    pub fn show_on_stderr(&self) {
        _ = anstream::stderr().write_all(self.0.as_bytes());
    }

    pub fn line(&mut self, style: Style, text: impl Into<Text>) {
        self.row(&[(style, &say(text))]);
    }

    pub fn indented(&mut self, style: Style, by: usize, text: impl Into<Text>) {
        self.line(style, format!("{:by$}{}", "", say(text)));
    }

    /// Cells with two spaces between them.
    pub fn row(&mut self, cells: &[(Style, &str)]) {
        let cells: Vec<String> = cells
            .iter()
            .map(|(style, text)| format!("{style}{}{style:#}", printable(text)))
            .collect();
        self.0 += &cells.join("  ");
        self.0.push('\n');
    }

    /// A line in bold, after an empty one.
    pub fn heading(&mut self, text: impl Into<Text>) {
        if !self.0.is_empty() {
            self.0.push('\n');
        }
        self.line(BOLD, text);
    }
}

/// Shows a bar on standard error while `work` reads files, if that is a terminal.
pub fn with_progress<T>(work: impl FnOnce(Progress) -> T) -> T {
    let bar = indicatif::ProgressBar::no_length();
    let outcome = work(&|done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
    });
    bar.finish_and_clear();
    outcome
}

/// Asks on standard error. No answer is a no.
pub fn agrees(question: Text) -> bool {
    _ = write!(io::stderr(), "{} ", say(facts::cli_yes_no(question)));
    let mut answer = String::new();
    io::stdin().read_line(&mut answer).is_ok()
        && say(facts::cli_yes_words()).split(' ').any(|yes| yes == answer.trim().to_lowercase())
}

pub fn warn(message: impl Into<Text>) {
    _ = writeln!(io::stderr(), "ctxscope: {}", printable(&say(message)));
}

/// Without the characters that a terminal would obey or that reorder text.
pub fn printable(text: &str) -> String {
    let obeyed = |c: char| {
        c.is_control() && !matches!(c, '\n' | '\t')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    text.replace("\r\n", "\n").replace(obeyed, "\u{fffd}")
}

/// A token count, right-aligned.
pub fn tokens(count: u32) -> String {
    format!("{:>6}", say(ctxscope_core::tokens(count)))
}

pub fn bar(part: u32, whole: u32, width: u64) -> String {
    let filled = (u64::from(part) * width).div_ceil(u64::from(whole.max(part).max(1)));
    format!("{:1$}", "█".repeat(filled as usize), width as usize)
}

pub fn local_time(millis: Option<i64>) -> String {
    format!("{:16}", millis.and_then(ctxscope_core::local_time).unwrap_or_default())
}
