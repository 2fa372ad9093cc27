//! Looks for one sentence in a window: as a quotation, with its spelling mended, or in other words.

use rustc_hash::FxHashMap;
use serde::Serialize;
use ts_rs::TS;

use super::differences::{Lack, lack, settles};
use super::window_text::{Summary, WindowText};
use crate::Text;
use crate::language::{Cue, Cues, Language, Term, TermKind, clauses, flat, terms};
use crate::turns::{Part, Role, UserMessage, last_question};

/// A summary words a task freely, so this share of its terms is enough.
const MENTIONED: f32 = 0.4;
/// A close match has this share of a sentence's terms in one passage and those beside it.
const CLOSE: f32 = 0.7;
/// With this share, the subject is there but not the sentence.
const NEAR: f32 = 0.45;
/// So many of the nearest passages are tried.
const TRIED: usize = 6;

/// The numbers are passages of the `WindowText`.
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

/// What a person is shown, of a sentence, a message or any other item. Its route is the detail.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Kept,
    Cut,
    Gone,
    Unknown,
}

impl Fate {
    /// A symbol and a word.
    pub fn name(self) -> Text {
        let symbol = match self {
            Self::Kept => "✓ ",
            Self::Cut => "◐ ",
            Self::Gone => "✕ ",
            Self::Unknown => "? ",
        };
        Text::fixed(symbol) + Text::term("fate", self)
    }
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
            Self::Itself | Self::Missing | Self::OtherLanguage | Self::Unreadable => None,
        }
    }
}

pub(crate) fn find(message: &UserMessage, at: usize, window: &WindowText) -> Match {
    let (part, text) = (&message.parts[at], message.words(at));
    // "Yes" is an answer only beside its question.
    let found = match message.question(at).filter(|_| part.terms.len() < 2) {
        Some(question) => {
            let asked = terms(last_question(question).unwrap_or(question));
            reworded("", &[asked, part.terms.clone()].concat(), window)
        }
        None => match quoted(&part.flat, window).or_else(|| respelled(&part.flat, window)) {
            Some(Match::Verbatim(at) | Match::Close(at)) if settles(text, at, window) => {
                Match::Partial(at, Lack::Question)
            }
            Some(found) => found,
            None if part.says_something() && part.terms.len() >= 2 => {
                reworded(text, &part.terms, window)
            }
            None => Match::Missing,
        },
    };
    match window.summary {
        _ if found.is_kept() => found,
        Summary::Empty => found,
        Summary::Unreadable => Match::Unreadable,
        Summary::In(language) if part.role == Role::Paste || language.is_like(part.language) => {
            found
        }
        Summary::In(_) => match super::numbers::replaced(text, &part.terms, window) {
            Some(at) => Match::Partial(at, Lack::SameNumber),
            None => translated(part, window),
        },
    }
}

/// `words` are as `flat` gives them.
pub(crate) fn quoted(words: &str, window: &WindowText) -> Option<Match> {
    let is_short = words.len() < 20 && words.matches(' ').count() < 4;
    let (at, _) = window.quoting(words).find(|(at, before)| {
        let text = window.text(*at);
        // A word or two can stand anywhere by chance, and "push" stands in "never push".
        let is_deliberate = || {
            window.source(*at).is_prose
                && (text.contains(['"', '`', '“', '«', '「']) || flat(text) == words)
        };
        let last = before.trim_end().rsplit(' ').next().unwrap_or_default();
        (!is_short || is_deliberate()) && (last == "no" || !Cues::of(last).has(Cue::Denial))
    })?;
    Some(Match::Verbatim(at))
}

/// The same words in the summary, but for slips of the finger.
fn respelled(words: &str, window: &WindowText) -> Option<Match> {
    let own: Vec<&str> = words.split_whitespace().collect();
    let is_mended = |(own, theirs): (&str, &str)| {
        let (length, other) = (own.chars().count(), theirs.chars().count());
        // In a short word, one other letter makes another word: "tabs" and "tags".
        let is_slip =
            length.max(other) >= 5 || length != other || strsim::levenshtein(own, theirs) == 2;
        own == theirs
            || length.min(other) >= 3
                && is_slip
                && strsim::osa_distance(own, theirs) == 1
                && ![own, theirs].iter().any(|word| word.contains(|c: char| c.is_ascii_digit()))
                && Cues::of(own).has(Cue::Denial) == Cues::of(theirs).has(Cue::Denial)
                // A word that the window has too was spelled as it was meant.
                && window.quoting(&format!("{own} ")).next().is_none()
    };
    let mut alike = window.with_initials(&own).filter(|_| own.len() >= 2);
    let theirs = alike.find(|theirs| own.iter().copied().zip(theirs.split(' ')).all(is_mended))?;
    quoted(theirs, window)?.passage().map(Match::Close)
}

/// The passages that have the most of these terms in and beside them, with that share.
fn nearest(terms: &[Term], window: &WindowText) -> Vec<(usize, f32)> {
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
        let near = keys.iter().filter(|key| window.is_near(**key, at)).count();
        // What is only beside the passage counts for half.
        (at, (count + near) as f32 / 2.0 / keys.len() as f32)
    };
    let mut shares: Vec<(usize, f32)> = best.into_iter().take(TRIED).map(share).collect();
    shares.sort_by(|a, b| b.1.total_cmp(&a.1));
    shares
}

/// `terms` are those of `text`.
pub(crate) fn reworded(text: &str, terms: &[Term], window: &WindowText) -> Match {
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
            && main.iter().filter(|term| window.is_near(term.key, at)).count() as f32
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
    let differs =
        matches!(nearest, Match::Partial(_, Lack::SameNumber | Lack::SameSense | Lack::SameWord));
    let kept = judged.iter().find(|(found, share)| found.is_kept() && (!differs || *share >= best));
    kept.map_or(nearest, |(found, _)| *found)
}

/// Whether a window still knows that a task is open.
pub(crate) fn find_task(task: &str, window: &WindowText) -> Match {
    let mut mentions = nearest(&terms(task), window);
    mentions.retain(|(_, share)| *share >= MENTIONED);
    let calls_it_done = |at: usize| {
        let cues = [window.text(at), window.heading(at)].map(Cues::of);
        cues.iter().any(|cues| cues.opens_with(Cue::Done))
            && !cues.iter().any(|cues| cues.has(Cue::Open))
    };
    match (mentions.iter().find(|(at, _)| !calls_it_done(*at)), mentions.first(), window.summary) {
        (Some((at, _)), ..) => Match::Close(*at),
        (_, Some((at, _)), _) => Match::Partial(*at, Lack::Openness),
        (.., Summary::Unreadable) => Match::Unreadable,
        (.., Summary::In(language)) if !language.is_like(Language::of(task)) => {
            Match::OtherLanguage
        }
        (.., Summary::In(_) | Summary::Empty) => Match::Missing,
    }
}

/// Words do not carry over into another language. Names do, but they do not carry the sense.
fn translated(part: &Part, window: &WindowText) -> Match {
    let in_latin = matches!(part.language, Language::English | Language::OtherLatin);
    let is_name =
        |term: &&Term| term.kind == TermKind::Name || term.kind == TermKind::Latin && !in_latin;
    let names: Vec<Term> = part.terms.iter().filter(is_name).cloned().collect();
    let are_gone = names.len() >= 2 && nearest(&names, window).is_empty();
    if are_gone { Match::Missing } else { Match::OtherLanguage }
}
