//! A session and a request to the items in that window, and their sizes.
//!
//! A `Scale` estimates items, by length for the timeline and by tokenizer for one window. The
//! `Ledger` replays a window's steps and corrects those estimates with what each request was
//! billed, so that the tiles always add up to the bill.

mod conversation;
mod detail;
mod disk;
mod drift;
mod id;
mod ledger;
mod limits;
mod page;
mod scale;
mod subagents;
mod tile;
mod timeline;

pub use conversation::{Message, Outline};
pub use detail::ItemDetail;
pub use drift::{Drift, drift};
pub use id::{TileId, Unrecorded};
pub(crate) use limits::Limits;
pub use page::TextPage;
pub use subagents::Subagent;
pub(crate) use tile::TileSource;
pub use tile::{Basis, Moment, Tile, Window};
pub use timeline::Timeline;

#[cfg(test)]
mod tests;
