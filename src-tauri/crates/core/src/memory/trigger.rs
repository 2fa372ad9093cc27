//! Which files, when read, bring in a nested file or a path rule.

use std::cell::LazyCell;
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;

use globset::{Glob, GlobBuilder, GlobSet};

/// The client expands no more than this many patterns for one rule.
const MOST_GLOBS: usize = 1000;

#[derive(Debug, Clone)]
pub(crate) struct Trigger {
    folder: PathBuf,
    /// None for any file below the folder. They are compiled when first needed.
    globs: Option<OnceLock<GlobSet>>,
    pub patterns: Vec<String>,
}

impl Trigger {
    pub fn below(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), globs: None, patterns: Vec::new() }
    }

    /// Each value may hold several patterns, split by commas. Also returns the malformed ones.
    pub fn matching(folder: &Path, values: &[String]) -> (Self, Vec<String>) {
        let patterns: Vec<String> =
            values.iter().flat_map(|value| split(value)).take(MOST_GLOBS).collect();
        let malformed = patterns.iter().filter(|pattern| glob(bare(pattern)).is_none());
        let malformed = malformed.map(|pattern| crate::first_words(pattern, 80)).collect();
        (Self { folder: folder.to_owned(), globs: Some(OnceLock::new()), patterns }, malformed)
    }

    /// Whether it has globs, and they match none of the entries. A glob is tried only on the
    /// entries that have its longest plain part, or rules and files would multiply.
    pub fn is_idle(&self, entries: &Entries) -> bool {
        let matches = |pattern: &str| {
            let matcher = LazyCell::new(|| glob(pattern).map(|glob| glob.compile_matcher()));
            let mut below = entries
                .holding(plain_part(pattern))
                .filter_map(|entry| entry.strip_prefix(&self.folder).ok());
            below.any(|path| matcher.as_ref().is_some_and(|matcher| matcher.is_match(path)))
        };
        self.globs.is_some() && !self.patterns.iter().any(|pattern| matches(bare(pattern)))
    }

    pub fn fires_on(&self, path: &Path) -> bool {
        path.strip_prefix(&self.folder).is_ok_and(|below| {
            self.globs.as_ref().is_none_or(|globs| {
                let globs = globs
                    .get_or_init(|| glob_set(self.patterns.iter().map(|pattern| bare(pattern))));
                below.ancestors().any(|part| globs.is_match(part))
            })
        })
    }
}

fn bare(pattern: &str) -> &str {
    pattern.trim_start_matches("./").trim_matches('/')
}

fn glob(pattern: &str) -> Option<Glob> {
    (pattern.len() < 1000)
        .then(|| GlobBuilder::new(pattern).literal_separator(true).build().ok())?
}

/// The longest part that every match has as it is.
fn plain_part(pattern: &str) -> &str {
    let certain = pattern.split(['{', '[', '\\']).next().unwrap_or_default();
    certain
        .split(['*', '?'])
        .map(|part| part.trim_matches('/'))
        .max_by_key(|part| part.len())
        .unwrap_or_default()
}

/// Of the patterns that are well formed.
pub(crate) fn glob_set<'a>(patterns: impl Iterator<Item = &'a str>) -> GlobSet {
    GlobSet::new(patterns.filter_map(glob)).unwrap_or_default()
}

/// A project's files and folders, as one text to search.
pub(crate) struct Entries<'a> {
    paths: &'a [PathBuf],
    text: String,
    ends: Vec<usize>,
}

impl<'a> Entries<'a> {
    pub fn new(paths: &'a [PathBuf]) -> Self {
        let mut text = String::new();
        let mut add = |path: &PathBuf| {
            text += &path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            text.push('\0');
            text.len()
        };
        Self { ends: paths.iter().map(&mut add).collect(), paths, text }
    }

    fn holding(&self, part: &str) -> impl Iterator<Item = &'a PathBuf> {
        let (finder, mut from) = (memchr::memmem::Finder::new(part), 0);
        std::iter::from_fn(move || {
            let found = from + finder.find(&self.text.as_bytes()[from..])?;
            let entry = self.ends.partition_point(|end| *end <= found);
            from = *self.ends.get(entry)?;
            self.paths.get(entry)
        })
    }
}

fn split(value: &str) -> Vec<String> {
    let mut depth = 0i32;
    let outside_braces = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth <= 0
    };
    value
        .split(outside_braces)
        .map(|pattern| pattern.trim().to_owned())
        .filter(|pattern| !pattern.is_empty())
        .collect()
}

/// Without `.` and `..`, and without asking the disk.
pub(crate) fn tidy(path: &Path) -> PathBuf {
    let mut out = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = out.pop(),
            Component::CurDir => {}
            Component::Prefix(_) | Component::RootDir | Component::Normal(_) => out.push(part),
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_is_idle_exactly_when_no_entry_fires_it() {
        let paths = ["/p/a.ts", "/p/src", "/p/src/api", "/p/src/api/b.json"].map(PathBuf::from);
        let patterns = [
            "**/*.ts",
            "**/a.ts",
            "src",
            "./src/**",
            "*",
            "{lib,src}/api/*.json",
            "[ab].ts",
            "lib/**",
            "*.json",
            "p",
            "[",
        ];
        for pattern in patterns {
            let trigger = Trigger::matching("/p".as_ref(), &[pattern.into()]).0;
            let fires = paths.iter().any(|path| trigger.fires_on(path));
            assert_eq!(trigger.is_idle(&Entries::new(&paths)), !fires, "{pattern}");
        }
    }
}
