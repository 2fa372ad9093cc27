//! Some parts of a message as a block quote, in its own layout, with a mark wherever it is cut.

use crate::{Locale, facts};
use std::collections::BTreeSet;

use crate::turns::{Role, UserMessage, last_question};

const GAP: &str = "[…]";
/// A longer question is quoted by the sentence that asks, and its opening.
const LONGEST_QUESTION: usize = 240;

/// A part, with what it needs to make sense: what it stands under, and the sentence before it if
/// it is short and goes on from that.
pub(super) fn with_context(message: &UserMessage, at: usize) -> Vec<usize> {
    let part = &message.parts[at];
    let mut needed: Vec<usize> =
        std::iter::successors(Some(at), |at| message.parts[*at].parent).collect();
    let goes_on = |before: &usize| {
        let before = &message.parts[*before];
        before.says_something() && !message.text[before.range.end..part.range.start].contains('\n')
    };
    let opening = part.flat.split(' ').next().unwrap_or_default();
    let refers_back =
        ["it", "its", "this", "that", "these", "they", "so", "but", "otherwise"].contains(&opening);
    needed
        .extend(at.checked_sub(1).filter(|_| refers_back || part.terms.len() < 3).filter(goes_on));
    needed
        .extend(Some(at + 1).filter(|next| {
            message.parts.get(*next).is_some_and(|next| next.role == Role::Meaning)
        }));
    needed
}

/// The most characters that a part adds to a quotation.
pub(super) fn length(message: &UserMessage, at: usize, locale: Locale) -> usize {
    let (text, before) =
        (words(message, at, locale), &message.text[..message.parts[at].range.start]);
    let marker =
        before.chars().rev().take_while(|c| *c != '\n' && !c.is_alphabetic()).take(40).count();
    text.chars().count() + marker + 3 * text.lines().count() + 4
}

pub(super) fn quotation(message: &UserMessage, chosen: &BTreeSet<usize>, locale: Locale) -> String {
    let mut text = String::new();
    let mut next: usize = 0;
    for &at in chosen {
        let part = &message.parts[at];
        let previous = next.checked_sub(1).map_or(0, |last| message.parts[last].range.end);
        let between = &message.text[previous..part.range.start];
        // Indentation and a list's marker are kept.
        let marker = between
            .rsplit('\n')
            .next()
            .filter(|marker| marker.len() <= 40 && !marker.contains(char::is_alphabetic));
        if at > next {
            text += &format!("{}{GAP}", if text.is_empty() { "" } else { " " });
        }
        if between.contains('\n') && !text.is_empty() {
            text += "\n";
        } else if at > next {
            text += " ";
        }
        if at == next || between.contains('\n') {
            text += marker.unwrap_or_default();
        }
        text += &words(message, at, locale);
        next = at + 1;
    }
    if next < message.parts.len() {
        text += &format!(" {GAP}");
    }
    block(&text)
}

/// The typed parts with which a message starts, up to this many characters. Always at least one part.
pub(super) fn opening(message: &UserMessage, longest: usize) -> Vec<usize> {
    let mut used = 0;
    let fits = |at: &usize| {
        let is_first = used == 0;
        used += length(message, *at, Locale::En);
        is_first || used <= longest
    };
    let typed: Vec<usize> = message.places(|part| part.is_typed()).take_while(fits).collect();
    if typed.is_empty() { vec![0] } else { typed }
}

pub(super) fn bullet(text: &str) -> String {
    format!("- {}\n", crate::text::one_line(text))
}

pub(crate) fn block(text: &str) -> String {
    text.lines().map(|line| format!("> {line}").trim_end().to_owned() + "\n").collect()
}

fn words(message: &UserMessage, at: usize, locale: Locale) -> String {
    let (part, text) = (&message.parts[at], message.words(at));
    if part.role == Role::Paste {
        return facts::note_paste(text.lines().count()).worded(locale);
    }
    if !matches!(part.role, Role::Question | Role::Meaning) {
        return text.to_owned();
    }
    // Masked before it is cut: half a key no longer looks like one.
    let text = crate::mask::alone(text);
    if part.role == Role::Meaning {
        return format!(
            "({})",
            crate::first_words(text.trim_matches(['(', ')']), LONGEST_QUESTION / 2)
        );
    }
    let asks = last_question(&text).unwrap_or(&text);
    let question = match text.chars().count() > LONGEST_QUESTION && !text.starts_with(asks) {
        true => format!("{} {asks}", crate::first_words(&text, LONGEST_QUESTION / 2)),
        false => crate::first_words(&text, LONGEST_QUESTION),
    };
    facts::note_asked(question).worded(locale)
}
