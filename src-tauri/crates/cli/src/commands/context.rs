//! `ctxscope context`

use std::cmp::Reverse;

use anyhow::Result;
use ctxscope_core::transcript::Family;
use ctxscope_core::window::{Tile, Window};
use ctxscope_core::{Analysis, Text, facts, first_words};

use crate::json::{self, Worded};
use crate::language::say;
use crate::report::{self, Answer, BOLD, DIM, PLAIN, Report};

const LARGEST: usize = 5;

pub fn run(analysis: &Analysis, request: Option<usize>, with_text: bool) -> Result<Answer> {
    let index = request.or(analysis.session.requests.len().checked_sub(1));
    let window = match index {
        Some(index) => analysis.window(index)?,
        None => analysis.window_now(),
    };
    let mut report = describe(analysis, &window);
    let items = window.tiles.into_iter().map(|tile| {
        let text = with_text.then(|| analysis.text(&tile));
        if let Some(text) = &text {
            report.heading(
                Text::fixed("── ") + &tile.label + " · " + ctxscope_core::token_count(tile.tokens),
            );
            report.line(PLAIN, text);
        }
        json::Item {
            id: tile.id.to_string(),
            line: tile.line,
            category: tile.category.word(),
            label: tile.label.to_string(),
            tokens: tile.tokens,
            basis: tile.basis.word(),
            from_disk: tile.from_disk,
            text,
        }
    });
    Answer::new(json::Window { tokens: window.tokens, items: items.collect() }, report)
}

fn describe(analysis: &Analysis, window: &Window) -> Report {
    let mut report = Report::default();
    report.line(BOLD, analysis.session.info.title());
    report.line(
        DIM,
        match window.request {
            Some(at) => {
                facts::cli_request_size(at + 1, analysis.session.requests.len(), window.tokens)
            }
            None => facts::cli_no_request_yet(window.tokens),
        },
    );
    let sum = |tiles: &[&Tile]| tiles.iter().map(|tile| tile.tokens).sum::<u32>();
    let of_family =
        |family| window.tiles.iter().filter(|tile| tile.family == family).collect::<Vec<_>>();
    let mut families = Family::ALL.map(of_family);
    families.sort_by_key(|tiles| Reverse(sum(tiles)));
    for tiles in families.iter_mut().filter(|tiles| !tiles.is_empty()) {
        let bar = report::bar(sum(tiles), window.tokens, 40);
        report.heading(format!(
            "{}  {:20} {}",
            report::tokens(sum(tiles)),
            say(tiles[0].family),
            bar.trim_end()
        ));
        tiles.sort_by_key(|tile| Reverse(tile.tokens));
        let (shown, rest) = tiles.split_at(tiles.len().min(LARGEST));
        for tile in shown {
            let remarks = [
                Some(Text::term("basis", tile.basis)),
                tile.shrunk.then(facts::cli_shrunk),
                tile.from_disk.then(facts::cli_from_disk),
            ];
            let basis = say(Text::join(remarks.into_iter().flatten(), ", "));
            report.row(&[
                (PLAIN, &report::tokens(tile.tokens)),
                (PLAIN, &first_words(&say(&tile.label), 70)),
                (DIM, &basis),
            ]);
        }
        if !rest.is_empty() {
            report.line(
                DIM,
                Text::from(report::tokens(sum(rest))) + "  " + facts::common_more(rest.len()),
            );
        }
    }
    report
}
