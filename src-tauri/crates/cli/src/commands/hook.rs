//! `ctxscope hook` and `ctxscope statusline`

use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use ctxscope_core::Places;
use ctxscope_core::hook::{self, Change, InstallOptions, Status};
use ctxscope_core::log::{self, Logged};

use crate::args::Target;
use crate::json;
use crate::report::{self, Answer, BAD, BOLD, DIM, GOOD, PLAIN, Report};

/// Tells the status line's background process which transcript to read. Not an interface.
const REFRESH: &str = "CTXSCOPE_REFRESH_STATUS";

fn input() -> Vec<u8> {
    let mut bytes = Vec::new();
    if io::stdin().is_terminal() {
        report::warn("Claude Code runs this command; `ctxscope hook install` sets that up");
    } else {
        io::stdin().read_to_end(&mut bytes).or_log("reading the client's input");
    }
    bytes
}

/// Never fails: exit code 2 would block the client, and half an answer would mislead the model.
pub fn respond(places: &Places) {
    if let Ok(Err(error)) =
        std::panic::catch_unwind(|| hook::respond(places, &input(), &mut io::stdout()))
    {
        log::failed("the hook", &error);
        report::warn(&error.to_string());
    }
}

pub fn status_line(places: &Places) {
    if let Some(transcript) = std::env::var_os(REFRESH) {
        return Status::refresh(places, Path::new(&transcript));
    }
    let Ok(status) = std::panic::catch_unwind(|| Status::of(places, &input())) else { return };
    writeln!(io::stdout(), "{}", status.line).or_log("printing the status line");
    if let Some((transcript, program)) = status.stale.zip(std::env::current_exe().ok()) {
        let mut command = Command::new(program);
        // In a group of its own it outlives the client's cancelling of this one.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command
            .arg("statusline")
            .env(REFRESH, transcript)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .or_log("refreshing the status line");
    }
}

pub fn change(
    places: &Places,
    target: Target,
    install: bool,
    replace_status_line: bool,
) -> Result<Answer> {
    let program = std::env::current_exe().context("cannot tell where this program is")?;
    let change = Change::plan(
        places,
        &InstallOptions { project: target.project, install, replace_status_line },
        &program,
    )?;
    let mut preview = Report::default();
    preview.line(BOLD, change.path.to_string_lossy());
    for line in &change.lines {
        preview.line(
            if line.starts_with('+') {
                GOOD
            } else if line.starts_with('-') {
                BAD
            } else {
                DIM
            },
            line,
        );
    }
    if change.keeps_status_line {
        preview.line(PLAIN, "Your status line stays; --replace-statusline would replace it.");
    }
    change.warnings.iter().for_each(|warning| preview.line(BAD, warning));
    preview.show_on_stderr();
    if !change.lines.is_empty() && !target.yes && !report::agrees("Make this change?") {
        bail!("nothing was changed; answer yes, or pass --yes");
    }
    let backup = change.apply(places)?;
    let mut report = Report::default();
    report.line(
        PLAIN,
        match &backup {
            _ if change.lines.is_empty() => "Nothing needs to change.".into(),
            Some(backup) => format!("Done. The old file is kept as {}.", backup.display()),
            None => "Done.".into(),
        },
    );
    Answer::new(
        json::HookChange {
            path: change.path.display().to_string(),
            changed: !change.lines.is_empty(),
        },
        report,
    )
}
