//! Small operations on untrusted text.

use std::hash::{DefaultHasher, Hash, Hasher};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

/// A text with one spelling for what people take for the same letter: full-width and half-width
/// forms, composed and decomposed ones, Latin letters with and without accents, and ё and е.
pub(crate) struct Folded {
    pub text: String,
    /// For each byte of `text` and for its end, the place in the original. Empty if they are the same.
    origins: Vec<usize>,
}

impl Folded {
    pub fn of(original: &str) -> Self {
        if original.is_ascii() {
            return Self { text: original.into(), origins: Vec::new() };
        }
        let (mut text, mut origins) = (String::with_capacity(original.len()), Vec::new());
        for (at, letter) in original.grapheme_indices(true) {
            if letter.is_ascii() {
                text += letter;
            } else {
                let is_bare =
                    letter.nfkd().next().is_some_and(|base| base.is_ascii() || "еЕ".contains(base));
                text.extend(letter.nfkd().filter(|c| !(is_bare && is_combining_mark(*c))).nfc());
            }
            origins.resize(text.len(), at);
        }
        origins.push(original.len());
        Self { text, origins }
    }

    pub fn in_original(&self, place: std::ops::Range<usize>) -> std::ops::Range<usize> {
        let original = |at: usize| self.origins.get(at).copied().unwrap_or(at);
        original(place.start)..original(place.end)
    }
}

/// With single spaces in the place of all spacing.
pub(crate) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The start of `text` on one line, at most `limit` characters, cut at a word where it can be.
pub fn first_words(text: &str, limit: usize) -> String {
    let mut out = String::with_capacity(text.len().min(limit + 3));
    let mut length = 0;
    let mut chars = head(text.trim_start(), limit * 8).chars();
    loop {
        // Most of a label needs no care, and goes over in one piece.
        let rest = chars.as_str().as_bytes();
        let (rest, mut last) = (&rest[..rest.len().min(limit - length)], b' ');
        let is_odd = |&byte: &u8| {
            let before = std::mem::replace(&mut last, byte);
            !(b' '..=b'~').contains(&byte) | (byte == b' ') & (before == b' ')
        };
        let plain = rest.iter().position(is_odd).unwrap_or(rest.len());
        let (plain, rest) = chars.as_str().split_at(plain);
        (out, length, chars) = (out + plain, length + plain.len(), rest.chars());
        let Some(c) = chars.next() else { break };
        if c == '\u{1b}' && chars.as_str().starts_with('[') {
            // A terminal's colour code ends with a letter.
            chars.find(char::is_ascii_alphabetic);
            continue;
        }
        let c =
            if !c.is_ascii_graphic() && (c.is_whitespace() || c.is_control()) { ' ' } else { c };
        if c == ' ' && out.as_bytes().last() == Some(&b' ') {
            continue;
        }
        if length == limit {
            let word_end = out.rfind(' ').filter(|at| *at > out.len() * 2 / 3);
            // Half a key would no longer be masked, so a run that might be one goes whole.
            let is_run = |c: char| c.is_ascii_graphic() && !"/:=,\"\\".contains(c);
            let run_start = if is_run(c) { out.trim_end_matches(is_run).len() } else { out.len() };
            let end = word_end.unwrap_or(if run_start == 0 { out.len().min(8) } else { run_start });
            let end =
                if word_end.is_none() && c != ' ' { before_password(&out[..end]) } else { end };
            out.truncate(out[..end].trim_end().len());
            return out + "…";
        }
        out.push(c);
        length += 1;
    }
    out.truncate(out.trim_end().len());
    out
}

/// Where to cut a text that ends inside a URL. Without its `@`, a password would not be masked.
fn before_password(text: &str) -> usize {
    let word = text.rsplit(' ').next().unwrap_or_default();
    let secret =
        word.split_once("://").and_then(|(_, rest)| rest.split_once(':')).filter(|(user, rest)| {
            !user.contains('/')
                && rest.split('/').next().is_none_or(|port| port.parse::<u16>().is_err())
        });
    text.len() - secret.map_or(0, |(_, rest)| rest.len())
}

/// At most the first `bytes` of `text`, ending between characters.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// The text between `<tag>` and `</tag>`.
pub(crate) fn tagged<'a>(text: &'a str, tag: &str) -> Option<&'a str> {
    let (_, rest) = text.split_once(&format!("<{tag}>"))?;
    Some(rest.split_once(&format!("</{tag}>"))?.0.trim())
}

/// Text as editors save it: UTF-8 or UTF-16 by its byte order mark, with any line ending.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// `task_reminder` becomes `Task reminder`.
pub(crate) fn sentence_case(name: &str) -> String {
    let mut words = name.replace('_', " ");
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}

/// Chinese, Japanese or Korean.
pub(crate) fn is_cjk(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{f900}'..='\u{faff}')
}

/// A short name for a text, the same in every build, for the names of stored files.
pub(crate) fn digest(text: &str) -> String {
    use sha2::Digest;
    sha2::Sha256::digest(text).iter().take(8).map(|byte| format!("{byte:02x}")).collect()
}

/// Stands in for a long id or text in memory. Stored only in the cache: it may differ between builds.
pub(crate) fn key(value: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn first_words_are_one_clean_line() {
        assert_eq!(first_words("  fix\n\n the\x1b form ", 40), "fix the form");
        assert_eq!(first_words("round each line half up", 18), "round each line…");
        assert_eq!(first_words("漢字漢字漢字", 4), "漢字漢字…");
    }
}
