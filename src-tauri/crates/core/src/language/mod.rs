//! Sentences, terms and cue words, in English, Russian, Ukrainian, Japanese, Chinese and Korean.
//!
//! All that is known about a language is in its table in `tables/`. Each line names a cue and lists
//! its phrases, split by `|`. A phrase matches whole words; with `*` at its end it matches the start
//! of a word; in Chinese, Japanese and Korean it matches anywhere.

mod cues;
mod lookup;
mod pastes;
mod sentences;
mod terms;

pub(crate) use cues::{Cue, Cues, lower_case};
pub(crate) use lookup::Phrase;
pub(crate) use pastes::typed_sentences;
pub(crate) use sentences::{Form, clauses, sentences};
pub(crate) use terms::{Language, Term, TermKind, is_stop_word, term_keys, terms};

/// The words of a text in lower case, each followed by a space, and nothing else: what two
/// spellings of one quotation share. Where words have no spaces, each character is one.
pub(crate) fn flat(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + 1);
    let (mut letters, mut in_word) = (text.chars(), false);
    while let Some(c) = letters.next() {
        let is_digit = |c: char| c.is_ascii_digit();
        if c.is_ascii_alphanumeric()
            || c == '.' && out.ends_with(is_digit) && letters.as_str().starts_with(is_digit)
        {
            out.push(c.to_ascii_lowercase());
            in_word = true;
        } else if matches!(c, '\'' | '’' | 'ʼ') {
            continue;
        } else if !c.is_ascii() && crate::text::is_cjk(c) {
            out.extend(std::mem::take(&mut in_word).then_some(' ').into_iter().chain([c, ' ']));
        } else if !c.is_ascii() && c.is_alphanumeric() {
            out.extend(c.to_lowercase());
            in_word = true;
        } else if std::mem::take(&mut in_word) {
            out.push(' ');
        }
    }
    out.extend(in_word.then_some(' '));
    out
}

/// Letters and digits alone, in lower case.
pub(crate) fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
