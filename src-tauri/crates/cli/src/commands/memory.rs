//! `ctxscope memory`

use std::path::Path;

use anyhow::Result;
use ctxscope_core::library::Library;
use ctxscope_core::memory::Loads;
use ctxscope_core::settings::Scope;
use ctxscope_core::{Text, agents, facts};

use crate::environment::Environment;
use crate::json::{self, Worded};
use crate::language::say;
use crate::report::{self, Answer, DIM, DOUBT, PLAIN, Report};

pub fn run(
    environment: &Environment,
    folder: &Path,
    agent: &str,
    with_text: bool,
) -> Result<Answer> {
    // In the tokens of the model that last worked here, as the app and the checkup count them.
    let sessions =
        Library::new(environment.user()).list_in(&Scope::folder(folder), &|_, _| {})?.sessions;
    let model = sessions
        .into_iter()
        .find(|session| session.agent == agent)
        .and_then(|session| session.model);
    let memory = agents::named(agent)?.survey(&environment.places, folder, model.as_deref())?;
    let mut report = Report::default();
    for loads in [Loads::Start, Loads::OnDemand, Loads::Never] {
        let files: Vec<_> = memory.files.iter().filter(|file| file.loads == loads).collect();
        if !files.is_empty() {
            report.heading(
                Text::from(report::tokens(files.iter().map(|file| file.tokens).sum()))
                    + "  "
                    + Text::term("loads", loads),
            );
        }
        for file in files {
            report.row(&[
                (PLAIN, &report::tokens(file.tokens)),
                (PLAIN, &file.label),
                (DIM, &say(&file.reason)),
            ]);
            for (title, tokens) in
                file.sections.iter().filter(|(_, tokens)| *tokens > file.tokens / 4)
            {
                report.indented(
                    DIM,
                    8,
                    facts::cli_section(u64::from(*tokens) * 100 / u64::from(file.tokens), title),
                );
            }
            for problem in file.problems.iter().filter(|problem| **problem != file.reason) {
                report.indented(DOUBT, 8, problem);
            }
            if with_text {
                report.line(PLAIN, format!("\n{}\n", file.text));
            }
        }
    }
    if memory.files.is_empty() {
        report.line(PLAIN, facts::cli_no_memory(&memory.folder));
    }
    if !memory.servers.is_empty() {
        report.heading(facts::memory_servers(memory.servers.join(", ")));
    }
    let files = memory.files.into_iter().map(|file| json::MemoryFile {
        path: file.path,
        loads: file.loads.word(),
        reason: file.reason.to_string(),
        tokens: file.tokens,
        returns: file.returns,
        problems: file.problems.iter().map(Text::to_string).collect(),
        text: with_text.then_some(file.text),
    });
    Answer::new(json::Memory { files: files.collect(), servers: memory.servers }, report)
}
