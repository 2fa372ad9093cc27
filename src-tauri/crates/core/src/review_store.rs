//! What models have said about compactions: one file for each session, in `reviews/` in the data folder.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::store::Stored;
use crate::text::digest;
use crate::transcript::{Category, Millis, Revision, Session, SessionKey};
use crate::{Places, Result};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reviews {
    compactions: BTreeMap<String, Review>,
    /// Keys of a later build, kept as they are.
    #[serde(flatten)]
    unknown: BTreeMap<String, serde_json::Value>,
}

/// Its quotations are looked up in the transcript again whenever it is used.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Review {
    pub time: Millis,
    pub source: Source,
    pub model: Option<String>,
    pub losses: Vec<Claim>,
    /// Quotations from the summary.
    pub invented: Vec<String>,
    /// Claims that failed verification when the answer was taken.
    pub thrown_out: usize,
    /// The oldest messages did not fit into the question.
    #[serde(default)]
    pub lacks_start: bool,
    /// What it is about. Forks of a session have the same.
    #[serde(default)]
    pub subject: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    Client,
    Pasted,
    Sample,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub line: u32,
    pub quote: String,
    pub kind: String,
    pub partial: bool,
    pub why: String,
}

impl Stored for Reviews {
    const FILE: &str = "reviews";
    const VERSION: u64 = 1;
}

impl Reviews {
    pub fn folder(places: &Places) -> PathBuf {
        places.data.join(Self::FILE)
    }

    /// By the session's id, so that it also serves a moved transcript and a kept copy.
    fn file(places: &Places, agent: &str, id: &str, key: &SessionKey) -> PathBuf {
        let name = digest(&format!("{agent}\n{id}\n{}", key.part.as_deref().unwrap_or_default()));
        let is_sample = key.path.starts_with(places.sample());
        if is_sample { places.sample() } else { Self::folder(places) }.join(format!("{name}.json"))
    }

    pub fn file_of(places: &Places, session: &Session) -> PathBuf {
        Self::file(places, session.about.agent, &session.about.id, &session.key)
    }

    /// None while the session has no review.
    pub fn revision(places: &Places, agent: &str, id: &str, key: &SessionKey) -> Option<Revision> {
        Some(Revision::of_file(&Self::file(places, agent, id, key).metadata().ok()?))
    }

    pub fn load(places: &Places, session: &Session) -> Result<Self> {
        Self::read_at(&Self::file_of(places, session))
    }

    pub fn get(&self, session: &Session, index: usize) -> Option<&Review> {
        self.compactions.get(&(!self.compactions.is_empty()).then(|| key(session, index))?)
    }

    /// It takes the place of that compaction's earlier review.
    pub fn put(places: &Places, session: &Session, index: usize, review: Review) -> Result<()> {
        let put = |all: &mut Self| _ = all.compactions.insert(key(session, index), review);
        Self::change_at(&Self::file_of(places, session), put).map(drop)
    }

    /// Fails where `put` would.
    pub fn try_writing(places: &Places, session: &Session) -> Result<()> {
        Self::change_at(&Self::file_of(places, session), |_| {}).map(drop)
    }

    /// The newest review of this subject in any session.
    pub fn of_subject(places: &Places, subject: &str) -> Option<Review> {
        let all = Self::all(places).flat_map(|(_, reviews)| reviews.compactions.into_values());
        all.filter(|review| review.subject.as_deref() == Some(subject))
            .max_by_key(|review| review.time)
    }

    /// Also from the session's forks, which would otherwise hand it back.
    pub fn remove(places: &Places, session: &Session, index: usize) -> Result<()> {
        let (own, subject) = (key(session, index), subject(session, index));
        Self::change_at(&Self::file_of(places, session), |all| _ = all.compactions.remove(&own))?;
        let is_it = |review: &Review| review.subject.as_ref() == Some(&subject);
        for (file, _) in Self::all(places).filter(|(_, all)| all.compactions.values().any(is_it)) {
            Self::change_at(&file, |all| all.compactions.retain(|_, review| !is_it(review)))?;
        }
        Ok(())
    }

    fn all(places: &Places) -> impl Iterator<Item = (PathBuf, Self)> {
        let files = Self::folder(places)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let files = files.filter(|file| file.extension().is_some_and(|ending| ending == "json"));
        files.filter_map(|file| Self::read_at(&file).ok().map(|reviews| (file, reviews)))
    }
}

/// Names a compaction in whichever session has it.
pub(crate) fn subject(session: &Session, index: usize) -> String {
    let mut said = session.items_in(&session.compactions[index].before);
    said.retain(|at| session.items[*at].category == Category::User);
    let words: String = said.into_iter().map(|at| session.words(at).text).collect();
    digest(&format!("{}\n{words}", key(session, index)))
}

/// Its time and its summary, which neither growth nor a cut at the file's start changes.
fn key(session: &Session, index: usize) -> String {
    let own = &session.compactions[index];
    let twins = session.compactions[..index].iter().filter(|other| other.time == own.time).count();
    let summary = own.summary.map(|at| session.content(at).text).unwrap_or_default();
    format!(
        "{}-{twins}-{}",
        own.time.unwrap_or_default(),
        digest(&crate::language::letters(&summary))
    )
}
