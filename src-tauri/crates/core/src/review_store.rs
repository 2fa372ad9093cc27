//! The reviews and briefs that models have given: one file for each session, in `reviews/` in the data folder.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::store::Stored;
use crate::text::digest;
use crate::transcript::{Category, ItemIndex, Millis, Revision, Session, SessionKey};
use crate::{Places, Result};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reviews {
    compactions: BTreeMap<String, Review>,
    /// The newest last.
    pub briefs: Vec<StoredBrief>,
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
    #[serde(default)]
    pub consequences: Vec<Consequence>,
    /// Claims that failed verification when the answer was taken.
    pub thrown_out: usize,
    /// The oldest messages did not fit into the question.
    #[serde(default)]
    pub lacks_start: bool,
    /// What it is about. Forks of a session have the same.
    #[serde(default)]
    pub subject: Option<String>,
}

/// What one question to a model is about. Compactions count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    /// What this compaction lost.
    Review(usize),
    /// What still applied just before this compaction. For the number of compactions, what does now.
    Brief(usize),
    /// The lasting rules of the session's project.
    Rules(()),
}

/// Like a review's, its quotations are looked up again whenever it is used.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct StoredBrief {
    pub time: Millis,
    pub source: Source,
    pub model: Option<String>,
    pub subject: String,
    /// The last message that the model saw.
    pub anchor: Anchor,
    pub entries: Vec<Claim>,
    pub thrown_out: usize,
}

/// Names a message, even after the start of its file was cut off.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Anchor {
    line: u32,
    time: Option<Millis>,
    words: String,
}

impl Anchor {
    pub fn of(session: &Session, at: ItemIndex) -> Self {
        let item = &session.items[at];
        Self { line: item.line, time: item.time, words: digest(&session.words(at).text) }
    }

    pub fn is(&self, session: &Session, at: ItemIndex) -> bool {
        let item = &session.items[at];
        (item.line == self.line || item.time.is_some() && item.time == self.time)
            && Self::of(session, at).words == self.words
    }
}

/// The last thing that was said before compaction `index`, or for the number of compactions by now.
pub(crate) fn last_message(session: &Session, index: usize) -> Option<ItemIndex> {
    session
        .history(index)
        .into_iter()
        .rfind(|at| matches!(session.items[*at].category, Category::User | Category::Reply))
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
    #[serde(default)]
    pub partial: bool,
    #[serde(default)]
    pub why: String,
}

/// Something after the compaction, and what before it that goes back to.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Consequence {
    /// Its `kind` is that of the harm.
    pub later: Claim,
    pub earlier: Claim,
    /// Whether the model found it in the window after, if it said.
    pub held: Option<bool>,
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
        Self::file(places, session.info.agent, &session.info.id, &session.key)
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

    /// It takes the place of an earlier one on its subject.
    pub fn put_brief(places: &Places, session: &Session, brief: StoredBrief) -> Result<()> {
        let put = |all: &mut Self| {
            all.briefs.retain(|other| other.subject != brief.subject);
            all.briefs.push(brief);
        };
        Self::change_at(&Self::file_of(places, session), put).map(drop)
    }

    /// Takes over the newest answer on this subject that any session has, if it is newer than `than`.
    pub fn adopt(
        places: &Places,
        session: &Session,
        topic: Topic,
        subject: &str,
        than: Option<Millis>,
    ) -> Result<bool> {
        let all =
            Self::all(places).map(|(_, reviews)| reviews).chain([Self::load(places, session)?]);
        let put = match topic {
            Topic::Rules(()) => None,
            Topic::Review(index) => {
                let same = all
                    .flat_map(|one| one.compactions.into_values())
                    .filter(|review| review.subject.as_deref() == Some(subject));
                let newest =
                    same.max_by_key(|review| review.time).filter(|review| Some(review.time) > than);
                newest.map(|review| Self::put(places, session, index, review))
            }
            Topic::Brief(_) => {
                let same = all.flat_map(|one| one.briefs).filter(|brief| brief.subject == subject);
                same.max_by_key(|brief| brief.time)
                    .map(|brief| Self::put_brief(places, session, brief))
            }
        };
        put.transpose().map(|put| put.is_some())
    }

    pub fn remove_review(places: &Places, session: &Session, index: usize) -> Result<()> {
        let own = key(session, index);
        Self::change_at(&Self::file_of(places, session), |all| _ = all.compactions.remove(&own))?;
        Self::remove(places, session, &subject(session, Topic::Review(index)))
    }

    /// From the session's forks too, which would otherwise hand it back.
    pub fn remove(places: &Places, session: &Session, subject: &str) -> Result<()> {
        let remove = |all: &mut Self| {
            let count = all.compactions.len() + all.briefs.len();
            all.compactions.retain(|_, review| review.subject.as_deref() != Some(subject));
            all.briefs.retain(|brief| brief.subject != subject);
            all.compactions.len() + all.briefs.len() < count
        };
        Self::change_at(&Self::file_of(places, session), |all| _ = remove(all))?;
        for (file, mut all) in Self::all(places) {
            if remove(&mut all) {
                Self::change_at(&file, |all| _ = remove(all))?;
            }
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

/// Names a topic in whichever session has it.
pub(crate) fn subject(session: &Session, topic: Topic) -> String {
    let (index, own) = match topic {
        Topic::Rules(()) => return digest(&session.info.project),
        Topic::Review(index) => (index, key(session, index)),
        Topic::Brief(index) => {
            let anchor = last_message(session, index).map(|at| Anchor::of(session, at));
            (
                index,
                anchor
                    .map(|last| format!("{}-{}", last.time.unwrap_or_default(), last.words))
                    .unwrap_or_default(),
            )
        }
    };
    let mut said = session.history(index);
    said.retain(|at| session.items[*at].category == Category::User);
    let words: String = said.into_iter().map(|at| session.words(at).text).collect();
    digest(&format!("{own}\n{words}"))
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
