//! Claude Code's memory sources, in the order it loads them.

use std::path::{Path, PathBuf};

use globset::GlobSet;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::Rules;
use super::config::{Config, Layer, ProjectState};
use crate::agents::claude::Folders;
use crate::memory::{FileKind, Loads, Memory, MemoryFile, Source, Trigger, glob_set};
use crate::paths::real;
use crate::repository::Repository;
use crate::{Places, Text, facts};

/// Far above real use. Past it, the rest is left unread and a row says so.
pub(super) const MOST_FILES: usize = 5000;
const CLAUDE_FILES: [&str; 3] = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const AGENTS_FILES: [&str; 2] = ["AGENTS.md", ".claude/AGENTS.md"];

pub(super) struct Loader<'a> {
    pub places: &'a Places,
    pub folder: &'a Path,
    pub rules: &'a Rules,
    pub config: Config,
    pub files: Vec<MemoryFile>,
    state: ProjectState,
    pub excludes: GlobSet,
    /// Which instruction files the settings ask for.
    mode: String,
    /// The real path of each file that loads.
    pub seen: FxHashSet<PathBuf>,
}

impl<'a> Loader<'a> {
    pub fn new(places: &'a Places, folder: &'a Path, rules: &'a Rules) -> Self {
        let mut config = Config::read(places, Some(folder));
        let state = config.project_state(places, folder);
        let excludes = config
            .all("claudeMdExcludes")
            .filter(|_| rules.has_excludes)
            .filter_map(Value::as_array)
            .flatten();
        let excludes = glob_set(excludes.filter_map(Value::as_str));
        let mode = ["cc-plugin-agents-md@builtin", "agents-md@builtin"].iter().find_map(|id| {
            config
                .get_in(&format!("/pluginConfigs/{id}/options/instructionFiles"), |layer| {
                    layer != Layer::Project
                })?
                .as_str()
        });
        let mode =
            if rules.reads_agents_md { mode.unwrap_or_default() } else { "claude-md" }.to_owned();
        Self {
            places,
            folder,
            rules,
            config,
            files: Vec::new(),
            state,
            excludes,
            mode,
            seen: FxHashSet::default(),
        }
    }

    pub fn run(mut self, mut subfolders: &[PathBuf]) -> Memory {
        self.managed();
        let user = &self.places.claude();
        self.add(&user.join("CLAUDE.md"), FileKind::User, facts::memory_user(), |_| {});
        self.add_rules(&user.join("rules"), self.folder, None);
        let mut chain: Vec<&Path> = self.folder.ancestors().collect();
        chain.reverse();
        // A worktree inside its checkout has its own copy of that one's files.
        if let Some(repository) = Repository::around(self.folder) {
            chain.retain(|folder| {
                folder.starts_with(&repository.checkout)
                    || !folder.starts_with(repository.main_checkout())
            });
        }
        let has_claude_md = chain.iter().any(|folder| self.has_claude_md(folder));
        for folder in chain {
            self.add_folder(folder, has_claude_md, None);
        }
        if self.mode == "managed-only" {
            let others = self
                .files
                .iter_mut()
                .filter(|file| file.loads == Loads::Start && file.kind != FileKind::Managed);
            others.for_each(|file| file.never(facts::memory_managed_only()));
        }
        self.auto_memory();
        if self.config.is_on("CLAUDE_CODE_DISABLE_CLAUDE_MDS") {
            self.files.iter_mut().for_each(|file| {
                file.never(facts::memory_off_by_variable("CLAUDE_CODE_DISABLE_CLAUDE_MDS"))
            });
            subfolders = &[];
        }
        self.listings();
        for folder in subfolders {
            self.add_folder(
                folder,
                has_claude_md || self.has_claude_md(folder),
                Some(Trigger::below(folder)),
            );
        }
        for (path, cause) in std::mem::take(&mut self.config.broken) {
            self.files.push(self.file(
                &path,
                FileKind::Settings,
                Text::default(),
                Source::refused(cause),
            ));
        }
        if self.files.len() >= MOST_FILES {
            self.files[MOST_FILES - 1].problems.push(facts::memory_too_many(MOST_FILES));
        }
        let own = ["CLAUDE.md", "rules", "skills", "agents"].map(|name| user.join(name));
        let above = self
            .folder
            .ancestors()
            .take_while(|folder| folder.starts_with(&self.places.home))
            .flat_map(|folder| {
                CLAUDE_FILES.iter().chain(&AGENTS_FILES).map(|name| folder.join(name))
            });
        let settings = self.config.files().map(|(path, _)| path.to_owned());
        Memory {
            expected: own
                .into_iter()
                .chain(above)
                .chain(settings)
                .chain([self.folder.join(".mcp.json")])
                .collect(),
            folder: self.folder.to_owned(),
            files: self.files,
            servers: self.state.servers,
            ..Memory::default()
        }
    }

    pub fn file(&self, path: &Path, kind: FileKind, reason: Text, source: Source) -> MemoryFile {
        MemoryFile::new(path, self.places, self.folder, kind, reason, source)
    }

    pub fn read(&self, path: &Path) -> Option<Source> {
        (self.files.len() < MOST_FILES).then(|| Source::read(path, self.rules.strips_comments))?
    }

