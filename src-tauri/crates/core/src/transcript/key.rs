//! What names a session, and what tells that it has changed.

use std::fmt;
use std::fs::Metadata;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use ts_rs::TS;

use super::Millis;
use crate::Text;

/// No path has this character.
const SEPARATOR: char = '\u{1f}';

/// A file, and where that holds several sessions, which of them. Front ends get it as one opaque
/// string, which for a whole file is its path.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, TS)]
#[ts(type = "string")]
pub struct SessionKey {
    pub path: PathBuf,
    pub part: Option<String>,
}

impl SessionKey {
    /// The file's name without its endings.
    pub(crate) fn name(&self) -> String {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        name.trim_end_matches(".zst").trim_end_matches(".jsonl").to_owned()
    }
}

impl From<PathBuf> for SessionKey {
    fn from(path: PathBuf) -> Self {
        Self { path, part: None }
    }
}

impl<P: AsRef<Path> + ?Sized> From<&P> for SessionKey {
    fn from(path: &P) -> Self {
        path.as_ref().to_owned().into()
    }
}

impl From<String> for SessionKey {
    fn from(text: String) -> Self {
        match text.split_once(SEPARATOR) {
            Some((path, part)) => Self { path: path.into(), part: Some(part.into()) },
            None => PathBuf::from(text).into(),
        }
    }
}

impl Serialize for SessionKey {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for SessionKey {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input).map(Self::from)
    }
}

impl fmt::Display for SessionKey {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.path.display())?;
        self.part.iter().try_for_each(|part| write!(out, "{SEPARATOR}{part}"))
    }
}

/// Differs whenever the session does, and means nothing else.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Revision(pub(crate) i64);

impl Revision {
    pub(crate) fn of_file(metadata: &Metadata) -> Self {
        Self::of((metadata.len(), since_1970(metadata)))
    }

    pub(crate) fn of(state: impl std::hash::Hash) -> Self {
        Self(crate::text::key(&state).cast_signed())
    }
}

fn since_1970(metadata: &Metadata) -> std::time::Duration {
    metadata
        .modified()
        .ok()
        .and_then(|time| time.duration_since(UNIX_EPOCH).ok())
        .unwrap_or_default()
}

pub(crate) fn written(metadata: &Metadata) -> Millis {
    since_1970(metadata).as_millis() as Millis
}

/// A session that has not been read yet.
pub struct Found {
    pub key: SessionKey,
    pub revision: Revision,
    pub written: Millis,
}

impl Found {
    /// None unless it is a file with something in it.
    pub(crate) fn file(path: PathBuf) -> Option<Self> {
        let metadata =
            path.metadata().ok().filter(|metadata| metadata.is_file() && metadata.len() > 0)?;
        Some(Self {
            key: path.into(),
            revision: Revision::of_file(&metadata),
            written: written(&metadata),
        })
    }
}

impl Discovered {
    /// What a folder holds. One that is not there holds nothing.
    pub(crate) fn entries(&mut self, folder: &Path) -> Vec<PathBuf> {
        let entries = folder.read_dir().inspect_err(|error| {
            if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) {
                self.unreadable.push(crate::Error::io(folder, error).text());
            }
        });
        entries.into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }
}

#[derive(Default)]
pub struct Discovered {
    pub found: Vec<Found>,
    /// A message for each place that could not be read.
    pub unreadable: Vec<Text>,
}
