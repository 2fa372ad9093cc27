//! What the user opened, and which folders count as one project.

use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

use crate::error::At;
use crate::repository::Repository;
use crate::settings::{Scope, Settings};
use crate::{Places, Result, agents, paths};

/// The outcome of asking the app to open something.
#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct Opened {
    /// None to show the list of projects.
    pub scope: Option<Scope>,
    pub is_sample: bool,
    pub error: Option<crate::Text>,
}

impl Opened {
    /// Opens a path, and remembers it if it is a config folder.
    pub fn path(places: &Places, path: &Path) -> Self {
        let scope = Scope::of(path).and_then(|scope| {
            match &scope {
                Some(Scope::Transcript(file)) => drop(agents::open(&file.into())?),
                Some(Scope::Folder(_)) => {}
                None => {
                    let folder = dunce::canonicalize(path).at(path)?;
                    Settings::update(places, |settings| {
                        settings.folders.retain(|known| *known != folder);
                        settings.folders.push(folder);
                    })?;
                }
            }
            Ok(scope)
        });
        match scope {
            Ok(scope) => Self::scope(places, scope),
            Err(error) => Self { error: Some(error.text()), ..Self::default() },
        }
    }

    pub fn scope(places: &Places, scope: Option<Scope>) -> Self {
        let is_sample = matches!(&scope, Some(Scope::Transcript(path)) if crate::sample::is_sample(places, path));
        Self { scope, is_sample, error: None }
    }
}

impl Scope {
    /// What a path on this machine stands for. None for a config folder, which holds many projects.
    pub fn of(path: &Path) -> Result<Option<Self>> {
        let path = std::path::absolute(path).at(path)?;
        if !path.metadata().at(&path)?.is_dir() {
            return Ok(Some(Self::Transcript(path)));
        }
        // A folder of other projects may hold a `projects` too, so look for transcripts in it.
        if agents::is_config_folder(&path) {
            return Ok(None);
        }
        Ok(Some(Self::folder(&path)))
    }

    /// A project folder that may be gone, or on another machine.
    pub fn folder(path: &Path) -> Self {
        Self::Folder(paths::normalise(&paths::real(path).to_string_lossy()))
    }
}

/// The folder, where its links lead, where it was or is if it moved, and the same place in each git
/// worktree of its repository.
pub(super) fn folders_of_project(folder: &str, settings: &Settings) -> Vec<String> {
    if folder.is_empty() {
        return Vec::new();
    }
    let mut folders = vec![PathBuf::from(folder)];
    folders.extend(settings.folder_now(folder));
    let before = settings.moved.iter().filter(|(_, new)| *new == Path::new(folder));
    folders.extend(before.map(|(old, _)| old.into()));
    if let Ok(real) = dunce::canonicalize(folder) {
        if let Some(repository) = Repository::around(&real) {
            let inside = real.strip_prefix(&repository.checkout).unwrap_or(Path::new(""));
            folders
                .extend(repository.checkouts().into_iter().map(|checkout| checkout.join(inside)));
        }
        folders.push(real);
    }
    let names = folders.iter().map(|folder| folder.to_string_lossy().into_owned());
    names.flat_map(|name| paths::across_wsl(&name).into_iter().chain([name])).collect()
}
