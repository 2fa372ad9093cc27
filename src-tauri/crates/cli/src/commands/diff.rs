//! `ctxscope diff`

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Context, Result};
use ctxscope_core::phrase::short_count;
use ctxscope_core::survival::{Diff, Fate, Finding, Findings, Marks, Route, Routed};
use ctxscope_core::{Analysis, first_words, say};
use serde_json::{Value, json};

use crate::args::Which;
use crate::report::{self, Answer, BAD, DIM, DOUBT, GOOD, PLAIN, Report};

const LARGEST: usize = 4;

pub fn run(analysis: &Analysis, which: Option<Which>, marks: &Marks) -> Result<Answer> {
    let count = analysis.session.compactions.len();
    let chosen: Vec<usize> =
        which.map_or((0..count).collect(), |which| which.index(count).into_iter().collect());
    let (mut report, mut compactions) = (Report::default(), Vec::new());
    if chosen.is_empty() {
        report.line(PLAIN, "This session has not been compacted.");
    }
    for index in chosen {
        let diff =
            analysis.diff(index).with_context(|| analysis.session.path().display().to_string())?;
        let findings = analysis.findings(index, marks)?;
        describe(&mut report, index, &diff, &findings);
        let new = diff.arrivals.iter().filter(|item| item.route == Route::New);
        compactions.push(json!({
            "line": diff.line,
            "before": diff.before,
            "after": diff.after,
            "caveats": diff.caveats,
            "items": diff.items.iter().chain(new).map(item).collect::<Vec<_>>(),
            "verdict": findings.sentence,
            "findings": findings.findings.iter().map(finding).collect::<Vec<_>>(),
            "unsupported": findings.unsupported.iter().map(|claim| &claim.text).collect::<Vec<_>>(),
        }));
    }
    Ok(Answer { json: json!({ "compactions": compactions }), report })
}

fn item(Routed { tile, route, .. }: &Routed) -> Value {
    json!({ "id": tile.id, "line": tile.line, "label": tile.label, "tokens": tile.tokens, "route": route })
}

fn finding(finding: &Finding) -> Value {
    json!({
        "line": finding.line,
        "kind": finding.kind,
        "text": finding.text,
        "fate": finding.fate,
        "moot": finding.moot.is_some(),
        "important": finding.important,
        "restored": finding.restored.is_some(),
        "evidence": finding.evidence.as_ref().map(|evidence| &evidence.passage),
    })
}

fn describe(report: &mut Report, index: usize, diff: &Diff, findings: &Findings) {
    let size = |tokens: Option<u32>| tokens.map_or("?".into(), short_count);
    let trigger = report::word(diff.trigger);
    report.heading(format!(
        "Compaction #{} ({trigger}, line {}): {} → {}",
        index + 1,
        diff.line,
        size(diff.before),
        size(diff.after)
    ));
    if let Some(focus) = &diff.focus {
        report.line(DIM, format!("Focus: {}", first_words(focus, 200)));
    }
    diff.caveats.iter().for_each(|caveat| report.line(DIM, caveat.text()));
    describe_findings(report, findings);
    describe_routes(report, diff);
}

fn describe_findings(report: &mut Report, findings: &Findings) {
    report.heading(&findings.sentence);
    for finding in findings.findings.iter().filter(|finding| finding.needs_a_look()) {
        let (style, fate) = match finding.fate {
            Fate::Lost => (BAD, "✕ lost   "),
            Fate::Partial => (DOUBT, "◐ partial"),
            Fate::Unsure | Fate::Kept => (PLAIN, "? unsure "),
        };
        report.row(&[(style, fate), (PLAIN, &first_words(&finding.text, 400))]);
        let nearest = finding
            .evidence
            .as_ref()
            .map(|evidence| format!(" · now: {}", first_words(&evidence.passage, 120)));
        report.line(
            DIM,
            format!(
                "{:11}{}, line {}{}",
                "",
                finding.kind.name(),
                finding.line,
                nearest.unwrap_or_default()
            ),
        );
    }
    for lost in &findings.instructions {
        let back =
            lost.back.as_ref().map(|back| format!(" · back at request {}", back.request + 1));
        report.row(&[
            if lost.cut { (DOUBT, "◔ cut    ") } else { (BAD, "✕ lost   ") },
            (PLAIN, &lost.label),
        ]);
        report.line(DIM, format!("{:11}{}{}", "", lost.about, back.unwrap_or_default()));
    }
    for claim in &findings.unsupported {
        report.row(&[(DOUBT, "In the summary, with no source:"), (PLAIN, &claim.text)]);
    }
}

fn describe_routes(report: &mut Report, diff: &Diff) {
    let mut by_route: BTreeMap<Route, Vec<&Routed>> = BTreeMap::new();
    for item in
        diff.items.iter().chain(diff.arrivals.iter().filter(|item| item.route == Route::New))
    {
        by_route.entry(item.route).or_default().push(item);
    }
    for (route, mut items) in by_route {
        let style = match route {
            Route::Dropped => BAD,
            Route::CutShort | Route::Summarised => DOUBT,
            Route::NamedOnly | Route::Unknown | Route::New => PLAIN,
            _ => GOOD,
        };
        let total = report::tokens(items.iter().map(|item| item.tile.tokens).sum());
        report.row(&[
            (style, &format!("\n{total}  {}", route.name())),
            (DIM, &say!("{n} {n|item|items}", n = items.len())),
        ]);
        items.sort_by_key(|item| Reverse(item.tile.tokens));
        for Routed { tile, .. } in items.into_iter().take(LARGEST) {
            report.row(&[
                (DIM, &report::tokens(tile.tokens)),
                (PLAIN, &first_words(&tile.label, 76)),
            ]);
        }
    }
}
