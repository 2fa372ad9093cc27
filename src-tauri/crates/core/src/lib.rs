//! The analysis behind the ctxscope app and command line.
//!
//! **This crate is internal.** It is not published and any of it may change in any release. The
//! interface for programs is the command line.
//!
//! Data flows one way: [`transcript`] reads a file into a session, [`window`] sizes what each
//! request held, [`survival`] compares the windows around a compaction, and [`checkup`] says what
//! to change. [`Analysis`] ties them to one opened session. [`memory`] reads instruction files,
//! [`library`] finds sessions, and [`hook`] and [`export`] are the ways out.

mod alerts;
mod analysis;
pub mod checkup;
mod error;
pub mod export;
pub mod hook;
mod language;
pub mod library;
mod mask;
pub mod memory;
mod models;
mod paths;
pub mod phrase;
mod places;
pub mod sample;
pub mod settings;
mod store;
pub mod survival;
mod text;
pub mod transcript;
pub mod window;

pub use analysis::Analysis;
pub use error::{Error, Result};
pub use places::Places;
pub use text::first_words;

#[cfg(test)]
mod bindings;
#[cfg(test)]
mod testing;
