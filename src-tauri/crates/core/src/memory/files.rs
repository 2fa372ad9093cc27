//! Gathers the memory files of an agent whose rules are little more than which names it looks for where.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{FileKind, Loads, Memory, MemoryFile, Source, Trigger, tidy};
use crate::repository::Repository;
use crate::{Places, Text, facts};

const MOST_FILES: usize = 5000;

pub(crate) struct Files<'a> {
    places: &'a Places,
    pub memory: Memory,
}

impl<'a> Files<'a> {
    pub fn new(places: &'a Places, folder: &Path) -> Self {
        Self { places, memory: Memory { folder: folder.to_owned(), ..Memory::default() } }
    }

    /// From the repository's top down to the working folder. Outside one, that folder alone.
    pub fn folders(&self) -> Vec<PathBuf> {
        let folder = &self.memory.folder;
        let top =
            Repository::around(folder).map_or(folder.clone(), |repository| repository.checkout);
        let mut all: Vec<PathBuf> = folder
            .ancestors()
            .take_while(|above| above.starts_with(&top))
            .map(Into::into)
            .collect();
        all.reverse();
        all
    }

    /// That of a file in `dir`, which lies above, at or below the working folder.
    pub fn kind_in(&self, dir: &Path) -> FileKind {
        match dir.starts_with(&self.memory.folder) {
            true if dir == self.memory.folder => FileKind::Project,
            true => FileKind::Nested,
            false => FileKind::Ancestor,
        }
    }

    /// None if nothing is there, or it is listed already.
    pub fn add(&mut self, path: &Path, kind: FileKind) -> Option<&mut MemoryFile> {
        let memory = &mut self.memory;
        memory.expected.extend((kind != FileKind::Nested).then(|| path.to_owned()));
        if memory.files.len() > MOST_FILES
            || memory.files.iter().any(|file| Path::new(&file.path) == path)
        {
            return None;
        }
        let source = match Source::read(path, false)? {
            _ if memory.files.len() == MOST_FILES => {
                Source::refused(facts::memory_too_many(MOST_FILES))
            }
            source => source,
        };
        let reason = match kind {
            FileKind::User => facts::memory_user(),
            FileKind::Project => facts::memory_project(),
            FileKind::Ancestor => facts::memory_ancestor(),
            FileKind::Import => facts::memory_named(),
            FileKind::Managed
            | FileKind::Local
            | FileKind::Rule
            | FileKind::Nested
            | FileKind::AutoMemory
            | FileKind::Topic
            | FileKind::Skill
            | FileKind::Agent
            | FileKind::Settings => facts::memory_with_project(),
        };
        let mut file = MemoryFile::new(path, self.places, &memory.folder, kind, reason, source);
        if kind == FileKind::Nested {
            file.on_demand(facts::memory_in_folder(), path.parent().map(Trigger::below));
        }
        memory.files.push(file);
        memory.files.last_mut()
    }

    /// Only the first of these that is there loads.
    pub fn first_of(&mut self, paths: impl IntoIterator<Item = PathBuf>, kind: FileKind) {
        let mut first: Option<String> = None;
        for path in paths {
            match (self.add(&path, kind), &first) {
                (Some(file), Some(first)) => file.never(facts::memory_replaced(first)),
                (Some(file), None) => first = Some(file.label.clone()),
                _ => {}
            }
        }
    }

    /// A file that `named_in` names. One of a project may not lead out of its repository.
    pub fn import(&mut self, name: &str, named_in: &Path) {
        let path = match name.strip_prefix("~/") {
            Some(below) => self.places.home.join(below),
            None => tidy(&named_in.with_file_name(name)),
        };
        let top = self.folders().swap_remove(0);
        let is_inside = dunce::canonicalize(&path).is_ok_and(|real| real.starts_with(&top));
        if path.is_file() && (is_inside || !named_in.starts_with(&top)) {
            self.add(&path, FileKind::Import);
        } else if path.is_file() {
            let cause = facts::memory_outside();
            self.refuse(&path, FileKind::Import, cause);
        }
    }

    /// Adds what the files that load at the start name with `@`, and what those name.
    pub fn follow_imports(&mut self) {
        let mut at = 0;
        while let Some(file) = self.memory.files.get(at) {
            let (path, loads) = (PathBuf::from(&file.path), file.loads == Loads::Start);
            let names: Vec<String> = file.source.imports().filter(|_| loads).collect();
            names.iter().for_each(|name| self.import(name, &path));
            at += 1;
        }
    }

    /// A JSON file that may have comments. One that does not parse gets a row that says so.
    pub fn settings(&mut self, path: &Path) -> Value {
        self.memory.expected.push(path.to_owned());
        let Some(source) = Source::read(path, false) else { return Value::Null };
        jsonc_parser::parse_to_serde_value(&source.raw, &Default::default()).unwrap_or_else(|_| {
            let cause = facts::memory_bad_json();
            self.refuse(path, FileKind::Settings, cause);
            Value::Null
        })
    }

    /// A row that says why the file is not shown.
    fn refuse(&mut self, path: &Path, kind: FileKind, cause: Text) {
        let (memory, source) = (&mut self.memory, Source::refused(cause));
        let is_listed = memory.files.iter().any(|file| Path::new(&file.path) == path);
        if !is_listed && memory.files.len() < MOST_FILES {
            let file =
                MemoryFile::new(path, self.places, &memory.folder, kind, Text::default(), source);
            memory.files.push(file);
        }
    }
}
