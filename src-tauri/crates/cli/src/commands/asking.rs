//! What `review` and `brief` share: the question, the consent, and the ways to get an answer.

use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context as _, Result, bail};
use ctxscope_core::review::{self, Asker, Client, Estimate, Question, Source, Taken, Topic};
use ctxscope_core::{Analysis, Error, Text, facts};
use ctxscope_service::Run;

use crate::args::Asking;
use crate::json;
use crate::language::say;
use crate::report::{self, Answer, BOLD, DIM, PLAIN, Report};

pub fn print(analysis: &Analysis, topic: Topic) -> Result<Answer> {
    let name = || analysis.session.key.path.display().to_string();
    let (text, mut report) =
        (Question::about(analysis, topic).with_context(name)?.text, Report::default());
    report.line(PLAIN, text.trim_end());
    Answer::new(json::Preview { text: text.into() }, report)
}

/// Changes what is stored as the options say. Gives the number of claims if all were thrown out.
pub fn settle(
    analysis: &Analysis,
    topic: Topic,
    options: &Asking,
    report: &mut Report,
) -> Result<Option<usize>> {
    let taken = match &options.answer {
        _ if options.remove => review::remove(analysis, topic).map(|()| Taken::Stored)?,
        Some(path) => {
            review::take(analysis, topic, &read(path)?, Source::Pasted, options.model.as_deref())?
        }
        None => {
            let (taken, dollars) = ask(analysis, topic, options)?;
            dollars.iter().for_each(|dollars| report.line(DIM, facts::cli_paid(*dollars)));
            taken
        }
    };
    taken.or_fail().unwrap_or_else(|useless| report::warn(useless.text()));
    Ok(match taken {
        Taken::Stored => None,
        Taken::AllThrownOut(count) => Some(count),
    })
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let input: io::Result<Box<dyn Read>> = if path == "-" {
        Ok(Box::new(io::stdin()))
    } else {
        std::fs::File::open(path).map(|file| Box::new(file) as _)
    };
    input
        .and_then(|input| input.take(16 << 20).read_to_end(&mut bytes))
        .with_context(|| path.display().to_string())?;
    Ok(bytes)
}

fn ask(analysis: &Analysis, topic: Topic, options: &Asking) -> Result<(Taken, Option<f64>)> {
    let question = Question::about(analysis, topic)?;
    let client = Client::of(analysis, options.through.as_deref(), options.model.as_deref())
        .map_err(|missing| {
            Error::NotFound(Text::join([missing.text(), facts::cli_other_ways()], " "))
        })?;
    if !options.yes {
        let (today, limit) = (
            review::spending(&analysis.user.places)?.today,
            analysis.user.settings.review.daily_limit,
        );
        let spent = facts::cli_spent_today(today.runs, limit, today.dollars);
        offer(
            topic,
            &question,
            question.estimate(analysis, client.model.as_deref()),
            &client,
            spent,
        )
        .show_on_stderr();
        if !report::agrees(facts::cli_send()) {
            bail!(say(facts::cli_not_sent()));
        }
    }
    let spinner = indicatif::ProgressBar::new_spinner()
        .with_style(indicatif::ProgressStyle::with_template("{spinner} {msg} {elapsed}")?)
        .with_message(say(facts::cli_waiting()))
        .with_finish(indicatif::ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(120));
    Ok(Run {
        analysis,
        topic,
        asker: Asker::User,
        client: &client,
        patience: Run::PATIENCE,
        cancelled: &false.into(),
    }
    .finish()?)
}

fn offer(
    topic: Topic,
    question: &Question,
    estimate: Estimate,
    client: &Client,
    spent: Text,
) -> Report {
    let Estimate { tokens, dollars, model } = estimate;
    let cost = dollars.map_or(facts::cost_no_price(&model), |dollars| {
        facts::ask_cost(ctxscope_core::money(dollars), &model)
    });
    let sent = if matches!(topic, Topic::Review(_)) {
        facts::ask_review_sent()
    } else {
        facts::ask_brief_sent()
    };
    let shortened = question.shortened.then(facts::ask_shortened);
    let provider = facts::ask_provider(client.agent.habits().name);
    let mut report = Report::default();
    for (name, text) in [
        (
            facts::ask_what(),
            Text::sentences([Some(sent), shortened, Some(facts::cli_print_hint())]),
        ),
        (facts::ask_to_whom(), Text::join([provider, (&client.program).into()], " ")),
        (facts::ask_who_pays(), Text::join([client.payer.clone(), spent], " ")),
        (facts::ask_how_much(), Text::join([ctxscope_core::token_count(tokens), cost], " · ")),
    ] {
        report.line(BOLD, name);
        report.indented(PLAIN, 2, text);
    }
    report
}
