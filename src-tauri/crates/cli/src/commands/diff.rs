//! `ctxscope diff`

use std::cmp::Reverse;
use std::collections::BTreeMap;

use anyhow::{Context, Result};
use ctxscope_core::phrase::short_count;
use ctxscope_core::survival::{Diff, Route, Routed};
use ctxscope_core::{Analysis, first_words, say};
use serde_json::{Value, json};

use crate::args::Which;
use crate::report::{self, Answer, BAD, DIM, DOUBT, GOOD, PLAIN, Report};

const LARGEST: usize = 4;

pub fn run(analysis: &Analysis, which: Option<Which>) -> Result<Answer> {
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
        describe(&mut report, index, &diff);
        let new = diff.arrivals.iter().filter(|item| item.route == Route::New);
        compactions.push(json!({
            "line": diff.line,
            "before": diff.before,
            "after": diff.after,
            "caveats": diff.caveats,
            "items": diff.items.iter().chain(new).map(item).collect::<Vec<_>>(),
        }));
    }
    Ok(Answer { json: json!({ "compactions": compactions }), report })
}

fn item(Routed { tile, route, .. }: &Routed) -> Value {
    json!({ "id": tile.id, "line": tile.line, "label": tile.label, "tokens": tile.tokens, "route": route })
}

fn describe(report: &mut Report, index: usize, diff: &Diff) {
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
