//! One window, as the tiles that add up to it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::id::{TileId, Unrecorded};
use super::ledger::{Entry, Ledger};
use super::scale::{Counts, Scale};
use crate::analysis::Key;
use crate::memory::MemoryFile;
use crate::transcript::{Category, Compaction, Family, ItemIndex, Origin, Step};
use crate::{Analysis, Error, Result, Text, facts, paths};

#[derive(Debug, Clone, Serialize, TS)]
pub struct Window {
    /// None for a window that was never sent.
    pub request: Option<usize>,
    pub tokens: u32,
    pub tiles: Vec<Tile>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Tile {
    pub id: TileId,
    /// Its place in the conversation.
    pub index: Option<ItemIndex>,
    pub line: Option<u32>,
    pub category: Category,
    pub family: Family,
    pub origin: Origin,
    pub label: Text,
    /// The file, program or server that it belongs with.
    pub group: Option<Text>,
    pub tokens: u32,
    pub basis: Basis,
    /// Smaller than its text, because the bill has no room for it: the client probably cleared it.
    pub shrunk: bool,
    /// The transcript lacks it; its text is that of the file today.
    pub from_disk: bool,
    /// The request with which it first came.
    pub since: usize,
    #[serde(skip)]
    pub(crate) source: TileSource,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Basis {
    /// Its share of what the bill grew by when it came in.
    Measured,
    Estimated,
    /// Billed, but not in the transcript.
    Unrecorded,
}

#[derive(Debug, Clone)]
pub(crate) enum TileSource {
    Item(ItemIndex),
    Unrecorded(Unrecorded),
    Disk(Arc<MemoryFile>),
}

/// Names one of a session's windows. Requests and compactions count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Moment {
    Request(usize),
    Before(usize),
    After(usize),
    Now,
}

impl Analysis {
    pub fn window_at(&self, moment: Moment) -> Result<Window> {
        match moment {
            Moment::Request(request) => self.window(request),
            Moment::Before(index) => Ok(self.window_before(self.compaction(index)?)),
            Moment::After(index) => Ok(self.window_after(self.compaction(index)?)),
            Moment::Now => Ok(self.window_now()),
        }
    }

    pub fn tile(&self, moment: Moment, id: &str) -> Result<Tile> {
        let tile = self.window_at(moment)?.tiles.into_iter().find(|tile| tile.id.to_string() == id);
        tile.ok_or_else(|| Error::NotFound(facts::error_no_item()))
    }

    pub fn window(&self, request: usize) -> Result<Window> {
        let missing = || Error::NotFound(facts::error_no_request(request + 1));
        let billed = self.session.requests.get(request).ok_or_else(missing)?;
        Ok(self.build_window(&billed.step, Some(request)))
    }

    /// The window as it stands at the end of the file, with what has not been sent yet.
    pub fn window_now(&self) -> Window {
        self.build_window(&self.session.now, None)
    }

    pub(crate) fn window_before(&self, compaction: &Compaction) -> Window {
        self.build_window(&compaction.before, None)
    }

    pub(crate) fn window_after(&self, compaction: &Compaction) -> Window {
        self.build_window(self.session.step_after(compaction), compaction.next_request())
    }

    /// The window before each compaction, and the present one.
    pub(crate) fn last_windows(&self) -> Arc<Vec<Window>> {
        self.cached(Key::LastWindows, || {
            let before = self.session.compactions.iter().map(|one| self.window_before(one));
            before.chain([self.window_now()]).collect()
        })
    }

    /// Each item's tile in the first of those windows that has it. By its length if none has.
    pub(crate) fn tile_sizes(&self) -> Vec<u32> {
        let mut sizes = self.replay().sizes.clone();
        for tile in self.last_windows().iter().rev().flat_map(|window| &window.tiles) {
            if let Some(index) = tile.index.filter(|_| !tile.shrunk) {
                sizes[index] = tile.tokens;
            }
        }
        sizes
    }

    fn build_window(&self, step: &Step, request: Option<usize>) -> Window {
        let session = &self.session;
        let replayed = session.ancestors(step).into_iter().chain(Ledger::openings(session));
        let steps = replayed.map(|request| &session.requests[request].step).chain([step]);
        let items: Vec<ItemIndex> = steps.flat_map(|step| &step.added).copied().collect();
        let scale =
            Scale::by_tokenizer(session, &self.cached(Key::TokenCounts, Counts::default), &items);
        let mut ledger = Ledger::new(&scale);
        match request {
            Some(request) => ledger.move_to(request),
            None => ledger.move_to_unsent(step),
        }
        let opened =
            session.ancestors(step).first().copied().or(request).unwrap_or(session.requests.len());
        let gaps = Unrecorded::ALL.into_iter().filter(|gap| ledger.gap(*gap) > 0);
        let gaps = gaps.map(|gap| self.gap_tile(gap, ledger.gap(gap), opened));
        let mut tiles: Vec<Tile> =
            gaps.chain(ledger.entries.iter().map(|entry| self.item_tile(entry))).collect();
        self.carve(&mut tiles, opened, |text| ledger.tokenizer.estimate(text));
        Window { request, tokens: tiles.iter().map(|tile| tile.tokens).sum(), tiles }
    }

    fn item_tile(&self, entry: &Entry) -> Tile {
        let item = &self.session.items[entry.item];
        let file = item.path.as_ref().map(|path| paths::shorten(path, &self.session.info.project));
        Tile {
            id: TileId::of(item),
            index: Some(entry.item),
            line: Some(item.line),
            category: item.category,
            family: item.category.family(),
            origin: item.origin,
            label: self.session.name(entry.item),
            group: item.group.as_deref().map(Text::from).or(file.map(Text::from)),
            tokens: entry.tokens,
            basis: if self.session.info.estimated { Basis::Estimated } else { entry.basis },
            shrunk: entry.shrunk_by > 0,
            from_disk: false,
            since: self.session.first_sent(entry.item),
            source: TileSource::Item(entry.item),
        }
    }

    fn gap_tile(&self, gap: Unrecorded, tokens: u32, since: usize) -> Tile {
        let label = match gap {
            Unrecorded::Startup if self.records_tools() => facts::label_framing(),
            Unrecorded::Startup if self.session.info.recorded.system_prompt => facts::label_tools(),
            Unrecorded::Startup => facts::label_startup(),
            Unrecorded::History => facts::label_history(),
            Unrecorded::PutBack => facts::label_put_back(),
            Unrecorded::Hidden => facts::label_hidden(),
        };
        Tile {
            id: TileId::Unrecorded(gap),
            index: None,
            line: None,
            category: Category::Unrecorded,
            family: Family::Unrecorded,
            origin: if gap == Unrecorded::Startup { Origin::Startup } else { Origin::Client },
            label,
            group: None,
            tokens,
            basis: Basis::Unrecorded,
            shrunk: false,
            from_disk: false,
            since,
            source: TileSource::Unrecorded(gap),
        }
    }

    pub(super) fn records_tools(&self) -> bool {
        self.session
            .items
            .iter()
            .any(|item| item.category == Category::ToolSchema && item.origin == Origin::Startup)
    }

    /// The tile's whole text; an image's is a data URL. Empty where the transcript has none.
    pub fn text(&self, tile: &Tile) -> String {
        match &tile.source {
            TileSource::Item(item) => {
                let content = self.session.content(*item);
                content.image.unwrap_or(content.text)
            }
            TileSource::Disk(file) => file.text.clone(),
            TileSource::Unrecorded(_) => String::new(),
        }
    }
}
