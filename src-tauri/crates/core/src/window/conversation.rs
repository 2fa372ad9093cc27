//! The whole history as a list, read a page at a time.

use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use super::TextPage;
use crate::text::{Folded, one_line};
use crate::transcript::{Category, Family, ItemIndex, Millis, Origin};
use crate::turns::Turn;
use crate::{Analysis, Text};

/// Bytes of text in a row before it is opened: more for what was said than for what tools returned.
const SPOKEN_PREVIEW: usize = 2400;
const TOOL_PREVIEW: usize = 360;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Outline {
    pub items: usize,
    /// The items that the user or the assistant said, and the summaries.
    pub spoken: Vec<ItemIndex>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Message {
    pub index: ItemIndex,
    pub line: u32,
    pub category: Category,
    pub family: Family,
    pub origin: Origin,
    pub label: Text,
    pub tool: Option<String>,
    pub failed: bool,
    pub time: Option<Millis>,
    pub tokens: u32,
    /// The first request that could hold it.
    pub since: usize,
    /// On a summary, which compaction it belongs to, from 0.
    pub compaction: Option<usize>,
    pub text: TextPage,
    /// On a message of the user's.
    pub turn: Option<Turn>,
}

fn is_spoken(category: Category) -> bool {
    matches!(category, Category::User | Category::Reply | Category::Summary)
}

impl Analysis {
    pub fn outline(&self) -> Outline {
        let items = &self.session.items;
        let spoken = (0..items.len()).filter(|at| is_spoken(items[*at].category)).collect();
        Outline { items: items.len(), spoken }
    }

    pub fn messages(&self, indexes: &[ItemIndex]) -> Vec<Message> {
        let session = &self.session;
        let indexes: Vec<ItemIndex> =
            indexes.iter().copied().filter(|at| *at < session.items.len()).collect();
        (indexes.into_iter())
            .map(|index| {
                let item = &session.items[index];
                let preview = if is_spoken(item.category) { SPOKEN_PREVIEW } else { TOOL_PREVIEW };
                Message {
                    index,
                    line: item.line,
                    category: item.category,
                    family: item.category.family(),
                    origin: item.origin,
                    label: session.name(index),
                    tool: item.tool.as_deref().map(String::from),
                    failed: item.failed,
                    time: item.time,
                    tokens: self.replay().sizes[index],
                    since: session.first_sent(index),
                    compaction: session
                        .compactions
                        .iter()
                        .position(|compaction| compaction.summary == Some(index)),
                    turn: (item.category == Category::User).then(|| Turn::now(self, index)),
                    text: TextPage::sized(&self.message_text(index), 0, preview),
                }
            })
            .collect()
    }

    /// The items whose text or label has this in it, in any case or form, and with any spacing.
    pub fn find(&self, text: &str) -> Vec<ItemIndex> {
        let plain = |text: &str| one_line(&Folded::of(text).text).to_lowercase();
        let wanted = plain(text);
        let has = |at: &ItemIndex| {
            let texts = [self.message_text(*at), self.session.label(*at)];
            texts.iter().any(|text| plain(text).contains(&wanted))
        };
        (0..self.session.items.len()).into_par_iter().filter(has).collect()
    }

    /// An item's whole text, and the user's as it was typed. Empty if there is no such item.
    pub fn message_text(&self, index: ItemIndex) -> String {
        match self.session.items.get(index) {
            Some(item) if item.category == Category::User => self.session.words(index).text,
            Some(_) => self.session.content(index).text,
            None => String::new(),
        }
    }
}
