//! The analysis behind every ctxscope front end.
//!
//! **This crate is internal.** It is not published and any of it may change in any release. The
//! interface for programs is the command line.
//!
//! Data flows one way: one of the [`agents`] reads a session into the model of [`transcript`],
//! [`turns`] tells what came of each message, and [`window`] sizes what each request held. [`fates`]
//! compares the windows around a compaction, by [`matching`] their words, and [`notes`] puts back what
//! is missing. A [`review`] asks a model what of that matters, and [`checkup`] says what to change.
//! An [`Analysis`] is one opened session and the cache of all that. [`library`] finds sessions, and
//! [`hook`] and [`export`] are the ways out.

/// Makes an enum's values facts. Each is worded by the message `PREFIX-VALUE` of terms.ftl.
macro_rules! terms {
    ($($kind:ty => $prefix:literal),*) => {$(
        impl From<$kind> for $crate::Text {
            fn from(value: $kind) -> Self {
                Self::term($prefix, value)
            }
        }
    )*};
}

// In layers: a module may use only those in the groups above its own. A test holds them to it.
mod text;

mod error;

mod paths;
mod places;
mod repository;
pub mod tokenizer;

mod language;
pub mod log;
mod models;

mod store;

mod edit;
mod marks;
pub mod memory;
pub mod settings;
pub mod transcript;

mod mask;

pub mod agents;
mod review_store;
mod user;

mod analysis;
pub mod sample;

pub mod turns;

pub mod matching;
pub mod window;

pub mod fates;

pub mod notes;

pub mod guards;

pub mod alerts;
pub mod checkup;

pub mod export;
pub mod hook;
pub mod library;
pub mod recall;

pub mod rules;

pub mod review;

pub use analysis::Analysis;
pub use ctxscope_words::{
    Catalogue, Locale, Text, facts, local_time, money, span, token_count, tokens,
};
pub use error::{Error, Result};
pub use marks::Marks;
pub use mask::{Masked, Own};
pub use places::{Places, System};
pub use text::first_words;
pub use user::User;

#[cfg(test)]
mod layers_tests;
#[cfg(test)]
mod testing;
