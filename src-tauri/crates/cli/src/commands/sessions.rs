//! `ctxscope sessions`

use std::path::Path;

use anyhow::Result;
use ctxscope_core::settings::Scope;
use ctxscope_core::transcript::title_or_default;
use ctxscope_core::{facts, first_words};

use crate::environment::Environment;
use crate::json;
use crate::language::say;
use crate::report::{self, Answer, DIM, DOUBT, PLAIN, Report};

pub fn run(environment: &Environment, project: Option<&Path>) -> Result<Answer> {
    let library = environment.library();
    let listing = report::with_progress(|progress| match project {
        Some(folder) => library.list_in(&Scope::folder(folder), progress),
        None => Ok(library.list(progress)),
    })?;
    listing.unreadable.iter().for_each(report::warn);

    let mut report = Report::default();
    for project in listing.by_project() {
        report.heading(&project[0].project);
        for session in project {
            let compactions = match session.compactions {
                0 => String::new(),
                n => say(facts::common_compactions(n)),
            };
            report.row(&[
                (DIM, &format!("  {:12.12}", session.id.trim_start_matches("agent-"))),
                (DIM, &report::local_time(session.ended)),
                (
                    PLAIN,
                    &format!(
                        "≤{}{}",
                        if session.estimated { '≈' } else { ' ' },
                        report::tokens(session.peak)
                    ),
                ),
                (DOUBT, &format!("{compactions:13}")),
                (PLAIN, &first_words(&say(title_or_default(&session.title)), 56)),
            ]);
        }
    }
    if listing.sessions.is_empty() {
        report.line(PLAIN, facts::cli_no_sessions());
        library.roots().iter().for_each(|root| report.line(DIM, format!("  {}", root.display())));
    }
    let sessions = listing.sessions.into_iter().map(|session| json::Session {
        path: session.key.path.display().to_string(),
        id: session.id,
        agent: session.agent,
        project: session.project,
        title: title_or_default(&session.title).to_string(),
        requests: session.requests,
        compactions: session.compactions,
    });
    Answer::new(json::Sessions { sessions: sessions.collect() }, report)
}
