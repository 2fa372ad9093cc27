//! Tells what the user typed from the tagged blocks that a program put around it.

use super::{Category, Origin, Piece};
use crate::text::head;

/// The tag around a recovery note, so that a pasted note is not taken for new words of the user's.
pub(crate) const NOTE_TAG: &str = "ctxscope-note";

/// People write tags too, such as `<task>`. A program's has several words, one of them among these.
const PROGRAM_WORDS: [&str; 10] = [
    "system",
    "reminder",
    "ide",
    "hook",
    "event",
    "notification",
    "internal",
    "command",
    "scheduled",
    "caveat",
];

/// The name of the tag that the text starts with.
pub(crate) fn opening_tag(text: &str) -> Option<&str> {
    let rest = head(text.strip_prefix('<')?, 60);
    let (name, after) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c))?);
    (!name.is_empty() && after.starts_with(['>', ' '])).then_some(name)
}

fn is_programs(tag: &str) -> bool {
    tag.contains(['-', '_']) && tag.split(['-', '_']).any(|word| PROGRAM_WORDS.contains(&word))
}

/// The pieces of a text in the user's role. `is_own` names the tags that `speak` reads itself.
/// Text with no wrapper reaches `speak` as it is, with its indentation.
pub(crate) fn unwrap(
    text: &str,
    is_own: impl Fn(&str) -> bool,
    speak: impl Fn(&str) -> Piece,
) -> Vec<Piece> {
    let wraps = |tag: &&str| is_programs(tag) && !is_own(tag);
    let wrapper = |text: &str| {
        Piece::from_hook(text)
            .unwrap_or_else(|| Piece::new(Category::Reminder, Origin::Client, text))
    };
    let (mut rest, mut pieces, mut trailing) = (text, Vec::new(), Vec::new());
    while let Some((block, after)) = leading_block(rest.trim_start(), wraps) {
        pieces.push(wrapper(block));
        rest = without_blank_start(after);
    }
    while let Some((before, block)) = trailing_block(rest.trim_end(), wraps) {
        trailing.push(wrapper(block));
        rest = before.trim_end();
    }
    let spoken = |text: &str| (!text.trim().is_empty()).then(|| speak(text));
    let note = rest
        .find(&format!("<{NOTE_TAG}>"))
        .and_then(|start| Some((&rest[..start], leading_block(&rest[start..], |_| true)?)));
    if let Some((before, (note, after))) = note {
        pieces.extend(spoken(before.trim_end()));
        pieces.push(Piece::new(Category::Reminder, Origin::Note, note));
        rest = without_blank_start(after);
    }
    pieces.extend(spoken(rest));
    pieces.extend(trailing.into_iter().rev());
    pieces
}

impl Piece {
    /// Text that a client added, if ctxscope's hook wrote it. Some clients escape its tags.
    pub fn from_hook(text: &str) -> Option<Self> {
        let piece = || Self::new(Category::Reminder, Origin::Hook, text).in_group("ctxscope");
        match text.contains(&format!("&lt;{NOTE_TAG}&gt;")) {
            true => Some(piece().with_words(&text.replace("&lt;", "<").replace("&gt;", ">"))),
            false => text.contains(&format!("<{NOTE_TAG}>")).then(piece),
        }
    }

    /// The client's own copy of something that the user said, shortened or as part of a text.
    pub fn retold(text: impl Into<String>) -> Self {
        Self::new(Category::Reminder, Origin::PutBack, text)
    }
}

/// A tool's output, and what the hook had the client join to it.
pub(crate) fn split_off_hook(text: &str) -> (&str, Option<Piece>) {
    let starts = [format!("<hook_context>&lt;{NOTE_TAG}&gt;"), format!("\n<{NOTE_TAG}>")];
    let (own, added) =
        text.split_at(starts.iter().find_map(|start| text.rfind(start)).unwrap_or(text.len()));
    (own, Piece::from_hook(added.trim()))
}

pub(crate) fn leading_block(text: &str, wraps: impl Fn(&&str) -> bool) -> Option<(&str, &str)> {
    let close = format!("</{}>", opening_tag(text).filter(wraps)?);
    Some(text.split_at(text.find(&close)? + close.len()))
}

fn trailing_block(text: &str, wraps: impl Fn(&&str) -> bool) -> Option<(&str, &str)> {
    let (before, tag) = text.strip_suffix('>')?.rsplit_once('<')?;
    let tag = tag.strip_prefix('/')?;
    Some(text.split_at(before.rfind(&format!("<{}", Some(tag).filter(wraps)?))?))
}

/// Each tag on a line of its own becomes a heading, and what stands in it loses its indentation.
pub(super) fn as_markdown(text: &str) -> String {
    let (mut out, mut heading, mut indent) = (String::new(), None, None);
    for line in text.lines() {
        let tags = line.trim().strip_prefix('<').and_then(|line| line.strip_suffix('>'));
        let is_name = |tag: &str| {
            tag.trim_start_matches('/').bytes().all(|c| c.is_ascii_lowercase() || c == b'_')
        };
        if let Some(tags) = tags.filter(|tags| tags.split("><").all(is_name)) {
            (heading, indent) =
                (tags.rsplit("><").next().filter(|tag| !tag.starts_with('/')), None);
        } else if !line.trim().is_empty() {
            out.extend(
                heading.take().map(|tag| format!("\n## {}\n", crate::text::sentence_case(tag))),
            );
            let own = line.len() - line.trim_start_matches(' ').len();
            out.extend([&line[own.min(*indent.get_or_insert(own))..], "\n"]);
        } else {
            out.push('\n');
        }
    }
    out.trim().into()
}

/// The first line that says something keeps its indentation.
pub(crate) fn without_blank_start(text: &str) -> &str {
    let blank = text.len() - text.trim_start().len();
    &text[text[..blank].rfind('\n').map_or(blank, |at| at + 1)..]
}

#[test]
fn a_summarys_tags_become_headings() {
    let text = "<state>\n  <main_goal>\n    Ship <b>it</b>.\n      - now\n  </main_goal><next>\nRest.\n</next>\n</state>";
    assert_eq!(as_markdown(text), "## Main goal\nShip <b>it</b>.\n  - now\n\n## Next\nRest.");
}
