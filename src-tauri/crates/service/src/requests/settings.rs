//! The user's settings, and what follows from them.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use ctxscope_core::phrase::{self, Locale, Phrases};
use ctxscope_core::say;
use ctxscope_core::settings::Settings;

use crate::{Answer, Code, Fault, Service};

impl Service {
    /// Puts the language of the settings into effect.
    pub(crate) fn speak(&self) {
        let chosen = self.user().settings.language;
        if chosen.unwrap_or_else(|| Locale::among(sys_locale::get_locales())).make_current() {
            self.forget();
        }
    }
}

requests!(
    impl Service {
        pub fn settings(&self) -> Answer<Settings> {
            Ok(Settings::load(&self.places)?)
        }

        pub fn save_settings(&self, settings: Settings) -> Answer<Settings> {
            let known = self.settings()?;
            let is_folder = |folder: &PathBuf| {
                let cause = || say!("{path} is not a folder", path = folder.display());
                let exists = folder.is_absolute() && folder.is_dir();
                exists.then_some(()).ok_or_else(|| Fault::new(Code::NotFound, cause()))
            };
            for added in settings.folders.iter().filter(|new| !known.folders.contains(new)) {
                self.allow(added, || false)?;
            }
            if let Some(named) = &settings.claude_folder
                && settings.claude_folder != known.claude_folder
            {
                self.allow(named, || false).and_then(|()| is_folder(named))?;
            }
            for located in settings.moved.values() {
                if !known.moved.values().any(|old| old == located) {
                    self.may_enter(located).and_then(|()| is_folder(located))?;
                }
            }
            let saved = Settings::update(&self.places, |stored| stored.adopt(settings))?;
            if (&saved.moved, &saved.claude_folder) != (&known.moved, &known.claude_folder) {
                self.forget();
            }
            self.speak();
            self.aim();
            Ok(saved)
        }

        /// The catalogue of the language that replies are in.
        pub fn phrases(&self) -> Answer<Phrases> {
            Ok(phrase::current())
        }

        pub fn polling(&self) -> Answer<bool> {
            Ok(self.polling.load(Ordering::Relaxed))
        }
    }
);
