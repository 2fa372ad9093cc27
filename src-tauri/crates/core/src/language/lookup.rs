//! Finds a phrase that a person typed, as whole words.

use std::ops::Range;

use regex::{Regex, RegexBuilder};

use super::{Cue, Cues};
use crate::text::is_cjk;
use crate::{Error, Result, facts};

const LONGEST: usize = 2000;
const PUNCTUATION: &str = ".,;:!?\"'`*()“”„«»‘’「」。、！？…";

/// Whatever its case, spacing, punctuation, slashes, hyphens and Markdown emphasis.
pub(crate) struct Phrase {
    whole: Regex,
    /// The same words in the same order, with a few others between them.
    scattered: Regex,
}

impl Phrase {
    pub fn new(text: &str) -> Result<Self> {
        let is_mark = |c| PUNCTUATION.contains(c);
        let pattern = |word: &str| {
            // The dot of `.env` is a part of the name.
            let bare =
                word.trim_end_matches(is_mark).trim_start_matches(|c| c != '.' && is_mark(c));
            let letter = |c: char| match c {
                '/' | '\\' => r"[/\\]".into(),
                '\'' | '’' | 'ʼ' => "['’ʼ]?".into(),
                '-' | '‐' | '‑' if bare.starts_with(char::is_alphabetic) => r"[-‐‑\s]".into(),
                c => regex::escape(c.encode_utf8(&mut [0; 4])),
            };
            Some(bare.chars().map(letter).collect::<String>()).filter(|pattern| !pattern.is_empty())
        };
        let mut words: Vec<String> = text.split_whitespace().filter_map(pattern).collect();
        if words.is_empty() {
            words.extend(text.split_whitespace().map(regex::escape));
        }
        let joined = |between: &str| {
            RegexBuilder::new(&words.join(between)).case_insensitive(true).build().ok()
        };
        let built = (!words.is_empty() && text.len() <= LONGEST).then(|| {
            let whole = joined(&format!(r"[-‐‑\s_{PUNCTUATION}]+"))?;
            let scattered = joined(r"[ ,:](?:[^ \n]+ ){0,4} ?").unwrap_or_else(|| whole.clone());
            Some(Self { whole, scattered })
        });
        built.flatten().ok_or_else(|| Error::NotFound(facts::error_phrase_length(LONGEST)))
    }

    pub fn places<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> {
        let found = self.whole.find_iter(text).map(|found| found.range());
        found.filter(|found| !goes_on(text, found.start) && !goes_on(text, found.end))
    }

    pub fn first(&self, text: &str) -> Option<Range<usize>> {
        self.places(text).next()
    }

    pub fn scattered(&self, text: &str) -> Option<Range<usize>> {
        let mut found = self.scattered.find_iter(text).map(|found| found.range());
        found.find(|found| !goes_on(text, found.start) && !goes_on(text, found.end))
    }

    /// The first place that does not follow a "not". After "never" or "do not" it is a rule's subject.
    pub fn affirmed(&self, text: &str) -> Option<Range<usize>> {
        self.places(text).find(|found| {
            let before = text[text.ceil_char_boundary(found.start.saturating_sub(30))..found.start]
                .trim_end_matches([' ', '*']);
            let last = before
                .rsplit(char::is_whitespace)
                .next()
                .filter(|word| word.ends_with(char::is_alphabetic));
            !last.is_some_and(|word| Cues::of(word).has(Cue::Denial) && !word.contains(is_cjk))
                || Cues::of(before).has(Cue::Prohibition)
        })
    }
}

/// Whether a word or a number goes on across this place.
fn goes_on(text: &str, at: usize) -> bool {
    let is_spaced = |c: char| c.is_alphanumeric() && !is_cjk(c);
    text[..at].ends_with(is_spaced) && text[at..].starts_with(is_spaced)
        || (at.saturating_sub(1)..=at).any(|at| joins_digits(text.as_bytes(), at))
}

/// A point between digits, or a comma between thousands. Other commas part the numbers of a list.
fn joins_digits(text: &[u8], at: usize) -> bool {
    let is_digit = |byte: &&u8| byte.is_ascii_digit();
    let before = text[..at].iter().rev().take(4).take_while(is_digit).count();
    let after = text[at..].iter().skip(1).take(4).take_while(is_digit).count();
    matches!((before, text.get(at), after), (1.., Some(b'.'), 1..) | (1..=3, Some(b','), 3))
}
