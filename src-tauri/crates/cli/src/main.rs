//! The `ctxscope` command line. Its commands, flags, JSON keys and exit codes are a public
//! interface, so the JSON has types of its own, in `json`.

mod args;
mod commands;
mod context;
mod json;
mod report;
mod serve;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let args = args::Args::parse();
    let outcome =
        commands::run(args.command, args.json).and_then(|answer| Ok(answer.print(args.json)?));
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            writeln!(io::stderr(), "ctxscope: {}", report::printable(&format!("{error:#}"))).ok();
            ExitCode::FAILURE
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
