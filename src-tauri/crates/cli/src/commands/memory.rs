//! `ctxscope memory`

use std::path::Path;

use anyhow::Result;
use ctxscope_core::memory::{Loads, Memory};
use ctxscope_core::transcript::Agent;
use serde_json::json;

use crate::context::Context;
use crate::report::{self, Answer, DIM, DOUBT, PLAIN, Report};

pub fn run(context: &Context, folder: &Path, agent: Agent, with_text: bool) -> Result<Answer> {
    let memory = Memory::of(&context.places, folder, agent, None)?;
    let mut report = Report::default();
    for (loads, heading) in
        [(Loads::Start, "At start"), (Loads::OnDemand, "On demand"), (Loads::Never, "Never")]
    {
        let files: Vec<_> = memory.files.iter().filter(|file| file.loads == loads).collect();
        if !files.is_empty() {
            report.heading(format!(
                "{}  {heading}",
                report::tokens(files.iter().map(|file| file.tokens).sum())
            ));
        }
        for file in files {
            report.row(&[
                (PLAIN, &report::tokens(file.tokens)),
                (PLAIN, &file.label),
                (DIM, &file.reason),
            ]);
            for problem in file.problems.iter().filter(|problem| **problem != file.reason) {
                report.line(DOUBT, format!("{:8}{problem}", ""));
            }
            if with_text {
                report.line(PLAIN, format!("\n{}\n", file.text));
            }
        }
    }
    if memory.files.is_empty() {
        report.line(PLAIN, format!("No memory files load in {}.", memory.folder.display()));
    }
    if !memory.servers.is_empty() {
        report.heading(format!("MCP servers: {}", memory.servers.join(", ")));
    }
    let files = memory.files.iter().map(|file| {
        let mut entry = json!({
            "path": file.path,
            "loads": file.loads,
            "reason": file.reason,
            "tokens": file.tokens,
            "returns": file.returns,
            "problems": file.problems,
        });
        if with_text {
            entry["text"] = file.text.clone().into();
        }
        entry
    });
    Ok(Answer {
        json: json!({ "files": files.collect::<Vec<_>>(), "servers": memory.servers }),
        report,
    })
}
