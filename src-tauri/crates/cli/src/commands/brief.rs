//! `ctxscope brief`, and the process that makes a brief for the hook.

use anyhow::{Context as _, Result};
use ctxscope_core::fates::{Applies, Brief};
use ctxscope_core::hook::Briefing;
use ctxscope_core::review::{Asker, Client, Topic};
use ctxscope_core::transcript::SessionKey;
use ctxscope_core::{Analysis, Error, Places, Text, User, facts, first_words, log};
use ctxscope_service::Run;

use super::asking;
use crate::args;
use crate::environment::Environment;
use crate::json::{self, Worded};
use crate::language::say;
use crate::report::{Answer, BOLD, DIM, PLAIN, Report};

pub fn run(environment: &Environment, options: &args::Brief) -> Result<Answer> {
    let (analysis, asking) = (environment.open(&options.transcript)?, &options.asking);
    let count = analysis.session.compactions.len();
    let index = options
        .compaction
        .map_or(Some(count), |which| which.index(count).filter(|index| *index < count));
    let index = index
        .with_context(|| say(facts::cli_no_such_compaction(&analysis.session.key.path, count)))?;
    if asking.print {
        return asking::print(&analysis, Topic::Brief(index));
    }
    let (mut report, mut useless) = (Report::default(), None);
    // With nothing said since, the stored one is the answer.
    if asking.remove
        || asking.answer.is_some()
        || !Brief::latest(&analysis, index).is_some_and(|brief| brief.is_current)
    {
        useless = asking::settle(&analysis, Topic::Brief(index), asking, &mut report)?;
    }
    let brief = Brief::latest(&analysis.for_user(&analysis.user), index);
    let (mut entries, thrown_out) =
        brief.map(|brief| (brief.entries, brief.thrown_out)).unwrap_or_default();
    entries.retain(|entry| !entry.dismissed);
    report.line(BOLD, facts::brief_count(entries.len()));
    for entry in &entries {
        let who = if entry.by_user { facts::common_you() } else { facts::common_the_agent() };
        let about =
            say(Text::join([entry.kind.into(), who, facts::common_line(entry.line)], " · "));
        report.row(&[(PLAIN, &format!("- {}", first_words(&entry.text, 1000))), (DIM, &about)]);
        entry.later.iter().for_each(|later| {
            report.indented(DIM, 4, facts::cli_said_later(first_words(&later.text, 300)))
        });
    }
    let thrown_out = useless.unwrap_or(thrown_out);
    if thrown_out > 0 {
        report.line(DIM, facts::verdict_thrown_out(thrown_out));
    }
    let applies = |Applies { line, text, kind, by_user, .. }| json::Applies {
        line,
        text,
        kind: kind.word(),
        by: if by_user { "user" } else { "assistant" },
    };
    Answer::new(
        json::Brief { applies: entries.into_iter().map(applies).collect(), thrown_out },
        report,
    )
}

/// `index` is that of the compaction that the brief is for.
pub fn make_for_hook(places: &Places, session: &SessionKey, index: usize) {
    let make = || {
        let user = User::load(places);
        let analysis = Analysis::open(session, &user)?;
        let (topic, client) = (Topic::Brief(index), &Client::of(&analysis, None, None)?);
        let run = Run {
            analysis: &analysis,
            topic,
            asker: Asker::Setting,
            client,
            patience: Briefing::PATIENCE,
            cancelled: &false.into(),
        };
        run.finish()?.0.or_fail()?;
        let made = Brief::latest(&analysis.for_user(&user), index).filter(|brief| brief.is_current);
        made.map(drop).ok_or_else(|| Error::Unusable(facts::ask_failed_before()))
    };
    let failure = make().inspect_err(|error| log::failed("the hook's brief", error)).err();
    Briefing::of(places, session).end(failure.map(|error| say(error.text())));
}
