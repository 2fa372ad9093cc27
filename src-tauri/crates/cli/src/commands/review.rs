//! `ctxscope review`

use anyhow::{Context as _, Result};
use ctxscope_core::facts;
use ctxscope_core::fates::words;
use ctxscope_core::review::Topic;

use super::asking;
use super::diff::{describe_alarms, finding};
use crate::args::Review;
use crate::environment::Environment;
use crate::json::{self, Worded};
use crate::language::say;
use crate::report::{Answer, BOLD, PLAIN, Report};

pub fn run(environment: &Environment, options: &Review) -> Result<Answer> {
    let analysis = environment.open(&options.transcript)?;
    let name = || analysis.session.key.path.display().to_string();
    let index = options.compaction.index(analysis.session.compactions.len());
    let index = index
        .with_context(|| format!("{}: {}", name(), say(analysis.session.without_compaction())))?;
    if options.asking.print {
        return asking::print(&analysis, Topic::Review(index));
    }
    let mut report = Report::default();
    let useless = asking::settle(&analysis, Topic::Review(index), &options.asking, &mut report)?;
    let analysis = analysis.for_user(&analysis.user);
    environment.library().judge(&analysis);
    let words = words(&analysis, index)?;
    report.line(BOLD, facts::cli_compaction(index + 1, &words.verdict.headline));
    report.line(PLAIN, &words.verdict.detail);
    describe_alarms(&mut report, &words);
    let json = json::Review {
        status: words.verdict.status.word(),
        verdict: words.verdict.sentences().to_string(),
        thrown_out: useless
            .or(words.verdict.reviewer.map(|reviewer| reviewer.thrown_out))
            .unwrap_or(0),
        findings: words.findings.iter().filter(|one| one.alarm).map(finding).collect(),
        unsupported: words.inventions.into_iter().map(|invention| invention.line).collect(),
    };
    Answer::new(json, report)
}
