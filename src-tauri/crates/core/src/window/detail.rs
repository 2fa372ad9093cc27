//! What the inspector says about one item.

use serde::Serialize;
use ts_rs::TS;

use super::{Gap, TextPage, Tile, TileSource};
use crate::text::first_words;
use crate::transcript::{Category, ItemIndex, Millis, Origin};
use crate::{Analysis, say};

const MOST_IMAGE: usize = 1_000_000;

#[derive(Debug, Clone, Serialize, TS)]
pub struct ItemDetail {
    pub why: String,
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
                    format!("{} {}", self.why(*index), say!("It is too large to show here."))
                }
                TileSource::Item(index) => self.why(*index),
                TileSource::Gap(gap) => self.why_unrecorded(*gap),
                TileSource::Disk(file) => format!(
                    "{} {}",
                    file.reason,
                    say!(
                        "This client version does not record it, so this is the file as it is on disk today."
                    )
                ),
            },
            time: item.and_then(|item| item.time),
            requests: tile
                .index
                .map(|index| session.sent_with(index).into_iter().filter(|held| *held).count()),
            text: TextPage::of(if is_image { "" } else { &text }, from),
            image: Some(text).filter(|url| is_image && url.len() <= MOST_IMAGE),
        }
    }

    fn why(&self, index: ItemIndex) -> String {
        let session = &self.session;
        let item = &session.items[index];
        let tool = item.tool.as_deref().unwrap_or_default();
        let cause = match item.origin {
            Origin::Typed => say!("You typed it."),
            Origin::Queued => say!("You typed it while the assistant was working."),
            Origin::Channel => say!("You sent it from a chat app."),
            Origin::Plan => say!("You accepted this plan."),
            Origin::Note => say!("You pasted this recovery note."),
            Origin::SlashCommand => say!("You ran this slash command."),
            Origin::Rejection => {
                say!("You said it when you refused a call to {tool}.", tool = tool)
            }
            Origin::Answer => say!("You answered the assistant's question."),
            Origin::Briefing => say!("The parent session gave this task to the subagent."),
            Origin::UserCommand => say!("You ran this command yourself."),
            Origin::Reply if item.category == Category::Thinking && item.is_opaque() => {
                say!(
                    "The assistant thought before it answered. The text is not recorded, but it takes room."
                )
            }
            Origin::Reply if item.category == Category::Thinking => {
                say!("The assistant thought before it answered.")
            }
            Origin::Reply => say!("The assistant wrote it."),
            Origin::Call => say!("The assistant called {tool}.", tool = tool),
            Origin::Result if tool.is_empty() => {
                say!("A tool returned it; the call is not in this file.")
            }
            Origin::Result => say!("The result of a call to {tool}.", tool = tool),
            Origin::Startup => say!("The client sends it with every request."),
            Origin::OnDemand if item.category == Category::Memory => {
                say!("Loaded because a file that it covers was read.")
            }
            Origin::OnDemand => say!("Loaded when the skill or command was used."),
            Origin::Attached => {
                say!("Attached because you mentioned or pasted it, or because the file changed.")
            }
            Origin::PutBack => say!("The client put it back after a compaction."),
            Origin::Pointer => {
                say!("After a compaction the client named this file, without its content.")
            }
            Origin::Compaction if item.is_opaque() => say!(
                "It stands in for the conversation before the compaction. It is encrypted, so only its size is known."
            ),
            Origin::Compaction => say!("It stands in for the conversation before the compaction."),
            Origin::Hook => say!("A hook printed it."),
            Origin::Notice => say!("A background task or a teammate sent it."),
            Origin::Client => say!("The client added it."),
        };
        let in_turn =
            matches!(item.origin, Origin::Reply | Origin::Call | Origin::Result | Origin::OnDemand);
        match session.prompt_before(index).filter(|_| in_turn) {
            Some(prompt) => {
                let words = first_words(&session.label(prompt), 60);
                format!("{cause} {}", say!("It followed the prompt “{words}”.", words = words))
            }
            None => cause,
        }
    }

    fn why_unrecorded(&self, gap: Gap) -> String {
        match gap {
            Gap::Startup if self.session.about.recorded.system_prompt => {
                say!("What the first request was billed beyond the estimates of everything in it.")
            }
            Gap::Startup => say!(
                "This client version sends its system prompt, tool schemas and start-up files without writing them down. The size is what the first request was billed beyond its recorded items."
            ),
            Gap::History => say!(
                "The first request was already this much larger than the file explains. The conversation began in another file, or the client removed its start."
            ),
            Gap::PutBack => say!(
                "After a compaction the client puts back recent files, skills and the plan. This version does not record which."
            ),
            Gap::Hidden => say!(
                "The bill grew by more than the recorded items explain. Clients add reminders, hook output and changed files without always writing them down."
            ),
        }
    }
}
