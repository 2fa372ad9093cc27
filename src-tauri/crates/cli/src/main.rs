//! The `ctxscope` command line. Its commands, flags, JSON keys and exit codes are a public
//! interface, so the JSON has types of its own, in `json`.

mod args;
mod commands;
mod environment;
mod json;
mod language;
mod report;
mod serve;
mod usage;

use std::io;
use std::io::{IsTerminal, Read};
use std::process::ExitCode;

use clap::Parser;
use ctxscope_core::{Error, Text};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let args = match args::Args::try_parse() {
        Ok(args) => args,
        // The client takes a hook's exit code 2 for a refusal of the user's prompt.
        Err(error) if error.use_stderr() && is_run_as_hook() => {
            _ = error.print();
            return ExitCode::FAILURE;
        }
        Err(error) => {
            return usage::tell(&language::with_help().try_get_matches().err().unwrap_or(error));
        }
    };
    if args.json {
        language::speak_english();
    }
    let outcome =
        commands::run(args.command, args.json).and_then(|answer| Ok(answer.print(args.json)?));
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let cause = |cause: &(dyn std::error::Error + 'static)| {
                cause.downcast_ref().map_or_else(|| cause.to_string().into(), Error::text)
            };
            report::warn(Text::join(error.chain().map(cause), ": "));
            ExitCode::FAILURE
        }
    }
}

fn is_run_as_hook() -> bool {
    let words: Vec<_> = std::env::args_os()
        .skip(1)
        .filter(|word| !word.as_encoded_bytes().starts_with(b"-"))
        .collect();
    // Cursor runs Claude Code's hooks without their arguments.
    let is_bare = std::env::args_os().len() == 1 && is_piped_json();
    (is_bare || words.first().is_some_and(|first| first == "hook"))
        && !words.iter().any(|word| word == "install" || word == "uninstall")
}

fn is_piped_json() -> bool {
    let mut first = [0];
    !std::io::stdin().is_terminal() && std::io::stdin().read(&mut first).is_ok() && first == *b"{"
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
