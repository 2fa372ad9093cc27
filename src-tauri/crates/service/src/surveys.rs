//! The memory files that pages have asked about.

use ctxscope_core::facts;
use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use ctxscope_core::agents;
use ctxscope_core::memory::Memory;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Answer, Code, Fault, Service, lock};

/// What one agent would load in one folder.
#[derive(Clone, PartialEq, Eq, Hash, Deserialize, TS)]
pub struct Survey {
    pub folder: PathBuf,
    pub agent: String,
    /// Whose tokens to count in.
    pub model: Option<String>,
}

#[derive(Default)]
pub struct Surveys {
    made: Mutex<HashMap<Survey, Arc<Memory>>>,
    watched: Mutex<BTreeSet<PathBuf>>,
}

impl Surveys {
    pub fn watched(&self) -> BTreeSet<PathBuf> {
        lock(&self.watched).clone()
    }

    pub fn forget(&self) {
        lock(&self.made).clear();
    }
}

impl Service {
    /// Reads the disk. The files are watched from here on.
    pub(crate) fn survey_anew(&self, survey: Survey) -> Answer<Arc<Memory>> {
        self.may_enter(&survey.folder)?;
        if !survey.folder.exists() {
            let cause = facts::error_path_not_folder(&survey.folder);
            return Err(Fault::new(Code::NotFound, cause));
        }
        let agent = agents::named(&survey.agent)?;
        let memory =
            Arc::new(agent.survey(&self.places, &survey.folder, survey.model.as_deref())?);
        let mut watched = lock(&self.surveys.watched);
        let known = watched.len();
        watched.extend(memory.watched());
        if watched.len() > known {
            self.rewatch();
        }
        lock(&self.surveys.made).insert(survey, memory.clone());
        Ok(memory)
    }

    pub(crate) fn survey(&self, survey: Survey) -> Answer<Arc<Memory>> {
        let made = lock(&self.surveys.made).get(&survey).cloned();
        made.map_or_else(|| self.survey_anew(survey), Ok)
    }
}
