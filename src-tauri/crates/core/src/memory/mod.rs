//! Files on disk to what loads, when and why.
//!
//! `source` reads one file, and `trigger` says which reads bring it in. Which files an agent loads
//! is in that agent's folder.

mod files;
mod sections;
mod source;
mod trigger;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

pub(crate) use files::Files;
pub(crate) use source::Source;
pub(crate) use trigger::{Trigger, glob_set, tidy};

use crate::error::At;
use crate::models::Tokenizer;
use crate::{Error, Places, Result, Text, facts};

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
    #[serde(skip)]
    pub(crate) expected: Vec<PathBuf>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct MemoryFile {
    pub path: String,
    pub label: String,
    pub kind: FileKind,
    pub loads: Loads,
    pub reason: Text,
    /// Of `text`.
    pub tokens: u32,
    /// The same by heading. Empty for a file with fewer than two.
    pub sections: Vec<(String, u32)>,
    /// It is in the first window after a compaction.
    pub returns: bool,
    /// What is wrong with the file or odd about it.
    pub problems: Vec<Text>,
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

/// Where an agent's memory files lie in a project.
pub struct Layout {
    /// The file that a project's rules belong in.
    pub main_file: &'static str,
    /// The name of the one for the user's own, in every project.
    pub user_file: &'static str,
    /// Where rules for some paths only belong, if it has such.
    pub rules_folder: Option<&'static str>,
    /// A folder with one of these has memory of its own.
    pub nested: &'static [&'static str],
    /// They load although `.gitignore` names them.
    pub usually_ignored: &'static [&'static str],
    /// They hold other checkouts.
    pub foreign_folders: &'static [&'static str],
    /// Where new files would appear.
    pub expected: &'static [&'static str],
}

impl Layout {
    /// For an agent with no rules of its own for paths.
    pub(crate) const fn plain(
        main_file: &'static str,
        user_file: &'static str,
        nested: &'static [&'static str],
    ) -> Self {
        Self {
            main_file,
            user_file,
            rules_folder: None,
            nested,
            usually_ignored: &[],
            foreign_folders: &[],
            expected: &[],
        }
    }
}

/// What a session's client would load from the disk as it is now, and would not write down.
#[derive(Default)]
pub struct UnrecordedFiles {
    pub(crate) files: Vec<Arc<MemoryFile>>,
    /// The list of skills is sent again after a compaction.
    pub(crate) relists_skills: bool,
}

impl UnrecordedFiles {
    pub(crate) fn at_start(memory: Memory, wanted: impl Fn(&MemoryFile) -> bool) -> Self {
        let sent = memory
            .files
            .into_iter()
            .filter(|file| file.loads == Loads::Start && !file.text.is_empty());
        Self { files: sent.filter(wanted).map(Arc::new).collect(), relists_skills: false }
    }
}

/// Those of `candidates` that lie below `folder`, each once.
pub(crate) fn subfolders<'a>(
    folder: &Path,
    candidates: impl Iterator<Item = &'a Path>,
) -> Vec<PathBuf> {
    let below = candidates.filter(|below| *below != folder && below.starts_with(folder));
    below.collect::<std::collections::BTreeSet<_>>().into_iter().map(Path::to_owned).collect()
}

