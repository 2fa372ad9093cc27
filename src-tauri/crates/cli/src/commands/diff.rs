//! `ctxscope diff`

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anstyle::Style;
use anyhow::{Context, Result};
use ctxscope_core::fates::{
    self, Diff, Finding, Happened, Judge, Kind, MessageDiff, Route, Routed, Words,
};
use ctxscope_core::matching::Fate;
use ctxscope_core::turns::{Outcome, State};
use ctxscope_core::{Analysis, Text, facts, first_words};

use crate::args::Which;
use crate::json::{self, Worded};
use crate::language::say;
use crate::report::{self, Answer, BAD, BOLD, DIM, DOUBT, GOOD, PLAIN, Report};

const LARGEST: usize = 4;
/// Of one message; the JSON has them all.
const MOST_MISSING: usize = 6;

pub fn run(analysis: &Analysis, which: Option<Which>) -> Result<Answer> {
    let count = analysis.session.compactions.len();
    let chosen: Vec<usize> =
        which.map_or((0..count).collect(), |which| which.index(count).into_iter().collect());
    let (mut report, mut compactions) = (Report::default(), Vec::new());
    if chosen.is_empty() {
        report.line(PLAIN, analysis.session.without_compaction());
    }
    for index in chosen {
        let words = fates::words(analysis, index)
            .with_context(|| analysis.session.key.path.display().to_string())?;
        let diff = fates::diff(analysis, index)?;
        describe(&mut report, index, &diff, &words);
        let new = diff.arrivals.iter().filter(|item| item.route == Route::New);
        let mut findings: Vec<&Finding> =
            words.findings.iter().filter(|finding| !finding.slight).collect();
        findings.sort_by_key(|finding| {
            (
                finding.broken_by.is_none() || finding.dismissed,
                !finding.is_open(),
                finding.dismissed,
                finding.fate == Fate::Kept,
                finding.kind != Kind::Rule,
            )
        });
        let messages = words.messages.iter().filter(|message| !message.earlier);
        compactions.push(json::Compaction {
            line: diff.line,
            before: diff.before,
            after: diff.after,
            status: words.verdict.status.word(),
            verdict: words.verdict.sentences().to_string(),
            judge: words.verdict.reviewer.as_ref().map_or(Judge::Words, |_| Judge::Model).word(),
            caveats: diff.caveats.iter().map(Worded::word).collect(),
            messages: messages.map(|one| message(analysis, one, &words)).collect(),
            afterwards: afterwards(analysis, &words),
            findings: findings.into_iter().map(finding).collect(),
            unsupported: words.inventions.iter().map(|invention| invention.line.clone()).collect(),
            items: diff.items.iter().chain(new).map(item).collect(),
        });
    }
    Answer::new(json::Diff { compactions }, report)
}

fn afterwards(analysis: &Analysis, words: &Words) -> Vec<json::Afterwards> {
    let facts = words.afterwards.iter().map(|one| {
        let broken = words.findings.iter().find(|finding| {
            one.kind == Happened::Action && finding.broken_by.as_ref() == Some(&one.at)
        });
        let earlier =
            one.earlier.map(|at| analysis.session.items[at].line).or(broken.map(|rule| rule.line));
        json::Afterwards {
            kind: one.kind.word(),
            line: one.at.line,
            text: one.at.text.clone(),
            earlier,
            held: None,
        }
    });
    let judged = words.consequences.iter().filter_map(|harm| {
        let later = harm.did.as_ref().or(harm.again.as_ref())?;
        Some(json::Afterwards {
            kind: harm.kind.word(),
            line: later.line,
            text: later.text.clone(),
            earlier: Some(harm.said.line),
            held: Some(harm.fate == Fate::Kept),
        })
    });
    let mut all: Vec<_> = facts.chain(judged).collect();
    all.sort_by_key(|one| one.line);
    all
}

fn item(Routed { tile, route, .. }: &Routed) -> json::Routed {
    json::Routed {
        id: tile.id.to_string(),
        line: tile.line,
        label: tile.label.to_string(),
        tokens: tile.tokens,
        route: route.word(),
    }
}

fn message(analysis: &Analysis, message: &MessageDiff, words: &Words) -> json::Message {
    let missing = message.missing(words).map(|finding| finding.text.clone()).collect();
    let Outcome { files, actions, reply } = message.turn.outcome.clone();
    let actions = actions.into_iter().map(|action| json::Action {
        line: analysis.session.items[action.index].line,
        kind: action.kind.word(),
        text: action.command,
    });
    json::Message {
        line: message.line,
        fate: message.route.word(),
        missing,
        state: message.turn.state.word(),
        outcome: json::Outcome { files, actions: actions.collect(), reply },
    }
}

pub fn finding(finding: &Finding) -> json::Finding {
    json::Finding {
        line: finding.line,
        kind: finding.kind.word(),
        text: finding.text.clone(),
        fate: finding.fate.word(),
        judge: finding.judge.word(),
        why: finding.why.clone(),
        moot: finding.dismissed,
        later: (finding.later.iter())
            .map(|later| json::Later { line: later.line, text: later.text.clone() })
            .collect(),
        important: finding.alarm && !finding.dismissed,
        restored: finding.restored.is_some(),
        evidence: finding.evidence.as_ref().map(|evidence| evidence.passage.clone()),
    }
}

