//! Which paths a request may name.

use std::path::{Component, Path, PathBuf};

use ctxscope_core::library::Library;
use ctxscope_core::settings::Scope;
use ctxscope_core::transcript::SessionKey;
use ctxscope_core::{Text, facts, sample};

use crate::{Answer, Code, Fault, Service};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// For the desktop window, where the user may open any file.
    Anywhere,
    /// The sessions that are listed, their projects' memory files, the sample, and the path that
    /// the program was started with.
    Listed,
}

impl Service {
    pub(crate) fn allow(&self, path: &Path, is_listed: impl FnOnce() -> bool) -> Answer<()> {
        let leads_out = || {
            self.launch.as_deref() != Some(path)
                && path.components().any(|part| part == Component::ParentDir)
        };
        if self.reach == Reach::Anywhere || !leads_out() && is_listed() {
            return Ok(());
        }
        let cause = facts::error_not_listed();
        Err(Fault::new(Code::Refused, Text::join([path.into(), cause], ": ")))
    }

    pub(crate) fn may_read(&self, session: &SessionKey) -> Answer<()> {
        let path = &session.path;
        self.allow(path, || {
            let given = self.launch.as_ref().filter(|given| given.is_file());
            let is_given =
                |given: &PathBuf| given == path || self.subagent_keys(given).contains(session);
            sample::is_sample(&self.places, path)
                || Library::new(&self.user()).covers(session)
                || given.is_some_and(is_given)
        })
    }

    fn subagent_keys(&self, parent: &Path) -> Vec<SessionKey> {
        self.sessions
            .open(&parent.into(), &self.user())
            .map(|parent| parent.subagent_keys())
            .unwrap_or_default()
    }

    /// A folder only picks among the listed sessions.
    pub(crate) fn may_list(&self, scope: &Scope) -> Answer<()> {
        match scope {
            Scope::Folder(_) => Ok(()),
            Scope::Transcript(path) => self.may_read(&path.into()),
        }
    }

    /// For a project's memory files and settings.
    pub(crate) fn may_enter(&self, folder: &Path) -> Answer<()> {
        self.allow(folder, || {
            let (library, wanted) = (self.library(), Scope::folder(folder));
            let given = self.launch.as_deref().and_then(|given| Scope::of(given).ok().flatten());
            let beside = given.iter().filter_map(|given| library.list_in(given, &|_, _| {}).ok());
            let mut sessions = [library.list(&|_, _| {})]
                .into_iter()
                .chain(beside)
                .flat_map(|listing| listing.sessions);
            given.as_ref() == Some(&wanted)
                || sample::is_sample(&self.places, folder)
                || self.user().settings.moved.values().any(|located| located == folder)
                || sessions.any(|session| session.project == folder.to_string_lossy())
        })
    }
}
