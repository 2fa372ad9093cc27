//! `ctxscope context`

use std::cmp::Reverse;

use anyhow::Result;
use ctxscope_core::transcript::Family;
use ctxscope_core::window::{Tile, Window};
use ctxscope_core::{Analysis, first_words};

use crate::json::{self, Worded};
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
            report.heading(format!("── {} · {} tokens", tile.label, tile.tokens));
            report.line(PLAIN, text);
        }
        json::Item {
            id: tile.id.into(),
            line: tile.line,
            category: tile.category.word(),
            label: tile.label,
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
    report.line(BOLD, analysis.session.about.title());
    report.line(
        DIM,
        match window.request {
            Some(at) => format!(
                "Request {} of {}: {} tokens",
                at + 1,
                analysis.session.requests.len(),
                window.tokens
            ),
            None => format!("No request yet: about {} tokens so far", window.tokens),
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
            "{}  {:12} {}",
            report::tokens(sum(tiles)),
            tiles[0].family.name(),
            bar.trim_end()
        ));
        tiles.sort_by_key(|tile| Reverse(tile.tokens));
        let (shown, rest) = tiles.split_at(tiles.len().min(LARGEST));
        for tile in shown {
            let basis = format!(
                "{}{}",
                tile.basis.word(),
                match tile {
                    Tile { shrunk: true, .. } => ", shrunk to fit the bill",
                    Tile { from_disk: true, .. } => ", from today's disk",
                    _ => "",
                }
            );
            report.row(&[
                (PLAIN, &report::tokens(tile.tokens)),
                (PLAIN, &first_words(&tile.label, 70)),
                (DIM, &basis),
            ]);
        }
        if !rest.is_empty() {
            report.line(DIM, format!("{}  {} more", report::tokens(sum(rest)), rest.len()));
        }
    }
    report
}
