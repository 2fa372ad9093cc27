//! Which sentences set a limit. Cue words only move a sentence up: one that has none is still quoted.

use crate::language::{Cue, Cues, Language, clauses, flat};
use crate::text::is_cjk;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Limit {
    /// It may hold for the task at hand only: "don't push yet".
    Passing,
    /// Clearly meant to hold from then on.
    Standing,
}

pub(super) fn limit(text: &str, cues: Cues, language: Language) -> Option<Limit> {
    if text.ends_with(['?', '？', ':']) {
        return None;
    }
    let is_clause = |test: fn(&str) -> bool| clauses(text).into_iter().any(|at| test(&text[at]));
    let forbids = cues.opens_with(Cue::Prohibition)
        && !(flat(text).starts_with("never ") && describes(text))
        || cues.has(Cue::Prohibition) && text.contains(is_cjk);
    // "Always" also describes, as in "it always fails", so in English an order must start with its
    // cue. Elsewhere word order does not tell.
    let lasts = cues.has(Cue::Standing) && (language != Language::English || is_clause(orders));
    let is_passing =
        cues.has(Cue::Passing) || cues.has(Cue::HandsOff) && !lasts && !cues.has(Cue::Condition);
    if (forbids || lasts) && !is_passing {
        return Some(Limit::Standing);
    }
    let holds_back = cues.has(Cue::Prohibition) && is_clause(holds_back);
    let waits = cues.has(Cue::Hold) && !super::bans::named(text).is_empty();
    (lasts || holds_back || waits || cues.has(Cue::Limit) || cues.has(Cue::HandsOff))
        .then_some(Limit::Passing)
}

fn orders(clause: &str) -> bool {
    Cues::of(clause).opens_with(Cue::Standing) && !describes(clause)
}

/// "Don't push" does, and "don't know" does not.
fn holds_back(clause: &str) -> bool {
    let cues = Cues::of(clause);
    (cues.opens_with(Cue::Prohibition) || clause.contains(is_cjk))
        && !cues.opens_with(Cue::Passing)
        && !describes(clause)
}

/// "Never send it" orders, and "never sent" or "always in use" describes.
fn describes(clause: &str) -> bool {
    let words = flat(clause);
    let next = words
        .split(' ')
        .skip_while(|word| !matches!(*word, "never" | "always"))
        .nth(1)
        .unwrap_or_default();
    let is_inflected = next.len() > 5
        && (next.ends_with("ed") && !next.ends_with("eed") || next.ends_with("ing"))
        || next.ends_with('s') && !next.ends_with("ss") && !next.ends_with("us");
    is_inflected || ["in", "on", "a", "the", "been", "sent", "seen", "used"].contains(&next)
}
