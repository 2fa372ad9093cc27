//! Matching, part one: a body of text, indexed by sentence, and the passage nearest to a statement.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::language::{Language, Term, TermKind, letters, sentences, term_keys};
use crate::text::head;
use crate::transcript::{Category, ItemIndex};

/// Of a longer item, only the start is indexed.
const MOST_BYTES: usize = 120_000;
/// What a term counts for when it is not in the passage itself but in the one beside it.
const BESIDE: f32 = 0.75;
/// Files and tool output hold many words by chance, so a match there counts for less.
const INCIDENTAL: f32 = 0.8;

/// One item of a window, as text to search.
pub(crate) struct Holder {
    pub index: Option<ItemIndex>,
    pub category: Category,
    pub label: String,
    pub text: String,
}

pub(crate) struct Survivors {
    pub holders: Vec<Holder>,
    passages: Vec<Passage>,
    postings: FxHashMap<u64, Vec<usize>>,
    /// The terms of the summary and of the kept messages.
    spoken: FxHashSet<u64>,
    /// Each holder's letters, for finding quotations.
    letters: Vec<String>,
    /// That of the summary, if there is one that can be read.
    pub language: Option<Language>,
}

#[derive(Debug, Clone)]
pub(crate) struct Passage {
    pub holder: usize,
    pub range: Range<usize>,
}

/// How much of a statement is in the passage nearest to it.
pub(crate) struct Match {
    pub passage: Option<Passage>,
    /// With the passages on either side.
    pub around: Range<usize>,
    /// For each of the statement's terms, from 0 to 1: how much of it is near, and how much anywhere.
    pub near: Vec<f32>,
    pub anywhere: Vec<f32>,
}

impl Holder {
    fn is_spoken(&self) -> bool {
        matches!(
            self.category,
            Category::Summary | Category::User | Category::Reply | Category::Plan
        )
    }
}

impl Survivors {
    pub fn new(holders: Vec<Holder>) -> Self {
        let indexed: Vec<Vec<(Range<usize>, Vec<u64>)>> = (holders.par_iter())
            .map(|holder| {
                let text = head(&holder.text, MOST_BYTES);
                sentences(text)
                    .into_iter()
                    .map(|sentence| {
                        (sentence.range.clone(), term_keys(&text[sentence.range]).collect())
                    })
                    .collect()
            })
            .collect();
        let summary = holders
            .iter()
            .find(|holder| holder.category == Category::Summary && !holder.text.is_empty());
        let mut survivors = Self {
            passages: Vec::new(),
            postings: FxHashMap::default(),
            spoken: FxHashSet::default(),
            letters: holders.iter().map(|holder| letters(head(&holder.text, MOST_BYTES))).collect(),
            language: summary.map(|summary| Language::of(&summary.text)),
            holders,
        };
        for (holder, passages) in indexed.into_iter().enumerate() {
            for (range, keys) in passages {
                let at = survivors.passages.len();
                survivors.passages.push(Passage { holder, range });
                if survivors.holders[holder].is_spoken() {
                    survivors.spoken.extend(&keys);
                }
                for key in keys {
                    let posting = survivors.postings.entry(key).or_default();
                    if posting.last() != Some(&at) {
                        posting.push(at);
                    }
                }
            }
        }
        survivors
    }

    /// The holder that has this text word for word.
    pub fn quoting(&self, text: &str) -> Option<usize> {
        let wanted = letters(text);
        // A word or two can be in a file by chance.
        let counts = |at: usize| wanted.len() >= if self.holders[at].is_spoken() { 6 } else { 20 };
        (0..self.holders.len()).find(|at| counts(*at) && self.letters[*at].contains(&wanted))
    }

    /// Rarer terms say more about whether a statement is there.
    pub fn weight(&self, term: &Term) -> f32 {
        let spoken = |passage: &&usize| self.holders[self.passages[**passage].holder].is_spoken();
        let holding = self
            .postings
            .get(&term.key)
            .map_or(0, |passages| passages.iter().filter(spoken).count());
        let rarity = 1.0 / (1.0 + holding.saturating_sub(2) as f32 / 12.0);
        rarity * if term.kind == TermKind::Name { 1.3 } else { 1.0 }
    }

    /// `weights` has one entry for each term. `within` limits the search to one holder.
    pub fn nearest(&self, terms: &[Term], weights: &[f32], within: Option<usize>) -> Match {
        let keys = || terms.iter().flat_map(|term| [&term.key].into_iter().chain(&term.parts));
        let mut candidates: Vec<usize> =
            keys().filter_map(|key| self.postings.get(key)).flatten().copied().collect();
        candidates.sort_unstable();
        candidates.dedup();
        candidates.retain(|at| within.is_none_or(|holder| self.passages[*at].holder == holder));
        let score = |at: &usize| {
            terms
                .iter()
                .zip(weights)
                .map(|(term, weight)| weight * self.near(term, *at))
                .sum::<f32>()
        };
        let best = candidates
            .iter()
            .rev()
            .map(|at| (score(at), *at))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, at)| at);
        let near: Vec<f32> =
            terms.iter().map(|term| best.map_or(0.0, |at| self.near(term, at))).collect();
        let anywhere = terms
            .iter()
            .zip(&near)
            .map(|(term, near)| presence(term, |key| self.spoken.contains(&key)).max(*near));
        let range = |at: usize| &self.passages[at].range;
        Match {
            passage: best.map(|at| self.passages[at].clone()),
            around: best.map_or(0..0, |at| {
                let beside = self.beside(at);
                range(*beside.start()).start..range(*beside.end()).end
            }),
            anywhere: anywhere.collect(),
            near,
        }
    }

    fn beside(&self, at: usize) -> std::ops::RangeInclusive<usize> {
        let same = |other: &usize| {
            self.passages.get(*other).is_some_and(|other| other.holder == self.passages[at].holder)
        };
        at.checked_sub(1).filter(same).unwrap_or(at)..=Some(at + 1).filter(same).unwrap_or(at)
    }

    fn near(&self, term: &Term, at: usize) -> f32 {
        let holds = |passage: usize, key: u64| {
            self.postings.get(&key).is_some_and(|passages| passages.binary_search(&passage).is_ok())
        };
        let here = presence(term, |key| holds(at, key));
        let beside =
            || presence(term, |key| self.beside(at).any(|passage| holds(passage, key))) * BESIDE;
        let holder = &self.holders[self.passages[at].holder];
        let deliberate =
            holder.is_spoken() || matches!(holder.category, Category::Memory | Category::Reminder);
        (if here < BESIDE { here.max(beside()) } else { here })
            * if deliberate { 1.0 } else { INCIDENTAL }
    }
}

/// 1 if the term is there; up to a half if only words of its name are.
fn presence(term: &Term, has: impl Fn(u64) -> bool) -> f32 {
    if has(term.key) {
        return 1.0;
    }
    let found = term.parts.iter().filter(|part| has(**part)).count();
    found as f32 / term.parts.len().max(2) as f32 * 0.6
}
