//! An opened session, with what has been worked out about it so far.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::models::Tokenizer;
use crate::survival::{Diff, Judged, Survivors};
use crate::transcript::{Compaction, Session};
use crate::window::{Counts, Disk, Replay};
use crate::{Error, Places, Result, paths, say};

/// The entry point for both front ends. Each stage adds its methods in its own module.
pub struct Analysis {
    pub session: Session,
    /// Where to look for memory files: the user's folders, and the project's.
    workspace: Option<(Places, PathBuf)>,
    pub(crate) disk: OnceLock<Disk>,
    pub(crate) counts: Counts,
    pub(crate) replay: OnceLock<Replay>,
    pub(crate) survivors: PerCompaction<Survivors>,
    pub(crate) said_after: PerCompaction<Survivors>,
    pub(crate) judged: PerCompaction<Judged>,
    pub(crate) diffs: PerCompaction<Diff>,
}

/// A value for each compaction, worked out when it is first asked for.
pub(crate) struct PerCompaction<T>(Vec<OnceLock<Arc<T>>>);

impl<T> PerCompaction<T> {
    fn new(session: &Session) -> Self {
        Self(session.compactions.iter().map(|_| OnceLock::new()).collect())
    }

    fn inherit(&self, earlier: &Self, index: usize) {
        if let Some(value) = earlier.0[index].get() {
            self.0[index].get_or_init(|| value.clone());
        }
    }

    /// Holds no lock while `make` runs, since that may wait for the thread pool.
    pub fn get(&self, index: usize, make: impl FnOnce() -> T) -> Arc<T> {
        self.0[index].get().cloned().unwrap_or_else(|| {
            let made = Arc::new(make());
            self.0[index].get_or_init(|| made).clone()
        })
    }
}

impl Analysis {
    pub fn new(session: Session) -> Self {
        Self {
            workspace: None,
            disk: OnceLock::new(),
            counts: Counts::default(),
            replay: OnceLock::new(),
            survivors: PerCompaction::new(&session),
            said_after: PerCompaction::new(&session),
            judged: PerCompaction::new(&session),
            diffs: PerCompaction::new(&session),
            session,
        }
    }

    /// Lets it read memory files, if the session's working folder exists here or is `moved_to`.
    pub fn with_disk(self, places: &Places, moved_to: Option<&Path>) -> Self {
        let recorded = Path::new(&self.session.about.project);
        // Asking for a share that a transcript names would be a request over the network.
        let is_local = recorded.is_absolute() && !self.session.about.project.starts_with(r"\\");
        let folder = moved_to
            .or(is_local.then_some(recorded))
            .and_then(|folder| dunce::canonicalize(folder).ok());
        Self {
            workspace: folder
                .filter(|folder| folder.is_dir())
                .map(|folder| (places.clone(), folder)),
            ..self
        }
    }

    /// Takes over what was worked out before the file grew, as far as the growth cannot change it.
    pub fn inheriting(mut self, earlier: &Self) -> Self {
        let (old, new) = (&earlier.session, &self.session);
        // A queued prompt becomes an item only later, which moves those after it.
        if old.items.len() > new.items.len()
            || !old.items.iter().zip(&new.items).all(|(a, b)| (a.line, a.part) == (b.line, b.part))
        {
            return self;
        }
        self.counts = earlier.counts.carried_over();
        for (index, (before, now)) in old.compactions.iter().zip(&new.compactions).enumerate() {
            // The tools of a window are written down only after its first reply.
            if before == now
                && before.next_request().is_some_and(|next| next + 1 < old.requests.len())
            {
                self.survivors.inherit(&earlier.survivors, index);
                self.judged.inherit(&earlier.judged, index);
                self.diffs.inherit(&earlier.diffs, index);
            }
            if index + 1 < old.compactions.len() {
                self.said_after.inherit(&earlier.said_after, index);
            }
        }
        self
    }

    pub(crate) fn workspace(&self) -> Option<(&Places, &Path)> {
        self.workspace.as_ref().map(|(places, folder)| (places, folder.as_path()))
    }

    /// Where a path of the transcript leads today.
    pub(crate) fn path_now(&self, recorded: &str) -> PathBuf {
        let moved = self.workspace().zip(paths::below(recorded, &self.session.about.project));
        moved.map_or_else(|| recorded.into(), |((_, folder), below)| folder.join(below))
    }

    /// That of the last request.
    pub fn model(&self) -> Option<&str> {
        self.session.requests.last().map(|request| &*request.model)
    }

    /// `index` counts from 0.
    pub(crate) fn compaction(&self, index: usize) -> Result<&Compaction> {
        let all = &self.session.compactions;
        all.get(index).ok_or_else(|| {
            Error::NotFound(say!(
                "there is no compaction {n}; this session has {all}",
                n = index + 1,
                all = all.len()
            ))
        })
    }

    pub(crate) fn tokenizer(&self) -> Tokenizer {
        self.model().map_or(Tokenizer::usual_for(self.session.about.agent), Tokenizer::of)
    }
}
