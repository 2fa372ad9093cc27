//! A report to share: one HTML file that needs nothing else, or Markdown about one compaction.
//!
//! The HTML is the app's own UI with its answers worked out beforehand. That script is built from
//! `ui/src/report` into `viewer/` and checked in, so that the command line builds without Node.

mod markdown;
mod privacy;

use std::collections::BTreeSet;

use indexmap::IndexSet;
use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;

pub use privacy::Privacy;

use crate::fates::{diff, life, words};
use crate::{Analysis, Result, phrase};

const SCRIPT: &str = include_str!("viewer/viewer.js");
const STYLE: &str = include_str!("viewer/viewer.css");
/// Besides those around each compaction, about this many requests get a treemap.
const STOPS: usize = 40;

#[derive(Debug, Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Html,
    /// About the compaction with this index.
    Markdown(usize),
}

pub struct Export {
    pub file: String,
    /// Every text of the session that the file holds, for the user to look over.
    pub preview: String,
}

/// Whether a file's text is one that `export` wrote, in any language.
pub fn is_report(text: &str) -> bool {
    let heading =
        text.lines().next().and_then(|line| line.strip_prefix("# ")?.rsplit_once(['#', '№']));
    heading.is_some_and(|(_, number)| {
        number.trim().parse::<usize>().is_ok()
            && ["\n\n**", "\n| | ", "\n|---|--:|--:|\n"].iter().all(|part| text.contains(part))
    }) || text.starts_with("<!doctype html>") && text.contains("<title>ctxscope</title>")
}

pub fn export(analysis: &Analysis, format: Format, privacy: Privacy) -> Result<Export> {
    if let Format::Markdown(index) = format {
        let file = markdown::markdown(analysis, index, privacy)?;
        return Ok(Export { preview: file.clone(), file });
    }
    let mut data = snapshot(analysis)?;
    let preview = privacy.apply(&mut data).into_iter().collect::<Vec<_>>().join("\n");
    data["sizes_only"] = json!(privacy == Privacy::SizesOnly);
    data["phrases"] = json!(phrase::current());
    // No `<` is left in the data, so nothing in it can end the element that holds it.
    let data = data.to_string().replace('<', "\\u003c");
    let file = format!(
        "<!doctype html>\n<html>\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:\">\n\
             <meta name=\"viewport\" content=\"width=1000\">\n<link rel=\"icon\" href=\"data:,\">\n<title>ctxscope</title>\n<style>{STYLE}</style>\n\
             <body class=\"report\">\n<script type=\"application/json\" id=\"data\">{data}</script>\n<script>{script}</script>\n</html>\n",
        script = SCRIPT.replace("</script", "<\\/script").replace("<!--", "\\x3c!--"),
    );
    Ok(Export { file, preview })
}

/// The shape is `Snapshot` in `ui/src/backends/report.ts`.
fn snapshot(analysis: &Analysis) -> Result<Value> {
    let session = &analysis.session;
    let count = session.requests.len();
    let around = session
        .compactions
        .iter()
        .flat_map(|compaction| [compaction.before.base, compaction.next_request()])
        .flatten();
    let stops: BTreeSet<usize> = (0..count)
        .step_by(count.div_ceil(STOPS).max(1))
        .chain(around)
        .chain(session.peak_of(0..count))
        .chain(count.checked_sub(1))
        .collect();
    // Neighbouring windows hold mostly the same tiles, so each is written once.
    let mut tiles: IndexSet<String> = IndexSet::new();
    let windows: Vec<_> = if stops.is_empty() {
        vec![analysis.window_now()]
    } else {
        stops.into_iter().map(|stop| analysis.window(stop)).collect::<Result<_>>()?
    };
    let windows: Vec<Value> = (windows.into_iter())
        .map(|window| {
            let held: Vec<usize> = window
                .tiles
                .iter()
                .map(|tile| tiles.insert_full(json!(tile).to_string()).0)
                .collect();
            json!({ "request": window.request, "tokens": window.tokens, "tiles": held })
        })
        .collect();
    let compaction = |index: usize| {
        let words = words(analysis, index)?;
        let followed =
            words.findings.iter().filter(|finding| finding.kind == crate::fates::Kind::Rule);
        let lives: Vec<_> = followed
            .map(|rule| (rule.index, rule.part, life(analysis, rule.index, rule.part)))
            .collect();
        Ok(json!({ "diff": diff(analysis, index)?, "lives": lives, "words": words }))
    };
    let mut timeline = analysis.timeline();
    timeline.subagents = 0;
    timeline.revision = Default::default();
    Ok(json!({
        "timeline": timeline,
        "tiles": tiles.iter().filter_map(|tile| serde_json::from_str(tile).ok()).collect::<Vec<Value>>(),
        "windows": windows,
        "compactions": (0..session.compactions.len()).map(compaction).collect::<Result<Vec<_>>>()?,
    }))
}

#[cfg(test)]
mod tests;
