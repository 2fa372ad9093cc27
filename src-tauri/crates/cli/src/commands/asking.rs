//! What `review` and `brief` share: the question, the consent, and the ways to get an answer.

use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context as _, Result, bail};
use ctxscope_core::Analysis;
use ctxscope_core::phrase::short_count;
use ctxscope_core::review::{self, Asker, Client, Estimate, Question, Source, Taken, Topic};
use ctxscope_service::Run;

use crate::args::Asking;
use crate::json;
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
            dollars.iter().for_each(|dollars| {
                report.line(DIM, format!("That was ${dollars:.2} at API prices."))
            });
            taken
        }
    };
    taken.or_fail().unwrap_or_else(|useless| report::warn(&useless.to_string()));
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
        .map_err(|missing| anyhow::anyhow!("{missing} See --through, --print and --answer."))?;
    if !options.yes {
        let (today, limit) = (
            review::spending(&analysis.user.places)?.today,
            analysis.user.settings.review.daily_limit,
        );
        let mut offer =
            offer(&question, question.estimate(analysis, client.model.as_deref()), &client);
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
        topic,
        asker: Asker::User,
        client: &client,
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
                "Your messages, the replies, a line for each tool call and the summary, and for a review the instruction files,\n      with secrets masked. No tool's output.{shortened} --print shows all of it."
            ),
        ),
        ("To  ", format!("The provider that {} is signed in to.", client.program.display())),
        ("Size", format!("{} tokens; {cost}.", short_count(tokens))),
    ] {
        report.row(&[(BOLD, name), (PLAIN, &text)]);
    }
    report
}
