//! What the user typed into the search: how the index is asked, and what is marked in a hit.

use std::ops::Range;

use regex::{Regex, RegexBuilder};

use super::{is_unspaced, spaced};
use crate::language::is_stop_word;
use crate::matching::{Excerpt, Mark, excerpt};
use crate::text::{Folded, head};

/// In bytes.
const LONGEST: usize = 1000;

pub(super) struct Query<'a> {
    /// Each word outside quotes and each phrase in them, and whether it counts only as a whole.
    terms: Vec<(&'a str, bool)>,
    whole: Option<Regex>,
    each: Vec<(Regex, bool)>,
}

impl<'a> Query<'a> {
    /// Nothing but a pair of double quotes is syntax.
    pub fn new(text: &'a str) -> Self {
        let runs: Vec<&str> = head(text, LONGEST).split(['"', '“', '”', '«', '»']).collect();
        let mut terms = Vec::new();
        for (at, run) in runs.iter().enumerate() {
            match at % 2 == 1 && at + 1 < runs.len() {
                true => terms.push((run.trim(), true)),
                false => terms.extend(run.split(is_gap).map(|word| (word, is_stop_word(word)))),
            }
        }
        terms.retain(|(term, _)| !term.is_empty());
        let words: Vec<&str> = terms.iter().map(|(term, _)| *term).collect();
        let each = terms.iter().filter_map(|(term, whole)| Some((pattern(term)?, *whole)));
        Self { whole: pattern(&words.join(" ")), each: each.collect(), terms }
    }

    pub fn plain(&self) -> String {
        self.terms.iter().map(|(term, _)| *term).collect::<Vec<_>>().join(" ")
    }

    /// For the index: all the terms anywhere, and all as one phrase. None if it has only punctuation.
    pub fn matches(&self) -> Option<[String; 2]> {
        let worded = self.terms.iter().filter(|(term, _)| term.contains(char::is_alphanumeric));
        let phrase = |text: &str| format!("\"{}\"", spaced(text).replace(is_gap, " "));
        let each: Vec<String> =
            worded.map(|(term, whole)| phrase(term) + if *whole { "" } else { "*" }).collect();
        (!each.is_empty()).then(|| [each.join(" "), phrase(&self.plain())])
    }

    /// The index holds no punctuation, so the marks in `C++` or `.env` are looked for in the text.
    pub fn with_marks(&self) -> Vec<String> {
        let words = self.terms.iter().flat_map(|(term, _)| term.split(is_gap));
        let bare = words.map(|word| {
            word.trim_matches(['\'', '(', ')', ',', '?', '!', '*']).trim_end_matches(['.', ':'])
        });
        let is_marked = |word: &&str| {
            word.is_ascii() && word.trim_matches(['+', '#', '.', '@', '$']).len() < word.len()
        };
        bare.filter(is_marked).map(str::to_lowercase).collect()
    }

    /// The text around its best match, with the phrase marked or else each term; and that match.
    pub fn mark(&self, text: &str) -> (Excerpt, String) {
        let places = |text: &str| {
            let all =
                self.each.iter().flat_map(|(pattern, whole)| whole_words(pattern, text, !whole));
            let mut all: Vec<Range<usize>> = all.collect();
            all.sort_by_key(|place| place.start);
            all
        };
        let phrase = self
            .whole
            .as_ref()
            .and_then(|whole| whole_words(whole, text, false).into_iter().next());
        let longest = || places(text).into_iter().rev().max_by_key(Range::len);
        let best = phrase.clone().or_else(longest).unwrap_or(0..0);
        let mut parts = Excerpt::new();
        for (mark, text) in excerpt(text, best.clone()) {
            let mut from = 0;
            for place in
                if mark == Mark::Around && phrase.is_none() { places(&text) } else { Vec::new() }
            {
                if place.start >= from {
                    parts.extend([
                        (mark, text[from..place.start].into()),
                        (Mark::Said, text[place.clone()].into()),
                    ]);
                    from = place.end;
                }
            }
            parts.push((mark, text[from..].into()));
        }
        parts.retain(|(_, text)| !text.is_empty());
        (parts, text[best].into())
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

/// A term's words in order, with any punctuation between them.
fn pattern(term: &str) -> Option<Regex> {
    let term = &Folded::of(term).text;
    let words = term.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let source = Some(words.collect::<Vec<_>>().join(r"[\s[:punct:]\p{P}]*"))
        .filter(|words| !words.is_empty());
    RegexBuilder::new(&source.unwrap_or_else(|| regex::escape(term)))
        .case_insensitive(true)
        .build()
        .ok()
}

/// The matches that start a word. Each ends one too, or with `widen` is taken to its word's end.
fn whole_words(pattern: &Regex, text: &str, widen: bool) -> Vec<Range<usize>> {
    let folded = Folded::of(text);
    let text = &*folded.text;
    let in_word = |c: char| c.is_alphanumeric() && !is_unspaced(c);
    let place = |found: regex::Match| {
        let (before, after) = (&text[..found.start()], &text[found.end()..]);
        let rest = if found.as_str().ends_with(in_word) {
            after.len() - after.trim_start_matches(in_word).len()
        } else {
            0
        };
        let is_inside = found.as_str().starts_with(in_word) && before.ends_with(in_word);
        (!is_inside && !found.is_empty() && (widen || rest == 0))
            .then(|| found.start()..found.end() + rest)
    };
    pattern.find_iter(text).filter_map(place).map(|place| folded.in_original(place)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_matches_are_marked() {
        let marked = |query, text| {
            let parts = Query::new(query).mark(text).0.into_iter();
            parts
                .map(|(mark, text)| if mark == Mark::Said { format!("[{text}]") } else { text })
                .collect::<String>()
        };
        assert_eq!(
            marked("never check in", "Begin. Never check in keys"),
            "Begin. [Never check in] keys"
        );
        assert_eq!(
            marked("in zeb", "Begin indoors, in the zebra barn"),
            "Begin indoors, [in] the [zebra] barn"
        );
        assert_eq!(
            marked("\"red cart\" tax", "red carts, a red cart and tax"),
            "red carts, a [red cart] and [tax]"
        );
        assert_eq!(marked("京都", "東京都の"), "東[京都]の");
    }
}