impl Memory {
    /// `load` gives the files of a folder and of some of its subfolders. This adds their sizes.
    pub(crate) fn survey(
        places: &Places,
        folder: &Path,
        layout: &'static Layout,
        tokenizer: Tokenizer,
        load: impl Fn(&Path, &[PathBuf]) -> Self,
    ) -> Result<Self> {
        let folder = dunce::canonicalize(folder).at(folder)?;
        if !folder.is_dir() {
            return Err(Error::file(&folder, facts::error_not_a_folder()));
        }
        let entries =
            if layout.nested.is_empty() { Vec::new() } else { entries_below(&folder, layout) };
        let is_nested = |path: &Path| layout.nested.iter().any(|name| path.ends_with(name));
        let dirs =
            entries.iter().filter(|entry| is_nested(entry)).filter_map(|entry| entry.parent());
        let mut memory = load(&folder, &subfolders(&folder, dirs.filter(|dir| !is_nested(dir))));
        memory.expected.extend(layout.expected.iter().map(|name| folder.join(name)));
        if entries.len() >= MOST_ENTRIES {
            let cause = facts::memory_huge_project(MOST_ENTRIES);
            let source = Source::refused(cause);
            memory.files.push(MemoryFile::new(
                &folder.join("…"),
                places,
                &folder,
                FileKind::Nested,
                Text::default(),
                source,
            ));
        }
        let searchable = trigger::Entries::new(&entries);
        memory.files.par_iter_mut().for_each(|file| {
            file.tokens = tokenizer.estimate(&file.text);
            file.sections = sections::of(&file.text, file.tokens, |text| tokenizer.estimate(text));
            file.matches_nothing = entries.len() < MOST_ENTRIES
                && file.kind == FileKind::Rule
                && file.trigger.as_ref().is_some_and(|trigger| trigger.is_idle(&searchable));
        });
        memory.stamp = crate::text::key(
            &memory.files.iter().map(|file| (&file.path, &file.source.raw)).collect::<Vec<_>>(),
        )
        .to_string();
        Ok(memory)
    }

    pub(crate) fn pulled_by(
        folder: &Path,
        path: &str,
        load: impl Fn(&Path, &[PathBuf]) -> Self,
    ) -> Result<Vec<String>> {
        let folder = dunce::canonicalize(folder).at(folder)?;
        let path = tidy(&folder.join(path.trim()));
        let memory = load(&folder, &subfolders(&folder, path.ancestors()));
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
        files.chain(self.expected.iter().cloned()).filter(|path| path.is_absolute()).collect()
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
    pub(crate) fn new(
        path: &Path,
        places: &Places,
        folder: &Path,
        kind: FileKind,
        reason: Text,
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
            sections: Vec::new(),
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
    pub(crate) fn never(&mut self, reason: Text) {
        if self.loads != Loads::Never {
            (self.loads, self.returns, self.reason) = (Loads::Never, false, reason);
        }
    }

    pub(crate) fn on_demand(&mut self, reason: Text, trigger: Option<Trigger>) {
        if self.loads != Loads::Never {
            (self.loads, self.returns, self.reason, self.trigger) =
                (Loads::OnDemand, false, reason, trigger);
        }
    }
}

/// Everything that ignore files leave in, and the local memory files, which they usually leave out.
fn entries_below(folder: &Path, layout: &'static Layout) -> Vec<PathBuf> {
    // The walker opens an ignore file without looking, and opening a pipe waits for ever.
    let is_odd = |folder: &Path| {
        folder.join(".gitignore").metadata().is_ok_and(|metadata| !metadata.is_file())
    };
    let mut walk = ignore::WalkBuilder::new(folder);
    walk.git_ignore(!folder.ancestors().any(is_odd))
        .ignore(false)
        .git_exclude(false)
        .hidden(false)
        .require_git(false)
        .git_global(false)
        .filter_entry(move |entry| {
            let is_worktrees =
                layout.foreign_folders.iter().any(|name| entry.path().ends_with(name));
            let is_foreign = matches!(entry.file_name().to_str(), Some(".git" | "node_modules"));
            let would_hang =
                entry.file_type().is_some_and(|kind| kind.is_dir()) && is_odd(entry.path());
            !(is_worktrees || is_foreign || would_hang)
        });
    let mut entries = Vec::new();
    for entry in walk.build().flatten().take(MOST_ENTRIES) {
        if entry.file_type().is_some_and(|kind| kind.is_dir()) {
            entries.extend(
                layout
                    .usually_ignored
                    .iter()
                    .map(|name| entry.path().join(name))
                    .filter(|local| local.is_file()),
            );
        }
        entries.push(entry.into_path());
    }
    entries
}
