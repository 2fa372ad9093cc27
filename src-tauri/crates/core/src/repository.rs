//! A git repository, read from its files so that git need not be installed.

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) struct Repository {
    pub checkout: PathBuf,
    /// The `.git` folder that all its worktrees share.
    common: PathBuf,
}

impl Repository {
    pub fn around(folder: &Path) -> Option<Self> {
        let checkout = folder.ancestors().find(|folder| folder.join(".git").exists())?;
        let git = checkout.join(".git");
        let own = follow(&git, "gitdir:").unwrap_or(git);
        let common = follow(&own.join("commondir"), "").unwrap_or(own);
        Some(Self { checkout: checkout.to_owned(), common })
    }

    /// The checkout that the worktrees were made from.
    pub fn main_checkout(&self) -> &Path {
        self.common.parent().filter(|_| self.common.ends_with(".git")).unwrap_or(&self.checkout)
    }

    pub fn checkouts(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.common.join("worktrees")).into_iter().flatten().flatten();
        let links = entries.filter_map(|entry| follow(&entry.path().join("gitdir"), ""));
        let worktrees = links.filter_map(|git| git.parent().map(Path::to_owned));
        worktrees.chain([self.main_checkout().to_owned()]).collect()
    }
}

/// The path that one of git's pointer files names.
fn follow(file: &Path, prefix: &str) -> Option<PathBuf> {
    let text = file.is_file().then(|| fs::read_to_string(file))?.ok()?;
    let target = file.parent()?.join(text.strip_prefix(prefix)?.trim());
    Some(dunce::canonicalize(&target).unwrap_or(target))
}
