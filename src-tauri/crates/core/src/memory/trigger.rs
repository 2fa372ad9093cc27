//! Which files, when read, bring in a nested file or a path rule.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use globset::{Glob, GlobBuilder, GlobSet};

/// The client expands no more than this many patterns for one rule.
const MOST_GLOBS: usize = 1000;

#[derive(Debug, Clone)]
pub(crate) struct Trigger {
    folder: PathBuf,
    /// None for any file below the folder.
    globs: Option<GlobSet>,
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
        let (globs, malformed) = glob_set(patterns.iter().map(|pattern| bare(pattern)));
        (Self { folder: folder.to_owned(), globs: Some(globs), patterns }, malformed)
    }

    /// For each, whether it has globs that match none of `entries`, which include the folders.
    /// All globs of one folder are tried at once, or rules and files would multiply.
    pub fn idle(triggers: &[Option<&Self>], entries: &[PathBuf]) -> Vec<bool> {
        let mut by_folder: BTreeMap<&Path, Vec<(usize, Glob)>> = BTreeMap::new();
        for (at, trigger) in
            triggers.iter().enumerate().filter_map(|(at, trigger)| Some((at, (*trigger)?)))
        {
            let globs = trigger.patterns.iter().filter_map(|pattern| glob(bare(pattern)));
            by_folder.entry(&trigger.folder).or_default().extend(globs.map(|glob| (at, glob)));
        }
        let mut idle: Vec<bool> =
            triggers.iter().map(|trigger| trigger.is_some_and(|own| own.globs.is_some())).collect();
        for (folder, globs) in by_folder.into_iter().filter(|(_, globs)| !globs.is_empty()) {
            let Ok(set) = GlobSet::new(globs.iter().map(|(_, glob)| glob)) else {
                globs.iter().for_each(|(at, _)| idle[*at] = false);
                continue;
            };
            let below = entries.iter().filter_map(|entry| entry.strip_prefix(folder).ok());
            below.flat_map(|path| set.matches(path)).for_each(|found| idle[globs[found].0] = false);
        }
        idle
    }

    pub fn fires_on(&self, path: &Path) -> bool {
        path.strip_prefix(&self.folder).is_ok_and(|below| {
            self.globs
                .as_ref()
                .is_none_or(|globs| below.ancestors().any(|part| globs.is_match(part)))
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

/// The set of the patterns that are well formed, and the others.
pub(crate) fn glob_set<'a>(patterns: impl Iterator<Item = &'a str>) -> (GlobSet, Vec<String>) {
    let (mut set, mut malformed) = (GlobSet::builder(), Vec::new());
    for pattern in patterns {
        match glob(pattern) {
            Some(glob) => _ = set.add(glob),
            None => malformed.push(crate::first_words(pattern, 80)),
        }
    }
    (set.build().unwrap_or_default(), malformed)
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
            _ => out.push(part),
        }
    }
    out
}
