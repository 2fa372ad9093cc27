//! An opened session, with what has been worked out about it so far.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::models::Tokenizer;
use crate::survival::{Acts, Comparison, Diff, Heard, Overruled, Said, Survivors};
use crate::transcript::{Compaction, ItemIndex, Session};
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
    pub(crate) said: Cache<ItemIndex, Said>,
    pub(crate) heard: Cache<ItemIndex, Heard>,
    pub(crate) overruled: Cache<(), Overruled>,
    pub(crate) acts: Cache<(), Acts>,
    /// These four are by compaction.
    pub(crate) survivors: Cache<usize, Survivors>,
    pub(crate) said_after: Cache<usize, Survivors>,
    pub(crate) comparisons: Cache<usize, Comparison>,
    pub(crate) diffs: Cache<usize, Diff>,
}

/// Values that are worked out when they are first asked for.
pub(crate) struct Cache<K, V>(Mutex<FxHashMap<K, Arc<V>>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq + Copy, V> Cache<K, V> {
    fn values(&self) -> MutexGuard<'_, FxHashMap<K, Arc<V>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn copy(&self) -> Self {
        Self(Mutex::new(self.values().clone()))
    }

    fn inherit(&self, earlier: &Self, key: K) {
        self.values().extend(earlier.values().get(&key).map(|value| (key, value.clone())));
    }

    pub fn has(&self, key: &K) -> bool {
        self.values().contains_key(key)
    }

    /// Holds no lock while `make` runs, since that may wait for the thread pool.
    pub fn get(&self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        let known = self.values().get(&key).cloned();
        known.unwrap_or_else(|| {
            let made = Arc::new(make());
            self.values().entry(key).or_insert(made).clone()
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
            said: Cache::default(),
            heard: Cache::default(),
            overruled: Cache::default(),
            acts: Cache::default(),
            survivors: Cache::default(),
            said_after: Cache::default(),
            comparisons: Cache::default(),
            diffs: Cache::default(),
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
        (self.said, self.heard) = (earlier.said.copy(), earlier.heard.copy());
        for (index, (before, now)) in old.compactions.iter().zip(&new.compactions).enumerate() {
            // The tools of a window are written down only after its first reply.
            if before == now
                && before.next_request().is_some_and(|next| next + 1 < old.requests.len())
            {
                self.survivors.inherit(&earlier.survivors, index);
                self.comparisons.inherit(&earlier.comparisons, index);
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
