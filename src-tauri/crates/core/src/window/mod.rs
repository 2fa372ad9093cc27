//! A session and a request to the items in that window, and their sizes.
//!
//! A `Scale` estimates items, by length for the timeline and by tokenizer for one window. The
//! `Ledger` replays a window's steps and corrects those estimates with what each request was
//! billed, so that the tiles always add up to the bill.

mod conversation;
mod detail;
mod disk;
mod ledger;
mod limits;
mod scale;
mod tile;
mod timeline;
pub(crate) mod tokenizer;

pub use conversation::{Message, Outline};
pub use detail::{ItemDetail, TextPage};
pub(crate) use disk::Disk;
pub(crate) use limits::Limits;
pub(crate) use scale::Counts;
pub(crate) use tile::{Basis, Gap, TileSource};
pub use tile::{Moment, Tile, Window};
pub(crate) use timeline::Replay;
pub use timeline::Timeline;
pub use tokenizer::warm_up;

#[cfg(test)]
mod tests;
