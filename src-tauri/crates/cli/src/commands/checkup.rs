//! `ctxscope checkup`

use anyhow::Result;
use ctxscope_core::checkup::{self, Advice, Checkup, Cost, Costs, Stretch, Urgency, Way, WhatNow};
use ctxscope_core::phrase::{duration, short_count};
use ctxscope_core::{Analysis, first_words};

use crate::environment::Environment;
use crate::json::{self, Worded};
use crate::report::{Answer, BAD, BOLD, DIM, DOUBT, GOOD, PLAIN, Report};

pub fn run(environment: &Environment, analysis: &Analysis) -> Result<Answer> {
    let elsewhere = environment.library().rules_beside(&analysis.session);
    let Checkup { verdicts, stretches, findings: all, otherwise, is_open } =
        checkup::checkup(analysis, &elsewhere);
    let (costs, mut report) = (checkup::costs(analysis), Report::default());
    verdicts.iter().zip(1..).for_each(|(verdict, n)| {
        report.line(PLAIN, format!("Compaction #{n}: {}", verdict.headline))
    });
    stretches.iter().for_each(|stretch| tell(&mut report, stretch));
    if all.is_empty() {
        report.line(GOOD, "Nothing to improve was found.\n");
    }
    all.iter().for_each(|advice| describe(&mut report, advice));
    if let Some(reasons) = otherwise.filter(|reasons| !reasons.is_empty()) {
        report.heading("No loss is known. What else could explain a bad session:");
        reasons.iter().for_each(|reason| report.line(PLAIN, format!("    {}", reason.label)));
    }
    let now = is_open.then(|| compare(&mut report, checkup::what_now(analysis)));
    describe_costs(&mut report, &costs);
    let each = |costs: &[Option<Cost>]| costs.iter().map(|cost| cost.map(dollars)).collect();
    let cost = json::Costs {
        total: costs.total.map(dollars),
        requests: each(&costs.requests),
        compactions: each(&costs.compactions),
    };
    Answer::new(
        json::Checkup { findings: all.into_iter().map(finding).collect(), cost, now },
        report,
    )
}

fn compare(report: &mut Report, now: WhatNow) -> json::WhatNow {
    report.heading(format!("What now? {} {}", now.fullness, now.outlook.unwrap_or_default()));
    report.line(PLAIN, now.moment);
    for choice in &now.choices {
        let mark = if choice.way == now.suggested { "suggested" } else { "" };
        report.row(&[(BOLD, &format!("  {}", choice.name)), (GOOD, mark)]);
        choice.lines.iter().for_each(|line| report.line(DIM, format!("    {line}")));
        match choice.way {
            Way::GoOn => {}
            Way::Compact => report.line(GOOD, format!("    > {}", now.compact_command)),
            Way::Afresh => report.line(
                GOOD,
                format!("    > Run `ctxscope handover`, type {}, and paste it.", now.clear_command),
            ),
        }
    }
    let choice = |one: checkup::Choice| json::Choice {
        way: one.way.word(),
        tokens: one.tokens,
        cost_once: one.dollars_once,
        cost_each: one.dollars_each,
    };
    json::WhatNow {
        good_moment: now.is_good_moment,
        suggested: now.suggested.word(),
        choices: now.choices.map(choice).into(),
        compact: now.compact_command.into(),
    }
}

fn tell(report: &mut Report, stretch: &Stretch) {
    let Stretch { requests, opening, tokens, .. } = *stretch;
    let until =
        stretch.until.map_or("To the end".into(), |at| format!("Up to compaction #{}", at + 1));
    let (from, to, time) = (short_count(opening), short_count(tokens), duration(stretch.millis));
    report.row(&[(BOLD, &until), (DIM, &format!("{from} to {to} in {time}, {requests} requests"))]);
    for cause in &stretch.causes {
        let share = u64::from(cause.tokens) * 100 / u64::from(tokens.max(1));
        let size = format!("  {share:3}% {:>6}", short_count(cause.tokens));
        let chiefly =
            cause.chiefly.as_ref().map(|name| format!("most: {name}")).unwrap_or_default();
        report.row(&[(PLAIN, &size), (PLAIN, &cause.name), (DIM, &chiefly)]);
    }
    let change = stretch.change.as_ref();
    let change = change.map(|change| {
        format!("    {}: about {} more room.\n", change.text, short_count(change.tokens))
    });
    report.line(GOOD, change.unwrap_or_default());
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
        more: advice.more,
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
    let dollars = advice.dollars.map(|dollars| format!("about ${dollars:.2}")).unwrap_or_default();
    report.row(&[mark, (BOLD, &advice.title), (DIM, &tokens), (DIM, &dollars)]);
    if advice.urgency == Urgency::Low {
        return;
    }
    report.line(PLAIN, format!("    {}", advice.detail));
    for pointer in &advice.evidence {
        let line = pointer.line.map(|line| format!(" (line {line})")).unwrap_or_default();
        report.line(DIM, format!("      {}{line}", first_words(&pointer.label, 110)));
    }
    if advice.more > 0 {
        report.line(DIM, format!("      … and {} more", advice.more));
    }
    report.line(
        GOOD,
        advice.remedy.lines().map(|line| format!("    > {line}\n")).collect::<String>(),
    );
}

fn describe_costs(report: &mut Report, costs: &Costs) {
    if let Some(total) = costs.total {
        let Cost { input, output, cache_read, cache_write } = total;
        report.heading(format!("At API prices of {}: ${:.2}", costs.as_of, total.sum()));
        report.line(DIM, format!("cache reads ${cache_read:.2} · cache writes ${cache_write:.2} · other input ${input:.2} · output ${output:.2}"));
        if let n @ 1.. = costs.requests.iter().filter(|cost| cost.is_none()).count() {
            report.line(
                DOUBT,
                ctxscope_core::say!(
                    "The total leaves out {n} {n|request|requests} with no known price.",
                    n = n
                ),
            );
        }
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
