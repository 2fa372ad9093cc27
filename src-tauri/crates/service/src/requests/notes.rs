//! The notes that put back what is missing, and the user's marks on their sentences.

use ctxscope_core::notes::{self, Note};
use ctxscope_core::transcript::SessionKey;
use ctxscope_core::{Locale, Marks, turns};

use crate::{Answer, Service};

requests!(
    impl Service {
        pub fn note(&self, session: SessionKey, locale: Locale) -> Answer<Note> {
            Ok(notes::note(&self.analysis(&session)?.in_locale(locale), None)?)
        }

        pub fn memory_lines(&self, session: SessionKey, locale: Locale) -> Answer<Note> {
            Ok(notes::memory_lines(&self.analysis(&session)?.in_locale(locale), None)?)
        }

        pub fn handover(&self, session: SessionKey, locale: Locale) -> Answer<Note> {
            Ok(notes::handover(&self.analysis(&session)?.in_locale(locale)))
        }

        pub fn dismiss(&self, session: SessionKey, texts: Vec<String>, on: bool) -> Answer<()> {
            turns::dismiss(&self.analysis(&session)?, &texts, on)?;
            // For the session list.
            self.verdicts(session)?;
            self.take_up_stored();
            Ok(())
        }

        pub fn dismissals(&self, session: SessionKey) -> Answer<Vec<String>> {
            let id = &self.analysis(&session)?.session.info.id;
            Ok(Marks::load(&self.places)?.dismissals(id).to_vec())
        }

        pub fn pin(&self, project: String, text: String, on: bool) -> Answer<()> {
            Marks::pin(&self.places, &project, &text, on)?;
            self.take_up_stored();
            Ok(())
        }

        pub fn pins(&self, project: String) -> Answer<Vec<String>> {
            Ok(Marks::load(&self.places)?.pins(&project).to_vec())
        }
    }
);
