//! What every command starts from: the user's folders, settings and marks.

use std::sync::{Arc, OnceLock};

use anyhow::{Context as _, Result};
use ctxscope_core::library::Library;
use ctxscope_core::{Analysis, Places, Text, User, facts};

use crate::args::Transcript;
use crate::language::{locale, say};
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
        let tell = |error: &ctxscope_core::Error| warn(facts::cli_going_on_without(error.text()));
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
        let cwd = cwd.with_context(|| say(facts::cli_no_current_folder()))?;
        let key = self.library().resolve(transcript.file.as_deref(), &cwd)?;
        let moved_to = transcript.project.as_deref();
        if let Some(folder) = moved_to.filter(|folder| !folder.is_dir()) {
            warn(facts::cli_no_project_folder(folder));
        }
        let analysis = Analysis::open(&key, self.user())?.in_locale(locale());
        if analysis.session.info.estimated {
            warn(Text::from(ctxscope_core::fates::Caveat::Estimated).meaning());
        }
        analysis.session.mismatch().into_iter().for_each(warn);
        let mut damage = analysis.session.problems.iter().filter(|problem| !problem.quiet);
        if let Some(first) = damage.next() {
            let first = facts::cli_damage(&key.path, first.line, &first.message);
            warn(Text::sentences([Some(first), damage.next().map(|_| facts::cli_more_damage())]));
        }
        Ok(moved_to.into_iter().fold(analysis, Analysis::moved_to))
    }
}
