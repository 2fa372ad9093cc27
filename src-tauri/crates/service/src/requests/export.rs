//! Reports and pictures to share.

use ctxscope_core::export::{Format, Privacy, export};
use ctxscope_core::transcript::SessionKey;
use ctxscope_core::window::TextPage;
use ctxscope_core::{Locale, Masked};

use crate::{Answer, Service};

requests!(
    impl Service {
        pub fn preview_report(
            &self,
            session: SessionKey, locale: Locale,
            format: Format,
            privacy: Privacy,
            from: usize,
        ) -> Answer<TextPage> {
            Ok(TextPage::of(&export(&self.analysis(&session)?.in_locale(locale), format, &privacy)?.preview, from))
        }

        pub fn report(
            &self,
            session: SessionKey, locale: Locale,
            format: Format,
            privacy: Privacy,
        ) -> Answer<Masked> {
            Ok(export(&self.analysis(&session)?.in_locale(locale), format, &privacy)?.file)
        }

        /// For the labels of a picture.
        pub fn mask(&self, session: SessionKey, texts: Vec<String>, privacy: Privacy) -> Answer<Vec<Masked>> {
            Ok(privacy.hide(&self.analysis(&session)?, &texts))
        }
    }
);
