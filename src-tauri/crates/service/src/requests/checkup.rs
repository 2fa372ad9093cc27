//! Why a session filled, and what it cost.

use ctxscope_core::Locale;
use ctxscope_core::checkup::{self, Checkup, Costs, WhatNow};
use ctxscope_core::transcript::SessionKey;

use crate::{Answer, Service};

requests!(
    impl Service {
        pub fn checkup(&self, session: SessionKey, locale: Locale) -> Answer<Checkup> {
            let analysis = self.analysis(&session)?.in_locale(locale);
            Ok(checkup::checkup(&analysis, &self.library().rules_beside(&analysis.session)))
        }

        pub fn what_now(&self, session: SessionKey, locale: Locale) -> Answer<WhatNow> {
            Ok(checkup::what_now(&self.analysis(&session)?.in_locale(locale)))
        }

        pub fn costs(&self, session: SessionKey) -> Answer<Costs> {
            Ok(checkup::costs(&self.analysis(&session)?))
        }
    }
);
