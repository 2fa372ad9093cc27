//! `ctxscope search`

use ctxscope_core::first_words;
use ctxscope_core::library::Search;
use serde_json::json;

use super::knows::plain;
use crate::context::Context;
use crate::report::{self, Answer, BOLD, DIM, DOUBT, GOOD, PLAIN, Report};

pub fn run(context: &Context, query: &str) -> Answer {
    let library = context.library();
    let mut search = Search::open(&library);
    report::with_progress(|progress| search.update(&library, progress));
    let hits = search.find(query);
    let mut report = Report::default();
    if hits.is_empty() {
        report.line(PLAIN, "Nothing was found.");
    }
    let hits = hits.iter().map(|hit| {
        let held = if hit.held { (GOOD, "in context at the end") } else { (DOUBT, "out of context by the end") };
        report.row(&[(DIM, &report::local_time(hit.time)), (BOLD, &first_words(&hit.title, 50)), held]);
        report.line(PLAIN, format!("  {}", plain(&hit.text)));
        report.line(DIM, format!("  {}:{}\n", hit.path.display(), hit.line));
        json!({ "path": hit.path.to_string_lossy(), "title": hit.title, "line": hit.line, "category": hit.category, "held": hit.held, "text": plain(&hit.text) })
    });
    let json = json!({ "hits": hits.collect::<Vec<_>>() });
    Answer { json, report }
}
