//! Looks for an item of the window before a compaction among those after it, and in the summary.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use ts_rs::TS;

use crate::matching::Fate;
use crate::text::key;
use crate::transcript::{Category, Family, Item, ItemIndex, Origin};
use crate::window::{Tile, TileId, TileSource, Unrecorded, Window};
use crate::{Analysis, Text, paths};

/// An item is summarised when this share of its rare terms is in the summary.
const FAIR_SHARE: f64 = 0.4;
/// Content counts as whole when this share of its lines is there.
const NEARLY_ALL: f64 = 0.9;

/// From best kept to worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Route {
    StillThere,
    Reloaded,
    Verbatim,
    Reattached,
    CutShort,
    Summarised,
    NamedOnly,
    /// The transcript cannot tell.
    Unknown,
    Dropped,
    /// Only in the window after.
    New,
}

impl Route {
    pub fn fate(self) -> Fate {
        match self {
            Self::StillThere | Self::Reloaded | Self::Verbatim | Self::Reattached | Self::New => {
                Fate::Kept
            }
            Self::CutShort | Self::Summarised => Fate::Cut,
            Self::NamedOnly | Self::Dropped => Fate::Gone,
            Self::Unknown => Fate::Unknown,
        }
    }
}

pub(super) struct Routing {
    pub route: Route,
    pub share: Option<f64>,
    /// The tile of the window after that carries it on.
    pub heir: Option<usize>,
}

pub(super) struct Router<'a> {
    analysis: &'a Analysis,
    after: &'a Window,
    by_id: FxHashMap<&'a TileId, usize>,
    /// The lines of each tile after.
    lines: Vec<FxHashSet<u64>>,
    /// The summary, in lower case with single spaces.
    summary: String,
    summary_terms: FxHashSet<u64>,
    summary_is_readable: bool,
    /// The rare terms of each tile before.
    rare: Vec<Vec<u64>>,
}

impl<'a> Router<'a> {
    pub fn new(
        analysis: &'a Analysis,
        before: &[String],
        after: &'a Window,
        after_texts: &[String],
        summary: Option<ItemIndex>,
    ) -> Self {
        let text =
            summary.map(|summary| analysis.session.content(summary).text).unwrap_or_default();
        let held: Vec<FxHashSet<u64>> = before.par_iter().map(|text| terms(text)).collect();
        let mut sources: FxHashMap<u64, usize> = FxHashMap::default();
        for term in held.iter().flatten() {
            *sources.entry(*term).or_default() += 1;
        }
        let most = (before.len() / 25).max(3);
        Self {
            analysis,
            after,
            by_id: after.tiles.iter().enumerate().map(|(at, tile)| (&tile.id, at)).collect(),
            lines: after_texts.iter().map(|text| lines(text).collect()).collect(),
            summary_terms: terms(&text),
            summary_is_readable: (after.tiles.iter())
                .filter(|tile| tile.category == Category::Summary)
                .any(|tile| tile.index.is_some_and(|at| !analysis.session.items[at].is_opaque())),
            summary: flatten(&text),
            rare: held
                .into_iter()
                .map(|terms| terms.into_iter().filter(|term| sources[term] <= most).collect())
                .collect(),
        }
    }

    pub fn route(&self, tile: &Tile, at: usize, text: &str) -> Routing {
        let plain = |route, heir| Routing { route, share: None, heir };
        let same = self.by_id.get(&tile.id).copied();
        match (&tile.source, same) {
            (TileSource::Unrecorded(Unrecorded::Startup), _) => plain(Route::StillThere, same),
            (TileSource::Unrecorded(_), _) => plain(Route::Unknown, None),
            (_, None) => self.carried_on(tile, text).unwrap_or_else(|| self.in_summary(tile, at)),
            _ if tile.family == Family::Setup => plain(Route::StillThere, same),
            _ if tile.from_disk
                || (tile.category, tile.origin) == (Category::Memory, Origin::Startup) =>
            {
                plain(Route::Reloaded, same)
            }
            (TileSource::Item(_) | TileSource::Disk(_), Some(_)) => plain(Route::Verbatim, same),
        }
    }

