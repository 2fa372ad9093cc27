//! Sentences, terms and cue words, in English, Russian, Ukrainian, Japanese, Chinese and Korean.
//!
//! All that is known about a language is in its table in `tables/`. Each line names a cue and lists
//! its phrases, split by `|`. A phrase matches whole words; with `*` at its end it matches the start
//! of a word; in Chinese, Japanese and Korean it matches anywhere.

mod cues;
mod sentences;
mod terms;

pub(crate) use cues::{Cue, Cues};
pub(crate) use sentences::{Form, Sentence, clauses, sentences};
pub(crate) use terms::{Language, Term, TermKind, term_keys, terms};

/// Letters and digits alone, in lower case: what two spellings of one quotation share.
pub(crate) fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
