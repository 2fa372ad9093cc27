//! The route of each item from the window before a compaction into the window after it.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use ts_rs::TS;

use super::comparison::compare;
use super::{Fate, WordRoute};
use crate::analysis::About;
use crate::text::{head, key};
use crate::transcript::{Category, Compaction, Family, Item, ItemIndex, Millis, Origin, Trigger};
use crate::window::{Gap, Tile, TileSource, Window};
use crate::{Analysis, Result, paths};

/// An item is summarised when this share of its rare terms is in the summary.
const FAIR_SHARE: f64 = 0.4;
/// Content counts as whole when this share of its lines is there.
const NEARLY_ALL: f64 = 0.9;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Diff {
    pub line: u32,
    pub time: Option<Millis>,
    pub trigger: Trigger,
    pub focus: Option<String>,
    pub partial: bool,
    /// The billed sizes of the requests on either side.
    pub before: Option<u32>,
    pub after: Option<u32>,
    pub summary: Option<ItemIndex>,
    /// Every item of the window before, those not yet sent included.
    pub items: Vec<Routed>,
    /// Every item of the window after; the route is the one it came by.
    pub arrivals: Vec<Routed>,
    pub caveats: Vec<Caveat>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Routed {
    #[serde(flatten)]
    pub tile: Tile,
    pub route: Route,
    pub fate: Fate,
    /// How much of it is in the window after, from 0 to 1, where that was measured.
    pub share: Option<f32>,
}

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

/// A reason why the diff may not be the whole story.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Caveat {
    /// No request has followed yet.
    Provisional,
    EarlierHistory,
    PutBackUnrecorded,
    NoSummary,
    KeptUnrecorded,
    Estimated,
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

    pub fn name(self) -> String {
        use crate::say;
        match self {
            Self::StillThere => say!("still there"),
            Self::Reloaded => say!("reloaded from disk"),
            Self::Verbatim => say!("word for word"),
            Self::Reattached => say!("re-attached"),
            Self::CutShort => say!("cut short"),
            Self::Summarised => say!("summarised"),
            Self::NamedOnly => say!("named only"),
            Self::Unknown => say!("cannot tell"),
            Self::Dropped => say!("dropped"),
            Self::New => say!("new"),
        }
    }
}

impl Caveat {
    pub fn text(self) -> String {
        use crate::say;
        match self {
            Self::Provisional => say!(
                "No request has followed this compaction yet. The window after is built from the summary, the kept messages and the attachments."
            ),
            Self::EarlierHistory => {
                say!("The conversation began before this file, so the diff is incomplete.")
            }
            Self::PutBackUnrecorded => say!(
                "This client version does not record what it put back. Up to five recent files, the skills in use and the plan may have returned."
            ),
            Self::KeptUnrecorded => say!(
                "This client does not record which messages it keeps beside the summary. Some that are shown as gone may have stayed."
            ),
            Self::Estimated => {
                say!("This client records no sizes. All are estimates from the length of the text.")
            }
            Self::NoSummary => {
                say!("The summary is missing or encrypted, so nothing could be judged against it.")
            }
        }
    }
}

/// `index` counts from 0.
pub fn diff(analysis: &Analysis, index: usize) -> Result<Arc<Diff>> {
    let compaction = analysis.compaction(index)?;
    Ok(analysis.cached(About::Compaction(index), || follow_items(analysis, index, compaction)))
}

