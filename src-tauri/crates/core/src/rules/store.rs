//! What is stored about a project's rules, in `rules.json` in the data folder.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::store::Stored;
use crate::transcript::{Millis, SessionKey};
use crate::{Places, Result, paths};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct All {
    projects: BTreeMap<String, Kept>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Kept {
    /// Typed or ticked by the user.
    pub own: Vec<String>,
    pub filed: Vec<Filed>,
    pub found: Option<Found>,
}

/// A rule that was added to a memory file.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Filed {
    pub rule: String,
    pub path: PathBuf,
    /// Its words there.
    pub line: String,
    /// All that was appended, line breaks included.
    pub appended: String,
    pub made_file: bool,
}

/// A model's verified answer. Lines of files are looked up again whenever it is used.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Found {
    pub time: Millis,
    pub rules: Vec<FoundRule>,
    pub conflicts: Vec<[String; 2]>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FoundRule {
    /// The oldest first.
    pub said: Vec<Place>,
    pub against: Option<String>,
}

/// Where something happened, and the words there, masked.
#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[ts(rename = "RulePlace")]
pub struct Place {
    pub session: SessionKey,
    pub index: usize,
    pub time: Option<Millis>,
    pub text: String,
    #[serde(default)]
    pub is_command: bool,
}

impl Stored for All {
    const FILE: &str = "rules.json";
    const VERSION: u64 = 1;
}

impl Kept {
    pub fn of(places: &Places, project: &str) -> Result<Self> {
        Ok(All::read(places)?.projects.remove(&paths::identity(project)).unwrap_or_default())
    }

    pub fn change(places: &Places, project: &str, change: impl FnOnce(&mut Self)) -> Result<()> {
        All::change(places, |all| change(all.projects.entry(paths::identity(project)).or_default()))
            .map(drop)
    }
}
