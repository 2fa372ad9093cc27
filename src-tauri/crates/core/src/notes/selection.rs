//! What goes in first, when not all fits.

use super::missing::MissingWords;
use super::quotation::opening;
use super::quotes::Quotes;
use crate::Analysis;
use crate::language::{Cue, TermKind};
use crate::matching::Match;
use crate::transcript::Origin;
use crate::turns::{Changes, Part};

/// In characters. An open message up to this length is quoted whole, and a longer one by its start.
pub(super) const OPEN_WHOLE: usize = 600;
/// Of a pasted document that is missing more than this, only the ends and the limits are quoted.
const PASTED: usize = 4000;
/// Before the summary can be read, what is less than a rule gets room up to this length of the whole.
const AT_ONCE: usize = 1700;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Open,
    /// A standing rule, or what a review says matters.
    Vital,
    Limit,
    Typed,
    /// A sentence of a long document. Those that set a limit and are wholly missing come first.
    Document(u8),
}

/// With `at_once`, no answered order or question is among them: only open turns and limits.
pub(super) fn select(
    analysis: &Analysis,
    missing: &[MissingWords],
    at_once: bool,
    quotes: &mut Quotes,
) {
    let mut ranked: Vec<(Rank, &MissingWords, Vec<usize>)> = Vec::new();
    for words in missing.iter().rev() {
        ranked.extend(ranks(analysis, words).into_iter().map(|(rank, parts)| (rank, words, parts)));
    }
    ranked.sort_by_key(|(rank, words, _)| (*rank, !words.is_open));
    let (changes, all) = (Changes::of(analysis), quotes.room);
    for (rank, MissingWords { message, is_open, .. }, parts) in ranked {
        let most = match rank {
            _ if !at_once => usize::MAX,
            Rank::Open | Rank::Vital => usize::MAX,
            Rank::Limit | Rank::Typed | Rank::Document(_) => {
                AT_ONCE.saturating_sub(all - quotes.room)
            }
        };
        // A passing limit that may have been lifted can wait for the summary.
        let is_due = !at_once
            || *is_open
            || rank == Rank::Vital
            || rank == Rank::Limit
                && most > 0
                && changes.after(analysis, message, parts[0]).is_empty();
        if is_due {
            quotes.add(message, parts, most);
        }
    }
}

fn ranks(analysis: &Analysis, words: &MissingWords) -> Vec<(Rank, Vec<usize>)> {
    let MissingWords { message, parts, vital, is_open } = words;
    let mut ranked: Vec<_> = vital.iter().map(|(at, _)| (Rank::Vital, vec![*at])).collect();
    if *is_open {
        ranked.push((
            Rank::Open,
            opening(message, OPEN_WHOLE / if message.is_document { 3 } else { 1 }),
        ));
    } else if !message.says_something() {
        return ranked;
    }
    let length: usize = parts.iter().map(|(at, _)| message.words(*at).chars().count()).sum();
    let is_pasted = length > PASTED && analysis.session.items[message.item].origin != Origin::Plan;
    let is_telling = |part: &Part| {
        [Cue::Rule, Cue::Denial, Cue::Condition].iter().any(|cue| part.cues.has(*cue))
            || !is_pasted && part.terms.iter().any(|term| term.kind == TermKind::Number)
    };
    for &(at, found) in parts {
        let part = &message.parts[at];
        let rank = match part.limit {
            Some(_) if part.is_rule() => Rank::Vital,
            Some(_) if !message.is_document => Rank::Limit,
            _ if !message.is_document => continue,
            // What the user wrote around a document stands at its start and its end.
            _ if is_pasted && (at < 3 || at + 3 >= message.parts.len()) => Rank::Typed,
            _ if is_pasted && !is_telling(part) => continue,
            _ if part.is_table_row => Rank::Document(4),
            _ => Rank::Document(
                2 * u8::from(!is_telling(part)) + u8::from(matches!(found, Match::Partial(..))),
            ),
        };
        ranked.push((rank, vec![at]));
    }
    ranked.extend(
        (!message.is_document).then(|| (Rank::Typed, parts.iter().map(|(at, _)| *at).collect())),
    );
    ranked
}
