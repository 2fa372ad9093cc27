//! Reads a text of any syntax as a row of words and short quotations, with the signs between them.

use std::ops::Range;

use super::words;
use crate::text::{head, is_cjk};

/// A quoted text of more words is a sentence.
pub(super) const MOST_QUOTED_WORDS: usize = 5;
const QUOTES: [(char, char); 8] = [
    ('"', '"'),
    ('\'', '\''),
    ('`', '`'),
    ('«', '»'),
    ('“', '”'),
    ('‘', '’'),
    ('「', '」'),
    ('『', '』'),
];
/// Never a part of a value that has no quotes.
const STOPS: &str = "\"'`«»“”‘’「」『』<>|\\，。、：；（）！？—–→";

pub(super) struct Piece<'a> {
    /// The signs before it.
    pub gap: &'a str,
    pub place: Range<usize>,
    pub text: &'a str,
    pub is_quoted: bool,
    /// What follows it on its line.
    pub rest: &'a str,
}

impl Piece<'_> {
    pub fn ends_phrase(&self) -> bool {
        let next = self.rest.trim_start().split(' ').next().unwrap_or_default();
        !next.starts_with(|c: char| c.is_alphanumeric() && !is_cjk(c) || c == ':')
            || ["and", "but", "for", "if", "on", "so", "и", "і", "та", "а", "для"].contains(&next)
    }

    pub fn ends_line(&self) -> bool {
        self.rest.starts_with("</")
            || self.rest.trim_matches(|c: char| !c.is_alphanumeric() && c != ':').is_empty()
    }
}

/// Those from the place `at` on.
pub(super) fn pieces(text: &str, mut at: usize) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let from = at;
        let (place, is_quoted) = loop {
            let c = text[at..].chars().next()?;
            if let Some(tag) = ["</name>", "</key>", "<value>", "<string>"]
                .iter()
                .find(|tag| text[at..].starts_with(**tag))
            {
                at += tag.len();
                continue;
            }
            if let Some(inside) = quoted(text, at) {
                at = text.ceil_char_boundary(inside.end + 1);
                break (inside, true);
            }
            let next = text[at + c.len_utf8()..].chars().next().unwrap_or(' ');
            let opens = "$#%@!&~^<[{/.*-+_".contains(c)
                && (next.is_alphanumeric() || c == '$' && "({".contains(next))
                && !text[..at].ends_with(|c: char| c.is_alphanumeric() || "*<}".contains(c));
            if c.is_alphanumeric() || opens {
                let place = at..at + bare(&text[at..]).len().max(c.len_utf8());
                at = place.end;
                break (place, false);
            }
            at += c.len_utf8();
        };
        let rest = head(&text[at..], 200).split('\n').next().unwrap_or_default();
        Some(Piece {
            gap: &text[from..place.start],
            text: &text[place.clone()],
            place,
            is_quoted,
            rest,
        })
    })
}

/// The inside of a short quotation that opens at this place.
fn quoted(text: &str, at: usize) -> Option<Range<usize>> {
    let (open, close) = QUOTES.iter().find(|(open, _)| text[at..].starts_with(*open))?;
    let start = at + open.len_utf8();
    let inside = head(&text[start..], 300).split_once(*close)?.0.trim_end_matches('\\');
    let closes_another = open == close
        && text[..at].trim_end_matches('\\').ends_with(|c: char| c.is_alphanumeric() && !is_cjk(c))
        || inside.starts_with(|c: char| c.is_whitespace() || ":=,;)]>".contains(c));
    // A quoted command or header is read word by word.
    let is_one_value = !inside.contains('\n')
        && !inside.contains(": ")
        && inside.split(' ').count() <= MOST_QUOTED_WORDS
        && (!inside.contains(' ') || words::find(inside).is_empty() && !inside.contains('='));
    (!closes_another && !inside.is_empty() && is_one_value).then(|| start..start + inside.len())
}

/// The word with which `text` starts, without the punctuation of the sentence around it.
fn bare(text: &str) -> &str {
    let unspaced = text.starts_with(is_cjk);
    let ends = |(at, c): &(usize, char)| {
        let next = &text[at + c.len_utf8()..];
        // The next field of a query or a connection string.
        let is_field = || {
            let name = head(next, 40).split_once('=').map_or("", |(name, _)| name);
            !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic() || "_ ".contains(c))
        };
        let is_apostrophe = "'’".contains(*c) && next.starts_with(char::is_alphabetic);
        let is_name =
            || *at < 20 && text[..*at].chars().all(|c| c.is_ascii_alphabetic() || c == '_');
        let is_end = match c {
            '&' | ';' | ',' => is_field(),
            '=' => is_name() && !next.starts_with('='),
            '(' => next.starts_with(['"', '\'']),
            '*' => next.starts_with('*'),
            c if STOPS.contains(*c) => !is_apostrophe,
            c => c.is_whitespace() || is_cjk(*c) != unspaced,
        };
        *at > 0 && is_end
    };
    let word = &text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)];
    let is_open = |open, close| word.matches(open).count() >= word.matches(close).count();
    word.trim_end_matches(|c| match c {
        ')' => !is_open('(', ')'),
        ']' => !is_open('[', ']'),
        '}' => !is_open('{', '}'),
        c => ".,;:?".contains(c),
    })
}
