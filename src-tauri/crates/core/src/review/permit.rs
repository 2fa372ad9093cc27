//! The limits on asking the user's model. They are files and locks in the data folder, so they hold
//! across sessions, processes and restarts. The system frees a lock when its process ends.

use std::fs::{File, TryLockError};

use super::spending::Spent;
use crate::error::At;
use crate::log::Logged;
use crate::paths::create_private_folder;
use crate::review_store::{Reviews, Topic, subject};
use crate::store::Stored;
use crate::{Analysis, Places, Result};

const AT_A_TIME: usize = 2;
/// Subjects share the locks that are named after this many of their first characters.
const LOCK_NAME: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Asker {
    /// They agreed to this very question.
    User,
    /// They opted in once. Such a question is never asked a second time, even after a failure.
    Setting,
}

pub enum Turn {
    Go(Permit),
    /// Try again in a moment.
    Wait,
    /// It was asked before, and the answer, if there was one, is stored.
    Settled,
}

/// Leave to ask one question. Others wait until it is dropped.
pub struct Permit {
    places: Places,
    subject: String,
    _locks: [File; 2],
}

impl Permit {
    /// A function that says whose turn it is.
    pub fn queue(
        analysis: &Analysis,
        topic: Topic,
        asker: Asker,
    ) -> Result<impl Fn() -> Result<Turn>> {
        let (session, places) = (&analysis.session, &analysis.user.places);
        analysis.check(topic)?;
        Reviews::try_writing(places, session)?;
        if topic == Topic::Rules(()) {
            crate::rules::Kept::change(places, &session.info.project, |_| {})?;
        }
        let subject = subject(session, topic);
        let own = match (topic, asker) {
            // A user who has a review and asks again wants a newer one.
            (Topic::Review(index), Asker::User) => {
                Reviews::load(places, session)?.get(session, index).map(|review| review.time)
            }
            (Topic::Review(_), Asker::Setting) | (Topic::Brief(_) | Topic::Rules(()), _) => None,
        };
        Ok(move || {
            let Some(alone) = lock(places, &subject[..LOCK_NAME])? else { return Ok(Turn::Wait) };
            if Reviews::adopt(places, session, topic, &subject, own)? {
                return Ok(Turn::Settled);
            }
            if asker == Asker::Setting && Spent::read(places)?.has(&subject) {
                return Ok(Turn::Settled);
            }
            let mut slots =
                (0..AT_A_TIME).filter_map(|n| lock(places, &format!("slot-{n}")).transpose());
            let Some(slot) = slots.next().transpose()? else { return Ok(Turn::Wait) };
            // As they are now, since the wait may have been long.
            let settings = crate::settings::Settings::load(places)?.review;
            let is_wanted = match topic {
                Topic::Review(_) => settings.automatic,
                Topic::Brief(_) => settings.briefs,
                Topic::Rules(()) => false,
            };
            if asker == Asker::Setting && !is_wanted {
                return Ok(Turn::Settled);
            }
            Spent::begin(places, &subject, settings.daily_limit)?;
            Ok(Turn::Go(Self {
                places: places.clone(),
                subject: subject.clone(),
                _locks: [alone, slot],
            }))
        })
    }

    pub fn note_cost(&self, dollars: f64) {
        Spent::note_cost(&self.places, &self.subject, dollars).or_log("counting a question's cost");
    }
}

/// None while another has it.
fn lock(places: &Places, name: &str) -> Result<Option<File>> {
    let folder = places.data.join("locks");
    create_private_folder(&folder)?;
    let file = File::create(folder.join(name)).at(&folder)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error).at(&folder),
    }
}
