//! The user's settings, and what follows from them.

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use ctxscope_core::settings::Settings;
use ctxscope_core::{Catalogue, Locale, facts, log};
use serde::Deserialize;
use ts_rs::TS;

use crate::{Answer, Code, Event, Fault, Service, lock};

impl Service {
    /// Puts the stored settings into effect, and tells every page.
    pub(crate) fn take_up_stored(&self) {
        let now = self.user().settings.clone();
        let before = std::mem::replace(&mut *lock(&self.settings), now.clone());
        if (&now.moved, &now.claude_folder) != (&before.moved, &before.claude_folder) {
            self.forget();
        }
        if now != before {
            self.rewatch();
        }
        self.tell(Event::Stored(()));
    }
}

/// The keys to change, as a JSON merge patch. Another page's changes to other keys stay.
#[derive(Deserialize, TS)]
#[ts(type = "Record<string, unknown>")]
pub struct Patch(serde_json::Value);

requests!(
    impl Service {
        pub fn settings(&self) -> Answer<Settings> {
            Ok(Settings::load(&self.places)?)
        }

        pub fn change_settings(&self, patch: Patch) -> Answer<Settings> {
            let known = self.settings()?;
            let settings = known.patched(&patch.0)?;
            let is_folder = |folder: &PathBuf| {
                let cause = || facts::error_path_not_folder(folder);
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
            let change = |stored: &mut Settings| *stored = stored.patched(&patch.0).unwrap_or(settings);
            let saved = Settings::update(&self.places, change)?;
            self.take_up_stored();
            Ok(saved)
        }

        /// That of the language which the user has set, or else of the first that the browser
        /// `prefers`. The app's own window names none, and follows the system.
        pub fn catalogue(&self, prefers: Option<Vec<String>>) -> Answer<Catalogue> {
            let settings = &self.user().settings;
            let chosen = settings.language.or(prefers.map(Locale::among));
            Ok(chosen.unwrap_or_else(Locale::of_system).catalogue())
        }

        /// Its path, and its text.
        pub fn log(&self) -> Answer<(PathBuf, String)> {
            Ok((log::file(&self.places), log::read(&self.places)?))
        }

        pub fn polling(&self) -> Answer<bool> {
            Ok(self.polling.load(Ordering::Relaxed))
        }
    }
);
