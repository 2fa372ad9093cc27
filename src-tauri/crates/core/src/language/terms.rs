//! The terms of a text: what a paraphrase of it would still have in common with it.

use crate::{Text, facts};
use std::cell::RefCell;
use std::ops::Range;
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashMap;

use super::cues::{STOP_WORDS, lower_case};
use super::{Cue, Cues};
use crate::text::{head, is_cjk, key};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Term {
    pub key: u64,
    /// The words inside a name such as `roundHalfUp` or `src/tax.ts`.
    pub parts: Vec<u64>,
    pub kind: TermKind,
    pub range: Range<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum TermKind {
    /// An ordinary word in Latin letters.
    Latin,
    /// A word in another script, or a pair of characters where words have no spaces.
    Native,
    /// An identifier or a path: the same in every language.
    Name,
    Number,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    English,
    OtherLatin,
    Russian,
    Ukrainian,
    /// Russian or Ukrainian, with no letter that tells which.
    Cyrillic,
    Japanese,
    Chinese,
    Korean,
    Other,
}

impl Language {
    /// Names and code are in Latin letters in every language, so a small share of another script decides.
    pub fn of(text: &str) -> Self {
        let text = head(text, 20_000);
        let count = |test: &dyn Fn(char) -> bool| text.chars().filter(|c| test(*c)).count();
        let latin = count(&|c| c.is_alphabetic() && c < '\u{250}');
        let (dense, spaced) =
            (count(&is_cjk), count(&|c| c.is_alphabetic() && c >= '\u{250}' && !is_cjk(c)));
        if dense * 8 > latin && dense >= spaced && dense > 0 {
            return match (
                count(&|c| c >= '\u{ac00}' && is_cjk(c)),
                count(&|c| ('\u{3040}'..'\u{3100}').contains(&c)),
            ) {
                (hangul, _) if hangul * 2 > dense => Self::Korean,
                (_, 0) => Self::Chinese,
                _ => Self::Japanese,
            };
        }
        if spaced * 3 > latin {
            return match (count(&|c| "іїєґІЇЄ".contains(c)), count(&|c| "ыэъёЭ".contains(c)))
            {
                _ if count(&is_cyrillic) * 2 < spaced => Self::Other,
                (0, 0) => Self::Cyrillic,
                (ukrainian, russian) if ukrainian > russian => Self::Ukrainian,
                _ => Self::Russian,
            };
        }
        let words =
            || text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1).take(300);
        let english = words().filter(|word| is_stop_word(word)).count();
        let foreign =
            || words().filter(|word| !word.is_ascii() || Cues::of(word).has(Cue::Foreign)).count();
        if english * 5 < words().count() && foreign() > english {
            Self::OtherLatin
        } else {
            Self::English
        }
    }

    pub fn name(self) -> Text {
        match self {
            Self::English => facts::language_english(),
            Self::Russian => facts::language_russian(),
            Self::Ukrainian => facts::language_ukrainian(),
            Self::Cyrillic => facts::language_cyrillic(),
            Self::Japanese => facts::language_japanese(),
            Self::Chinese => facts::language_chinese(),
            Self::Korean => facts::language_korean(),
            Self::OtherLatin | Self::Other => facts::language_other(),
        }
    }

    pub fn is_like(self, other: Self) -> bool {
        let cyrillic =
            |language| matches!(language, Self::Russian | Self::Ukrainian | Self::Cyrillic);
        self == other
            || cyrillic(self)
                && cyrillic(other)
                && (self == Self::Cyrillic || other == Self::Cyrillic)
    }
}

pub(crate) fn is_stop_word(word: &str) -> bool {
    STOP_WORDS.contains(&*lower_case(word))
}

fn is_cyrillic(c: char) -> bool {
    ('\u{400}'..'\u{500}').contains(&c)
}

pub(crate) fn terms(text: &str) -> Vec<Term> {
    let mut terms = Vec::new();
    let joins = |c: char| matches!(c, '_' | '.' | '/' | '\\' | '\'' | '’' | 'ʼ');
    let mut at = 0;
    while let Some(start) = text[at..].find(char::is_alphanumeric).map(|found| at + found) {
        let dense = text[start..].starts_with(is_cjk);
        let inside = |c: char| {
            if dense { is_cjk(c) } else { !is_cjk(c) && (c.is_alphanumeric() || joins(c)) }
        };
        let end_from =
            |at: usize| text[at..].find(|c| !inside(c)).map_or(text.len(), |length| at + length);
        at = end_from(start);
        // SHOP-41 is one name.
        let numbered = text[at..]
            .strip_prefix('-')
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        if numbered && text[..at].ends_with(|c: char| c.is_ascii_uppercase()) {
            at = end_from(at + 1);
        }
        let word = text[start..at].trim_end_matches(joins);
        if dense {
            push_pairs(&mut terms, word, start);
        } else if word.len() <= 200 {
            terms.extend(spaced_term(word, start..start + word.len()));
        }
    }
    terms
}

/// Every key under which a text can be found: its terms and their parts.
pub(crate) fn term_keys(text: &str) -> impl Iterator<Item = u64> {
    terms(text).into_iter().flat_map(|term| term.parts.into_iter().chain([term.key]))
}

