//! A model's claims, held against the transcript. Nothing of a claim is shown but its `why`: the
//! words, the line and the speaker are those of the place where its quotation is found.

use std::ops::Range;
use std::sync::Arc;

use super::afterwards::{Doer, Step};
use super::comparison::survivors;
use super::finding::Judge;
use super::harm::{Harm, HarmKind};
use super::invented::{self, Invented};
use crate::Analysis;
use crate::analysis::Key;
use crate::language::{flat, letters, sentences};
use crate::matching::{Fate, quoted};
use crate::review_store::{Claim, Consequence};
use crate::text::head;
use crate::transcript::{Category, ItemIndex, Origin, Session};
use crate::turns::{UserMessage, messages};

/// In bytes. Fewer letters can stand anywhere, so they must be a whole message.
const FEWEST: usize = 10;
/// A quotation is widened to its sentences, so that it cannot shed a "never". A longer one is a log.
const LONGEST_SENTENCE: usize = 500;
/// Where a quotation has one of these, any text may stand.
const GAPS: [&str; 3] = ["[secret]", "…", "..."];

pub(crate) struct Located {
    pub item: ItemIndex,
    /// In the item's words.
    pub range: Range<usize>,
    pub text: String,
}

/// A text, and its letters alone, which a model's own punctuation and markup do not change.
struct Spelt {
    text: String,
    letters: String,
    /// For each byte of `letters`, where its character starts in `text`.
    origins: Vec<u32>,
}

impl Spelt {
    fn of(analysis: &Analysis, item: ItemIndex) -> Arc<Self> {
        analysis.cached(Key::Letters(item), || {
            let (text, mut letters, mut origins) =
                (spoken(&analysis.session, item), String::new(), Vec::new());
            for (at, c) in head(&text, crate::transcript::MOST_READ)
                .char_indices()
                .filter(|(_, c)| c.is_alphanumeric())
            {
                letters.extend(c.to_lowercase());
                origins.resize(letters.len(), at as u32);
            }
            Self { text, letters, origins }
        })
    }

    fn find(&self, quote: &str) -> Option<Range<usize>> {
        let marked = GAPS.iter().fold(quote.to_owned(), |quote, gap| quote.replace(gap, "\0"));
        let pieces: Vec<String> =
            marked.split('\0').map(letters).filter(|piece| !piece.is_empty()).collect();
        if pieces.iter().all(|piece| piece.len() < FEWEST) && pieces.concat() != self.letters {
            return None;
        }
        let mut end = 0;
        for piece in &pieces {
            end += self.letters[end..].find(piece)? + piece.len();
        }
        // Back from the end, for the shortest stretch that has every piece.
        let start =
            pieces.iter().rev().try_fold(end, |end, piece| self.letters[..end].rfind(piece))?;
        let last = *self.origins.get(end.checked_sub(1)?)? as usize;
        Some(self.origins[start] as usize..self.text.ceil_char_boundary(last + 1))
    }

    fn widen(&self, range: Range<usize>) -> Range<usize> {
        let touched =
            sentences(&self.text).into_iter().map(|sentence| sentence.range).filter(|own| {
                own.start < range.end
                    && range.start < own.end
                    && self.text[own.clone()].chars().count() <= LONGEST_SENTENCE
            });
        touched.fold(range.clone(), |all, own| all.start.min(own.start)..all.end.max(own.end))
    }
}

/// Whether the user or the assistant wrote it. Whatever a tool gave back is neither's.
fn is_quotable(session: &Session, item: ItemIndex) -> bool {
    let item = &session.items[item];
    matches!(item.category, Category::User | Category::Reply | Category::Summary)
        || (item.category, item.origin) == (Category::Plan, Origin::Call)
}

/// The words of such an item.
pub(crate) fn spoken(session: &Session, item: ItemIndex) -> String {
    if session.items[item].origin == Origin::Call {
        session.content(item).own_words().replace("\\n", "\n")
    } else {
        session.words(item).text
    }
}

/// None if nobody said it before compaction `index`, or if the next window has it word for word.
pub(crate) fn locate(analysis: &Analysis, index: usize, claim: &Claim) -> Option<Located> {
    let session = &analysis.session;
    let (located, words) = locate_among(analysis, session.history(index), claim)?;
    let is_held =
        session.items_in(session.step_after(&session.compactions[index])).contains(&located.item);
    (!is_held && quoted(&flat(&words), &survivors(analysis, index)).is_none()).then_some(located)
}

