//! One row of the session list.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::index::Derived;
use crate::fates::Conclusion;
use crate::transcript::{Millis, Revision, Session, SessionKey};
use crate::{Result, agents};

const SPARK_POINTS: usize = 40;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct SessionSummary {
    pub key: SessionKey,
    pub revision: Revision,
    pub id: String,
    pub agent: String,
    pub project: String,
    /// Empty where nothing gives one.
    pub title: String,
    pub branch: Option<String>,
    pub parent: Option<String>,
    pub started: Option<Millis>,
    pub ended: Option<Millis>,
    pub requests: usize,
    pub compactions: usize,
    /// That of its last request.
    pub model: Option<String>,
    pub peak: u32,
    /// The client records no sizes.
    pub estimated: bool,
    /// The window's size over the session, in percent of the peak.
    pub spark: Vec<u8>,
    /// The most pressing of its compactions' conclusions. None until those have been judged.
    pub conclusion: Option<Conclusion>,
    /// When the client will delete its transcript.
    pub expires: Option<Millis>,
    /// We have a copy of it.
    pub kept: bool,
    pub copy: Option<CopyState>,
}

/// What there is to say about a kept copy.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum CopyState {
    /// The session has gone on without it.
    Behind,
    /// The transcript is gone.
    Only,
}

impl Derived for Option<SessionSummary> {
    const KIND: &str = "summary";
}

impl SessionSummary {
    /// None for a readable file that holds no conversation; clients leave many of those.
    pub(super) fn read(key: &SessionKey) -> Result<Option<Self>> {
        Ok(agents::skim(key)?.as_ref().filter(|session| !session.info.is_question()).map(Self::of))
    }

    pub fn of(session: &Session) -> Self {
        let sizes: Vec<u32> = session.requests.iter().map(|request| request.tokens()).collect();
        let peak = sizes.iter().copied().max().unwrap_or(0);
        let buckets = sizes.chunks(sizes.len().div_ceil(SPARK_POINTS).max(1));
        let percent =
            |bucket: &[u32]| u64::from(*bucket.iter().max().unwrap_or(&0)) * 100 / u64::from(peak);
        let info = session.info.clone();
        Self {
            key: session.key.clone(),
            revision: session.revision,
            id: info.id,
            agent: info.agent.into(),
            project: info.project,
            title: info.title,
            branch: info.branch,
            parent: info.parent,
            started: info.started,
            ended: info.ended,
            requests: sizes.len(),
            compactions: session.compactions.len(),
            model: session.requests.last().map(|request| request.model.to_string()),
            peak,
            estimated: info.estimated,
            conclusion: None,
            expires: None,
            kept: false,
            copy: None,
            spark: buckets.map(|bucket| percent(bucket) as u8).collect(),
        }
    }
}
