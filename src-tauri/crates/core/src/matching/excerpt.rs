//! A piece of text among the words around it, marked.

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
}

pub(crate) fn excerpt(text: &str, range: Range<usize>) -> Excerpt {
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
    let mut parts =
        vec![(Mark::Around, before), (Mark::Said, text[range].into()), (Mark::Around, after)];
    // A command's colour codes would show as stray brackets.
    parts.iter_mut().for_each(|(_, text)| *text = anstream::adapter::strip_str(text).to_string());
    parts.retain(|(_, text)| !text.is_empty());
    parts
}
