//! The user's settings, in `settings.json` in the data folder.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::models::Price;
use crate::store::Stored;
use crate::{Error, Locale, Places, Result, paths};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Settings {
    /// What was open when the app was last used.
    pub last_scope: Option<Scope>,
    /// Config folders besides the usual ones.
    pub folders: Vec<PathBuf>,
    /// Stands for `CLAUDE_CONFIG_DIR` where that is not set.
    pub claude_folder: Option<PathBuf>,
    /// Where each project folder that has moved is now, by the path that its transcripts record.
    pub moved: BTreeMap<String, PathBuf>,
    pub theme: Theme,
    /// None follows the system.
    pub language: Option<Locale>,
    pub notifications: Notifications,
    /// Check files every few seconds, where the system's notices of changes do not arrive.
    pub poll: bool,
    pub review: ReviewSettings,
    /// The most tokens that the hook puts back at once. None for the usual.
    pub hook_budget: Option<u32>,
    /// After an automatic compaction, a lasting action needs the user’s yes until they speak again.
    pub pause: bool,
    /// Corrections, by the model's short name.
    pub models: BTreeMap<String, ModelSettings>,
    /// Keys of a later build, kept as they are.
    #[serde(flatten)]
    #[ts(skip)]
    unknown: BTreeMap<String, serde_json::Value>,
}

/// What the user opened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", content = "path", rename_all = "kebab-case")]
pub enum Scope {
    /// A project's folder, which need not exist on this machine.
    Folder(String),
    /// One file, shown among the other sessions of its project.
    Transcript(PathBuf),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ModelSettings {
    pub window: Option<u32>,
    pub auto_compact: Option<u32>,
    pub price: Option<Price>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Notifications {
    pub filling: bool,
    /// In percent of the window.
    pub level: u8,
    pub compaction: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ReviewSettings {
    /// The id of the agent through which every question goes. None for each session's own.
    pub through: Option<String>,
    /// For Claude Code. None leaves it to the client.
    pub model: Option<String>,
    /// Review each new compaction of a running session, without asking.
    pub automatic: bool,
    /// The hook asks for a brief before each compaction.
    pub briefs: bool,
    /// The most times a day that the user's model is asked.
    pub daily_limit: u32,
}

impl Default for ReviewSettings {
    fn default() -> Self {
        Self { through: None, model: None, automatic: false, briefs: false, daily_limit: 20 }
    }
}

impl Default for Notifications {
    fn default() -> Self {
        Self { filling: true, level: 70, compaction: true }
    }
}

impl Stored for Settings {
    const FILE: &str = "settings.json";
    const VERSION: u64 = 1;
}

impl Settings {
    /// Where no browser names a language.
    pub fn locale(&self) -> Locale {
        self.language.unwrap_or_else(Locale::of_system)
    }

    pub fn load(places: &Places) -> Result<Self> {
        Self::read(places)
    }

    pub fn update(places: &Places, change: impl FnOnce(&mut Self)) -> Result<Self> {
        Self::change(places, change)
    }

    /// Where a recorded working folder is today. None for one on another kind of system.
    pub fn folder_now(&self, recorded: &str) -> Option<PathBuf> {
        let mut moves = self.moved.iter().rev();
        let moved = moves.find_map(|(old, new)| Some(new.join(paths::below(recorded, old)?)));
        moved.or_else(|| paths::is_local(recorded).then(|| recorded.into()))
    }

    /// With only the keys of a JSON merge patch changed. A null puts a key back to its default.
    pub fn patched(&self, patch: &serde_json::Value) -> Result<Self> {
        let mut all = serde_json::json!(self);
        json_patch::merge(&mut all, patch);
        serde_json::from_value(all).map_err(|error| Error::Unusable(error.to_string().into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_file(text: &str) -> (tempfile::TempDir, Places) {
        let home = tempfile::tempdir().unwrap();
        let places = Places::under(home.path());
        crate::store::write_atomically(&places.data.join("settings.json"), text.as_bytes())
            .unwrap();
        (home, places)
    }

    #[test]
    fn version_1_opens_whole_and_keeps_unknown_keys() {
        let (_home, places) = with_file(
            r#"{"version":1,"last_scope":{"kind":"folder","path":"/shop"},"folders":["/other"],
                "theme":"dark","language":"uk","poll":true,"notifications":{"filling":false,"level":80,"compaction":true},"models":{"opus-4-6":{"window":500000,"price":{"input":1,"output":2,"write_5m":3,"write_1h":4,"read":5}}},"later":[1]}"#,
        );
        Settings::update(&places, |settings| settings.folders.push("/third".into())).unwrap();
        let settings = Settings::load(&places).unwrap();
        assert_eq!(settings.last_scope, Some(Scope::Folder("/shop".into())));
        assert_eq!((settings.folders.len(), settings.theme), (2, Theme::Dark));
        assert_eq!(settings.models["opus-4-6"].window, Some(500_000));
        assert_eq!(
            (settings.language, settings.poll, settings.notifications.level),
            (Some(Locale::Uk), true, 80)
        );
        assert_eq!(settings.models["opus-4-6"].price.unwrap().read, 5.0);
        assert_eq!(settings.unknown["later"], serde_json::json!([1]));
    }

    #[test]
    fn a_broken_or_newer_file_is_never_overwritten() {
        for (text, cause) in [("{\"theme\":", "line 1"), ("{\"version\":99}", "newer")] {
            let (_home, places) = with_file(text);
            let error = Settings::update(&places, |_| {}).unwrap_err().to_string();
            assert!(error.contains("settings.json") && error.contains(cause), "{error}");
            assert_eq!(std::fs::read_to_string(places.data.join("settings.json")).unwrap(), text);
        }
    }
}
