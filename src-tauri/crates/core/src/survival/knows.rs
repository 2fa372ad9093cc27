//! "Does it still know…": whether a phrase is in a window, and if not, when it left.

use std::ops::Range;

use rayon::prelude::*;
use regex::{Regex, RegexBuilder};
use rustc_hash::FxHashSet;
use serde::Serialize;
use ts_rs::TS;

use super::excerpt::{Excerpt, excerpt};
use super::survivors::Survivors;
use crate::language::terms;
use crate::transcript::{Category, Event, EventKind, ItemIndex, Origin};
use crate::window::{Moment, Tile};
use crate::{Analysis, Error, Result, say};

const MOST_SIGHTINGS: usize = 12;
const LONGEST_PHRASE: usize = 2000;
/// A passage with this share of the phrase's terms says it in other words.
const REWORDED: f32 = 0.75;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Knowledge {
    pub presence: Presence,
    pub sentence: String,
    /// The event at which it left, if it did.
    pub left_at: Option<Event>,
    /// Those in the window first.
    pub sightings: Vec<Sighting>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Presence {
    Held,
    Reworded,
    /// A file whose name is in the window, and whose content no longer is.
    NamedOnly,
    Left,
    /// It may be inside something that cannot be read.
    Unsure,
    Later,
    Never,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Sighting {
    pub index: Option<ItemIndex>,
    pub line: Option<u32>,
    pub category: Category,
    pub label: String,
    pub held: bool,
    pub text: Excerpt,
}

impl Analysis {
    pub fn knows(&self, phrase: &str, moment: Moment) -> Result<Knowledge> {
        let (session, pattern) = (&self.session, pattern(phrase)?);
        let mut tiles = self.window_at(moment)?.tiles;
        tiles.retain(|tile| tile.tokens > 0 || !tile.shrunk);
        let until = self.line_of(moment);
        let mut sightings: Vec<Sighting> = (tiles.par_iter().rev())
            .filter(|tile| tile.category != Category::Image)
            .filter_map(|tile| {
                let text = self.text(tile);
                let text = excerpt(&text, pattern.find(&text)?.range(), &[]);
                Some(Sighting {
                    index: tile.index,
                    line: tile.line,
                    category: tile.category,
                    label: tile.label.clone(),
                    held: true,
                    text,
                })
            })
            .collect();
        let held: FxHashSet<ItemIndex> = tiles.iter().filter_map(|tile| tile.index).collect();
        let read = |at: &ItemIndex| {
            let item = &session.items[*at];
            item.line < until
                && !matches!(item.origin, Origin::Call | Origin::Pointer)
                && matches!(item.category, Category::File | Category::Memory)
                && item.path.as_ref().is_some_and(|path| {
                    pattern.find_iter(path).any(|found| found.end() == path.len())
                })
        };
        let reads: Vec<ItemIndex> = (0..session.items.len()).filter(read).collect();
        let (presence, last_held) = if !sightings.is_empty() {
            let gone = reads.last().filter(|_| !reads.iter().any(|read| held.contains(read)));
            (if gone.is_some() { Presence::NamedOnly } else { Presence::Held }, gone.copied())
        } else {
            sightings.extend(self.reworded(phrase, &tiles));
            let reworded = !sightings.is_empty();
            let (earlier, later): (Vec<_>, Vec<_>) =
                self.everywhere(&pattern).into_iter().partition(|found| found.line < Some(until));
            let last = earlier.first().and_then(|found| found.index);
            let sealed = tiles.iter().any(|tile| {
                tile.category == Category::Summary
                    && tile.index.is_some_and(|at| session.items[at].is_opaque())
            });
            let presence = match last {
                _ if reworded => Presence::Reworded,
                Some(_) if sealed => Presence::Unsure,
                Some(_) => Presence::Left,
                None if later.is_empty() => Presence::Never,
                None => Presence::Later,
            };
            sightings.extend(earlier.into_iter().chain(later));
            (presence, last)
        };
        let places = sightings.len();
        sightings.truncate(MOST_SIGHTINGS);
        let left_at = last_held.and_then(|item| self.departure(item, until));
        Ok(Knowledge {
            sentence: self.answer(presence, places, left_at.as_ref()),
            presence,
            left_at,
            sightings,
        })
    }

    /// Everything on an earlier line had been said at that moment.
    fn line_of(&self, moment: Moment) -> u32 {
        match moment {
            Moment::Request(request) => self.session.requests[request].line,
            Moment::Before(index) => self.session.compactions[index].line,
            Moment::After(index) => self.session.compactions[index]
                .next_request()
                .map_or(u32::MAX, |next| self.session.requests[next].line),
            Moment::Now => u32::MAX,
        }
    }

    /// The newest first.
    fn everywhere(&self, pattern: &Regex) -> Vec<Sighting> {
        let items: Vec<ItemIndex> = (0..self.session.items.len()).rev().collect();
        (items.par_chunks(32))
            .flat_map_iter(|items| items.iter().zip(self.session.contents(items)))
            .filter_map(|(index, content)| {
                Some(self.sighting(
                    *index,
                    &content.text,
                    pattern.find(&content.text)?.range(),
                    false,
                ))
            })
            .collect()
    }

    fn reworded(&self, phrase: &str, tiles: &[Tile]) -> Option<Sighting> {
        let terms = Some(terms(phrase)).filter(|terms| terms.len() >= 2)?;
        let spoken = tiles.iter().filter(|tile| {
            matches!(
                tile.category,
                Category::Summary | Category::User | Category::Reply | Category::Memory
            )
        });
        let survivors =
            Survivors::new(self.holders(spoken.filter_map(|tile| tile.index).collect()));
        let found = survivors.nearest(&terms, &vec![1.0; terms.len()], None);
        let passage = found
            .passage
            .filter(|_| found.near.iter().sum::<f32>() >= REWORDED * terms.len() as f32)?;
        let holder = &survivors.holders[passage.holder];
        Some(self.sighting(holder.index?, &holder.text, passage.range, true))
    }

    fn sighting(&self, index: ItemIndex, text: &str, range: Range<usize>, held: bool) -> Sighting {
        let item = &self.session.items[index];
        Sighting {
            index: Some(index),
            line: Some(item.line),
            category: item.category,
            label: self.session.label(index),
            held,
            text: excerpt(text, range, &[]),
        }
    }

    /// The first event after the last request that held the item.
    fn departure(&self, item: ItemIndex, until: u32) -> Option<Event> {
        let session = &self.session;
        let holders = session.requests.iter().zip(session.sent_with(item));
        let last = holders.rev().find(|(request, held)| *held && request.line < until);
        let from = last.map_or(session.items[item].line, |(request, _)| request.line);
        session.events.iter().find(|event| event.line > from && event.line <= until).cloned()
    }

    fn answer(&self, presence: Presence, places: usize, left_at: Option<&Event>) -> String {
        let when = match left_at.map(|event| (event.kind, event.line)) {
            Some((EventKind::Compaction, line)) => {
                say!(
                    "at compaction #{n}",
                    n = self
                        .session
                        .compactions
                        .partition_point(|compaction| compaction.line <= line)
                )
            }
            Some((EventKind::Clearing, _)) => say!("when old tool results were cleared"),
            Some((EventKind::Rewind, _)) => say!("at a rewind"),
            Some((EventKind::ModelSwitch, _)) => say!("at a model switch"),
            Some((EventKind::Drop, _)) | None => say!("with no record of why"),
        };
        match presence {
            Presence::Held => {
                say!("Yes. It is in the window, in {n} {n|place|places}.", n = places)
            }
            Presence::Reworded => {
                say!("Probably. The window has something like it, in other words.")
            }
            Presence::NamedOnly => {
                say!("Only by name. The content left the window {when}.", when = when)
            }
            Presence::Left => say!("No. It left the window {when}.", when = when),
            Presence::Unsure => say!(
                "Cannot tell. It left the window {when}, but may be in the encrypted summary.",
                when = when
            ),
            Presence::Later => say!("Not yet. It comes up later in the session."),
            Presence::Never => say!("No. It is nowhere in this session's transcript."),
        }
    }
}

/// The phrase as text, whatever its case, spacing, slashes and Markdown emphasis.
fn pattern(phrase: &str) -> Result<Regex> {
    let word =
        |word: &str| word.split(['/', '\\']).map(regex::escape).collect::<Vec<_>>().join(r"[/\\]");
    let words: Vec<String> = phrase.split_whitespace().map(word).collect();
    let built = (!words.is_empty() && phrase.len() <= LONGEST_PHRASE)
        .then(|| RegexBuilder::new(&words.join(r"[\s*`]+")).case_insensitive(true).build());
    built.and_then(|built| built.ok()).ok_or_else(|| {
        Error::NotFound(say!("give a phrase of 1 to {most} bytes", most = LONGEST_PHRASE))
    })
}