fn follow_items(analysis: &Analysis, index: usize, compaction: &Compaction) -> Diff {
    let (before, after) = (analysis.window_before(compaction), analysis.window_after(compaction));
    let texts = |window: &Window| -> Vec<String> {
        let text = |tile: &Tile| match tile.category {
            Category::Image => String::new(),
            _ => head(&analysis.text(tile), crate::transcript::MOST_READ).to_owned(),
        };
        window.tiles.par_iter().map(text).collect()
    };
    let (before_texts, after_texts) = (texts(&before), texts(&after));
    let judge = Judge::new(analysis, &before_texts, &after, &after_texts, compaction.summary);
    let mut came_by: FxHashMap<usize, Route> = FxHashMap::default();
    let verdicts: Vec<_> = (0..before.tiles.len())
        .into_par_iter()
        .map(|at| judge.route(&before.tiles[at], at, &before_texts[at]))
        .collect();
    let history =
        before.tiles.iter().any(|tile| matches!(tile.source, TileSource::Gap(Gap::History)));
    let said = compare(analysis, index);
    let said: FxHashMap<_, _> =
        said.messages.iter().map(|message| (Some(message.said.item), message.route())).collect();
    let items = before
        .tiles
        .into_iter()
        .zip(verdicts)
        .map(|(tile, verdict)| {
            if let Some(heir) = verdict.heir {
                came_by
                    .entry(heir)
                    .and_modify(|best| *best = verdict.route.min(*best))
                    .or_insert(verdict.route);
            }
            // The user's messages have the fate of their words.
            let (fate, route, share) = match said.get(&tile.index) {
                Some(&(fate, WordRoute::Verbatim)) => (fate, Route::Verbatim, None),
                Some(&(fate @ (Fate::Kept | Fate::Cut), _)) => (fate, Route::Summarised, None),
                Some(&(fate @ Fate::Gone, _)) => (fate, Route::Dropped, None),
                Some(&(fate @ Fate::Unknown, _)) => (fate, Route::Unknown, None),
                None => {
                    (verdict.route.fate(), verdict.route, verdict.share.map(|share| share as f32))
                }
            };
            Routed { tile, route, fate, share }
        })
        .collect();
    let arrivals = after.tiles.iter().enumerate().map(|(at, tile)| {
        let route = match came_by.get(&at) {
            _ if tile.index.is_some() && tile.index == compaction.summary => Route::Summarised,
            Some(route) => *route,
            None if matches!(tile.source, TileSource::Gap(_)) => Route::Unknown,
            None => Route::New,
        };
        Routed { tile: tile.clone(), route, fate: route.fate(), share: None }
    });
    let caveats = [
        (Caveat::Provisional, compaction.next_request().is_none()),
        (Caveat::EarlierHistory, history || compaction.before.base.is_none()),
        (Caveat::KeptUnrecorded, analysis.session.about.hides_kept),
        (Caveat::Estimated, analysis.session.about.estimated),
        (Caveat::PutBackUnrecorded, !analysis.session.about.recorded.attachments),
        (
            Caveat::NoSummary,
            compaction.summary.is_none_or(|summary| analysis.session.items[summary].is_opaque()),
        ),
    ];
    let (billed_before, billed_after) = analysis.session.sizes_around(compaction);
    Diff {
        line: compaction.line,
        time: compaction.time,
        trigger: compaction.trigger,
        focus: compaction.focus.clone(),
        partial: compaction.partial,
        before: billed_before,
        after: billed_after,
        summary: compaction.summary,
        items,
        arrivals: arrivals.collect(),
        caveats: caveats
            .into_iter()
            .filter(|(_, applies)| *applies)
            .map(|(caveat, _)| caveat)
            .collect(),
    }
}

struct Verdict {
    route: Route,
    share: Option<f64>,
    /// The tile of the window after that carries it on.
    heir: Option<usize>,
}

struct Judge<'a> {
    analysis: &'a Analysis,
    after: &'a Window,
    by_id: FxHashMap<&'a str, usize>,
    /// The lines of each tile after.
    lines: Vec<FxHashSet<u64>>,
    /// The summary, in lower case with single spaces.
    summary: String,
    summary_terms: FxHashSet<u64>,
    summary_is_readable: bool,
    /// The rare terms of each tile before.
    rare: Vec<Vec<u64>>,
}

impl<'a> Judge<'a> {
    fn new(
        analysis: &'a Analysis,
        before: &[String],
        after: &'a Window,
        after_texts: &[String],
        summary: Option<ItemIndex>,
    ) -> Self {
        let text =
            summary.map(|summary| analysis.session.content(summary).text).unwrap_or_default();
        let held: Vec<FxHashSet<u64>> = before.par_iter().map(|text| terms(text)).collect();
        let mut holders: FxHashMap<u64, usize> = FxHashMap::default();
        for term in held.iter().flatten() {
            *holders.entry(*term).or_default() += 1;
        }
        let most = (before.len() / 25).max(3);
        Self {
            analysis,
            after,
            by_id: after.tiles.iter().enumerate().map(|(at, tile)| (&*tile.id, at)).collect(),
            lines: after_texts.iter().map(|text| lines(text).collect()).collect(),
            summary_terms: terms(&text),
            summary_is_readable: !text.is_empty(),
            summary: flatten(&text),
            rare: held
                .into_iter()
                .map(|terms| terms.into_iter().filter(|term| holders[term] <= most).collect())
                .collect(),
        }
    }

