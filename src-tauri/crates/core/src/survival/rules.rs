//! Which sentences are standing rules, and which a later message took back.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::said::{Part, Role, Said, messages};
use crate::analysis::{About, Analysis};
use crate::language::{Cue, Cues, Language, TermKind, clauses, flat};
use crate::text::is_cjk;
use crate::transcript::ItemIndex;

/// Only the clear cases. "Always" also describes, as in "it always fails", so in English an order
/// must start with its cue. Elsewhere word order does not tell.
pub(super) fn is_standing(text: &str, cues: Cues, language: Language) -> bool {
    if text.ends_with(['?', '？', ':'])
        || cues.has(Cue::Passing)
        || cues.opens_with(Cue::Withdrawal)
    {
        return false;
    }
    cues.opens_with(Cue::Prohibition) && !(flat(text).starts_with("never ") && describes(text))
        || cues.has(Cue::Prohibition) && text.contains(is_cjk)
        || cues.has(Cue::Standing)
            && (language != Language::English
                || clauses(text).into_iter().any(|clause| orders(&text[clause])))
}

fn orders(clause: &str) -> bool {
    Cues::of(clause).opens_with(Cue::Standing) && !describes(clause)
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

/// For each sentence that no longer holds, by its message and its place there: the message that
/// withdrew it, or gave its subject another number or the opposite sense.
#[derive(Default)]
pub(crate) struct Overruled(FxHashMap<(ItemIndex, usize), ItemIndex>);

type Sentence<'a> = (&'a Said, usize, &'a Part);

impl Overruled {
    pub fn of(analysis: &Analysis) -> Arc<Self> {
        analysis.cached(About::Session, || {
            Self::among(&messages(analysis, 0..analysis.session.items.len()))
        })
    }

    /// Whether that happened before the item `end`.
    pub fn before(&self, end: ItemIndex, item: ItemIndex, part: usize) -> bool {
        self.0.get(&(item, part)).is_some_and(|by| *by < end)
    }

    fn among(all: &[Arc<Said>]) -> Self {
        let mut overruled = FxHashMap::default();
        let mut earlier: Vec<Sentence> = Vec::new();
        let mut holders: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for said in all {
            let previous = earlier.last().map(|(said, ..)| said.item);
            // A pasted document takes nothing back.
            for new in said.parts.iter().filter(|_| !said.is_document) {
                let withdraws = new.cues.has(Cue::Withdrawal);
                let mut ended: Vec<&Sentence> = Vec::new();
                if withdraws && new.terms.len() <= 1 && said.parts.len() == 1 {
                    // A bare "never mind" takes back the message before it.
                    let last =
                        earlier.iter().rev().take_while(|(said, ..)| Some(said.item) == previous);
                    ended.extend(last.filter(|(said, ..)| !said.is_document));
                } else if withdraws || new.role == Role::Rule || !numbers(new).is_empty() {
                    let mut postings: Vec<_> =
                        new.terms.iter().filter_map(|term| holders.get(&term.key)).collect();
                    postings.sort_by_key(|posting| posting.len());
                    let candidates = postings.into_iter().take(3).flatten();
                    ended.extend(
                        candidates.map(|at| &earlier[*at]).filter(|(.., old)| overrules(new, old)),
                    );
                }
                for (old, at, _) in ended {
                    overruled.entry((old.item, *at)).or_insert(said.item);
                }
            }
            for (at, part) in
                said.parts.iter().enumerate().filter(|(_, part)| part.says_something())
            {
                part.terms
                    .iter()
                    .for_each(|term| holders.entry(term.key).or_default().push(earlier.len()));
                earlier.push((said, at, part));
            }
        }
        Self(overruled)
    }
}

fn numbers(part: &Part) -> FxHashSet<u64> {
    part.terms.iter().filter(|term| term.kind == TermKind::Number).map(|term| term.key).collect()
}

fn overrules(new: &Part, old: &Part) -> bool {
    // Of the words of one, how many there are and how many the other has.
    let overlap = |one: &Part, other: &Part| {
        let words = one.terms.iter().filter(|term| term.kind != TermKind::Number);
        let shared = words.clone().filter(|term| other.terms.iter().any(|own| own.key == term.key));
        (shared.count(), words.count())
    };
    let (shared, all) = overlap(old, new);
    if new.cues.has(Cue::Withdrawal) {
        return shared > 0 && shared * 2 >= all;
    }
    if shared < 2 || shared < all || overlap(new, old).1 > shared + 1 {
        return false;
    }
    let (before, now) = (numbers(old), numbers(new));
    let revalued =
        !before.is_empty() && !now.is_empty() && before != now && old.cues.has(Cue::Rule);
    revalued || new.role == Role::Rule && old.cues.has(Cue::Negation) != new.cues.has(Cue::Negation)
}

/// The standing rules of the conversation as it is now, in order. One that was said twice stands
/// at its last saying.
pub(crate) fn standing(analysis: &Analysis) -> Vec<(Arc<Said>, usize)> {
    let (overruled, session) = (Overruled::of(analysis), &analysis.session);
    let all = messages(analysis, session.history(session.compactions.len()));
    let mut seen = FxHashSet::default();
    let mut rules: Vec<_> = (all.iter().rev())
        .flat_map(|said| {
            said.parts.iter().enumerate().rev().map(move |(at, part)| (said, at, part))
        })
        .filter(|(said, at, part)| {
            part.role == Role::Rule
                && !overruled.before(usize::MAX, said.item, *at)
                && seen.insert(&part.flat)
        })
        .map(|(said, at, _)| (said.clone(), at))
        .collect();
    rules.reverse();
    rules
}
