//! The folders that ctxscope starts from, and the ones it keeps its own files in.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(Debug, Clone)]
pub struct Places {
    pub os: System,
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

/// What differs between systems goes by this and not by `cfg`, so that all of it is tested on each.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum System {
    Linux,
    MacOs,
    Windows,
}

impl System {
    pub const THIS: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::Linux
    };
}

impl Places {
    pub fn from_env() -> Self {
        Self::on(System::THIS, &std::env::home_dir().unwrap_or_default(), std::env::vars_os())
    }

    pub fn on(
        os: System,
        home: &Path,
        variables: impl Iterator<Item = (OsString, OsString)>,
    ) -> Self {
        let places = Self { os, variables: Variables(variables.collect()), ..Self::under(home) };
        // By XDG's rules a relative path counts as unset.
        let folder = |variable: &str, usual: &str| {
            let named = places.variable(variable).map(PathBuf::from);
            named
                .filter(|named| os == System::Windows || named.has_root())
                .unwrap_or_else(|| home.join(usual))
        };
        let (system, data, cache) = match os {
            System::Linux => (
                "/etc",
                folder("XDG_DATA_HOME", ".local/share"),
                folder("XDG_CACHE_HOME", ".cache"),
            ),
            System::MacOs => (
                "/Library/Application Support",
                home.join("Library/Application Support"),
                home.join("Library/Caches"),
            ),
            System::Windows => (
                r"C:\Program Files",
                folder("APPDATA", "AppData/Roaming"),
                folder("LOCALAPPDATA", "AppData/Local"),
            ),
        };
        let programs =
            ["/opt/homebrew/bin", "/usr/local/bin"].into_iter().filter(|_| os != System::Windows);
        Self {
            system: system.into(),
            data: data.join("ctxscope"),
            cache: cache.join("ctxscope"),
            programs: programs.map(PathBuf::from).collect(),
            ..places
        }
    }

    /// Everything below one home folder, whatever the environment says.
    pub fn under(home: &Path) -> Self {
        Self {
            os: System::THIS,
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
        let is_named = |key: &OsString| {
            key == name || self.os == System::Windows && key.eq_ignore_ascii_case(name)
        };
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agents::claude::Folders;

    #[test]
    fn each_system_has_its_own_folders() {
        let folders = |os| {
            let variables =
                [("XDG_DATA_HOME", "/xdg"), ("XDG_CACHE_HOME", "relative"), ("AppData", "D:/Roam")];
            let places = Places::on(
                os,
                "/me".as_ref(),
                variables.into_iter().map(|(name, value)| (name.into(), value.into())),
            );
            [places.managed(), places.data, places.cache]
                .map(|path| path.to_string_lossy().replace('\\', "/"))
        };
        assert_eq!(
            folders(System::Linux),
            ["/etc/claude-code", "/xdg/ctxscope", "/me/.cache/ctxscope"]
        );
        assert_eq!(
            folders(System::MacOs),
            [
                "/Library/Application Support/ClaudeCode",
                "/me/Library/Application Support/ctxscope",
                "/me/Library/Caches/ctxscope"
            ]
        );
        assert_eq!(
            folders(System::Windows),
            ["C:/Program Files/ClaudeCode", "D:/Roam/ctxscope", "/me/AppData/Local/ctxscope"]
        );
    }
}
