//! A model's judgement of one compaction: the question, the user's client, and the answer.
//! Nothing here sends anything; the service runs the client.

mod answer;
mod form;
mod permit;
mod question;
mod spending;

use std::path::PathBuf;

pub use crate::agents::claude::asking::{Client, Reply};
pub use crate::review_store::Source;
pub use answer::{Taken, take};
pub use permit::{Asker, Permit, Turn};
pub use question::{Estimate, Question};
pub use spending::{Spending, spending};

use crate::review_store::Reviews;
use crate::{Analysis, Places, Result};

/// It changes whenever a review is stored.
pub fn folder(places: &Places) -> PathBuf {
    Reviews::folder(places)
}

/// The alarms that words raise come back.
pub fn remove(analysis: &Analysis, index: usize) -> Result<()> {
    analysis.compaction(index)?;
    Reviews::remove(&analysis.user.places, &analysis.session, index)
}

#[cfg(test)]
mod tests;
