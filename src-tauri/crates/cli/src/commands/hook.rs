//! `ctxscope hook` and `ctxscope statusline`

use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail};
use ctxscope_core::hook::{self, Change, InstallOptions, Status};
use ctxscope_core::log::{self, Logged};
use ctxscope_core::review::Client;
use ctxscope_core::settings::Settings;
use ctxscope_core::transcript::SessionKey;
use ctxscope_core::{Places, Text, User, agents, facts};

use crate::args::Target;
use crate::json;
use crate::language::{locale, say};
use crate::report::{self, Answer, BAD, BOLD, DIM, GOOD, PLAIN, Report};

/// Tells the status line's background process which transcript to read. Not an interface.
const REFRESH: &str = "CTXSCOPE_REFRESH_STATUS";
/// Tells the process that makes a brief the number of compactions, and after a colon the transcript.
const BRIEF: &str = "CTXSCOPE_MAKE_BRIEF";

fn input() -> Vec<u8> {
    let mut bytes = Vec::new();
    if io::stdin().is_terminal() {
        report::warn(facts::cli_run_by_agent());
    } else {
        io::stdin().read_to_end(&mut bytes).or_log("reading the client's input");
    }
    bytes
}

/// Never fails: exit code 2 would block the client, and half an answer would mislead the model.
pub fn respond(places: &Places, agent: &str, event: Option<&str>) {
    if let Ok(order) = std::env::var(BRIEF)
        && let Some((Ok(index), transcript)) =
            order.split_once(':').map(|(index, path)| (index.parse(), path))
    {
        return super::brief::make_for_hook(places, &transcript.to_owned().into(), index);
    }
    let start_brief =
        |session: &SessionKey, index| in_background("hook", BRIEF, format!("{index}:{session}"));
    if let Ok(Err(error)) = std::panic::catch_unwind(|| {
        hook::respond(
            places,
            (agents::named(agent)?, event),
            &input(),
            &mut io::stdout(),
            &start_brief,
        )
    }) {
        log::failed("the hook", &error);
        report::warn(error.text());
    }
}

pub fn status_line(places: &Places) {
    if let Some(transcript) = std::env::var_os(REFRESH) {
        return Status::refresh(places, Path::new(&transcript));
    }
    let Ok(status) = std::panic::catch_unwind(|| Status::of(places, &input())) else { return };
    writeln!(io::stdout(), "{}", say(status.line)).or_log("printing the status line");
    if let Some(transcript) = status.stale {
        in_background("statusline", REFRESH, transcript).or_log("refreshing the status line");
    }
}

/// Starts this program again, and does not wait for it.
fn in_background(verb: &str, variable: &str, value: impl AsRef<std::ffi::OsStr>) -> io::Result<()> {
    let mut command = Command::new(std::env::current_exe()?);
    // In a group of its own it outlives the client's cancelling of this one.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
        .arg(verb)
        .env(variable, value)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .map(drop)
}

fn offer_briefs(places: &Places, agent: &str, preview: &mut Report) -> Result<()> {
    let review = Settings::load(places)?.review;
    let (limit, agent) =
        (review.daily_limit, agents::named(review.through.as_deref().unwrap_or(agent))?);
    preview.line(GOOD, Text::fixed("+ ") + facts::cli_brief_on());
    preview.line(PLAIN, facts::cli_brief_limit(limit));
    preview.line(PLAIN, facts::protection_brief_about());
    match Client::find(places, agent) {
        Ok(client) => preview.line(PLAIN, client.payer),
        Err(missing) => preview.line(BAD, missing.text()),
    }
    Ok(())
}

/// `briefs` and `pause` turn those on or off.
pub fn change(
    places: &Places,
    target: Target,
    install: bool,
    replace_status_line: bool,
    briefs: Option<bool>,
    pause: Option<bool>,
) -> Result<Answer> {
    let program = std::env::current_exe().with_context(|| say(facts::cli_no_program()))?;
    let change = Change::plan(
        places,
        &InstallOptions {
            agent: target.agent.clone(),
            project: target.project,
            install,
            replace_status_line,
            locale: locale(),
        },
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
        preview.line(PLAIN, facts::cli_status_line_stays());
    }
    change.warnings.iter().for_each(|warning| preview.line(BAD, warning));
    // Another agent's hook may still want them.
    let is_other = |part: &hook::Installed| {
        part.part == hook::Part::Hook && part.works && part.agent != target.agent
    };
    let (is_free, user) =
        (install || !hook::installed(places, None).iter().any(is_other), User::load(places));
    let briefs = briefs.filter(|on| is_free && *on != user.settings.review.briefs);
    let pause = pause.filter(|on| is_free && *on != user.settings.pause);
    match pause {
        Some(true) => preview.line(GOOD, Text::fixed("+ ") + facts::cli_pause_on()),
        Some(false) => preview.line(BAD, Text::fixed("- ") + facts::cli_pause_on()),
        None => {}
    }
    match briefs {
        Some(true) => offer_briefs(places, &target.agent, &mut preview)?,
        Some(false) => preview.line(BAD, Text::fixed("- ") + facts::cli_brief_on()),
        None => {}
    }
    let changed = !change.lines.is_empty() || briefs.or(pause).is_some();
    preview.show_on_stderr();
    if changed && !target.yes && !report::agrees(facts::cli_change()) {
        bail!(say(facts::cli_not_changed()));
    }
    let backup = change.apply(places)?;
    if let Some(on) = briefs {
        Settings::update(places, |settings| settings.review.briefs = on)?;
    }
    if let Some(on) = pause {
        Settings::update(places, |settings| settings.pause = on)?;
    }
    let mut report = Report::default();
    report.line(
        PLAIN,
        match &backup {
            _ if !changed => facts::common_no_change(),
            Some(backup) => facts::common_done_with_copy(backup),
            None => facts::common_done(),
        },
    );
    change
        .next_step
        .iter()
        .filter(|_| !change.lines.is_empty())
        .for_each(|step| report.line(BOLD, step));
    Answer::new(json::HookChange { path: change.path.display().to_string(), changed }, report)
}
