//! The folders that ctxscope starts from, and the ones it keeps its own files in.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(Debug, Clone)]
pub struct Places {
    pub home: PathBuf,
    /// Where programs keep settings for the whole machine.
    pub system: PathBuf,
    /// Ours: settings and whatever else the user stored.
    pub data: PathBuf,
    /// Ours, and safe to delete.
    pub cache: PathBuf,
    /// Where package managers put programs. An app that no shell started may not have them on its PATH.
    pub(crate) programs: Vec<PathBuf>,
    /// The environment, by which each agent finds its own folders.
    variables: Variables,
}

/// It may hold secrets, so it is never printed.
#[derive(Clone, Default)]
struct Variables(BTreeMap<OsString, OsString>);

impl std::fmt::Debug for Variables {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("…")
    }
}

impl Places {
    pub fn from_env() -> Self {
        let usual = Self::under(&dirs::home_dir().unwrap_or_default());
        Self {
            system: PathBuf::from(match std::env::consts::OS {
                "macos" => "/Library/Application Support",
                "windows" => r"C:\Program Files",
                _ => "/etc",
            }),
            data: dirs::data_dir().map_or(usual.data, |dir| dir.join("ctxscope")),
            cache: dirs::cache_dir().map_or(usual.cache, |dir| dir.join("ctxscope")),
            variables: Variables(std::env::vars_os().collect()),
            programs: vec!["/opt/homebrew/bin".into(), "/usr/local/bin".into()],
            home: usual.home,
        }
    }

    /// Everything below one home folder, whatever the environment says.
    pub fn under(home: &Path) -> Self {
        Self {
            home: home.to_owned(),
            system: home.join("system"),
            data: home.join(".local/share/ctxscope"),
            cache: home.join(".cache/ctxscope"),
            programs: Vec::new(),
            variables: Variables::default(),
        }
    }

    pub(crate) fn sample(&self) -> PathBuf {
        self.cache.join("sample")
    }

    /// None if it is unset or empty.
    pub(crate) fn variable(&self, name: &str) -> Option<&OsString> {
        let is_named =
            |key: &OsString| key == name || cfg!(windows) && key.eq_ignore_ascii_case(name);
        self.variables
            .0
            .iter()
            .find(|(key, value)| is_named(key) && !value.is_empty())
            .map(|(_, value)| value)
    }

    /// A path from a variable or a setting, which may start with `~`.
    pub(crate) fn expand(&self, path: impl AsRef<Path>) -> PathBuf {
        path.as_ref()
            .strip_prefix("~")
            .map_or_else(|_| path.as_ref().into(), |below| self.home.join(below))
    }

    pub fn with_variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.variables.0.insert(name.into(), value.into());
        self
    }
}