    fn managed(&mut self) {
        let reason = || facts::memory_managed();
        self.add(&self.places.managed().join("CLAUDE.md"), FileKind::Managed, reason(), |_| {});
        if let Some(Value::String(text)) =
            self.config.get_in("/claudeMd", |layer| layer == Layer::Managed)
        {
            let path = self.places.managed().join("managed-settings.json");
            self.files.push(self.file(
                &path,
                FileKind::Managed,
                reason(),
                Source::plain(text.clone()),
            ));
        }
    }

    fn has_claude_md(&self, folder: &Path) -> bool {
        let user = self.places.claude().join("CLAUDE.md");
        CLAUDE_FILES.iter().map(|name| folder.join(name)).any(|path| path.is_file() && path != user)
    }

    /// `nested` is given for a folder below the project's.
    fn add_folder(&mut self, folder: &Path, has_claude_md: bool, nested: Option<Trigger>) {
        let (kind, reason) = match &nested {
            Some(_) => {
                let below = folder
                    .strip_prefix(self.folder)
                    .unwrap_or(folder)
                    .to_string_lossy()
                    .replace('\\', "/");
                (FileKind::Nested, facts::memory_nested(below))
            }
            None if folder == self.folder => (FileKind::Project, facts::memory_project()),
            None => (FileKind::Ancestor, facts::memory_ancestor()),
        };
        let place = |file: &mut MemoryFile| {
            if nested.is_some() {
                file.on_demand(file.reason.clone(), nested.clone());
            }
        };
        for name in &CLAUDE_FILES[..2] {
            self.add(&folder.join(name), kind, reason.clone(), place);
        }
        let passed_over = match &*self.mode {
            "claude-md" => Some(facts::memory_claude_md_only()),
            "claude-md-and-agents-md" => None,
            _ => has_claude_md.then(facts::memory_claude_md_first),
        };
        for name in AGENTS_FILES {
            self.add(&folder.join(name), kind, reason.clone(), |file| {
                place(file);
                passed_over.iter().for_each(|why| file.never(why.clone()));
            });
        }
        self.add_rules(
            &folder.join(".claude/rules"),
            folder,
            nested.as_ref().map(|trigger| (trigger, &reason)),
        );
        let (kind, reason) = if kind == FileKind::Project {
            (FileKind::Local, facts::memory_local())
        } else {
            (kind, reason)
        };
        self.add(&folder.join("CLAUDE.local.md"), kind, reason, place);
    }

    /// Globs count from `base`.
    fn add_rules(&mut self, folder: &Path, base: &Path, nested: Option<(&Trigger, &Text)>) {
        let reads_lists = self.rules.reads_path_lists;
        for path in markdown_below(folder) {
            let leads_out = !path.starts_with(self.places.claude())
                && real(&path) != path
                && self.is_unapproved(&real(&path))
                && !real(&path).starts_with(real(base));
            self.add(&path, FileKind::Rule, facts::memory_rule(), |file| {
                let paths = file
                    .source
                    .field("paths")
                    .filter(|field| !file.source.bad_front && (reads_lists || !field.is_list));
                if let Some((trigger, malformed)) =
                    paths.map(|field| Trigger::matching(base, &field.values))
                {
                    file.problems.extend(malformed.iter().map(facts::memory_bad_pattern));
                    let globs = crate::first_words(&trigger.patterns.join(", "), 200);
                    file.on_demand(facts::memory_matching(globs), Some(trigger));
                } else if let Some((trigger, reason)) = nested {
                    file.on_demand(reason.clone(), Some(trigger.clone()));
                }
                if leads_out {
                    file.never(facts::memory_not_approved());
                }
            });
        }
    }

    pub fn is_unapproved(&self, path: &Path) -> bool {
        !self.state.imports_approved && !path.starts_with(self.folder)
    }

    /// Adds the file at `path` if there is one, and then what it imports.
    fn add(
        &mut self,
        path: &Path,
        kind: FileKind,
        reason: Text,
        adjust: impl FnOnce(&mut MemoryFile),
    ) {
        if let Some(source) = self.read(path).filter(|_| !self.seen.contains(&real(path))) {
            let mut file = self.file(path, kind, reason, source);
            adjust(&mut file);
            let trusted = kind == FileKind::Managed || path.starts_with(self.places.claude());
            self.push(file, &mut Vec::new(), trusted);
        }
    }

    /// A file that is passed over in one place and loads from another has one row.
    pub fn list(&mut self, file: MemoryFile) {
        match self.files.iter().position(|known| known.path == file.path) {
            Some(_) if file.loads == Loads::Never => {}
            Some(known) => {
                self.files.remove(known);
                self.files.push(file);
            }
            None => self.files.push(file),
        }
    }
}

/// In order of name, through links. A link that loops is listed, so that it gets a row.
pub(super) fn markdown_below(folder: &Path) -> Vec<PathBuf> {
    let walk = walkdir::WalkDir::new(folder)
        .follow_links(true)
        .max_depth(12)
        .sort_by_file_name()
        .min_depth(1);
    let found = walk.into_iter().take(MOST_FILES * 4).filter_map(|entry| match entry {
        Ok(entry) => Some(entry.into_path())
            .filter(|path| path.extension().is_some_and(|ending| ending == "md") && !path.is_dir()),
        Err(error) => error.path().filter(|path| path.is_symlink()).map(Path::to_owned),
    });
    found.collect()
}
