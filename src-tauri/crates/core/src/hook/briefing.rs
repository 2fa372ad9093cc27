//! The brief that the hook asks for: another process makes it, and tells the hook how that went.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::markers::Marker;
use crate::transcript::{Millis, SessionKey};
use crate::{Places, Text, facts};

/// The first request after a compaction is held up for no longer than this.
const WAIT: Duration = Duration::from_secs(20);
const POLL: Duration = Duration::from_millis(50);

pub struct Briefing(Marker);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Progress {
    /// Since this time.
    Pending(Millis),
    /// It is stored, and the model has not been given it yet.
    Ready,
    /// The cause may quote the client's complaint, masked.
    /// With no cause if it was cut off.
    Failed { cause: Option<String>, is_told: bool },
}

impl Briefing {
    /// After this long the model is given up on, and the hook does without a brief.
    pub const PATIENCE: Duration = Duration::from_secs(180);

    pub fn of(places: &Places, session: &SessionKey) -> Self {
        Self(Marker::of(places, session, "brief"))
    }

    /// For the process that makes it.
    pub fn end(&self, failure: Option<String>) {
        self.0.write(&failure.map_or(Progress::Ready, |cause| Progress::Failed {
            cause: Some(cause),
            is_told: false,
        }));
    }

    /// Why the last one failed, if it did.
    pub fn failure(&self) -> Option<Text> {
        match self.progress()? {
            Progress::Failed { cause, .. } => {
                Some(cause.map_or_else(facts::brief_cut_off, Text::from))
            }
            Progress::Pending(_) | Progress::Ready => None,
        }
    }

    pub fn forget(&self) {
        self.0.remove();
    }

    pub(super) fn begin(&self) {
        self.0.write(&Progress::Pending(jiff::Timestamp::now().as_millisecond()));
    }

    pub(super) fn progress(&self) -> Option<Progress> {
        let is_overdue = |since| {
            jiff::Timestamp::now().as_millisecond() - since
                > (Self::PATIENCE + WAIT).as_millis() as Millis
        };
        let progress = self.0.read()?;
        let is_cut_off = matches!(progress, Progress::Pending(since) if is_overdue(since));
        Some(if is_cut_off { Progress::Failed { cause: None, is_told: false } } else { progress })
    }

    pub(super) fn is_pending(&self) -> bool {
        matches!(self.progress(), Some(Progress::Pending(_)))
    }

    /// It has come or failed, and the hook has not acted on that.
    pub(super) fn has_news(&self) -> bool {
        matches!(self.progress(), Some(Progress::Ready | Progress::Failed { is_told: false, .. }))
    }

    pub(super) fn wait(&self) {
        let start = Instant::now();
        while self.is_pending() && start.elapsed() < WAIT {
            std::thread::sleep(POLL);
        }
    }

    /// A sentence for the user, once for each failure.
    pub(super) fn take_news(&self) -> Option<Text> {
        let Progress::Failed { cause, is_told: false } = self.progress()? else { return None };
        let news = facts::brief_news(self.failure()?);
        self.0.write(&Progress::Failed { cause, is_told: true });
        Some(news)
    }
}