    fn route(&self, tile: &Tile, at: usize, text: &str) -> Verdict {
        let plain = |route, heir| Verdict { route, share: None, heir };
        let same = self.by_id.get(&*tile.id).copied();
        match (&tile.source, same) {
            (TileSource::Gap(Gap::Startup), _) => return plain(Route::StillThere, same),
            (TileSource::Gap(_), _) => return plain(Route::Unknown, None),
            (_, Some(_)) if tile.family == Family::Setup => return plain(Route::StillThere, same),
            (_, Some(_))
                if tile.from_disk
                    || tile.category == Category::Memory && tile.origin == Origin::Startup =>
            {
                return plain(Route::Reloaded, same);
            }
            (_, Some(_)) => return plain(Route::Verbatim, same),
            _ => {}
        }
        self.carried_on(tile, text).unwrap_or_else(|| self.in_summary(tile, at))
    }

    fn item(&self, tile: &Tile) -> Option<&'a Item> {
        tile.index.map(|index| &self.analysis.session.items[index])
    }

    /// The file or skill that a tile is about.
    fn subject(&self, tile: &'a Tile) -> Option<String> {
        match self.item(tile).and_then(|item| item.path.as_deref()) {
            Some(path) => Some(paths::shorten(path, &self.analysis.session.about.project)),
            None => tile.group.clone().filter(|_| matches!(tile.family, Family::Memory)),
        }
    }

    /// Looks for another item after that is the same file, skill or listing.
    fn carried_on(&self, tile: &'a Tile, text: &str) -> Option<Verdict> {
        let mut tiles = self.after.tiles.iter();
        if tile.family == Family::Setup {
            let heir = tiles
                .position(|other| (other.category, &other.label) == (tile.category, &tile.label))?;
            return Some(Verdict { route: Route::StillThere, share: None, heir: Some(heir) });
        }
        let subject = self.subject(tile)?;
        let has_content = |other: &Tile| match other.origin {
            Origin::Startup | Origin::OnDemand | Origin::PutBack | Origin::Attached => true,
            Origin::Result => other.category == Category::File,
            _ => false,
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
        Some(Verdict { route, share, heir: Some(heir) })
    }

    fn in_summary(&self, tile: &'a Tile, at: usize) -> Verdict {
        let verdict = |route, share| Verdict { route, share, heir: None };
        let subject = self.subject(tile);
        let pointer = self.after.tiles.iter().position(|other| {
            other.origin == Origin::Pointer && subject.is_some() && self.subject(other) == subject
        });
        if !self.summary_is_readable {
            return verdict(Route::Unknown, None);
        }
        // A mention is not the content, so the words of the item's own name do not count.
        let name =
            if tile.origin == Origin::Reply { FxHashSet::default() } else { terms(&tile.label) };
        let rare: Vec<&u64> = self.rare[at].iter().filter(|term| !name.contains(term)).collect();
        let found = rare.iter().filter(|term| self.summary_terms.contains(term)).count();
        let share = (!rare.is_empty()).then(|| found as f64 / rare.len() as f64);
        if found >= 3 && share >= Some(FAIR_SHARE) {
            verdict(Route::Summarised, share)
        } else if pointer.is_some() || self.is_named(tile, subject) {
            Verdict { route: Route::NamedOnly, share, heir: pointer }
        } else {
            verdict(Route::Dropped, share)
        }
    }

    fn is_named(&self, tile: &Tile, subject: Option<String>) -> bool {
        let name = match (subject, tile.category) {
            (Some(path), _) => {
                // A bare file name is enough, unless the summary gives it another folder.
                let file = flatten(paths::file_name(&path));
                let mut mentions = self.summary.match_indices(&file);
                let bare = |at: usize| {
                    !self.summary[..at]
                        .ends_with(|c: char| c.is_alphanumeric() || "/\\_-.".contains(c))
                };
                if mentions.any(|(at, _)| bare(at)) {
                    return true;
                }
                let parts: Vec<&str> = path.rsplit('/').take(2).collect();
                return matches!(parts[..], [file, folder] if self.summary.replace('\\', "/").contains(&flatten(&format!("{folder}/{file}"))))
                    || parts.len() == 1 && self.summary.contains(&format!("/{file}"));
            }
            (None, Category::Command) => tile
                .label
                .split(['|', '&', ';', '>', '…'])
                .next()
                .unwrap_or_default()
                .trim_end_matches(" 2"),
            (None, Category::Web | Category::Subagent) => tile.label.trim_end_matches('…'),
            _ => return false,
        };
        name.len() >= 6 && self.summary.contains(&flatten(name))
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

#[cfg(test)]
#[path = "routes_tests.rs"]
mod tests;
