//! The data that an HTML report answers from. `ui/src/backends/report.ts` reads it.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use crate::fates::{Diff, Kind, Stage, Words, diff, life, words};
use crate::transcript::ItemIndex;
use crate::window::{Tile, Timeline};
use crate::{Analysis, Result};

/// Besides those around each compaction, about this many requests get a treemap.
const STOPS: usize = 40;

#[derive(Serialize)]
pub(super) struct Snapshot {
    sizes_only: bool,
    timeline: Timeline,
    /// Neighbouring windows hold mostly the same tiles, so each is written once.
    tiles: Vec<Tile>,
    windows: Vec<Stop>,
    compactions: Vec<Compaction>,
}

#[derive(Serialize)]
struct Stop {
    request: Option<usize>,
    tokens: u32,
    /// Places among the snapshot's tiles.
    tiles: Vec<usize>,
}

#[derive(Serialize)]
struct Compaction {
    diff: Arc<Diff>,
    words: Words,
    /// For each rule: its message, its place in that, and its life.
    lives: Vec<(ItemIndex, usize, Vec<Stage>)>,
}

impl Snapshot {
    pub fn of(analysis: &Analysis, sizes_only: bool) -> Result<Self> {
        let session = &analysis.session;
        let count = session.requests.len();
        let around = (session.compactions.iter())
            .flat_map(|compaction| [compaction.before.base, compaction.next_request()])
            .flatten();
        let stops: BTreeSet<usize> = (0..count)
            .step_by(count.div_ceil(STOPS).max(1))
            .chain(around)
            .chain(session.peak_of(0..count))
            .chain(count.checked_sub(1))
            .collect();
        let mut windows: Vec<_> =
            stops.iter().map(|stop| analysis.window(*stop)).collect::<Result<_>>()?;
        windows.extend(stops.is_empty().then(|| analysis.window_now()));
        let mut tiles = IndexMap::new();
        let mut place = |tile: Tile| tiles.insert_full(serde_json::json!(tile).to_string(), tile).0;
        let windows = windows.into_iter().map(|window| Stop {
            request: window.request,
            tokens: window.tokens,
            tiles: window.tiles.into_iter().map(&mut place).collect(),
        });
        let windows = windows.collect();
        let mut timeline = Timeline { subagents: 0, ..analysis.timeline() };
        timeline.problems.retain(|_| !sizes_only);
        let compactions =
            (0..session.compactions.len()).map(|index| Compaction::of(analysis, index, sizes_only));
        let compactions = compactions.collect::<Result<_>>()?;
        Ok(Self {
            sizes_only,
            timeline,
            tiles: tiles.into_values().collect(),
            windows,
            compactions,
        })
    }
}

impl Compaction {
    fn of(analysis: &Analysis, index: usize, sizes_only: bool) -> Result<Self> {
        let mut words = words(analysis, index)?;
        if sizes_only {
            // These would be rows of blanks.
            (
                words.findings,
                words.inventions,
                words.instructions,
                words.texts,
                words.afterwards,
                words.harms,
                words.consequences,
            ) = Default::default();
            if words.verdict.reviewer.as_ref().is_some_and(|reviewer| reviewer.model.is_some()) {
                // It would have a blank where the model's name stood.
                words.verdict.detail = Default::default();
            }
            for message in &mut words.messages {
                (message.pieces, message.turn.outcome, message.turn.next) = Default::default();
            }
        }
        let rules = words.findings.iter().filter(|finding| finding.kind == Kind::Rule);
        let lives = rules
            .map(|rule| (rule.index, rule.part, life(analysis, rule.index, rule.part)))
            .collect();
        Ok(Self { diff: diff(analysis, index)?, words, lives })
    }
}
