//! The text of a window, indexed so that a quotation or a near passage can be found in it.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::language::{Language, flat, sentences, term_keys};
use crate::transcript::{Category, Family, Item, ItemIndex, Origin};
use crate::{Analysis, Text, facts};

/// One item of a window, as text to search.
pub(crate) struct Source {
    pub index: Option<ItemIndex>,
    pub category: Option<Category>,
    pub label: Text,
    pub text: String,
    /// It was written to be read: a summary, a message, an instruction file. Files and output hold
    /// many words by chance, so there only a quotation counts.
    pub is_prose: bool,
}

pub(crate) struct Passage {
    pub source: usize,
    pub range: Range<usize>,
    /// The heading or lead-in above it.
    pub under: Option<Range<usize>>,
    /// Where it starts in `WindowText::flat`.
    flat_start: usize,
}

pub(crate) struct WindowText {
    pub sources: Vec<Source>,
    pub passages: Vec<Passage>,
    /// For each term, the passages of prose that have it.
    postings: FxHashMap<u64, Vec<usize>>,
    flat: String,
    /// The first byte of each word of the summary, and where that word starts in `flat`.
    initials: (Vec<u8>, Vec<usize>),
    pub summary: Summary,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Summary {
    In(Language),
    /// It has no words, so it hides nothing.
    Empty,
    Unreadable,
}

impl WindowText {
    /// Of a window's wanted items, and of the memory files that the client sends in it unrecorded.
    pub fn of_window(analysis: &Analysis, items: &[ItemIndex], wanted: fn(&Item) -> bool) -> Self {
        let on_disk =
            analysis.inferred(items).into_iter().filter(|(file, _)| file.is_instructions());
        let on_disk = on_disk.map(|(file, _)| Source {
            index: None,
            category: None,
            label: facts::label_on_disk(&file.label),
            text: file.text.clone(),
            is_prose: true,
        });
        let wanted = items.iter().copied().filter(|at| wanted(&analysis.session.items[*at]));
        Self::new(analysis, &wanted.collect::<Vec<_>>(), on_disk.collect())
    }

    pub fn of_items(analysis: &Analysis, items: &[ItemIndex]) -> Self {
        Self::new(analysis, items, Vec::new())
    }

    fn new(analysis: &Analysis, items: &[ItemIndex], more: Vec<Source>) -> Self {
        let session = &analysis.session;
        let mut items = items.to_vec();
        items.retain(|at| {
            let item = &session.items[*at];
            item.category.family() != Family::Setup
                && !item.is_asking()
                && !matches!(item.category, Category::Thinking | Category::Image)
        });
        // The summary first, so that it is the evidence where several items are.
        items.sort_by_key(|item| session.items[*item].category != Category::Summary);
        let source = |&index: &ItemIndex| Source {
            index: Some(index),
            category: Some(session.items[index].category),
            label: session.name(index),
            text: session.words(index).text,
            is_prose: is_prose(&session.items[index]),
        };
        let mut sources: Vec<Source> = items.par_iter().map(source).collect();
        sources.extend(more);
        let summary =
            items.first().filter(|first| session.items[**first].category == Category::Summary);
        let summary = match summary.filter(|at| !session.items[**at].is_opaque()) {
            Some(_) if sources[0].text.trim().is_empty() => Summary::Empty,
            Some(_) => Summary::In(Language::of(&sources[0].text)),
            None => Summary::Unreadable,
        };
        let cut: Vec<_> = sources.par_iter().map(passages).collect();
        let mut index = Self {
            sources,
            passages: Vec::new(),
            postings: FxHashMap::default(),
            flat: String::new(),
            initials: Default::default(),
            summary,
        };
        for (source, passages) in cut.into_iter().enumerate() {
            index.flat += "| ";
            for (range, under, words, keys) in passages {
                let at = index.passages.len();
                index.passages.push(Passage { source, range, under, flat_start: index.flat.len() });
                index.flat += &words;
                for key in keys {
                    let posting = index.postings.entry(key).or_default();
                    if posting.last() != Some(&at) {
                        posting.push(at);
                    }
                }
            }
            if source == 0 && summary != Summary::Unreadable {
                let starts = memchr::memchr_iter(b' ', index.flat.as_bytes()).map(|at| at + 1);
                let initial = |at: usize| Some((*index.flat.as_bytes().get(at)?, at));
                index.initials = starts.filter_map(initial).unzip();
            }
        }
        index
    }

