//! A memory file, and after it those that it imports with `@path`.

use std::path::{Path, PathBuf};

use super::loader::{Loader, MOST_FILES};
use crate::memory::{FileKind, Loads, MemoryFile, Source, tidy};
use crate::paths::real;
use crate::say;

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
}
