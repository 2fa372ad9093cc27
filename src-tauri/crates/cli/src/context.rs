//! What every command starts from: the user's folders and settings.

use anyhow::{Context as _, Result};
use ctxscope_core::library::Library;
use ctxscope_core::settings::Settings;
use ctxscope_core::survival::Marks;
use ctxscope_core::transcript::Session;
use ctxscope_core::{Analysis, Places};

use crate::args::Transcript;

pub struct Context {
    pub places: Places,
    pub settings: Settings,
}

impl Context {
    pub fn from_env() -> Self {
        let places = Places::from_env();
        Self { settings: or_default(Settings::load(&places)), places }
    }

    pub fn marks(&self) -> Marks {
        or_default(Marks::load(&self.places))
    }

    pub fn library(&self) -> Library {
        Library::new(&self.places, &self.settings)
    }

    pub fn open(&self, transcript: &Transcript) -> Result<Analysis> {
        let cwd = match &transcript.project {
            Some(project) => std::path::absolute(project),
            None => std::env::current_dir(),
        };
        let cwd = cwd.context("cannot tell the current folder")?;
        let path = self.library().resolve(transcript.file.as_deref(), &cwd)?;
        let moved_to = transcript.project.as_deref();
        if let Some(folder) = moved_to.filter(|folder| !folder.is_dir()) {
            crate::report::warn(&format!(
                "{}: no such folder; going on without its memory files",
                folder.display()
            ));
        }
        let session = Session::open(&path)?;
        let mut damage = session.problems.iter().filter(|problem| !problem.quiet);
        if let Some(first) = damage.next() {
            let more =
                if damage.next().is_some() { " `ctxscope timeline` lists the others." } else { "" };
            crate::report::warn(&format!(
                "{}, line {}: {}{more}",
                path.display(),
                first.line,
                first.message
            ));
        }
        Ok(Analysis::new(session).with_disk(&self.places, moved_to))
    }
}

/// A stored file that cannot be read is worth a warning, not a failure.
fn or_default<T: Default>(stored: ctxscope_core::Result<T>) -> T {
    stored
        .inspect_err(|error| crate::report::warn(&format!("{error}; going on without it")))
        .unwrap_or_default()
}
