//! What a compaction lost, and the notes that put it back.

use std::sync::Arc;

use ctxscope_core::library::Library;
use ctxscope_core::survival::{self, Diff, Knowledge, Note, NoteWish, Stage, Verdict, Words};
use ctxscope_core::transcript::SessionKey;
use ctxscope_core::window::Moment;
use ctxscope_core::{Analysis, Marks};

use crate::{Answer, Service};

requests!(
    impl Service {
        pub fn diff(&self, session: SessionKey, compaction: usize) -> Answer<Arc<Diff>> {
            Ok(survival::diff(&self.analysis(&session)?, compaction)?)
        }

        pub fn words(&self, session: SessionKey, compaction: usize) -> Answer<Words> {
            Ok(survival::words(&self.analysis(&session)?, compaction)?)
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
            Ok(survival::life(&self.analysis(&session)?, index, part))
        }

        pub fn knows(
            &self,
            session: SessionKey,
            moment: Moment,
            phrase: String,
        ) -> Answer<Knowledge> {
            Ok(survival::knows(&self.analysis(&session)?, &phrase, moment)?)
        }

        pub fn note(&self, session: SessionKey, wish: NoteWish) -> Answer<Note> {
            Ok(survival::note(&self.analysis(&session)?, &wish)?)
        }

        pub fn memory_lines(&self, session: SessionKey, wish: NoteWish) -> Answer<Note> {
            Ok(survival::memory_lines(&self.analysis(&session)?, &wish)?)
        }

        pub fn handover(&self, session: SessionKey) -> Answer<Note> {
            Ok(survival::handover(&self.analysis(&session)?))
        }

        pub fn dismiss(&self, session: SessionKey, text: String, on: bool) -> Answer<()> {
            Marks::dismiss(&self.places, &self.analysis(&session)?.session.about.id, &text, on)?;
            Ok(())
        }

        pub fn pin(&self, project: String, text: String, on: bool) -> Answer<()> {
            Marks::pin(&self.places, &project, &text, on)?;
            Ok(())
        }

        pub fn pins(&self, project: String) -> Answer<Vec<String>> {
            Ok(Marks::load(&self.places)?.pins(&project).to_vec())
        }
    }
);