fn spaced_term(word: &str, range: Range<usize>) -> Option<Term> {
    let lower = lower_case(word);
    if STOP_WORDS.contains(&*lower) {
        return None;
    }
    let term = |kind, key| Some(Term { key, parts: Vec::new(), kind, range: range.clone() });
    if word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains(['/', '_']) {
        // 10s is the number of "10 seconds".
        let unit =
            word.find(|c: char| !c.is_ascii_digit() && c != '.').filter(|at| word.len() - at <= 2);
        return term(TermKind::Number, key(&lower[..unit.unwrap_or(lower.len())]));
    }
    if word.contains('-') {
        return term(TermKind::Name, key(&*lower));
    }
    let parts = name_parts(word.strip_suffix("'s").unwrap_or(word));
    match parts[..] {
        [only] if only.chars().count() < 2 => None,
        // A stem would make one of widget1 and widget2.
        [only] if only.contains(|c: char| c.is_ascii_digit()) => {
            term(TermKind::Name, key(&*lower_case(only)))
        }
        [only] => term(
            if only.is_ascii() || only.starts_with(|c| c < '\u{250}') {
                TermKind::Latin
            } else {
                TermKind::Native
            },
            stem(only),
        ),
        _ => {
            // A path goes by its last part, since summaries shorten paths.
            let last = crate::paths::file_name(&lower);
            let parts =
                parts.into_iter().filter(|part| part.len() > 1).map(stem).chain([key(last)]);
            Some(Term { key: key(last), parts: parts.collect(), kind: TermKind::Name, range })
        }
    }
}

/// `src/roundHalf_up.ts` has the parts src, round, Half, up and ts.
fn name_parts(word: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for piece in word.split(['_', '.', '/', '\\']).filter(|piece| !piece.is_empty()) {
        let (mut start, mut after_small) = (0, false);
        for (at, c) in piece.char_indices() {
            if after_small && c.is_uppercase() {
                parts.push(&piece[start..at]);
                start = at;
            }
            after_small = c.is_lowercase();
        }
        parts.push(&piece[start..]);
    }
    parts
}

/// Stemming is most of the work on a text, and the same few thousand words come again and again.
fn stem(word: &str) -> u64 {
    const MOST_KNOWN: usize = 20_000;
    thread_local!(static KNOWN: RefCell<FxHashMap<Box<str>, u64>> = RefCell::default());
    KNOWN.with_borrow_mut(|known| {
        known.get(word).copied().unwrap_or_else(|| {
            if known.len() == MOST_KNOWN {
                known.clear();
            }
            *known.entry(word.into()).or_insert(stem_afresh(word))
        })
    })
}

fn stem_afresh(word: &str) -> u64 {
    static ENGLISH: LazyLock<Stemmer> = LazyLock::new(|| Stemmer::create(Algorithm::English));
    static RUSSIAN: LazyLock<Stemmer> = LazyLock::new(|| Stemmer::create(Algorithm::Russian));
    let word = lower_case(word);
    if word.starts_with(is_cyrillic) {
        // There is no Ukrainian stemmer; the Russian one and a cut at five letters serve both.
        let plain = word.replace(['і', 'ї'], "и").replace(['є', 'ё'], "е");
        return key(head(&RUSSIAN.stem(&plain), 10));
    }
    // The stemmer knows summarize but not summarise. The cut joins other forms that it leaves apart.
    let stem = ENGLISH.stem(&word);
    key(head(stem.strip_suffix("is").filter(|rest| rest.len() > 5).unwrap_or(&stem), 7))
}

fn push_pairs(terms: &mut Vec<Term>, run: &str, offset: usize) {
    let is_hiragana = |c: char| ('\u{3040}'..'\u{30a0}').contains(&c);
    let letters: Vec<(usize, char)> = run.char_indices().collect();
    // A Korean word starts with its stem and ends in particles.
    let most =
        if run.starts_with(|c| c >= '\u{ac00}') { letters.len().div_ceil(3) } else { usize::MAX };
    for pair in letters.windows(2).take(most) {
        let [(start, first), (last, second)] = [pair[0], pair[1]];
        if !is_hiragana(first) && !is_hiragana(second) {
            let range = offset + start..offset + last + second.len_utf8();
            terms.push(Term {
                key: key(&(first, second)),
                parts: Vec::new(),
                kind: TermKind::Native,
                range,
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keys(text: &str) -> Vec<u64> {
        terms(text).into_iter().map(|term| term.key).collect()
    }

    #[test]
    fn forms_of_a_word_are_one_term() {
        assert_eq!(keys("the rounded lines, summarised"), keys("Rounding a line summarization"));
        assert_eq!(keys("запускай тесты"), keys("запускать тестов"));
        assert_eq!(keys("міграцію таблиці"), keys("міграція таблицю"));
        assert_eq!(keys("문서를"), keys("문서는"));
        assert_eq!(keys("src/tax/round.ts."), keys("round.ts"));
    }

    #[test]
    fn languages_are_told_apart_despite_names_in_them() {
        for (text, language) in [
            ("Run the tests in docker compose", Language::English),
            ("Tests bitte nur mit docker compose", Language::OtherLatin),
            ("Тесты только через docker compose", Language::Russian),
            ("Тести тільки через docker compose", Language::Ukrainian),
            ("テストは docker compose のみ", Language::Japanese),
            ("测试只能用 docker compose", Language::Chinese),
            ("테스트는 docker compose 로만", Language::Korean),
        ] {
            assert_eq!(Language::of(text), language, "{text}");
        }
    }
}
