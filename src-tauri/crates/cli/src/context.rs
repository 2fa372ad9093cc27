//! What every command starts from: the user's folders and settings.

use anyhow::{Context as _, Result};
use ctxscope_core::library::Library;
use ctxscope_core::settings::Settings;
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
        let settings = Settings::load(&places).unwrap_or_else(|error| {
            crate::report::warn(&format!("{error}; using the default settings"));
            Settings::default()
        });
        Self { places, settings }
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
        Ok(Analysis::new(Session::open(&path)?))
    }
}
