//! The user's settings, and what follows from them.

use std::sync::atomic::Ordering;

use ctxscope_core::phrase::{self, Locale, Phrases};
use ctxscope_core::settings::Settings;

use crate::{Answer, Service};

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
            let known = self.settings()?.folders;
            settings
                .folders
                .iter()
                .filter(|folder| !known.contains(folder))
                .try_for_each(|added| self.allow(added, || false))?;
            let saved = Settings::update(&self.places, |stored| stored.adopt(settings))?;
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
