//! Files on disk to what loads, when and why.
//!
//! `source` reads one file, `config` the settings that bear on loading, and `rules` says what a
//! client version does. `loader` walks Claude Code's sources in load order, `listings` adds skills
//! and agents, and `codex` follows Codex's chain. `drift` compares the disk with a transcript.

mod codex;
mod config;
mod drift;
mod listings;
mod loader;
mod rules;
mod source;
mod trigger;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

pub(crate) use config::Config;
pub use drift::Drift;
pub(crate) use drift::changes;
pub(crate) use rules::Rules;
pub(crate) use source::Source;
pub(crate) use trigger::Trigger;

use crate::error::At;
use crate::models::Tokenizer;
use crate::transcript::Agent;
use crate::{Error, Places, Result, say};
use loader::Loader;

/// A search for nested files looks at no more entries than this.
const MOST_ENTRIES: usize = 300_000;
/// The most text of one file that the window is sent.
const MOST_SHOWN: usize = 300_000;

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct Memory {
    pub folder: PathBuf,
    /// In load order.
    pub files: Vec<MemoryFile>,
    /// The names of configured MCP servers, and nothing else about them.
    pub servers: Vec<String>,
    /// Changes whenever a file does.
    pub stamp: String,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct MemoryFile {
    pub path: String,
    pub label: String,
    pub kind: FileKind,
    pub loads: Loads,
    pub reason: String,
    /// Of `text`.
    pub tokens: u32,
    /// It is in the first window after a compaction.
    pub returns: bool,
    /// What is wrong with the file or odd about it.
    pub problems: Vec<String>,
    /// As the model gets it.
    #[serde(skip)]
    pub text: String,
    #[serde(skip)]
    pub(crate) source: Source,
    #[serde(skip)]
    pub(crate) trigger: Option<Trigger>,
    /// It has globs, and no file of the project matches them.
    #[serde(skip)]
    pub(crate) matches_nothing: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum FileKind {
    Managed,
    User,
    Ancestor,
    Project,
    Local,
    Rule,
    Nested,
    Import,
    AutoMemory,
    Topic,
    Skill,
    Agent,
    Settings,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Loads {
    Start,
    OnDemand,
    Never,
}

impl Memory {
    /// What the newest client of `agent` would load in `folder`, sized for `model`.
    pub fn of(places: &Places, folder: &Path, agent: Agent, model: Option<&str>) -> Result<Self> {
        let folder = dunce::canonicalize(folder).at(folder)?;
        if !folder.is_dir() {
            return Err(Error::file(&folder, say!("this is a file, not a folder")));
        }
        let entries = entries_below(&folder);
        let holders = entries.iter().filter_map(|entry| loader::nested_folder_of(entry));
        let mut memory = Self::load(places, &folder, &Rules::of(agent, None), holders.collect());
        let tokenizer = model.map_or(Tokenizer::usual_for(agent), Tokenizer::of);
        memory.files.par_iter_mut().for_each(|file| {
            file.tokens = tokenizer.estimate(&file.text);
            let globs = file
                .trigger
                .as_ref()
                .filter(|trigger| trigger.has_globs() && file.kind == FileKind::Rule);
            file.matches_nothing = entries.len() < MOST_ENTRIES
                && globs.is_some_and(|globs| !entries.iter().any(|entry| globs.fires_on(entry)));
        });
        memory.stamp = crate::text::key(
            &memory.files.iter().map(|file| (&file.path, &file.source.raw)).collect::<Vec<_>>(),
        )
        .to_string();
        Ok(memory)
    }

    /// With no sizes, and with the nested files of `subfolders` only.
    pub(crate) fn load(
        places: &Places,
        folder: &Path,
        rules: &Rules,
        mut subfolders: Vec<PathBuf>,
    ) -> Self {
        subfolders.retain(|subfolder| subfolder != folder && subfolder.starts_with(folder));
        subfolders.sort();
        subfolders.dedup();
        match rules.agent {
            Agent::ClaudeCode => Loader::new(places, folder, rules).run(&subfolders),
            Agent::Codex => codex::chain(places, folder),
        }
    }

    /// The paths of the files that reading `path` would bring in. It need not exist.
    pub fn pulled_by(
        places: &Places,
        folder: &Path,
        agent: Agent,
        path: &str,
    ) -> Result<Vec<String>> {
        let folder = dunce::canonicalize(folder).at(folder)?;
        let path = trigger::tidy(&folder.join(path.trim()));
        let memory = Self::load(
            places,
            &folder,
            &Rules::of(agent, None),
            path.ancestors().map(Path::to_owned).collect(),
        );
        Ok(memory
            .files
            .into_iter()
            .filter(|file| file.is_pulled_by(&path))
            .map(|file| file.path)
            .collect())
    }

    /// What to watch for changes: each file, and the folders that new ones would appear in.
    pub fn watched(&self) -> Vec<PathBuf> {
        let files = self
            .files
            .iter()
            .filter(|file| file.kind != FileKind::Settings)
            .map(|file| PathBuf::from(&file.path));
        let usual = [
            "CLAUDE.md",
            "CLAUDE.local.md",
            "AGENTS.md",
            ".claude/CLAUDE.md",
            ".claude/rules",
            ".claude/skills",
            ".claude/agents",
        ];
        files
            .chain(usual.map(|name| self.folder.join(name)))
            .filter(|path| path.is_absolute())
            .collect()
    }
}

impl MemoryFile {
    /// Its text in order, each part with whether the model gets it.
    pub fn parts(&self) -> Vec<(bool, String)> {
        let mut room = MOST_SHOWN;
        let parts = self.source.parts().into_iter().map(|(sent, text)| {
            let shown = crate::text::head(text, room);
            room -= shown.len();
            (
                sent && self.loads != Loads::Never,
                if shown.len() < text.len() && !shown.is_empty() {
                    format!("{shown}…")
                } else {
                    shown.to_owned()
                },
            )
        });
        parts.filter(|(_, text)| !text.is_empty()).collect()
    }

    pub(crate) fn is_pulled_by(&self, path: &Path) -> bool {
        self.loads == Loads::OnDemand
            && self.trigger.as_ref().is_some_and(|trigger| trigger.fires_on(path))
    }

    /// Instructions, as against a list entry or a settings file.
    pub(crate) fn is_instructions(&self) -> bool {
        !matches!(
            self.kind,
            FileKind::Skill | FileKind::Agent | FileKind::Settings | FileKind::Topic
        )
    }

    /// Loads at start.
    fn new(
        path: &Path,
        places: &Places,
        folder: &Path,
        kind: FileKind,
        reason: String,
        mut source: Source,
    ) -> Self {
        let relative =
            |base: &Path| Some(path.strip_prefix(base).ok()?.to_string_lossy().replace('\\', "/"));
        let label = relative(folder).or_else(|| Some(format!("~/{}", relative(&places.home)?)));
        let mut file = Self {
            path: path.to_string_lossy().into(),
            label: label.unwrap_or_else(|| path.to_string_lossy().into()),
            kind,
            loads: Loads::Start,
            reason,
            tokens: 0,
            returns: true,
            problems: std::mem::take(&mut source.problems),
            text: source.loaded(),
            trigger: None,
            matches_nothing: false,
            source,
        };
        if let Some(cause) = file.source.refusal.clone() {
            file.problems.push(cause.clone());
            file.never(cause);
        }
        file
    }

    /// The first cause stands.
    fn never(&mut self, reason: String) {
        if self.loads != Loads::Never {
            (self.loads, self.returns, self.reason) = (Loads::Never, false, reason);
        }
    }

    fn on_demand(&mut self, reason: String, trigger: Option<Trigger>) {
        if self.loads != Loads::Never {
            (self.loads, self.returns, self.reason, self.trigger) =
                (Loads::OnDemand, false, reason, trigger);
        }
    }
}

/// Everything that ignore files leave in, and the local memory files, which they usually leave out.
fn entries_below(folder: &Path) -> Vec<PathBuf> {
    // The walker opens an ignore file without looking, and opening a pipe waits for ever.
    let is_odd =
        |folder: &Path| folder.join(".gitignore").metadata().is_ok_and(|about| !about.is_file());
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.git_ignore(!folder.ancestors().any(is_odd))
        .ignore(false)
        .git_exclude(false)
        .hidden(false)
        .require_git(false)
        .git_global(false)
        .filter_entry(move |entry| {
            let is_worktrees = entry.path().ends_with(".claude/worktrees");
            let is_foreign = matches!(entry.file_name().to_str(), Some(".git" | "node_modules"));
            let would_hang =
                entry.file_type().is_some_and(|kind| kind.is_dir()) && is_odd(entry.path());
            !(is_worktrees || is_foreign || would_hang)
        });
    let mut entries = Vec::new();
    for entry in walk.build().flatten().take(MOST_ENTRIES) {
        if entry.file_type().is_some_and(|kind| kind.is_dir()) {
            entries
                .extend(Some(entry.path().join("CLAUDE.local.md")).filter(|local| local.is_file()));
        }
        entries.push(entry.into_path());
    }
    entries
}

#[cfg(test)]
mod tests;
