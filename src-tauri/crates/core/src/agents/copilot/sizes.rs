//! Each request's size: as billed where all are recorded, and else from the length of its text.

use rustc_hash::FxHashMap;

use super::event::{Event, Kind};
use crate::agents::sqlite;
use crate::transcript::{Bulk, History, ItemIndex, Session, Usage};

/// Unless the client's own count of some window says otherwise.
const USUAL_TOKENS_PER_BYTE: f64 = 0.26;

/// Of the stored requests, such as those for a summary or a title, that lie between two replies.
const MOST_SKIPPED: usize = 4;

pub(super) struct Sizes {
    billed: FxHashMap<String, Usage>,
    tools: Option<u32>,
    /// The largest window that the client counted: its tokens, and its bytes.
    counted: Option<(u32, u64)>,
}

/// Of text, that is, without the tools' schemas.
fn bytes(session: &Session, items: &[ItemIndex]) -> u64 {
    let text = |at: &ItemIndex| match session.items[*at].bulk {
        Bulk::Text { bytes } => u64::from(bytes),
        Bulk::Image { .. } | Bulk::Opaque { .. } => 0,
    };
    items.iter().map(text).sum()
}

/// The main agent's requests, from the database in which some versions keep their sizes.
fn stored(session: &Session) -> Option<Vec<Usage>> {
    let dir = session.path().ancestors().find(|above| above.ends_with("session-state"))?;
    let store = sqlite::open(
        &Some(dir.with_file_name("session-store.db")).filter(|store| store.is_file())?,
    )
    .ok()?;
    let sql = "SELECT input_tokens, cache_read_tokens, cache_write_tokens, output_tokens FROM assistant_usage_events
        WHERE session_id = ? AND ifnull(agent_id, '') = '' ORDER BY id";
    let usage = |row: &rusqlite::Row| {
        let [all, read, written, output] =
            [0, 1, 2, 3].map(|at| row.get::<_, u32>(at).unwrap_or(0).min(Usage::MOST as u32));
        Ok(Usage { output, ..including_cache(all, read, written) })
    };
    store
        .prepare(sql)
        .ok()?
        .query_map([&session.info.id], usage)
        .ok()?
        .collect::<Result<_, _>>()
        .ok()
}

pub(super) fn including_cache(all: u32, read: u32, written: u32) -> Usage {
    let (cache_read, cache_write) = (read.min(all), written.min(all.saturating_sub(read)));
    Usage { input: all - cache_read - cache_write, cache_read, cache_write, ..Usage::default() }
}

impl Sizes {
    pub fn new<'a>(events: impl Iterator<Item = &'a Event>) -> Self {
        let mut sizes = Self { billed: FxHashMap::default(), tools: None, counted: None };
        for event in events {
            sizes.tools =
                sizes.tools.or(event.stated.map(|stated| stated.tools).filter(|tools| *tools > 0));
            if let Kind::Usage { id, usage, .. } = &event.kind {
                sizes.billed.extend((usage.window() > 0).then(|| (id.clone(), *usage)));
            }
        }
        sizes
    }

    pub fn tools(&self) -> Option<u32> {
        self.tools
    }

    pub fn note(&mut self, event: &Event, history: &History) {
        if let Some(stated) =
            event.stated.filter(|stated| self.counted.is_none_or(|(most, _)| stated.text > most))
        {
            self.counted = Some((stated.text, bytes(&history.session, &history.held())));
        }
    }

    /// Its rows name no reply, so each reply takes the next row that has as many tokens of output.
    fn take_from_store(&mut self, session: &Session) {
        let rows = stored(session).unwrap_or_default();
        let mut rest = &rows[..];
        for request in &session.requests {
            let mut near = rest.iter().take(MOST_SKIPPED);
            if let Some(at) =
                near.position(|row| row.output == request.usage.output && row.window() > 0)
            {
                self.billed.insert(request.id.clone(), rest[at]);
                rest = &rest[at + 1..];
            }
        }
    }

    pub fn fill(&mut self, session: &mut Session) {
        if self.billed.is_empty() && session.key.part.is_none() {
            self.take_from_store(session);
        }
        let fitted = self.counted.map(|(tokens, bytes)| f64::from(tokens) / bytes as f64);
        let ratio =
            fitted.filter(|ratio| (0.1..1.0).contains(ratio)).unwrap_or(USUAL_TOKENS_PER_BYTE);
        let has_tools = session.items.iter().any(|item| item.is_opaque());
        let mut lengths: Vec<u64> = Vec::new();
        for at in 0..session.requests.len() {
            let request = &session.requests[at];
            let step = &request.step;
            let length = step.base.map_or(0, |base| lengths[base]) + bytes(session, &step.added);
            lengths.push(length.saturating_sub(bytes(session, &step.removed)));
            let text = ((lengths[at] as f64 * ratio) as u64).clamp(1, Usage::MOST) as u32;
            let estimate = Usage {
                input: text + self.tools.filter(|_| has_tools).unwrap_or(0),
                ..Usage::default()
            };
            let billed = self.billed.get(&request.id);
            session.info.estimated |= billed.is_none();
            session.requests[at].usage =
                Usage { output: request.usage.output, ..*billed.unwrap_or(&estimate) };
        }
        for compaction in &mut session.compactions {
            compaction.stated_tokens =
                compaction.before.base.map(|last| session.requests[last].tokens());
        }
    }
}
