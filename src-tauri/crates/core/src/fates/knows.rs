//! "Does it still know…": whether a phrase is in a window, and if not, when it left.

use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;
use ts_rs::TS;

use crate::language::{Language, Phrase, terms};
use crate::matching::{Excerpt, Lack, Match, Summary, WindowText, excerpt, reworded};
use crate::transcript::{Category, Event, EventKind, ItemIndex, Origin, Session};
use crate::window::{Moment, Tile};
use crate::{Analysis, Result, Text, facts};

const MOST_SIGHTINGS: usize = 12;

type Finder = fn(&Phrase, &str) -> Option<Range<usize>>;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Knowledge {
    pub presence: Presence,
    pub sentence: Text,
    /// The event at which it left, if it did.
    #[serde(skip)]
    pub left_at: Option<Event>,
    /// Those in the window first.
    pub sightings: Vec<Sighting>,
    /// How many further ones are not listed.
    pub more: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Presence {
    Held,
    Reworded,
    /// The window has its subject with another number, or in the opposite sense.
    Contradicted,
    /// A file whose name is in the window, and whose content no longer is.
    NamedOnly,
    Left,
    /// It may be inside something that cannot be read, or in another language.
    Unsure,
    Later,
    Never,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Sighting {
    pub index: Option<ItemIndex>,
    pub line: Option<u32>,
    pub category: Category,
    pub label: Text,
    pub held: bool,
    pub text: Excerpt,
}

pub fn knows(analysis: &Analysis, text: &str, moment: Moment) -> Result<Knowledge> {
    let (session, phrase) = (&analysis.session, Phrase::new(text)?);
    let mut tiles = analysis.window_at(moment)?.tiles;
    tiles.retain(|tile| (tile.tokens > 0 || !tile.shrunk) && tile.category != Category::Image);
    tiles.retain(|tile| tile.index.is_none_or(|at| !session.items[at].is_asking()));
    let (until, held) =
        (line_of(session, moment), tiles.iter().filter_map(|tile| tile.index).collect::<Vec<_>>());
    let in_tile = |tile: &Tile, find: Finder| {
        let text = analysis.text(tile);
        let (line, category, label) = (tile.line, tile.category, tile.label.clone());
        let text = excerpt(&text, find(&phrase, &text)?);
        Some(Sighting { index: tile.index, line, category, label, held: true, text })
    };
    let in_window = |find: Finder| -> Vec<Sighting> {
        tiles.par_iter().rev().filter_map(|tile| in_tile(tile, find)).collect()
    };
    let mut sightings = in_window(Phrase::affirmed);
    let denied = if sightings.is_empty() { in_window(Phrase::first) } else { Vec::new() };
    let mut doubt = None;
    let is_denied = !denied.is_empty();
    let (presence, last_held) = if is_denied {
        sightings = denied;
        (Presence::Contradicted, None)
    } else if sightings.is_empty() {
        let window = WindowText::of_window(analysis, &held, |_| true);
        let (presence, passage) = match reworded(text, &terms(text), &window) {
            Match::Close(at) => (Some(Presence::Reworded), Some(at)),
            Match::Partial(at, Lack::SameNumber | Lack::SameSense) => {
                (Some(Presence::Contradicted), Some(at))
            }
            Match::Itself
            | Match::Verbatim(_)
            | Match::Partial(..)
            | Match::Missing
            | Match::OtherLanguage
            | Match::Unreadable => (None, None),
        };
        sightings.extend(passage.and_then(|at| {
            let source = window.source(at);
            Some(sighting(
                session,
                source.index?,
                &source.text,
                window.passages[at].range.clone(),
                true,
            ))
        }));
        let mut found = everywhere(session, &phrase, Phrase::first);
        if found.is_empty() {
            found = everywhere(session, &phrase, Phrase::scattered);
        }
        found.iter_mut().for_each(|one| one.held = one.index.is_some_and(|at| held.contains(&at)));
        let presence = presence.or(found.iter().any(|one| one.held).then_some(Presence::Reworded));
        let (earlier, later): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|found| found.line < Some(until));
        let last = earlier
            .iter()
            .filter_map(|found| found.index)
            .find(|at| !session.items[*at].is_asking());
        let is_summarised = tiles.iter().any(|tile| tile.category == Category::Summary);
        doubt = Some(window.summary).filter(|summary| match summary {
            Summary::Empty => false,
            Summary::Unreadable => is_summarised,
            Summary::In(language) => !language.is_like(Language::of(text)),
        });
        let presence = presence.unwrap_or(match last {
            Some(_) if doubt.is_some() => Presence::Unsure,
            Some(_) => Presence::Left,
            None if later.is_empty() => Presence::Never,
            None => Presence::Later,
        });
        sightings.extend(earlier.into_iter().chain(later));
        (presence, last)
    } else {
        let gone = last_read_if_gone(session, &phrase, until, &held);
        (if gone.is_some() { Presence::NamedOnly } else { Presence::Held }, gone)
    };
    let left_at = last_held.and_then(|item| departure(session, item, until));
    let when = when(session, left_at.as_ref());
    let sentence = match presence {
        Presence::Held => facts::knows_held(sightings.len()),
        Presence::Reworded => facts::knows_reworded(),
        Presence::Contradicted if is_denied => facts::knows_denied(),
        Presence::Contradicted => facts::knows_contradicted(),
        Presence::NamedOnly => facts::knows_name_only(when),
        Presence::Left => facts::knows_left(when),
        Presence::Unsure if doubt == Some(Summary::Unreadable) => {
            facts::knows_maybe_encrypted(when)
        }
        Presence::Unsure => facts::knows_maybe_translated(when),
        Presence::Later => facts::knows_later(),
        Presence::Never => facts::knows_never(),
    };
    let more = sightings.len().saturating_sub(MOST_SIGHTINGS);
    sightings.truncate(MOST_SIGHTINGS);
    Ok(Knowledge { presence, sentence, left_at, sightings, more })
}

/// If the phrase names a file, and the window holds no read of it.
fn last_read_if_gone(
    session: &Session,
    phrase: &Phrase,
    until: u32,
    held: &[ItemIndex],
) -> Option<ItemIndex> {
    let is_read = |at: &ItemIndex| {
        let item = &session.items[*at];
        item.line < until
            && !matches!(item.origin, Origin::Call | Origin::Pointer)
            && matches!(item.category, Category::File | Category::Memory)
            && item
                .path
                .as_ref()
                .is_some_and(|path| phrase.places(path).any(|found| found.end == path.len()))
    };
    let reads: FxHashSet<ItemIndex> = (0..session.items.len()).filter(is_read).collect();
    reads.iter().max().copied().filter(|_| !held.iter().any(|item| reads.contains(item)))
}

/// Everything on an earlier line had been said at that moment.
fn line_of(session: &Session, moment: Moment) -> u32 {
    match moment {
        Moment::Request(request) => session.requests[request].line,
        Moment::Before(index) => session.compactions[index].line,
        Moment::After(index) => session.compactions[index]
            .next_request()
            .map_or(u32::MAX, |next| session.requests[next].line),
        Moment::Now => u32::MAX,
    }
}

/// The newest first.
fn everywhere(session: &Session, phrase: &Phrase, find: Finder) -> Vec<Sighting> {
    let items: Vec<ItemIndex> = (0..session.items.len()).rev().collect();
    (items.par_chunks(32))
        .flat_map_iter(|items| items.iter().zip(session.contents(items)))
        .filter_map(|(index, content)| {
            Some(sighting(session, *index, &content.text, find(phrase, &content.text)?, false))
        })
        .collect()
}

fn sighting(
    session: &Session,
    index: ItemIndex,
    text: &str,
    range: Range<usize>,
    held: bool,
) -> Sighting {
    let item = &session.items[index];
    Sighting {
        index: Some(index),
        line: Some(item.line),
        category: item.category,
        label: session.name(index),
        held,
        text: excerpt(text, range),
    }
}

/// The first event after the last request that held the item.
fn departure(session: &Session, item: ItemIndex, until: u32) -> Option<Event> {
    let sources = session.requests.iter().zip(session.sent_with(item));
    let last = sources.rev().find(|(request, held)| *held && request.line < until);
    let from = last.map_or(session.items[item].line, |(request, _)| request.line);
    session
        .events
        .iter()
        .find(|event| {
            event.line > from && event.line <= until && event.kind != EventKind::FailedCompaction
        })
        .cloned()
}

fn when(session: &Session, left_at: Option<&Event>) -> Text {
    match left_at.map(|event| (event.kind, event.line)) {
        Some((EventKind::Compaction, line)) => facts::knows_at_compaction(
            session.compactions.partition_point(|compaction| compaction.line <= line),
        ),
        Some((EventKind::Clearing, _)) => facts::knows_at_clearing(),
        Some((EventKind::Rewind, _)) => facts::knows_at_rewind(),
        Some((EventKind::ModelSwitch, _)) => facts::knows_at_model_switch(),
        Some((EventKind::Drop | EventKind::FailedCompaction, _)) | None => {
            facts::knows_at_unknown()
        }
    }
}
