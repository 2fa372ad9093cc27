//! A model's judgement, as a review or a brief: the question, the limits on asking, and the answer.
//! Nothing here sends anything; the service runs the client.

mod answer;
mod client;
mod form;
mod permit;
mod project;
mod question;
mod record;
mod spending;

use std::path::PathBuf;

pub use crate::agents::asking::{FOLDER_PREFIX, Reply};
pub use crate::review_store::{Source, Topic};
pub use answer::{Taken, take};
pub use client::Client;
pub use permit::{Asker, Permit, Turn};
pub use question::{Estimate, Question};
pub use spending::{Spending, spending};

use crate::fates::Brief;
use crate::review_store::Reviews;
use crate::{Analysis, Places, Result};

/// It changes whenever a review is stored.
pub fn folder(places: &Places) -> PathBuf {
    Reviews::folder(places)
}

/// What words alone say comes back. Of briefs, the one that is in use there goes.
pub fn remove(analysis: &Analysis, topic: Topic) -> Result<()> {
    analysis.check(topic)?;
    let places = &analysis.user.places;
    match topic {
        Topic::Rules(()) => project::store(analysis, None),
        Topic::Review(index) => Reviews::remove_review(places, &analysis.session, index),
        Topic::Brief(index) => Brief::latest(analysis, index)
            .map_or(Ok(()), |brief| Reviews::remove(places, &analysis.session, &brief.subject)),
    }
}

#[cfg(test)]
mod brief_tests;
#[cfg(test)]
mod tests;
