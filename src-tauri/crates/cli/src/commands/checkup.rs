//! `ctxscope checkup`

use anyhow::Result;
use ctxscope_core::checkup::{self, Advice, Checkup, Cost, Costs, Stretch, Urgency, Way, WhatNow};
use ctxscope_core::facts;
use ctxscope_core::{Analysis, Text, first_words};

use crate::environment::Environment;
use crate::json::{self, Worded};
use crate::language::say;
use crate::report::{Answer, BAD, BOLD, DIM, DOUBT, GOOD, PLAIN, Report};

pub fn run(environment: &Environment, analysis: &Analysis) -> Result<Answer> {
    let elsewhere = environment.library().rules_beside(&analysis.session);
    let Checkup { verdicts, stretches, findings: all, otherwise, is_open } =
        checkup::checkup(analysis, &elsewhere);
    let (costs, mut report) = (checkup::costs(analysis), Report::default());
    verdicts
        .iter()
        .zip(1usize..)
        .for_each(|(verdict, n)| report.line(PLAIN, facts::cli_compaction(n, &verdict.headline)));
    stretches.iter().for_each(|stretch| tell(&mut report, stretch));
    if all.is_empty() {
        report.line(GOOD, facts::checkup_nothing() + ".\n");
    }
    all.iter().for_each(|advice| describe(&mut report, advice));
    if let Some(reasons) = otherwise.filter(|reasons| !reasons.is_empty()) {
        report.heading(facts::otherwise_title() + ":");
        reasons.iter().for_each(|reason| report.indented(PLAIN, 4, &reason.label));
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
    report.heading(Text::sentences([Some(facts::now_title()), Some(now.fullness), now.outlook]));
    report.line(PLAIN, now.moment);
    for choice in &now.choices {
        let mark =
            if choice.way == now.suggested { say(facts::now_suggested()) } else { String::new() };
        report.row(&[(BOLD, &format!("  {}", say(&choice.name))), (GOOD, &mark)]);
        choice.lines.iter().for_each(|line| report.indented(DIM, 4, line));
        match choice.way {
            Way::GoOn => {}
            Way::Compact => report.line(GOOD, format!("    > {}", now.compact_command)),
            Way::Afresh => report
                .line(GOOD, Text::fixed("    > ") + facts::cli_handover_steps(now.clear_command)),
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
    let until = stretch.until.map_or(facts::cli_to_the_end(), |at| facts::checkup_up_to(at + 1));
    let sizes =
        [facts::cli_stretch(opening, tokens, stretch.millis), facts::common_requests(requests)];
    report.row(&[(BOLD, &say(until)), (DIM, &say(Text::join(sizes, ", ")))]);
    for cause in &stretch.causes {
        let share = u64::from(cause.tokens) * 100 / u64::from(tokens.max(1));
        let size = format!("  {share:3}% {}", crate::report::tokens(cause.tokens));
        let chiefly = cause
            .chiefly
            .as_ref()
            .map(|name| say(facts::checkup_chiefly(name)))
            .unwrap_or_default();
        report.row(&[(PLAIN, &size), (PLAIN, &say(&cause.name)), (DIM, &chiefly)]);
    }
    let change = stretch.change.as_ref();
    let change = change.map(|change| {
        Text::fixed("    ") + &change.text + ": " + facts::checkup_gain(change.tokens) + ".\n"
    });
    report.line(GOOD, change.unwrap_or_default());
}

fn finding(advice: Advice) -> json::Advice {
    let evidence = advice
        .evidence
        .into_iter()
        .map(|pointer| json::Pointer { label: pointer.label.to_string(), line: pointer.line });
    json::Advice {
        kind: advice.kind.word(),
        urgency: advice.urgency.word(),
        title: advice.title.to_string(),
        detail: advice.detail.to_string(),
        tokens: advice.tokens,
        remedy: advice.remedy.to_string(),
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
        advice.tokens.map(|tokens| say(ctxscope_core::token_count(tokens))).unwrap_or_default();
    let dollars =
        advice.dollars.map(|dollars| say(facts::cli_about_cost(dollars))).unwrap_or_default();
    report.row(&[mark, (BOLD, &say(&advice.title)), (DIM, &tokens), (DIM, &dollars)]);
    if advice.urgency == Urgency::Low {
        return;
    }
    report.indented(PLAIN, 4, &advice.detail);
    for pointer in &advice.evidence {
        let line = pointer
            .line
            .map(|line| format!(" ({})", say(facts::common_line(line))))
            .unwrap_or_default();
        report.indented(DIM, 6, first_words(&say(&pointer.label), 110) + &line);
    }
    if advice.more > 0 {
        report.indented(DIM, 6, facts::common_more(advice.more));
    }
    report.line(
        GOOD,
        say(&advice.remedy).lines().map(|line| format!("    > {line}\n")).collect::<String>(),
    );
}

fn describe_costs(report: &mut Report, costs: &Costs) {
    if let Some(total) = costs.total {
        let Cost { input, output, cache_read, cache_write } = total;
        report.heading(facts::cli_total_cost(&costs.as_of, total.sum()));
        let parts = [
            (facts::cost_new(), input + cache_write),
            (facts::cost_cache_read(), cache_read),
            (facts::cost_output(), output),
        ];
        let parts = parts.map(|(name, dollars)| name + " " + ctxscope_core::money(dollars));
        report.line(DIM, Text::join(parts, " · "));
        if let n @ 1.. = costs.requests.iter().filter(|cost| cost.is_none()).count() {
            report.line(DOUBT, facts::cost_unpriced(n));
        }
    }
    for (at, cost) in
        costs.compactions.iter().enumerate().filter_map(|(at, cost)| Some((at, (*cost)?)))
    {
        report.line(DIM, facts::cli_compaction(at + 1, facts::cli_about_cost(cost.sum())));
    }
    for (model, _) in costs.prices.iter().filter(|(_, price)| price.is_none()) {
        report.line(DIM, facts::cost_no_price(model));
    }
}
