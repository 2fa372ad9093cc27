//! What ctxscope tells its user, and the languages that it is worded in.
//!
//! **This crate is internal.** It is not published and any of it may change in any release.
//!
//! The analysis states [`facts`], each a [`Text`] with an id and typed values, and in no language. It
//! is worded only where it leaves the program: here for a [`Locale`], or by the page for its reader.
//! Both use the Fluent files in `locales/`.

pub mod facts;
mod locale;
#[cfg(test)]
mod tests;
mod text;
mod values;

pub use locale::{Catalogue, Locale};
pub use text::Text;
pub use values::{local_time, money, span, token_count, tokens};
