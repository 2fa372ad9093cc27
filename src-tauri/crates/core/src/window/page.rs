//! A long text, a page at a time.

use serde::Serialize;
use ts_rs::TS;

use crate::text::head;

/// The most text that one message to the window carries.
const PAGE: usize = 60_000;

#[derive(Debug, Clone, Serialize, TS)]
pub struct TextPage {
    pub text: String,
    /// Where the next page starts, in bytes.
    pub next: Option<usize>,
    pub total_bytes: usize,
}

impl TextPage {
    pub fn of(text: &str, from: usize) -> Self {
        Self::sized(text, from, PAGE)
    }

    pub(crate) fn sized(text: &str, from: usize, bytes: usize) -> Self {
        let from = text.floor_char_boundary(from);
        let page = head(&text[from..], bytes);
        let next = Some(from + page.len()).filter(|next| *next < text.len());
        Self { text: page.to_owned(), next, total_bytes: text.len() }
    }
}