    fn item(&self, tile: &Tile) -> Option<&'a Item> {
        tile.index.map(|index| &self.analysis.session.items[index])
    }

    /// The file or skill that a tile is about.
    fn subject(&self, tile: &'a Tile) -> Option<String> {
        match self.item(tile).and_then(|item| item.path.as_deref()) {
            Some(path) => Some(paths::shorten(path, &self.analysis.session.info.project)),
            None => tile
                .group
                .as_ref()
                .map(Text::to_string)
                .filter(|_| matches!(tile.family, Family::Memory)),
        }
    }

    /// Looks for another item after that is the same file, skill or listing.
    fn carried_on(&self, tile: &'a Tile, text: &str) -> Option<Routing> {
        let mut tiles = self.after.tiles.iter();
        if tile.family == Family::Setup {
            let heir = tiles
                .position(|other| (other.category, &other.label) == (tile.category, &tile.label))?;
            return Some(Routing { route: Route::StillThere, share: None, heir: Some(heir) });
        }
        let subject = self.subject(tile)?;
        let has_content = |other: &Tile| {
            matches!(
                other.origin,
                Origin::Startup | Origin::OnDemand | Origin::PutBack | Origin::Attached
            ) || (other.category, other.origin) == (Category::File, Origin::Result)
        };
        let heir = tiles.position(|other| {
            has_content(other) && self.subject(other).as_ref() == Some(&subject)
        })?;
        let other = &self.after.tiles[heir];
        let own: FxHashSet<u64> = lines(text).collect();
        let is_content =
            tile.origin != Origin::Call && tile.category != Category::Edit && own.len() > 3;
        let share = is_content.then(|| {
            own.iter().filter(|line| self.lines[heir].contains(line)).count() as f64
                / own.len() as f64
        });
        let route = match share {
            _ if other.category == Category::Memory => Route::Reloaded,
            // A file is read afresh, so it may differ; it is cut only if it is also shorter.
            Some(share) if share < NEARLY_ALL && self.lines[heir].len() < own.len() / 4 * 3 => {
                Route::CutShort
            }
            _ => Route::Reattached,
        };
        Some(Routing { route, share, heir: Some(heir) })
    }

    fn in_summary(&self, tile: &'a Tile, at: usize) -> Routing {
        let routing = |route, share| Routing { route, share, heir: None };
        let subject = self.subject(tile);
        let pointer = self.after.tiles.iter().position(|other| {
            other.origin == Origin::Pointer && subject.is_some() && self.subject(other) == subject
        });
        if !self.summary_is_readable {
            return routing(Route::Unknown, None);
        }
        // A mention is not the content, so the words of the item's own name do not count.
        let name = if tile.origin == Origin::Reply {
            FxHashSet::default()
        } else {
            terms(&tile.label.to_string())
        };
        let rare: Vec<&u64> = self.rare[at].iter().filter(|term| !name.contains(term)).collect();
        let found = rare.iter().filter(|term| self.summary_terms.contains(term)).count();
        let share = (!rare.is_empty()).then(|| found as f64 / rare.len() as f64);
        if found >= 3 && share >= Some(FAIR_SHARE) {
            routing(Route::Summarised, share)
        } else if pointer.is_some()
            || subject.map_or_else(|| self.names_call(tile), |path| self.names_file(&path))
        {
            Routing { route: Route::NamedOnly, share, heir: pointer }
        } else {
            routing(Route::Dropped, share)
        }
    }

    /// A bare file name is enough, unless the summary gives it another folder.
    fn names_file(&self, path: &str) -> bool {
        let file = flatten(paths::file_name(path));
        let folder = path.rsplit('/').nth(1).map(flatten).unwrap_or_default();
        self.summary.match_indices(&file).any(|(at, _)| {
            let before = &self.summary[..at];
            match before.strip_suffix(['/', '\\']) {
                Some(folders) => folders.ends_with(&folder),
                None => !before.ends_with(|c: char| c.is_alphanumeric() || "_-.".contains(c)),
            }
        })
    }

    fn names_call(&self, tile: &Tile) -> bool {
        let mut name = tile.label.as_quoted().unwrap_or_default().trim_end_matches('…');
        if tile.category == Category::Command {
            name = name
                .split(['|', '&', ';', '>', '…'])
                .next()
                .unwrap_or_default()
                .trim_end_matches(" 2");
        }
        matches!(tile.category, Category::Command | Category::Web | Category::Subagent)
            && name.len() >= 6
            && self.summary.contains(&flatten(name))
    }
}

fn flatten(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// The lines that say something, without the numbers that a read puts in front.
fn lines(text: &str) -> impl Iterator<Item = u64> {
    let bare = |line| {
        str::trim_start_matches(line, |c: char| c.is_ascii_digit() || c.is_whitespace() || c == '→')
            .trim_end()
    };
    text.lines().map(bare).filter(|line| line.len() > 8).map(key)
}

/// Words and identifiers of four letters or more; pairs of characters where words have no spaces.
fn terms(text: &str) -> FxHashSet<u64> {
    let mut terms = FxHashSet::default();
    for word in text.split(|c: char| !c.is_alphanumeric() && c != '_') {
        if word.chars().any(crate::text::is_cjk) {
            let letters: Vec<char> = word.chars().collect();
            terms.extend(letters.windows(2).map(key));
        } else if word.len() >= 4 && !word.bytes().all(|byte| byte.is_ascii_digit()) {
            terms.insert(key(&word.to_lowercase()));
        }
    }
    terms
}

terms!(Route => "route");
