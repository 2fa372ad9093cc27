//! The route of each item from the window before a compaction into the window after it.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use ts_rs::TS;

use super::comparison::compare;
use super::finding::WordRoute;
use super::router::{Route, Router};
use crate::analysis::Key;
use crate::matching::Fate;
use crate::text::head;
use crate::transcript::{Category, Compaction, ItemIndex, Millis, Origin, Trigger};
use crate::window::{Tile, TileSource, Unrecorded, Window};
use crate::{Analysis, Result, Text, facts};

#[derive(Debug, Clone, Serialize, TS)]
pub struct Diff {
    pub line: u32,
    pub time: Option<Millis>,
    pub trigger: Trigger,
    pub focus: Option<String>,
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

impl Diff {
    /// What hooks added to the window after, if anything.
    pub fn hooks_part(&self) -> Option<Text> {
        let added = self.arrivals.iter().filter(|item| item.tile.origin == Origin::Hook);
        let size = added.map(|item| item.tile.tokens).reduce(|a, b| a + b)?;
        Some(facts::verdict_hook_added(size))
    }
}

/// `index` counts from 0.
pub fn diff(analysis: &Analysis, index: usize) -> Result<Arc<Diff>> {
    let compaction = analysis.compaction(index)?;
    Ok(analysis.cached(Key::Diff(index), || follow_items(analysis, index, compaction)))
}

fn follow_items(analysis: &Analysis, index: usize, compaction: &Compaction) -> Diff {
    let (before, after) = (analysis.window_before(compaction), analysis.window_after(compaction));
    let texts = |window: &Window| -> Vec<String> {
        let text = |tile: &Tile| {
            if tile.category == Category::Image {
                String::new()
            } else {
                head(&analysis.text(tile), crate::transcript::MOST_READ).to_owned()
            }
        };
        window.tiles.par_iter().map(text).collect()
    };
    let (before_texts, after_texts) = (texts(&before), texts(&after));
    let router = Router::new(analysis, &before_texts, &after, &after_texts, compaction.summary);
    let mut came_by: FxHashMap<usize, Route> = FxHashMap::default();
    let routings: Vec<_> = (0..before.tiles.len())
        .into_par_iter()
        .map(|at| router.route(&before.tiles[at], at, &before_texts[at]))
        .collect();
    let history = before
        .tiles
        .iter()
        .any(|tile| matches!(tile.source, TileSource::Unrecorded(Unrecorded::History)));
    let said = compare(analysis, index);
    let said: FxHashMap<_, _> =
        said.messages.iter().map(|one| (Some(one.message.item), one.route())).collect();
    let items = before
        .tiles
        .into_iter()
        .zip(routings)
        .map(|(tile, routing)| {
            if let Some(heir) = routing.heir {
                came_by
                    .entry(heir)
                    .and_modify(|best| *best = routing.route.min(*best))
                    .or_insert(routing.route);
            }
            // The user's messages have the fate of their words.
            let (fate, route, share) = match said.get(&tile.index) {
                Some(&(fate, WordRoute::Verbatim)) => (fate, Route::Verbatim, None),
                Some(&(fate @ (Fate::Kept | Fate::Cut), _)) => (fate, Route::Summarised, None),
                Some(&(fate @ Fate::Gone, _)) => (fate, Route::Dropped, None),
                Some(&(fate @ Fate::Unknown, _)) => (fate, Route::Unknown, None),
                None => {
                    (routing.route.fate(), routing.route, routing.share.map(|share| share as f32))
                }
            };
            Routed { tile, route, fate, share }
        })
        .collect();
    let arrivals = after.tiles.iter().enumerate().map(|(at, tile)| {
        let route = match came_by.get(&at) {
            _ if tile.index.is_some() && tile.index == compaction.summary => Route::Summarised,
            Some(route) => *route,
            None if matches!(tile.source, TileSource::Unrecorded(_)) => Route::Unknown,
            None => Route::New,
        };
        Routed { tile: tile.clone(), route, fate: route.fate(), share: None }
    });
    // Some providers bill nothing, and then there are replies but no requests.
    let is_reply = |at: usize| analysis.session.items[at].origin == Origin::Reply;
    let is_answered =
        compaction.next_request().is_some() || analysis.session.items_after(index).any(is_reply);
    let starts_here =
        compaction.before.base.is_some() || compaction.before.added.iter().copied().any(is_reply);
    let caveats = [
        (Caveat::Provisional, !is_answered),
        (Caveat::EarlierHistory, history || !starts_here),
        (Caveat::KeptUnrecorded, analysis.session.info.hides_kept),
        (Caveat::Estimated, analysis.session.info.estimated),
        (Caveat::PutBackUnrecorded, !analysis.session.info.recorded.attachments),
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

terms!(Caveat => "caveat");

#[cfg(test)]
#[path = "routes_tests.rs"]
mod tests;
