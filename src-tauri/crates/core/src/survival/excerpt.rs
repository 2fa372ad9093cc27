//! A piece of text among the words around it, with parts of it marked.

use std::ops::Range;

use serde::Serialize;
use ts_rs::TS;

use crate::text::head;

/// Bytes shown on either side, within the paragraph.
const CONTEXT: usize = 160;

pub type Excerpt = Vec<(Mark, String)>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Around,
    Said,
    Missing,
}

/// `missing` counts from the start of `range`.
pub(crate) fn excerpt(text: &str, range: Range<usize>, missing: &[Range<usize>]) -> Excerpt {
    let start = text.ceil_char_boundary(range.start.saturating_sub(CONTEXT));
    let (before, after) = (&text[start..range.start], head(&text[range.end..], CONTEXT));
    let before = if start > 0 {
        format!("…{}", before.split_once(char::is_whitespace).map_or(before, |(_, rest)| rest))
    } else {
        before.into()
    };
    let cut = range.end + after.len() < text.len();
    let after = if cut {
        format!("{}…", after.rsplit_once(char::is_whitespace).map_or(after, |(rest, _)| rest))
    } else {
        after.into()
    };
    let (before, after) = (
        before.rsplit("\n\n").next().unwrap_or_default().to_owned(),
        after.split("\n\n").next().unwrap_or_default().to_owned(),
    );
    let said = &text[range];
    let mut parts = vec![(Mark::Around, before)];
    let mut at = 0;
    for gap in missing {
        let start = gap.start.max(at);
        let between = &said[at..start];
        let joins = at > 0 && between.trim().is_empty();
        parts.push((if joins { Mark::Missing } else { Mark::Said }, between.into()));
        at = gap.end.max(start);
        parts.push((Mark::Missing, said[start..at].into()));
    }
    parts.extend([(Mark::Said, said[at..].into()), (Mark::Around, after)]);
    parts.retain(|(_, text)| !text.is_empty());
    let joined = parts.chunk_by(|a, b| a.0 == b.0);
    joined.map(|run| (run[0].0, run.iter().map(|(_, text)| text.as_str()).collect())).collect()
}
