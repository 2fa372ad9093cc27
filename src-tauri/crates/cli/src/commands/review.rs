//! `ctxscope review`

use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context as _, Result, bail};
use ctxscope_core::Analysis;
use ctxscope_core::fates::words;
use ctxscope_core::phrase::short_count;
use ctxscope_core::review::{self, Asker, Client, Estimate, Question, Source, Taken};
use ctxscope_service::Run;

use super::diff::{describe_alarms, finding};
use crate::args::Review;
use crate::environment::Environment;
use crate::json::{self, Worded};
use crate::report::{self, Answer, BOLD, DIM, PLAIN, Report};

pub fn run(environment: &Environment, options: &Review) -> Result<Answer> {
    let analysis = environment.open(&options.transcript)?;
    let name = || analysis.session.key.path.display().to_string();
    let index = options.compaction.index(analysis.session.compactions.len());
    let index =
        index.with_context(|| format!("{}: this session has not been compacted", name()))?;
    let mut report = Report::default();
    if options.print {
        let text = Question::about(&analysis, index).with_context(name)?.text;
        report.line(PLAIN, text.trim_end());
        return Answer::new(json::Preview { text: text.into() }, report);
    }
    let (taken, dollars) = match &options.answer {
        _ if options.remove => review::remove(&analysis, index).map(|()| (Taken::Stored, None))?,
        Some(path) => {
            review::take(&analysis, index, &read(path)?, Source::Pasted, options.model.as_deref())
                .map(|taken| (taken, None))?
        }
        None => ask(&analysis, index, options)?,
    };
    taken.or_fail().unwrap_or_else(|useless| report::warn(&useless.to_string()));
    let analysis = analysis.for_user(&analysis.user);
    environment.library().judge(&analysis);
    let words = words(&analysis, index)?;
    report.line(BOLD, format!("Compaction #{}: {}", index + 1, words.verdict.detail.sentence));
    dollars
        .iter()
        .for_each(|dollars| report.line(DIM, format!("That was ${dollars:.2} at API prices.")));
    describe_alarms(&mut report, &words);
    let json = json::Review {
        status: words.verdict.status.word(),
        verdict: words.verdict.sentences(),
        thrown_out: match taken {
            Taken::AllThrownOut(count) => count,
            Taken::Stored => words.verdict.reviewer.map_or(0, |reviewer| reviewer.thrown_out),
        },
        findings: words.findings.iter().filter(|one| one.alarm).map(finding).collect(),
        unsupported: words.inventions.into_iter().map(|invention| invention.line).collect(),
    };
    Answer::new(json, report)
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

fn ask(analysis: &Analysis, compaction: usize, options: &Review) -> Result<(Taken, Option<f64>)> {
    let model = options.model.as_deref().or(analysis.user.settings.review.model.as_deref());
    let question = Question::about(analysis, compaction)?;
    let client = Client::find(&analysis.user.places)
        .map_err(|missing| anyhow::anyhow!("{missing} See --print and --answer."))?;
    if !options.yes {
        let (today, limit) = (
            review::spending(&analysis.user.places)?.today,
            analysis.user.settings.review.daily_limit,
        );
        let mut offer = offer(&question, question.estimate(analysis, model), &client);
        let count = format!(
            "{} Today: {} of at most {limit} questions, ${:.2}.",
            client.payer, today.runs, today.dollars
        );
        offer.row(&[(BOLD, "Paid"), (PLAIN, &count)]);
        offer.show_on_stderr();
        if !report::agrees("Send it?") {
            bail!("nothing was sent; answer yes, or pass --yes");
        }
    }
    let spinner = indicatif::ProgressBar::new_spinner()
        .with_style(indicatif::ProgressStyle::with_template(
            "{spinner} Waiting for the model, {elapsed}. Ctrl+C cancels.",
        )?)
        .with_finish(indicatif::ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(120));
    Ok(Run {
        analysis,
        compaction,
        asker: Asker::User,
        model,
        patience: Run::PATIENCE,
        cancelled: &false.into(),
    }
    .finish()?)
}

fn offer(
    question: &Question,
    Estimate { tokens, dollars, model }: Estimate,
    client: &Client,
) -> Report {
    let mut report = Report::default();
    let cost = dollars.map_or(format!("no price is known for {model}"), |dollars| {
        format!("about ${dollars:.2} at the API price of {model}")
    });
    let shortened = if question.shortened { " It is shortened to fit." } else { "" };
    for (name, text) in [
        (
            "What",
            format!(
                "Your messages, the replies, a line for each tool call, the summary and the instruction files,\n      with secrets masked. No tool's output.{shortened} --print shows all of it."
            ),
        ),
        (
            "To  ",
            format!(
                "The provider that {} is signed in to, usually Anthropic.",
                client.program.display()
            ),
        ),
        ("Size", format!("{} tokens; {cost}.", short_count(tokens))),
    ] {
        report.row(&[(BOLD, name), (PLAIN, &text)]);
    }
    report
}