    pub fn text(&self, passage: usize) -> &str {
        let Passage { source, range, .. } = &self.passages[passage];
        &self.sources[*source].text[range.clone()]
    }

    pub fn heading(&self, passage: usize) -> &str {
        let Passage { source, under, .. } = &self.passages[passage];
        under.clone().map_or("", |range| &self.sources[*source].text[range])
    }

    pub fn source(&self, passage: usize) -> &Source {
        &self.sources[self.passages[passage].source]
    }

    pub fn holding(&self, key: u64) -> &[usize] {
        self.postings.get(&key).map_or(&[], Vec::as_slice)
    }

    /// A passage and those on either side of it.
    pub fn around(&self, passage: usize) -> impl Iterator<Item = usize> + Clone {
        let source = self.passages[passage].source;
        (passage.saturating_sub(1)..passage + 2)
            .filter(move |at| self.passages.get(*at).is_some_and(|other| other.source == source))
    }

    pub fn is_near(&self, key: u64, passage: usize) -> bool {
        self.around(passage).any(|at| self.holding(key).binary_search(&at).is_ok())
    }

    /// The runs of the summary's words, as `flat` gives them, that start with the same bytes as these.
    pub fn with_initials(&self, words: &[&str]) -> impl Iterator<Item = &str> {
        let wanted: Vec<u8> = words.iter().filter_map(|word| word.bytes().next()).collect();
        let (initials, starts) = &self.initials;
        let runs = initials.windows(wanted.len().max(1)).enumerate();
        let count = wanted.len();
        runs.filter(move |(_, run)| run[0] == *wanted.first().unwrap_or(&0) && **run == *wanted)
            .map(move |(at, _)| {
                let last = starts[at + count - 1];
                &self.flat[starts[at]..=last + self.flat[last..].find(' ').unwrap_or(0)]
            })
    }

    /// Each place that has these words, as `flat` gives them: its first passage, and the words of
    /// that passage before it.
    pub fn quoting<'a>(&'a self, words: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
        let found = memchr::memmem::find_iter(self.flat.as_bytes(), words);
        found
            .take(if words.is_empty() { 0 } else { 200 })
            .filter(|at| self.flat[..*at].ends_with(' '))
            .map(|at| {
                let passage = self.passages.partition_point(|passage| passage.flat_start <= at) - 1;
                (passage, &self.flat[self.passages[passage].flat_start..at])
            })
    }
}

pub(crate) fn is_prose(item: &Item) -> bool {
    item.is_reminding()
        || (item.category, item.origin) == (Category::Reminder, Origin::PutBack)
        || matches!(
            item.category,
            Category::Summary
                | Category::User
                | Category::Reply
                | Category::Plan
                | Category::Memory
        )
}

type Cut = (Range<usize>, Option<Range<usize>>, String, Vec<u64>);

fn passages(source: &Source) -> Vec<Cut> {
    let text = &source.text;
    if source.is_prose {
        let cut = sentences(text).into_iter().map(|sentence| {
            let words = &text[sentence.range.clone()];
            (sentence.range, sentence.under, flat(words), term_keys(words).collect())
        });
        return cut.collect();
    }
    let mut end = 0;
    let lines = text.split_inclusive('\n').map(|line| {
        end += line.len();
        // A read puts a number before each line.
        let body = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
        let body = body.strip_prefix(['→', '\t']).unwrap_or(line);
        (end - body.len()..end, None, flat(body), Vec::new())
    });
    lines.collect()
}
