//! Search, the project overview, and kept copies.

use ctxscope_core::library::{Hits, Overview, Wanted};
use ctxscope_core::settings::Scope;
use ctxscope_core::transcript::SessionKey;

use crate::{Answer, Event, Service};

requests!(
    impl Service {
        /// Returns at once; events tell how far it is.
        pub fn index(&self) -> Answer<()> {
            if let Some(service) = self.me.upgrade() {
                std::thread::spawn(move || service.indexer.run(&service));
            }
            Ok(())
        }

        pub fn search(&self, wanted: Wanted) -> Answer<Hits> {
            wanted.project.iter().try_for_each(|scope| self.may_list(scope))?;
            Ok(self.indexer.find(&self.library(), &wanted))
        }

        pub fn overview(&self, scope: Scope) -> Answer<Overview> {
            self.may_list(&scope)?;
            Ok(self.library().overview(&scope, &self.progress(Event::Reading))?)
        }

        /// Goes on after a failure, and reports the first.
        pub fn keep(&self, sessions: Vec<SessionKey>) -> Answer<()> {
            let library = self.library();
            let keep = |session| self.may_read(session).and_then(|()| Ok(library.keep(session)?));
            sessions.iter().map(keep).fold(Ok(()), Result::and)
        }

        /// What its copy held before the transcript was rewritten, with the time of each.
        pub fn earlier_copies(&self, session: SessionKey) -> Answer<Vec<(SessionKey, i64)>> {
            self.may_read(&session)?;
            Ok(self.library().earlier_copies(&session)?)
        }

        pub fn discard_copy(&self, session: SessionKey) -> Answer<()> {
            self.may_read(&session)?;
            Ok(self.library().discard_copy(&session)?)
        }
    }
);
