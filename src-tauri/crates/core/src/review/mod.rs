//! A model's judgement of one compaction: the question, the user's client, and the answer.
//! Nothing here sends anything; the service runs the client.

mod answer;
mod question;

use std::path::PathBuf;

pub use crate::agents::claude::asking::{Client, Reply};
pub use crate::review_store::Source;
pub use answer::take;
pub use question::{Estimate, Question};

/// It changes whenever a review is stored.
pub fn folder(places: &crate::Places) -> PathBuf {
    crate::review_store::Reviews::folder(places)
}

#[cfg(test)]
mod tests;
