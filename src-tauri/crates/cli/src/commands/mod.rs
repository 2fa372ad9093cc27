//! One file for each command.

mod diff;
mod open;
mod sessions;
mod timeline;
mod window;

use anyhow::Result;

use crate::args::Command;
use crate::context::Context;
use crate::report::Answer;

pub fn run(command: Command) -> Result<Answer> {
    let context = Context::from_env();
    if matches!(command, Command::Context { .. } | Command::Diff { .. }) {
        ctxscope_core::window::warm_up();
    }
    match command {
        Command::Sessions { project } => sessions::run(&context, project.as_deref()),
        Command::Timeline(transcript) => {
            Ok(timeline::run(&context.open(&transcript)?, &context.settings))
        }
        Command::Context { transcript, request, text } => {
            window::run(&context.open(&transcript)?, request.as_deref(), text)
        }
        Command::Diff { transcript, compaction } => {
            diff::run(&context.open(&transcript)?, compaction)
        }
        Command::Open { path } => open::run(&path),
    }
}
