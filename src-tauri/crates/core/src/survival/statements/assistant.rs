//! The assistant's statements: decisions with their reasons, rejected approaches, work left open.

use super::{Kind, Moot, Statement};
use crate::language::{Cue, Cues, Form, Sentence, TermKind, terms};
use crate::transcript::ItemIndex;

/// What the assistant announced within this many items of the end may not have been done.
const RECENT_ITEMS: usize = 3;
const LEAST_WEIGHT: f32 = 0.2;

pub(super) fn statements(
    index: ItemIndex,
    words: &str,
    sentences: &[Sentence],
    ends_turn: bool,
    items_left: usize,
) -> Vec<Statement> {
    let candidates =
        sentences.iter().filter(|sentence| !matches!(sentence.form, Form::Code | Form::Heading));
    candidates
        .filter_map(|sentence| {
            let text = &words[sentence.range.clone()];
            let (cues, terms) = (Cues::of(text), terms(text));
            let under =
                sentence.under.clone().map(|range| Cues::of(&words[range])).unwrap_or_default();
            let listed = |cue| sentence.form != Form::Prose && under.has(cue);
            let announces = cues.opens_with(Cue::Narration);
            let asks = text.ends_with(['?', '？']);
            let (kind, mut weight) = match () {
                _ if cues.has(Cue::Open) && !announces => {
                    (Kind::Task, if asks { 0.34 } else { 0.5 })
                }
                _ if announces && text.ends_with(':') && items_left > RECENT_ITEMS => {
                    (Kind::Task, 0.16)
                }
                _ if listed(Cue::Open) => (Kind::Task, 0.42),
                _ if cues.has(Cue::Rejection) => (Kind::Rejected, 0.44),
                _ if cues.has(Cue::Decision) => (Kind::Decision, 0.42),
                _ if announces && items_left <= RECENT_ITEMS => {
                    (Kind::Task, if cues.has(Cue::Looking) { 0.4 } else { 0.56 })
                }
                _ if announces => (Kind::Task, 0.16),
                _ if cues.has(Cue::Obstacle) => (Kind::Decision, 0.29),
                _ if listed(Cue::Decision) => (Kind::Decision, 0.3),
                _ => (Kind::Decision, 0.2),
            };
            let bonus = |applies: bool, amount: f32| if applies { amount } else { 0.0 };
            weight += bonus(cues.has(Cue::Reason), 0.13)
                + bonus(cues.has(Cue::Negation), 0.08)
                + bonus(cues.has(Cue::Rule), 0.04)
                + bonus(
                    terms.iter().any(|term| term.kind == TermKind::Name) || text.contains('`'),
                    0.05,
                )
                + bonus(terms.len() >= 7, 0.04)
                + bonus(!ends_turn && !announces, 0.04)
                - bonus(terms.len() < 4, 0.14)
                - bonus(cites_a_line(text), 0.1)
                - bonus(sentence.form == Form::TableRow, 0.1)
                - bonus(text.ends_with(':') && !announces, 0.1)
                - bonus(asks && kind != Kind::Task, 0.15);
            let mut statement =
                Statement::quoting(index, words, sentence.range.clone(), kind, weight);
            statement.moot = (announces && kind == Kind::Task && items_left > RECENT_ITEMS)
                .then_some(Moot::Finished);
            (weight >= LEAST_WEIGHT).then_some(statement)
        })
        .collect()
}

/// A remark on "line 224" is about the code as it stood, and goes stale with the next edit.
fn cites_a_line(text: &str) -> bool {
    text.match_indices("ine ").any(|(at, found)| {
        text[..at].ends_with(['l', 'L'])
            && text[at + found.len()..].starts_with(|c: char| c.is_ascii_digit())
    })
}
