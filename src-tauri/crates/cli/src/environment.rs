//! What every command starts from: the user's folders, settings and marks.

use std::sync::{Arc, OnceLock};

use anyhow::{Context as _, Result};
use ctxscope_core::library::Library;
use ctxscope_core::{Analysis, Places, User};

use crate::args::Transcript;
use crate::report::warn;

pub struct Environment {
    pub places: Places,
    user: OnceLock<Arc<User>>,
}

impl Environment {
    pub fn from_env() -> Self {
        Self { places: Places::from_env(), user: OnceLock::new() }
    }

    /// A stored file that cannot be read is worth a warning, not a failure.
    pub fn user(&self) -> &Arc<User> {
        let tell = |error: &_| warn(&format!("{error}; going on without it"));
        self.user.get_or_init(|| User::load_or_tell(&self.places, tell))
    }

    pub fn library(&self) -> Library {
        Library::new(self.user())
    }

    pub fn open(&self, transcript: &Transcript) -> Result<Analysis> {
        let cwd = match &transcript.project {
            Some(project) => std::path::absolute(project),
            None => std::env::current_dir(),
        };
        let cwd = cwd.context("cannot tell the current folder")?;
        let key = self.library().resolve(transcript.file.as_deref(), &cwd)?;
        let moved_to = transcript.project.as_deref();
        if let Some(folder) = moved_to.filter(|folder| !folder.is_dir()) {
            warn(&format!(
                "{}: no such folder; going on without its memory files",
                folder.display()
            ));
        }
        let analysis = Analysis::open(&key, self.user())?;
        if analysis.session.about.estimated {
            warn(&ctxscope_core::fates::Caveat::Estimated.text());
        }
        analysis.session.mismatch().iter().for_each(|mismatch| warn(mismatch));
        let mut damage = analysis.session.problems.iter().filter(|problem| !problem.quiet);
        if let Some(first) = damage.next() {
            let more =
                if damage.next().is_some() { " `ctxscope timeline` lists the others." } else { "" };
            warn(&format!("{}, line {}: {}{more}", key.path.display(), first.line, first.message));
        }
        Ok(moved_to.into_iter().fold(analysis, Analysis::moved_to))
    }
}
