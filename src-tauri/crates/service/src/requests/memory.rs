//! A project's memory files.

use std::sync::Arc;

use ctxscope_core::agents;
use ctxscope_core::memory::Memory;
use ctxscope_core::transcript::SessionKey;
use ctxscope_core::window::{self, Drift};

use crate::surveys::Survey;
use crate::{Answer, Event, Service};

requests!(
    impl Service {
        pub fn memory(&self, survey: Survey) -> Answer<Arc<Memory>> {
            self.survey_anew(survey)
        }

        /// Finds what no watch covers, such as a new file in some subfolder. A change is told as an event.
        pub fn recheck_memory(&self, survey: Survey) -> Answer<()> {
            let known = self.survey(survey.clone())?;
            if self.survey_anew(survey)?.stamp != known.stamp {
                self.forget();
                self.tell(Event::Changed { sessions: Vec::new(), memory: true });
            }
            Ok(())
        }

        /// Only for one of the survey's own files.
        pub fn memory_text(&self, survey: Survey, path: String) -> Answer<Vec<(bool, String)>> {
            let memory = self.survey(survey)?;
            let file = memory.files.iter().find(|file| file.path == path);
            self.allow(path.as_ref(), || file.is_some())?;
            Ok(file.map(|file| file.parts()).unwrap_or_default())
        }

        pub fn drift(&self, session: SessionKey, survey: Survey) -> Answer<Vec<Drift>> {
            Ok(window::drift(&self.analysis(&session)?, &*self.survey(survey)?))
        }

        pub fn pulled_by(&self, survey: Survey, path: String) -> Answer<Vec<String>> {
            self.may_enter(&survey.folder)?;
            Ok(agents::named(&survey.agent)?.pulled_by(&self.places, &survey.folder, &path)?)
        }
    }
);
