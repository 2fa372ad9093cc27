//! Whether a window still says what a sentence said. It goes by words, so it errs towards "no".

use rustc_hash::FxHashMap;
use serde::Serialize;
use ts_rs::TS;

use super::Fate;
use super::said::{Part, Role, Said};
use super::survivors::{Summary, Survivors};
use crate::language::{Cue, Cues, Language, Term, TermKind, clauses, flat, terms};
use crate::text::is_cjk;

/// A close match has this share of a sentence's terms in one passage and those beside it.
const CLOSE: f32 = 0.7;
/// With this share, the subject is there but not the sentence.
const NEAR: f32 = 0.45;
/// So many of the nearest passages are tried.
const TRIED: usize = 6;

/// The numbers are passages of the `Survivors`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Match {
    /// The message itself was kept.
    Itself,
    Verbatim(usize),
    Close(usize),
    Partial(usize, Lack),
    Missing,
    OtherLanguage,
    Unreadable,
}

/// What a passage on the same subject does not have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Lack {
    Number,
    /// It has another number in its place.
    SameNumber,
    /// One of the two says "not".
    SameSense,
    Condition,
    Detail,
    /// It tells an open task as finished.
    Openness,
}

impl Match {
    pub fn fate(self) -> Fate {
        match self {
            Self::Itself | Self::Verbatim(_) | Self::Close(_) => Fate::Kept,
            Self::Partial(..) => Fate::Cut,
            Self::Missing => Fate::Gone,
            Self::OtherLanguage | Self::Unreadable => Fate::Unknown,
        }
    }

    pub fn is_kept(self) -> bool {
        self.fate() == Fate::Kept
    }

    pub fn passage(self) -> Option<usize> {
        match self {
            Self::Verbatim(at) | Self::Close(at) | Self::Partial(at, _) => Some(at),
            _ => None,
        }
    }
}

pub(crate) fn find(said: &Said, part: &Part, window: &Survivors) -> Match {
    let (text, question) = (said.words(part), said.question(part));
    // "Yes" is an answer only beside its question.
    let found = match question.filter(|_| part.terms.len() < 2) {
        Some(question) => {
            let asked = gist(said.words(question));
            reworded("", &[terms(asked), part.terms.clone()].concat(), window)
        }
        None => quoted(&part.flat, window).unwrap_or_else(|| match part.role {
            Role::Statement | Role::Rule if part.terms.len() >= 2 => {
                reworded(text, &part.terms, window)
            }
            _ => Match::Missing,
        }),
    };
    match window.summary {
        _ if found.is_kept() => found,
        Summary::Unreadable => Match::Unreadable,
        Summary::In(language) if part.role == Role::Paste || language.is_like(part.language) => {
            found
        }
        Summary::In(_) => translated(part, window),
    }
}

/// The sentence of a long question that asks.
pub(super) fn gist(question: &str) -> &str {
    let mut all =
        crate::language::sentences(question).into_iter().map(|sentence| &question[sentence.range]);
    all.rfind(|sentence| sentence.ends_with(['?', '？'])).unwrap_or(question)
}

/// `words` are as `flat` gives them.
pub(crate) fn quoted(words: &str, window: &Survivors) -> Option<Match> {
    let is_short = words.len() < 20 && words.matches(' ').count() < 4;
    let (at, _) = window.quoting(words).find(|(at, before)| {
        let text = window.text(*at);
        // A word or two can stand anywhere by chance, and "push" stands in "never push".
        let is_deliberate = || {
            window.holder(*at).is_prose
                && (text.contains(['"', '`', '“', '«', '「']) || flat(text) == words)
        };
        let last = before.trim_end().rsplit(' ').next().unwrap_or_default();
        (!is_short || is_deliberate()) && (last == "no" || !Cues::of(last).has(Cue::Denial))
    })?;
    Some(Match::Verbatim(at))
}