fn style(fate: Fate) -> Style {
    match fate {
        Fate::Kept => GOOD,
        Fate::Cut => DOUBT,
        Fate::Gone => BAD,
        Fate::Unknown => PLAIN,
    }
}

fn describe(report: &mut Report, index: usize, diff: &Diff, words: &Words) {
    report.heading(facts::cli_compaction(index + 1, &words.verdict.headline));
    report.line(if words.verdict.alarms > 0 { BAD } else { PLAIN }, &words.verdict.detail);
    report.line(PLAIN, &words.verdict.counts);
    let focus = diff.focus.as_ref().map(|focus| facts::cli_focus(first_words(focus, 200)));
    let about = [Text::term("trigger", diff.trigger), facts::common_line(diff.line)];
    report.line(DIM, Text::join(about.into_iter().chain(focus), " · "));
    diff.caveats.iter().for_each(|caveat| report.line(DIM, Text::from(*caveat).meaning()));
    diff.hooks_part().iter().for_each(|sentence| report.line(GOOD, sentence));
    describe_alarms(report, words);
    describe_messages(report, words);
    describe_afterwards(report, words);
    describe_routes(report, diff);
}

pub fn describe_alarms(report: &mut Report, words: &Words) {
    for harm in &words.harms {
        report.heading(facts::harm_title());
        for (what, step) in harm.told() {
            let (text, line) = step
                .map(|step| (first_words(&step.text, 300), say(facts::common_line(step.line))))
                .unwrap_or_default();
            report.row(&[(BAD, &say(what)), (PLAIN, &text), (DIM, &line)]);
        }
    }
    if words.verdict.alarms > 0 {
        report.heading(facts::loss_title());
    }
    for (what, text, why) in words.alarms() {
        report.row(&[(BAD, &say(what + ":")), (PLAIN, &first_words(&say(text), 600))]);
        why.iter().for_each(|why| report.indented(DIM, 4, facts::cli_reason(*why)));
    }
}

fn describe_messages(report: &mut Report, words: &Words) {
    if !words.messages.is_empty() {
        report.heading(facts::compaction_your_messages());
    }
    for message in &words.messages {
        let earlier = message.earlier.then(facts::compaction_from_earlier);
        let back = message.is_back(words).then(|| Text::fixed("↩ ") + facts::loss_put_back());
        let place = format!("{:10}", say(facts::common_line(message.line))).into();
        // That an answered message is gone is an ordinary event.
        let style = |fate| {
            if message.turn.state == State::Open || fate != Fate::Gone {
                style(fate)
            } else {
                PLAIN
            }
        };
        report.row(&[
            (style(message.fate), &format!("{:13}", say(message.fate.name()))),
            (DIM, &say(Text::sentences([Some(place), earlier, back]))),
            (PLAIN, &first_words(&message.text(), 100)),
        ]);
        report.indented(DIM, 27, message.turn.in_one_line());
        let missing: Vec<&Finding> =
            message.missing(words).filter(|_| message.fate == Fate::Cut).collect();
        for finding in missing.iter().take(MOST_MISSING) {
            report.line(
                style(finding.fate),
                format!("{:27}- {}", "", first_words(&finding.text, 160)),
            );
        }
        if let Some(more @ 1..) = missing.len().checked_sub(MOST_MISSING) {
            report.indented(DIM, 29, facts::common_more(more));
        }
    }
}

fn describe_afterwards(report: &mut Report, words: &Words) {
    if !words.afterwards.is_empty() {
        report.heading(facts::followed_title());
    }
    let (read, rest): (Vec<_>, Vec<_>) =
        words.afterwards.iter().partition(|one| one.kind == Happened::ReadAgain);
    if !read.is_empty() {
        let size = read.iter().map(|one| one.tokens).sum::<u32>();
        report.line(DIM, facts::followed_files_again(read.len(), size));
    }
    for one in rest {
        report.row(&[
            (DIM, &format!("{:10} {}", say(facts::common_line(one.at.line)), say(one.name()))),
            (PLAIN, &first_words(&say(one.text()), 100)),
        ]);
    }
}

fn describe_routes(report: &mut Report, diff: &Diff) {
    let mut by_route: BTreeMap<Route, Vec<&Routed>> = BTreeMap::new();
    diff.items.iter().for_each(|item| by_route.entry(item.route).or_default().push(item));
    report.heading(facts::export_routes());
    for (route, mut items) in by_route {
        report.row(&[
            (BOLD, &report::tokens(items.iter().map(|item| item.tile.tokens).sum())),
            (style(route.fate()), &say(route.fate().name())),
            (DIM, &say(Text::join([route.into(), facts::common_items(items.len())], " · "))),
        ]);
        items.sort_by_key(|item| Reverse(item.tile.tokens));
        for Routed { tile, .. } in items.into_iter().take(LARGEST) {
            report.row(&[
                (DIM, &report::tokens(tile.tokens)),
                (PLAIN, &format!("  {}", first_words(&say(&tile.label), 76))),
            ]);
        }
    }
}