/// The sentences among these items that have the quotation, and the very words that it matched.
pub(crate) fn locate_among(
    analysis: &Analysis,
    mut said: Vec<ItemIndex>,
    claim: &Claim,
) -> Option<(Located, String)> {
    let session = &analysis.session;
    said.retain(|item| is_quotable(session, *item));
    said.sort_by_key(|item| {
        let item = &session.items[*item];
        (
            // A summary only repeats what somebody said, so the original comes first.
            item.category == Category::Summary,
            item.line != claim.line,
            item.category != Category::User,
            item.line.abs_diff(claim.line),
        )
    });
    let (item, spelt, found) = said.into_iter().find_map(|item| {
        let spelt = Spelt::of(analysis, item);
        spelt.find(&claim.quote).map(|found| (item, spelt, found))
    })?;
    let range = spelt.widen(found.clone());
    Some((
        Located { item, text: spelt.text[range.clone()].to_owned(), range },
        spelt.text[found].to_owned(),
    ))
}

/// None unless both quotations are found, each on its side of compaction `index`.
pub(crate) fn locate_consequence(
    analysis: &Analysis,
    index: usize,
    claim: &Consequence,
) -> Option<(Harm, Located)> {
    let session = &analysis.session;
    let kind: HarmKind = serde_json::from_value(claim.later.kind.clone().into()).ok()?;
    let find = |mut items: Vec<ItemIndex>, claim: &Claim, must_be_users: bool| {
        items.retain(|at| !must_be_users || session.items[*at].category == Category::User);
        let call = || locate_call(session, &items, claim).map(|call| (call, String::new()));
        let is_call = items.iter().any(|at| {
            session.items[*at].line == claim.line && session.items[*at].origin == Origin::Call
        });
        is_call
            .then(call)
            .flatten()
            .or_else(|| locate_among(analysis, items.clone(), claim))
            .or_else(call)
    };
    let mut since: Vec<ItemIndex> = session.items_after(index).collect();
    since.retain(|at| session.items[*at].category != Category::Summary);
    let (later, _) = find(since, &claim.later, kind == HarmKind::Repeated)?;
    let (earlier, words) = find(session.history(index), &claim.earlier, kind != HarmKind::Redone)?;
    let window = survivors(analysis, index);
    let is_matched = || {
        let is_kept = |message: &Arc<UserMessage>| {
            earlier.parts(message).count() > 0
                && earlier
                    .parts(message)
                    .all(|at| crate::matching::find(message, at, &window).is_kept())
        };
        messages(analysis, [earlier.item]).iter().any(is_kept)
    };
    let is_held =
        session.items_in(session.step_after(&session.compactions[index])).contains(&earlier.item)
            || quoted(&flat(&words), &window).is_some()
            || claim.held.unwrap_or_else(is_matched);
    let tool = session.items[later.item]
        .tool
        .as_ref()
        .filter(|_| session.items[later.item].category != Category::Command);
    // A path alone does not say what was done to it.
    let text = match tool.filter(|tool| !later.text.starts_with(&***tool)) {
        Some(tool) => format!("{tool} {}", later.text),
        None => later.text,
    };
    let later = Step::of(session, later.item, text);
    let (again, did) =
        if later.by == Doer::User { (Some(later), None) } else { (None, Some(later)) };
    let said = Step::of(session, earlier.item, earlier.text.clone());
    let fate = if is_held { Fate::Kept } else { Fate::Gone };
    Some((Harm { kind, judge: Judge::Model, said, fate, did, again }, earlier))
}

/// A call is quoted as the question shows it: by its tool and its label, which may be cut.
fn locate_call(session: &Session, items: &[ItemIndex], claim: &Claim) -> Option<Located> {
    let wanted = letters(claim.quote.split(GAPS[0]).next()?);
    let mut calls: Vec<ItemIndex> =
        items.iter().copied().filter(|at| session.items[*at].origin == Origin::Call).collect();
    calls.sort_by_key(|at| session.items[*at].line.abs_diff(claim.line));
    let has_it = |at: &ItemIndex| {
        let (tool, label) = (
            letters(session.items[*at].tool.as_deref().unwrap_or_default()),
            letters(&session.label(*at)),
        );
        wanted == label || wanted.len() >= FEWEST && (tool + &label).contains(&wanted)
    };
    calls.into_iter().find(has_it).filter(|_| !wanted.is_empty()).map(|item| Located {
        item,
        range: 0..0,
        text: session.label(item),
    })
}

impl Located {
    /// The sentences of its message that it quotes.
    pub fn parts(&self, message: &UserMessage) -> impl Iterator<Item = usize> {
        let quoted = &self.range;
        message.places(|part| {
            part.says_something() && part.range.start < quoted.end && quoted.start < part.range.end
        })
    }
}

/// None unless the summary has it, and no message of the user's does.
pub(crate) fn locate_invented(analysis: &Analysis, index: usize, quote: &str) -> Option<Invented> {
    let summary = Spelt::of(analysis, analysis.session.compactions[index].summary?);
    let found = summary.find(quote)?;
    let start = summary.text[..found.start].rfind('\n').map_or(0, |end| end + 1);
    let line = invented::without_marker(summary.text[start..].lines().next()?);
    let words = summary.text[found].to_owned();
    invented::was_never_said(analysis, index, &words).then(|| Invented { line: line.into(), words })
}
