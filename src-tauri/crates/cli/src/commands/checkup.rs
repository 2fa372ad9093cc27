//! `ctxscope checkup`

use anyhow::Result;
use ctxscope_core::checkup::{self, Advice, Cost, Costs, Urgency};
use ctxscope_core::phrase::short_count;
use ctxscope_core::{Analysis, first_words};

use crate::context::Context;
use crate::json::{self, Worded};
use crate::report::{Answer, BAD, BOLD, DIM, DOUBT, GOOD, PLAIN, Report};

pub fn run(context: &Context, analysis: &Analysis) -> Result<Answer> {
    let elsewhere = context.library().rules_beside(&analysis.session);
    let (all, costs) = (checkup::checkup(analysis, &elsewhere), checkup::costs(analysis));
    let mut report = Report::default();
    if all.is_empty() {
        report.line(GOOD, "Nothing to improve was found.\n");
    }
    all.iter().for_each(|advice| describe(&mut report, advice));
    describe_costs(&mut report, &costs);
    let each = |costs: &[Option<Cost>]| costs.iter().map(|cost| cost.map(dollars)).collect();
    let cost = json::Costs {
        total: costs.total.map(dollars),
        requests: each(&costs.requests),
        compactions: each(&costs.compactions),
    };
    Answer::new(json::Checkup { findings: all.into_iter().map(finding).collect(), cost }, report)
}

fn finding(advice: Advice) -> json::Advice {
    let evidence = advice
        .evidence
        .into_iter()
        .map(|pointer| json::Pointer { label: pointer.label, line: pointer.line });
    json::Advice {
        kind: advice.kind.word(),
        urgency: advice.urgency.word(),
        title: advice.title,
        detail: advice.detail,
        tokens: advice.tokens,
        remedy: advice.remedy,
        evidence: evidence.collect(),
    }
}

fn dollars(Cost { input, output, cache_read, cache_write }: Cost) -> json::Cost {
    json::Cost { input, output, cache_read, cache_write }
}

fn describe(report: &mut Report, advice: &Advice) {
    let mark = match advice.urgency {
        Urgency::High => (BAD, "!!"),
        Urgency::Medium => (DOUBT, "! "),
        Urgency::Low => (DIM, "· "),
    };
    let tokens =
        advice.tokens.map(|tokens| format!("{} tokens", short_count(tokens))).unwrap_or_default();
    report.row(&[mark, (BOLD, &advice.title), (DIM, &tokens)]);
    report.line(PLAIN, format!("    {}", advice.detail));
    for pointer in &advice.evidence {
        let line = pointer.line.map(|line| format!(" (line {line})")).unwrap_or_default();
        report.line(DIM, format!("      {}{line}", first_words(&pointer.label, 110)));
    }
    report.line(GOOD, format!("    > {}\n", advice.remedy.replace('\n', "\n    > ")));
}

fn describe_costs(report: &mut Report, costs: &Costs) {
    if let Some(total) = costs.total {
        let Cost { input, output, cache_read, cache_write } = total;
        report.line(BOLD, format!("At API prices of {}: ${:.2}", costs.as_of, total.sum()));
        report.line(DIM, format!("cache reads ${cache_read:.2} · cache writes ${cache_write:.2} · other input ${input:.2} · output ${output:.2}"));
    }
    for (at, cost) in
        costs.compactions.iter().enumerate().filter_map(|(at, cost)| Some((at, (*cost)?)))
    {
        report.line(DIM, format!("compaction #{}: about ${:.2}", at + 1, cost.sum()));
    }
    for (model, _) in costs.prices.iter().filter(|(_, price)| price.is_none()) {
        report.line(DIM, format!("No price is known for {model}."));
    }
}
