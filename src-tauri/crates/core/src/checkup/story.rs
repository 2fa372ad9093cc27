//! Why each window filled: its largest causes, and the change that would have bought the most room.

use std::cmp::Reverse;

use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

use super::Adviser;
use super::levers::Lever;
use crate::transcript::{Category, Family, Millis, Origin};
use crate::window::{Tile, TileSource, Unrecorded, Window};
use crate::{Text, facts};

const CAUSES: usize = 3;

/// The requests from the start or a compaction to the next compaction or the end.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Stretch {
    /// The compaction that ended it.
    pub until: Option<usize>,
    pub requests: usize,
    /// Without long pauses.
    pub millis: Millis,
    /// The size of its first request.
    pub opening: u32,
    /// Its largest request, which the causes are of, and that one's size.
    pub peak: usize,
    pub tokens: u32,
    pub causes: Vec<Cause>,
    /// None where no change would have bought much.
    pub change: Option<Gain>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Cause {
    pub name: Text,
    pub family: Family,
    pub tokens: u32,
    /// The file, program or server that makes up a third of it or more.
    pub chiefly: Option<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Gain {
    pub text: Text,
    /// The room that it would have bought.
    pub tokens: u32,
}

/// What a tile is counted under.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Startup,
    /// The summary, and what came back with it.
    Carried,
    History,
    Work(Category),
}

/// The window at a stretch's peak.
pub(super) struct Peak {
    pub window: Window,
    /// The stretch's requests, in order.
    pub requests: Vec<usize>,
    pub until: Option<usize>,
}

impl Peak {
    pub fn source(&self, tile: &Tile) -> Source {
        let is_opening = tile.since <= self.requests[0];
        match tile.source {
            _ if tile.origin == Origin::Startup => Source::Startup,
            TileSource::Unrecorded(Unrecorded::Startup) => Source::Startup,
            _ if matches!(tile.origin, Origin::Compaction | Origin::PutBack | Origin::Pointer) => {
                Source::Carried
            }
            TileSource::Unrecorded(Unrecorded::PutBack) => Source::Carried,
            TileSource::Unrecorded(Unrecorded::History) => Source::History,
            TileSource::Unrecorded(Unrecorded::Hidden) => Source::Work(Category::Unrecorded),
            _ if is_opening && tile.family == Family::Setup => Source::Startup,
            TileSource::Item(_) | TileSource::Disk(_) => Source::Work(tile.category),
        }
    }

    fn causes(&self) -> Vec<Cause> {
        let mut sources: IndexMap<Source, Vec<&Tile>> = IndexMap::new();
        for tile in &self.window.tiles {
            sources.entry(self.source(tile)).or_default().push(tile);
        }
        let cause = |(source, tiles): (Source, Vec<&Tile>)| {
            let (name, family) = match source {
                Source::Startup => (facts::checkup_startup(), Family::Setup),
                Source::Carried => (facts::checkup_carried(), Family::Summary),
                Source::History => (facts::label_history(), Family::Unrecorded),
                Source::Work(Category::Unrecorded) => {
                    (Family::Unrecorded.into(), Family::Unrecorded)
                }
                Source::Work(category) => (category.into(), category.family()),
            };
            let tokens = tiles.iter().map(|tile| tile.tokens).sum();
            let chiefly = chief(tiles.iter().map(|tile| (*tile, tile.tokens)));
            let chiefly =
                chiefly.filter(|(_, own)| *own >= tokens / 3).map(|(name, _)| name.into());
            Cause { name, family, tokens, chiefly }
        };
        let mut causes: Vec<Cause> = sources.into_iter().map(cause).collect();
        causes.sort_by_key(|cause| Reverse(cause.tokens));
        causes.truncate(CAUSES);
        causes
    }
}

/// The file, program or server with the most of these tokens.
pub(super) fn chief<'a>(tiles: impl Iterator<Item = (&'a Tile, u32)>) -> Option<(&'a str, u32)> {
    let mut groups: IndexMap<&str, u32> = IndexMap::new();
    for (tile, tokens) in tiles {
        if let Some(group) = tile.group.as_ref().and_then(Text::as_quoted) {
            *groups.entry(group).or_default() += tokens;
        }
    }
    groups.into_iter().max_by_key(|(_, tokens)| *tokens)
}

impl Adviser<'_> {
    /// Also reports the changes that would have bought much.
    pub(super) fn story(&mut self) -> Vec<Stretch> {
        let (analysis, session) = (self.analysis, &self.analysis.session);
        let ends = session.compactions.iter().enumerate().map(|(at, one)| (Some(at), &one.before));
        let peaks: Vec<Peak> = (ends.chain([(None, &session.now)]))
            .filter_map(|(until, step)| {
                let requests = session.ancestors(step);
                let window = analysis.window(session.peak_of(requests.iter().copied())?).ok()?;
                Some(Peak { window, requests, until })
            })
            .collect();
        let levers: Vec<Vec<Lever>> = peaks.iter().map(|peak| self.levers(peak)).collect();
        let stretch = |(peak, levers): (&Peak, &Vec<Lever>)| Stretch {
            until: peak.until,
            requests: peak.requests.len(),
            millis: peak.requests[1..].iter().map(|at| session.time_spent(*at)).sum(),
            opening: session.requests[peak.requests[0]].tokens(),
            peak: peak.window.request.unwrap_or_default(),
            tokens: peak.window.tokens,
            causes: peak.causes(),
            change: levers.first().map(|lever| Gain { text: lever.change(), tokens: lever.tokens }),
        };
        let stretches = peaks.iter().zip(&levers).map(stretch).collect();
        self.report_levers(&levers);
        stretches
    }
}
