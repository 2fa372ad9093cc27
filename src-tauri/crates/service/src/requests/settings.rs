//! The user's settings, and what follows from them.

use std::sync::atomic::Ordering;

use ctxscope_core::phrase::{self, Locale, Phrases};
use ctxscope_core::settings::Settings;

use ctxscope_core::say;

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
            let Settings { folders: known, moved, .. } = self.settings()?;
            let mut located = settings.moved.values().filter(|new| !moved.values().any(|old| old == *new));
            located.try_for_each(|folder| {
                self.may_enter(folder)?;
                let missing = || Fault::new(Code::NotFound, say!("{path} is not a folder", path = folder.display()));
                (folder.is_absolute() && folder.is_dir()).then_some(()).ok_or_else(missing)
            })?;
            settings
                .folders
                .iter()
                .filter(|folder| !known.contains(folder))
                .try_for_each(|added| self.allow(added, || false))?;
            let saved = Settings::update(&self.places, |stored| stored.adopt(settings))?;
            if saved.moved != moved {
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
