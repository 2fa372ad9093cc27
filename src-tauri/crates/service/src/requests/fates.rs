//! What a compaction lost.

use std::sync::Arc;

use ctxscope_core::Analysis;
use ctxscope_core::fates::{self, Diff, Knowledge, Stage, Verdict, Words};
use ctxscope_core::library::Library;
use ctxscope_core::transcript::SessionKey;
use ctxscope_core::window::Moment;

use crate::{Answer, Service};

requests!(
    impl Service {
        pub fn diff(&self, session: SessionKey, compaction: usize) -> Answer<Arc<Diff>> {
            Ok(fates::diff(&self.analysis(&session)?, compaction)?)
        }

        pub fn words(&self, session: SessionKey, compaction: usize) -> Answer<Words> {
            Ok(fates::words(&self.analysis(&session)?, compaction)?)
        }

        /// Also tells the session list.
        pub fn verdicts(&self, session: SessionKey) -> Answer<Vec<Verdict>> {
            let analysis = self.analysis(&session)?;
            Ok(Library::new(&analysis.user).judge(&analysis))
        }

        /// For the list's sake: the session is neither kept in memory nor watched.
        pub fn judge(&self, session: SessionKey) -> Answer<()> {
            self.may_read(&session)?;
            let user = self.user();
            Library::new(&user).judge(&Analysis::open(&session, &user)?);
            Ok(())
        }

        pub fn life(&self, session: SessionKey, index: usize, part: usize) -> Answer<Vec<Stage>> {
            Ok(fates::life(&self.analysis(&session)?, index, part))
        }

        pub fn knows(
            &self,
            session: SessionKey,
            moment: Moment,
            phrase: String,
        ) -> Answer<Knowledge> {
            Ok(fates::knows(&self.analysis(&session)?, &phrase, moment)?)
        }
    }
);
