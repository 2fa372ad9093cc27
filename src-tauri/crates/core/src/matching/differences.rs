//! What a passage lacks of a sentence whose words it mostly has.

use serde::Serialize;
use ts_rs::TS;

use super::window_text::WindowText;
use crate::language::{Cue, Cues, Term, TermKind, clauses, terms};
use crate::text::is_cjk;

/// What a passage on the same subject does not have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Lack {
    Number,
    /// It has another number in its place.
    SameNumber,
    /// One of the two says "not".
    SameSense,
    /// It has another word in the place of one.
    SameWord,
    /// It tells as settled what was a question.
    Question,
    Condition,
    Detail,
    /// It tells an open task as finished.
    Openness,
}

/// The name often survives while the number, the condition or the negation does not.
pub(super) fn lack(text: &str, own: &[Term], at: usize, window: &WindowText) -> Option<Lack> {
    let passage = window.text(at);
    let theirs = terms(passage);
    let is_number = |term: &&Term| term.kind == TermKind::Number;
    let is_own = |term: &Term| own.iter().any(|own| own.key == term.key);
    let is_theirs = |term: &&Term| theirs.iter().any(|their| their.key == term.key);
    let has_another = theirs.iter().filter(is_number).any(|number| !is_own(number));
    // Beside the same words with another number, ours belongs to something else.
    let is_replaced =
        has_another && own.iter().filter(|term| !is_number(term)).all(|word| is_theirs(&word));
    let is_lacking =
        |number: &Term| !is_theirs(&number) && (is_replaced || !window.is_near(number.key, at));
    if own.iter().filter(is_number).any(is_lacking) {
        return Some(if has_another { Lack::SameNumber } else { Lack::Number });
    }
    // The same words about another file or ticket are another sentence.
    let is_name = |term: &&Term| term.kind == TermKind::Name;
    let mut names = own.iter().filter(is_name).peekable();
    if names.peek().is_some()
        && names.all(|name| window.holding(name.key).is_empty())
        && theirs.iter().any(|term| is_name(&term))
    {
        return Some(Lack::Detail);
    }
    let their_clauses = clauses(passage);
    let heading = Cues::of(window.heading(at));
    let in_clauses = clauses(text).into_iter().find_map(|clause| {
        let cues = Cues::of(&text[clause.clone()]);
        let keys: Vec<u64> = own
            .iter()
            .filter(|term| clause.contains(&term.range.start))
            .map(|term| term.key)
            .collect();
        let shared = |within: &std::ops::Range<usize>| {
            let inside = theirs.iter().filter(|term| within.contains(&term.range.start));
            inside
                .filter(|term| keys.contains(&term.key))
                .map(|term| term.range.end)
                .collect::<Vec<_>>()
        };
        let near = keys.iter().filter(|key| window.is_near(**key, at)).count();
        let beside = |cue| window.around(at).any(|at| Cues::of(window.text(at)).has(cue));
        let conditions =
            cues.opens_with(Cue::Condition) || !text.is_ascii() && cues.has(Cue::Condition);
        if conditions && !keys.is_empty() && (near * 2 < keys.len() || !beside(Cue::Condition)) {
            return Some(Lack::Condition);
        }
        let twin = their_clauses.iter().rev().max_by_key(|clause| shared(clause).len())?;
        let Some(end) = shared(twin).last().copied() else {
            // The clause is beside the passage, or nowhere.
            let is_lost =
                cues.has(Cue::Denial) && !keys.is_empty() && (near == 0 || !beside(Cue::Negation));
            return is_lost.then_some(Lack::SameSense);
        };
        let differs = if cues.has(Cue::Denial) {
            !Cues::of(&passage[..twin.end]).has(Cue::Negation) && !heading.has(Cue::Negation)
        } else {
            // In "pnpm and not npm" the "not" comes after the subject. Japanese puts it last.
            let end = if passage.contains(is_cjk) { twin.end } else { end };
            !Cues::of(text).has(Cue::Negation)
                && Cues::of(&passage[twin.start..end]).has(Cue::Denial)
        };
        differs.then_some(Lack::SameSense)
    });
    (in_clauses.or_else(|| is_reversed(text, passage).then_some(Lack::SameSense)))
        .or_else(|| settles(text, at, window).then_some(Lack::Question))
        .or_else(|| (!text.is_empty() && is_swapped(text, own, &theirs)).then_some(Lack::SameWord))
}

/// Whether a question stands in the passage as a statement.
pub(super) fn settles(text: &str, at: usize, window: &WindowText) -> bool {
    let asks = |text: &str| text.contains(['?', '？']) || Cues::of(text).has(Cue::Asked);
    text.ends_with(['?', '？'])
        && window.source(at).is_prose
        && !window
            .around(at)
            .filter(|near| *near >= at)
            .any(|at| window.text(at).contains(['?', '？']))
        && !asks(window.text(at))
        && !asks(window.heading(at))
}

/// "Tabs instead of spaces" against "spaces instead of tabs".
fn is_reversed(text: &str, passage: &str) -> bool {
    let sides = |text: &str| {
        let (wanted, unwanted) = Cue::Contrast.split(text)?;
        Some(
            [wanted, unwanted]
                .map(|side| terms(&side).iter().map(|term| term.key).collect::<Vec<_>>()),
        )
    };
    let Some(([_, unwanted], [wanted_now, unwanted_now])) = sides(text).zip(sides(passage)) else {
        return false;
    };
    unwanted.first().is_some_and(|key| wanted_now.contains(key) && !unwanted_now.contains(key))
}

/// Whether a word is missing, and a foreign one stands beside each of its neighbours in its place.
fn is_swapped(text: &str, own: &[Term], theirs: &[Term]) -> bool {
    let is_like =
        |a: &Term, b: &Term| a.key == b.key || a.parts.contains(&b.key) || b.parts.contains(&a.key);
    let is_in = |all: &[Term], term: &Term| all.iter().any(|other| is_like(other, term));
    let is_replaced = |at: usize, step: isize| {
        let neighbour = own.get(at.checked_add_signed(-step)?)?;
        let place = theirs.iter().position(|term| is_like(term, neighbour))?;
        Some(
            place
                .checked_add_signed(step)
                .and_then(|at| theirs.get(at))
                .is_some_and(|term| !is_in(own, term)),
        )
    };
    // A pair of characters is no word: the ending of a verb differs with its mood.
    let is_word =
        |at: &usize| text.get(own[*at].range.clone()).is_some_and(|word| !word.contains(is_cjk));
    (0..own.len()).filter(is_word).filter(|at| !is_in(theirs, &own[*at])).any(|at| {
        matches!(
            [1, -1].map(|step| is_replaced(at, step)),
            [Some(true), Some(true) | None] | [None, Some(true)]
        )
    })
}