/// The passages that have the most of these terms in and beside them, with that share.
pub(super) fn nearest(terms: &[Term], window: &Survivors) -> Vec<(usize, f32)> {
    let mut keys: Vec<u64> = terms.iter().map(|term| term.key).collect();
    keys.sort_unstable();
    keys.dedup();
    let mut own: FxHashMap<usize, usize> = FxHashMap::default();
    for passage in keys.iter().flat_map(|key| window.holding(*key)) {
        *own.entry(*passage).or_default() += 1;
    }
    let mut best: Vec<(usize, usize)> = own.into_iter().collect();
    best.sort_unstable_by_key(|(at, count)| (std::cmp::Reverse(*count), *at));
    let share = |(at, count): (usize, usize)| {
        let near = keys.iter().filter(|key| is_near(**key, at, window)).count();
        // What is only beside the passage counts for half.
        (at, (count + near) as f32 / 2.0 / keys.len() as f32)
    };
    let mut shares: Vec<(usize, f32)> = best.into_iter().take(TRIED).map(share).collect();
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    shares
}

fn is_near(key: u64, passage: usize, window: &Survivors) -> bool {
    window.around(passage).any(|at| window.holding(key).binary_search(&at).is_ok())
}

/// `terms` are those of `text`.
pub(super) fn reworded(text: &str, terms: &[Term], window: &Survivors) -> Match {
    let words: Vec<Term> =
        terms.iter().filter(|term| term.kind != TermKind::Number).cloned().collect();
    // Without its condition, a sentence has only a part of its words left.
    let is_conditional = |at: usize| {
        let condition = clauses(text)
            .into_iter()
            .find(|clause| Cues::of(&text[clause.clone()]).opens_with(Cue::Condition));
        let main: Vec<&Term> = words
            .iter()
            .filter(|term| {
                condition.as_ref().is_some_and(|clause| !clause.contains(&term.range.start))
            })
            .collect();
        main.len() >= 2
            && main.iter().filter(|term| is_near(term.key, at, window)).count() as f32
                >= CLOSE * main.len() as f32
            && lack(text, &words, at, window) == Some(Lack::Condition)
    };
    let judge = |at, share| match share {
        CLOSE.. => {
            lack(text, terms, at, window).map_or(Match::Close(at), |lack| Match::Partial(at, lack))
        }
        NEAR.. if is_conditional(at) => Match::Partial(at, Lack::Condition),
        NEAR.. if words.len() > 2 => Match::Partial(at, Lack::Detail),
        _ => Match::Missing,
    };
    let judged: Vec<(Match, f32)> =
        nearest(&words, window).into_iter().map(|(at, share)| (judge(at, share), share)).collect();
    let Some(&(nearest, best)) = judged.first() else { return Match::Missing };
    // A passage that says otherwise outweighs one that agrees with fewer of the words.
    let differs = matches!(nearest, Match::Partial(_, Lack::SameNumber | Lack::SameSense));
    let kept = judged.iter().find(|(found, share)| found.is_kept() && (!differs || *share >= best));
    kept.map_or(nearest, |(found, _)| *found)
}

/// The name often survives while the number, the condition or the negation does not.
fn lack(text: &str, own: &[Term], at: usize, window: &Survivors) -> Option<Lack> {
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
        |number: &Term| !is_theirs(&number) && (is_replaced || !is_near(number.key, at, window));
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
    clauses(text).into_iter().find_map(|clause| {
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
        let near = keys.iter().filter(|key| is_near(**key, at, window)).count();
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
    })
}

/// Words do not carry over into another language. Names do, but they do not carry the sense.
fn translated(part: &Part, window: &Survivors) -> Match {
    let in_latin = matches!(part.language, Language::English | Language::OtherLatin);
    let is_name =
        |term: &&Term| term.kind == TermKind::Name || term.kind == TermKind::Latin && !in_latin;
    let names: Vec<Term> = part.terms.iter().filter(is_name).cloned().collect();
    let are_gone = names.len() >= 2 && nearest(&names, window).is_empty();
    if are_gone { Match::Missing } else { Match::OtherLanguage }
}
