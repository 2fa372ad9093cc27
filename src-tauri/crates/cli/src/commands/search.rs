//! `ctxscope search`

use anyhow::Result;
use ctxscope_core::library::{Hits, Search, Speaker, Wanted};
use ctxscope_core::settings::Scope;
use ctxscope_core::{Text, facts, first_words};

use super::knows::plain;
use crate::args::{self, Among};
use crate::environment::Environment;
use crate::json::{self, Worded};
use crate::language::say;
use crate::report::{self, Answer, BOLD, DIM, DOUBT, GOOD, PLAIN, Report};

pub fn run(environment: &Environment, text: String, among: Among) -> Result<Answer> {
    let library = environment.library();
    let mut search = Search::open(&library);
    report::with_progress(|progress| search.update(&library, progress));
    let session =
        among.session.map(|name| library.resolve(Some(&name), ".".as_ref())).transpose()?;
    let speaker = among.speaker.map(|speaker| match speaker {
        args::Speaker::User => Speaker::User,
        args::Speaker::Assistant => Speaker::Assistant,
        args::Speaker::Summary => Speaker::Summary,
        args::Speaker::Tool => Speaker::Tool,
    });
    let (project, page) = (among.project.as_deref().map(Scope::folder), among.page as usize - 1);
    let Hits { hits, total, exact, first, .. } =
        search.find(&library, &Wanted { text, project, session, speaker, page });
    let last = first + hits.len();
    search.warning().into_iter().for_each(report::warn);
    let mut report = Report::default();
    if hits.is_empty() && total > 0 {
        report.line(PLAIN, facts::cli_no_page(page + 1, total));
    } else if hits.is_empty() && search.warning().is_none() {
        report.line(PLAIN, facts::search_nothing() + ".");
    }
    let hits = hits.iter().map(|hit| {
        let (style, held) = if hit.held {
            (GOOD, say(facts::search_held()))
        } else {
            (DOUBT, say(facts::conversation_left()))
        };
        report.row(&[
            (DIM, &report::local_time(hit.time)),
            (BOLD, &first_words(&say(&hit.title), 50)),
            (style, &held),
        ]);
        report.line(PLAIN, format!("  {}", plain(&hit.text)));
        let (path, id) = (hit.key.path.display().to_string(), hit.key.part.clone());
        report.line(DIM, format!("  {}:{}\n", id.as_ref().unwrap_or(&path), hit.line));
        json::Hit {
            path,
            id,
            title: hit.title.to_string(),
            line: hit.line,
            category: hit.category.word(),
            held: hit.held,
            text: plain(&hit.text),
        }
    });
    let hits: Vec<json::Hit> = hits.collect();
    if !hits.is_empty() {
        let more = (last < total).then(|| facts::cli_next_page(page + 2));
        report.line(
            DIM,
            Text::sentences([Some(facts::cli_results(first + 1, last, total, exact)), more]),
        );
    }
    Answer::new(json::Search { hits, total }, report)
}
