//! `ctxscope search`

use anyhow::Result;
use ctxscope_core::first_words;
use ctxscope_core::library::Search;

use super::knows::plain;
use crate::context::Context;
use crate::json::{self, Worded};
use crate::report::{self, Answer, BOLD, DIM, DOUBT, GOOD, PLAIN, Report};

pub fn run(context: &Context, query: &str) -> Result<Answer> {
    let library = context.library();
    let mut search = Search::open(&library);
    report::with_progress(|progress| search.update(&library, progress));
    let hits = search.find(query);
    search.warning().iter().for_each(|warning| report::warn(warning));
    let mut report = Report::default();
    if hits.is_empty() && search.warning().is_none() {
        report.line(PLAIN, "Nothing was found.");
    }
    let hits = hits.iter().map(|hit| {
        let held = if hit.held {
            (GOOD, "in context at the end")
        } else {
            (DOUBT, "out of context by the end")
        };
        report.row(&[
            (DIM, &report::local_time(hit.time)),
            (BOLD, &first_words(&hit.title, 50)),
            held,
        ]);
        report.line(PLAIN, format!("  {}", plain(&hit.text)));
        report.line(DIM, format!("  {}:{}\n", hit.key.path.display(), hit.line));
        json::Hit {
            path: hit.key.path.display().to_string(),
            title: hit.title.clone(),
            line: hit.line,
            category: hit.category.word(),
            held: hit.held,
            text: plain(&hit.text),
        }
    });
    Answer::new(json::Search { hits: hits.collect() }, report)
}
