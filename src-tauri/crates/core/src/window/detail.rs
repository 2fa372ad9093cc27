//! What the inspector says about one item.

use serde::Serialize;
use ts_rs::TS;

use super::{TextPage, Tile, TileSource, Unrecorded};
use crate::text::first_words;
use crate::transcript::{Category, ItemIndex, Millis, Origin};
use crate::{Analysis, Text, facts};

const MOST_IMAGE: usize = 1_000_000;

#[derive(Debug, Clone, Serialize, TS)]
pub struct ItemDetail {
    pub why: Text,
    pub time: Option<Millis>,
    /// How many requests held it.
    pub requests: Option<usize>,
    pub text: TextPage,
    /// A data URL, for an image that is small enough to send.
    pub image: Option<String>,
}

impl Analysis {
    /// `from` is the byte at which the page of text starts.
    pub fn detail(&self, tile: &Tile, from: usize) -> ItemDetail {
        let session = &self.session;
        let item = tile.index.map(|index| &session.items[index]);
        let (text, is_image) = (self.text(tile), tile.category == Category::Image);
        ItemDetail {
            why: match &tile.source {
                TileSource::Item(index) if is_image && text.len() > MOST_IMAGE => {
                    Text::join([self.why(*index), facts::why_too_large()], " ")
                }
                TileSource::Item(index) => self.why(*index),
                TileSource::Unrecorded(gap) => self.why_unrecorded(*gap),
                TileSource::Disk(file) => {
                    Text::join([file.reason.clone(), facts::why_from_disk()], " ")
                }
            },
            time: item.and_then(|item| item.time),
            requests: tile
                .index
                .map(|index| session.sent_with(index).into_iter().filter(|held| *held).count()),
            text: TextPage::of(if is_image { "" } else { &text }, from),
            image: Some(text).filter(|url| is_image && url.len() <= MOST_IMAGE),
        }
    }

    fn why(&self, index: ItemIndex) -> Text {
        let session = &self.session;
        let item = &session.items[index];
        let tool = item.tool.as_deref().unwrap_or_default();
        let cause = match item.origin {
            Origin::Typed => facts::why_typed(),
            Origin::Queued => facts::why_queued(),
            Origin::Channel => facts::why_channel(),
            Origin::Plan => facts::why_plan(),
            Origin::Note => facts::why_note(),
            Origin::SlashCommand => facts::why_slash_command(),
            Origin::Rejection => facts::why_rejection(tool),
            Origin::Answer => facts::why_answer(),
            Origin::Briefing => facts::why_briefing(),
            Origin::UserCommand => facts::why_user_command(),
            Origin::Reply if item.category == Category::Thinking && item.is_opaque() => {
                facts::why_hidden_thinking()
            }
            Origin::Reply if item.category == Category::Thinking => facts::why_thinking(),
            Origin::Reply => facts::why_reply(),
            Origin::Call => facts::why_call(tool),
            Origin::Result if item.category == Category::Subagent => facts::why_report(),
            Origin::Result if tool.is_empty() => facts::why_lone_result(),
            Origin::Result => facts::why_result(tool),
            Origin::Startup => facts::why_startup(),
            Origin::OnDemand if item.category == Category::Memory => facts::why_memory(),
            Origin::OnDemand => facts::why_skill(),
            Origin::Attached => facts::why_attached(),
            Origin::PutBack => facts::why_put_back(),
            Origin::Pointer => facts::why_pointer(),
            Origin::Compaction if item.is_opaque() => facts::why_encrypted_summary(),
            Origin::Compaction => facts::why_summary(),
            Origin::Hook => facts::why_hook(),
            Origin::Notice => facts::why_notice(),
            Origin::Client => facts::why_client(),
        };
        let in_turn =
            matches!(item.origin, Origin::Reply | Origin::Call | Origin::Result | Origin::OnDemand);
        match session.prompt_before(index).filter(|_| in_turn) {
            Some(prompt) => {
                let words = first_words(&session.label(prompt), 60);
                Text::join([cause, facts::why_after_message(words)], " ")
            }
            None => cause,
        }
    }

    fn why_unrecorded(&self, gap: Unrecorded) -> Text {
        match gap {
            Unrecorded::Startup if self.session.info.recorded.system_prompt => {
                facts::why_gap_framing()
            }
            Unrecorded::Startup => facts::why_gap_startup(),
            Unrecorded::History => facts::why_gap_history(),
            Unrecorded::PutBack => facts::why_gap_put_back(),
            Unrecorded::Hidden => facts::why_gap_hidden(),
        }
    }
}
