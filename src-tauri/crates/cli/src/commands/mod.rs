//! One file for each command.

mod asking;
mod brief;
mod checkup;
mod context;
mod diff;
mod export;
mod guard;
mod hook;
mod knows;
mod mcp;
mod memory;
mod notes;
mod open;
mod review;
mod search;
mod sessions;
mod timeline;

use std::io::Write;

use anyhow::{Context as _, Result};

use ctxscope_core::notes::handover;
use ctxscope_core::{Analysis, facts};

use crate::args::{Command, HookChange};
use crate::environment::Environment;
use crate::report::Answer;

pub fn run(command: Command, json: bool) -> Result<Answer> {
    let environment = Environment::from_env();
    ctxscope_core::log::start(&environment.places);
    if matches!(
        command,
        Command::Context { .. }
            | Command::Diff { .. }
            | Command::Knows { .. }
            | Command::Recover { .. }
            | Command::Export(_)
    ) {
        ctxscope_core::tokenizer::warm_up();
    }
    if matches!(
        command,
        Command::Hook { .. }
            | Command::Statusline
            | Command::Sessions { .. }
            | Command::Timeline { .. }
    ) {
        ctxscope_core::tokenizer::do_without();
    }
    // The process is about to end, which frees a long session sooner than dropping it would.
    let open =
        |transcript: &_| environment.open(transcript).map(|opened| &*Box::leak(Box::new(opened)));
    match command {
        Command::Sessions { project } => sessions::run(&environment, project.as_deref()),
        Command::Timeline(transcript) => timeline::run(open(&transcript)?),
        Command::Context { transcript, request, text } => {
            let analysis = open(&transcript)?;
            context::run(analysis, find_request(analysis, request)?, text)
        }
        Command::Diff { transcript, compaction } => diff::run(open(&transcript)?, compaction),
        Command::Review(options) => review::run(&environment, &options),
        Command::Brief(options) => brief::run(&environment, &options),
        Command::Knows { phrase, transcript, request } => {
            let analysis = open(&transcript)?;
            knows::run(analysis, &phrase, find_request(analysis, request)?)
        }
        Command::Recover { transcript, compaction, claude_md } => {
            notes::recover(open(&transcript)?, compaction, claude_md)
        }
        Command::Handover(transcript) => notes::answer(handover(open(&transcript)?)),
        Command::Memory { dir, text, codex, agent } => {
            memory::run(&environment, &dir, if codex { "codex" } else { &agent }, text)
        }
        Command::Checkup(transcript) => checkup::run(&environment, open(&transcript)?),
        Command::Hook { change: None, agent, event } => {
            hook::respond(&environment.places, &agent, event.as_deref());
            Ok(Answer::given())
        }
        Command::Hook {
            change:
                Some(HookChange::Install {
                    target,
                    replace_statusline,
                    brief,
                    no_brief,
                    pause,
                    no_pause,
                }),
            ..
        } => hook::change(
            &environment.places,
            target,
            true,
            replace_statusline,
            (brief || no_brief).then_some(brief),
            (pause || no_pause).then_some(pause),
        ),
        Command::Hook { change: Some(HookChange::Uninstall(target)), .. } => {
            let briefs = target.project.is_none().then_some(false);
            hook::change(&environment.places, target, false, false, briefs, briefs)
        }
        Command::Guard(command) => guard::run(&environment, command),
        Command::Mcp => mcp::run(environment.places),
        Command::Statusline => {
            hook::status_line(&environment.places);
            Ok(Answer::given())
        }
        Command::Search { words, among } => search::run(&environment, words.join(" "), among),
        Command::Export(options) => export::run(open(&options.transcript)?, &options),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut crate::language::with_help(),
                "ctxscope",
                &mut script,
            );
            std::io::stdout().write_all(&script)?;
            Ok(Answer::given())
        }
        Command::Serve { path, port } => crate::serve::run(environment.places, path, port, json),
        Command::Open { path } => open::run(&path),
    }
}

/// An id comes before a number, which is all that Codex's ids are. `#12` is always a number.
fn find_request(analysis: &Analysis, name: Option<String>) -> Result<Option<usize>> {
    let (requests, Some(name)) = (&analysis.session.requests, name) else { return Ok(None) };
    let by_id = requests.iter().position(|request| request.id == name);
    let number = name.trim_start_matches('#').parse::<usize>().ok();
    let by_number = number.and_then(|n| n.checked_sub(1)).filter(|at| *at < requests.len());
    if let Some((at, _)) = by_id.zip(by_number).filter(|(by_id, by_number)| by_id != by_number) {
        crate::report::warn(facts::cli_request_is_id(&name, at + 1));
    }
    by_id.or(by_number).map(Some).with_context(|| {
        crate::language::say(facts::cli_no_request(
            &analysis.session.key.path,
            name,
            requests.len(),
        ))
    })
}
