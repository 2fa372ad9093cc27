//! Claude Code's memory sources, in the order it loads them.

use std::path::{Path, PathBuf};

use globset::GlobSet;
use rustc_hash::FxHashSet;
use serde_json::Value;

use super::Rules;
use super::config::{Config, Layer, ProjectState};
use crate::agents::claude::{Folders, folder_name};
use crate::memory::{FileKind, Loads, Memory, MemoryFile, Source, Trigger, glob_set, tidy};
use crate::repository::Repository;
use crate::{Places, say};

const MOST_HOPS: usize = 4;
/// Far above real use. Past these, the rest is left unread and a row says so.
const MOST_IMPORTS: usize = 500;
pub(super) const MOST_FILES: usize = 5000;
const INDEX_LINES: usize = 200;
const INDEX_BYTES: usize = 25_000;
const CLAUDE_FILES: [&str; 3] = ["CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"];
const AGENTS_FILES: [&str; 2] = ["AGENTS.md", ".claude/AGENTS.md"];

pub(super) struct Loader<'a> {
    pub places: &'a Places,
    pub folder: &'a Path,
    pub rules: &'a Rules,
    pub config: Config,
    pub files: Vec<MemoryFile>,
    state: ProjectState,
    excludes: GlobSet,
    /// Which instruction files the settings ask for.
    mode: String,
    /// The real path of each file that loads.
    seen: FxHashSet<PathBuf>,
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
        self.add(
            &user.join("CLAUDE.md"),
            FileKind::User,
            say!("Your own file, for every project."),
            |_| {},
        );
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
            others.for_each(|file| file.never(say!("The settings allow only managed files.")));
        }
        self.auto_memory();
        if self.config.is_on("CLAUDE_CODE_DISABLE_CLAUDE_MDS") {
            self.files.iter_mut().for_each(|file| {
                file.never(say!("{name} turns it off.", name = "CLAUDE_CODE_DISABLE_CLAUDE_MDS"))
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
                String::new(),
                Source::refused(cause),
            ));
        }
        if self.files.len() >= MOST_FILES {
            self.files[MOST_FILES - 1].problems.push(say!(
                "There are over {n} files; those after this one were not read.",
                n = MOST_FILES
            ));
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

    pub fn file(&self, path: &Path, kind: FileKind, reason: String, source: Source) -> MemoryFile {
        MemoryFile::new(path, self.places, self.folder, kind, reason, source)
    }

    pub fn read(&self, path: &Path) -> Option<Source> {
        (self.files.len() < MOST_FILES).then(|| Source::read(path, self.rules.strips_comments))?
    }

    fn managed(&mut self) {
        let reason = || say!("Set by your organisation. It cannot be excluded.");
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
                (FileKind::Nested, say!("Loads when a file in {folder} is read.", folder = below))
            }
            None if folder == self.folder => (FileKind::Project, say!("The project's own file.")),
            None => (FileKind::Ancestor, say!("In a folder above the project.")),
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
            "claude-md" => Some(say!("The client is set to read CLAUDE.md only.")),
            "claude-md-and-agents-md" => None,
            _ => has_claude_md.then(|| say!("AGENTS.md is read only where there is no CLAUDE.md.")),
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
            (FileKind::Local, say!("Your own file for this project."))
        } else {
            (kind, reason)
        };
        self.add(&folder.join("CLAUDE.local.md"), kind, reason, place);
    }

    /// Globs count from `base`.
    fn add_rules(&mut self, folder: &Path, base: &Path, nested: Option<(&Trigger, &String)>) {
        let reads_lists = self.rules.reads_path_lists;
        for path in markdown_below(folder) {
            let leads_out = !path.starts_with(self.places.claude())
                && real(&path) != path
                && self.is_unapproved(&real(&path))
                && !real(&path).starts_with(real(base));
            self.add(&path, FileKind::Rule, say!("A rule with no paths."), |file| {
                let paths = file
                    .source
                    .field("paths")
                    .filter(|field| !file.source.bad_front && (reads_lists || !field.is_list));
                if let Some((trigger, malformed)) =
                    paths.map(|field| Trigger::matching(base, &field.values))
                {
                    file.problems.extend(malformed.iter().map(|glob| {
                        say!("The glob {glob} is malformed and matches nothing.", glob = glob)
                    }));
                    let globs = crate::first_words(&trigger.patterns.join(", "), 200);
                    file.on_demand(
                        say!("Loads when a file that matches {globs} is read.", globs = globs),
                        Some(trigger),
                    );
                } else if let Some((trigger, reason)) = nested {
                    file.on_demand(reason.clone(), Some(trigger.clone()));
                }
                if leads_out {
                    file.never(say!("It lies outside the project, and that was never approved."));
                }
            });
        }
    }

    fn is_unapproved(&self, path: &Path) -> bool {
        !self.state.imports_approved && !path.starts_with(self.folder)
    }

    /// Adds the file at `path` if there is one, and then what it imports.
    fn add(
        &mut self,
        path: &Path,
        kind: FileKind,
        reason: String,
        adjust: impl FnOnce(&mut MemoryFile),
    ) {
        if let Some(source) = self.read(path).filter(|_| !self.seen.contains(&real(path))) {
            let mut file = self.file(path, kind, reason, source);
            adjust(&mut file);
            let trusted = kind == FileKind::Managed || path.starts_with(self.places.claude());
            self.push(file, &mut Vec::new(), trusted);
        }
    }

    /// `chain` holds the real path and the label of each file that led here.
    fn push(&mut self, mut file: MemoryFile, chain: &mut Vec<(PathBuf, String)>, trusted: bool) {
        let path = PathBuf::from(&file.path);
        if file.kind != FileKind::Managed
            && (self.excludes.is_match(&path) || self.excludes.is_match(real(&path)))
        {
            file.never(say!("It is listed in claudeMdExcludes."));
        }
        if file.loads == Loads::Never {
            return self.list(file);
        }
        self.seen.insert(real(&path));
        let mut imports: Vec<String> = file.source.imports().take(MOST_IMPORTS + 1).collect();
        if imports.len() > MOST_IMPORTS {
            imports.pop();
            file.problems.push(say!(
                "It has over {n} imports; the rest were not followed.",
                n = MOST_IMPORTS
            ));
        }
        let (loads, trigger) = (file.loads, file.trigger.clone());
        chain.push((real(&path), file.label.clone()));
        self.list(file);
        for name in imports {
            let target = tidy(&name.strip_prefix("~/").map_or_else(
                || path.with_file_name("").join(&name),
                |rest| self.places.home.join(rest),
            ));
            if chain.iter().any(|(known, _)| *known == real(&target)) {
                let importer = self.files.iter_mut().rfind(|file| Path::new(&file.path) == path);
                importer.into_iter().for_each(|file| {
                    file.problems.push(say!(
                        "Its import of {name} leads back in a cycle, and is skipped.",
                        name = name
                    ))
                });
            } else if let Some(mut file) = self.imported(&target, &name, chain, trusted) {
                if loads == Loads::OnDemand {
                    file.on_demand(file.reason.clone(), trigger.clone());
                }
                self.push(file, chain, trusted);
            }
        }
        chain.pop();
    }

    fn imported(
        &self,
        target: &Path,
        name: &str,
        chain: &[(PathBuf, String)],
        trusted: bool,
    ) -> Option<MemoryFile> {
        if self.seen.contains(&real(target)) || self.files.len() >= MOST_FILES || target.is_dir() {
            return None;
        }
        let labels = chain.iter().map(|(_, label)| label.as_str()).collect::<Vec<_>>().join(" → ");
        let reason = say!("Imported by {chain}.", chain = labels);
        let source = match target.symlink_metadata() {
            // `@alice` and `@scope/package` are not meant as imports.
            Err(_)
                if !name.starts_with(['.', '~', '/'])
                    && !name.trim_end_matches(['.', ',', ')']).ends_with(".md") =>
            {
                return None;
            }
            Err(_) => Source::refused(say!(
                "{chain} imports it, but there is no such file.",
                chain = labels
            )),
            // Left unread: a repository must not be able to put any file of the user's on the screen.
            Ok(_) if !trusted && self.is_unapproved(&real(target)) => {
                let mut file = self.file(target, FileKind::Import, reason, Source::default());
                file.never(say!("It lies outside the project, and that was never approved."));
                return Some(file);
            }
            Ok(_) => self.read(target)?,
        };
        let mut file = self.file(target, FileKind::Import, reason, source);
        if chain.len() > MOST_HOPS {
            file.never(say!(
                "Imports are followed for {n} hops, and this is further: {chain}.",
                n = MOST_HOPS,
                chain = labels
            ));
        }
        Some(file)
    }

    /// A file that is passed over in one place and loads from another has one row.
    fn list(&mut self, file: MemoryFile) {
        match self.files.iter().position(|known| known.path == file.path) {
            Some(_) if file.loads == Loads::Never => {}
            Some(known) => {
                self.files.remove(known);
                self.files.push(file);
            }
            None => self.files.push(file),
        }
    }

    fn auto_memory(&mut self) {
        let repository = Repository::around(self.folder);
        let root = repository.as_ref().map_or(self.folder, Repository::main_checkout);
        // A repository must not be able to put the user's other files on the screen.
        let is_inside = |path: &&str| real(Path::new(path)).starts_with(root);
        let moved =
            self.config.get("/autoMemoryDirectory").and_then(Value::as_str).filter(is_inside);
        let moved = moved.or(self
            .config
            .get_in("/autoMemoryDirectory", |layer| layer != Layer::Project)
            .and_then(Value::as_str));
        let folder = match moved.map(|path| {
            path.strip_prefix("~/").map_or(path.into(), |rest| self.places.home.join(rest))
        }) {
            Some(folder) if Path::is_absolute(&folder) => folder,
            _ => self
                .places
                .claude()
                .join("projects")
                .join(folder_name(&root.to_string_lossy()))
                .join("memory"),
        };
        let off = !self.rules.has_auto_memory
            || self.config.get("/autoMemoryEnabled") == Some(&Value::Bool(false))
            || self.config.is_on("CLAUDE_CODE_DISABLE_AUTO_MEMORY");
        let index = folder.join("MEMORY.md");
        let topics = markdown_below(&folder).into_iter().filter(|path| *path != index);
        for path in [index.clone()].into_iter().chain(topics) {
            let Some(mut source) = self.read(&path) else { continue };
            let mut file = if path == index {
                source.cut_after(INDEX_LINES, INDEX_BYTES);
                let reason = say!(
                    "What the assistant noted about this repository. Its first 200 lines or 25,000 bytes load."
                );
                self.file(&path, FileKind::AutoMemory, reason, source)
            } else {
                let mut file = self.file(&path, FileKind::Topic, String::new(), source);
                file.on_demand(
                    say!("A topic of the auto memory. The assistant reads it when it chooses to."),
                    None,
                );
                file
            };
            file.label =
                format!("memory/{}", path.strip_prefix(&folder).unwrap_or(&path).display());
            if off {
                file.never(say!("Auto memory is turned off."));
            }
            self.files.push(file);
        }
    }
}

fn real(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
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
