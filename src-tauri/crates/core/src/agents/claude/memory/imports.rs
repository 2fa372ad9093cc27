//! A memory file, and after it those that it imports with `@path`.

use std::path::{Path, PathBuf};

use super::loader::{Loader, MOST_FILES};
use crate::facts;
use crate::memory::{FileKind, Loads, MemoryFile, Source, tidy};
use crate::paths::real;

const MOST_HOPS: usize = 4;
/// Of one file. Far above real use.
const MOST_IMPORTS: usize = 500;

impl Loader<'_> {
    /// `chain` holds the real path and the label of each file that led here.
    pub fn push(
        &mut self,
        mut file: MemoryFile,
        chain: &mut Vec<(PathBuf, String)>,
        trusted: bool,
    ) {
        let path = PathBuf::from(&file.path);
        if file.kind != FileKind::Managed
            && (self.excludes.is_match(&path) || self.excludes.is_match(real(&path)))
        {
            file.never(facts::memory_excluded());
        }
        if file.loads == Loads::Never {
            return self.list(file);
        }
        self.seen.insert(real(&path));
        let mut imports: Vec<String> = file.source.imports().take(MOST_IMPORTS + 1).collect();
        if imports.len() > MOST_IMPORTS {
            imports.pop();
            file.problems.push(facts::memory_many_imports(MOST_IMPORTS));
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
                importer
                    .into_iter()
                    .for_each(|file| file.problems.push(facts::memory_import_cycle(&name)));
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
        let reason = facts::memory_imported(&labels);
        let source = match target.symlink_metadata() {
            // `@alice` and `@scope/package` are not meant as imports.
            Err(_)
                if !name.starts_with(['.', '~', '/'])
                    && !name.trim_end_matches(['.', ',', ')']).ends_with(".md") =>
            {
                return None;
            }
            Err(_) => Source::refused(facts::memory_import_missing(&labels)),
            // Left unread: a repository must not be able to put any file of the user's on the screen.
            Ok(_) if !trusted && self.is_unapproved(&real(target)) => {
                let mut file = self.file(target, FileKind::Import, reason, Source::default());
                file.never(facts::memory_not_approved());
                return Some(file);
            }
            Ok(_) => self.read(target)?,
        };
        let mut file = self.file(target, FileKind::Import, reason, source);
        if chain.len() > MOST_HOPS {
            file.never(facts::memory_import_too_deep(MOST_HOPS, labels));
        }
        Some(file)
    }
}
