//! A report to share: one HTML file that needs nothing else, or Markdown about one compaction.
//!
//! The HTML is the app's own UI with its answers worked out beforehand. That script is built from
//! `ui/src/report` into `viewer/` and checked in, so that the command line builds without Node.

mod markdown;
mod privacy;
mod snapshot;

use serde::Deserialize;
use ts_rs::TS;

pub use privacy::{Level, Privacy};
use snapshot::Snapshot;

use crate::{Analysis, Locale, Masked, Result};

const SCRIPT: &str = include_str!("viewer/viewer.js");
const STYLE: &str = include_str!("viewer/viewer.css");

#[derive(Debug, Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Html,
    /// About the compaction with this index.
    Markdown(usize),
}

pub struct Export {
    pub file: Masked,
    /// Every text of the session that the file holds, for the user to look over.
    pub preview: Masked,
}

/// Whether a file's text is one that `export` wrote, in any language.
pub fn is_report(text: &str) -> bool {
    let heading =
        text.lines().next().and_then(|line| line.strip_prefix("# ")?.rsplit_once(['#', '№', ' ']));
    heading.is_some_and(|(_, number)| {
        number.trim().parse::<usize>().is_ok()
            && ["\n\n**", "\n| | ", "\n|---|--:|--:|\n"].iter().all(|part| text.contains(part))
    }) || text.starts_with("<!doctype html>") && text.contains("<title>ctxscope</title>")
}

pub fn export(analysis: &Analysis, format: Format, privacy: &Privacy) -> Result<Export> {
    if let Format::Markdown(index) = format {
        let file = markdown::markdown(analysis, index, privacy)?;
        return Ok(Export { preview: file.clone(), file });
    }
    let snapshot = Snapshot::of(analysis, privacy.level == Level::SizesOnly)?;
    let (data, preview) = privacy.apply(analysis, snapshot)?;
    Ok(Export { file: data.shaped(|data| page(data, analysis.locale)), preview })
}

fn page(data: &str, locale: Locale) -> String {
    // No `<` is left in it, so nothing in it can end the element that holds it.
    let held = |json: &str| json.replace('<', "\\u003c");
    format!(
        "<!doctype html>\n<html>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:\">\n\
         <meta name=\"viewport\" content=\"width=1000\">\n<link rel=\"icon\" href=\"data:,\">\n<title>ctxscope</title>\n<style>{STYLE}</style>\n\
         <body class=\"report\">\n<script type=\"application/json\" id=\"data\">{data}</script>\n\
         <script type=\"application/json\" id=\"catalogue\">{catalogue}</script>\n<script>{script}</script>\n</html>\n",
        data = held(data),
        catalogue = held(&serde_json::json!(locale.catalogue()).to_string()),
        script = SCRIPT.replace("</script", "<\\/script").replace("<!--", "\\x3c!--"),
    )
}

#[cfg(test)]
mod tests;
