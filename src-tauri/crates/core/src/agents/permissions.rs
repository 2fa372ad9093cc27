//! What an agent must tell for a guard to work in it: its own rules, and who can ask the user.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::hooking::Call;
use crate::Places;

/// What a guard is about: the first words of a command, or files as a glob from the project's folder.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(tag = "kind", content = "pattern", rename_all = "kebab-case")]
#[ts(rename = "GuardTarget")]
pub enum Target {
    Command(String),
    Edit(String),
    Read(String),
}

/// A rule in the agent's settings that stops a call.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct UserRule {
    pub asks: bool,
    pub text: String,
    pub file: PathBuf,
}

/// A file with one rule of the agent's, which works together with the hook.
pub struct RuleFile {
    pub path: PathBuf,
    pub text: String,
}

/// A guard on a command, at a call that has the command as the guard spells it.
pub struct CommandGuard<'a> {
    pub words: &'a str,
    pub project: &'a Path,
    /// The call is nothing but commands of plain words.
    pub is_plain: bool,
}

/// Who puts the question to the user about a call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Asker {
    Hook,
    OwnRule,
    /// The call is refused instead.
    Nobody,
}

pub trait Permissions {
    /// The entry in its settings that does all that a guard should. None if that needs the hook.
    fn own_rule(&self, _target: &Target) -> Option<String> {
        None
    }

    /// For a guard on a command.
    fn rule_file(&self, _project: &Path, _words: &str, _asks: bool) -> Option<RuleFile> {
        None
    }

    /// Those that hold in a project.
    fn user_rules(&self, _places: &Places, _project: &Path) -> Vec<UserRule> {
        Vec::new()
    }

    /// Whether `asker` is the hook for every call.
    fn always_asks(&self) -> bool {
        true
    }

    fn asker(&self, _places: &Places, _call: &Call, _guard: Option<CommandGuard>) -> Asker {
        Asker::Hook
    }
}

/// The files in a folder that have this ending, each with its text.
pub(super) fn files_in(folder: &Path, ending: &str) -> Vec<(PathBuf, String)> {
    let entries = crate::transcript::Discovered::default().entries(folder).into_iter();
    let files = entries.filter(|path| path.extension() == Some(ending.as_ref()));
    files
        .filter_map(|path| crate::memory::Source::read(&path, false).map(|text| (path, text.raw)))
        .collect()
}
