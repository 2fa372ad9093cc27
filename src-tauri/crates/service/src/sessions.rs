//! The sessions in memory: those that pages ask about, and those that are being written.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use ctxscope_core::agents::Reader;
use ctxscope_core::transcript::{Growth, Session, SessionKey};
use ctxscope_core::{Analysis, Result, User};

use crate::lock;

const OPEN_KEPT: usize = 4;
const RUNNING_KEPT: usize = 8;

#[derive(Default)]
pub struct Sessions {
    /// Any of these may still be on some page.
    asked: Mutex<BTreeSet<SessionKey>>,
    /// A session can be in both.
    open: Mutex<Recent>,
    running: Mutex<Recent>,
}

/// The most recently used last. Each has a lock of its own, so one slow file holds up no other.
type Recent = Vec<(SessionKey, Slot)>;
type Slot = Arc<Mutex<Option<Loaded>>>;

struct Loaded {
    reader: Reader,
    /// None after a change that it does not know of.
    analysis: Option<Analysis>,
}

impl Sessions {
    /// Says whether that is news.
    pub fn note_asked(&self, key: &SessionKey) -> bool {
        lock(&self.asked).insert(key.clone())
    }

    pub fn asked(&self) -> BTreeSet<SessionKey> {
        lock(&self.asked).clone()
    }

    pub fn open(&self, key: &SessionKey, user: &Arc<User>) -> Result<Analysis> {
        current(&self.slot(&self.open, OPEN_KEPT, key), key, user)
    }

    /// For a session that is being written.
    pub fn follow(&self, key: &SessionKey, user: &Arc<User>) -> Result<Analysis> {
        current(&self.slot(&self.running, RUNNING_KEPT, key), key, user)
    }

    pub fn running(&self, user: &Arc<User>) -> Vec<Arc<Session>> {
        let running = lock(&self.running).clone();
        running
            .iter()
            .filter_map(|(key, slot)| Some(current(slot, key, user).ok()?.session))
            .collect()
    }

    /// After a memory file changed. What was read from the transcripts stays.
    pub fn forget_analyses(&self) {
        for (_, slot) in [&self.open, &self.running].map(|recent| lock(recent).clone()).concat() {
            lock(&slot).iter_mut().for_each(|loaded| loaded.analysis = None);
        }
    }

    fn slot(&self, recent: &Mutex<Recent>, most: usize, key: &SessionKey) -> Slot {
        let find = |recent: &Mutex<Recent>| {
            lock(recent).iter().find(|(name, _)| name == key).map(|(_, slot)| slot.clone())
        };
        let known = find(&self.open).or_else(|| find(&self.running));
        let mut recent = lock(recent);
        let own = recent.iter().position(|(name, _)| name == key).map(|at| recent.remove(at).1);
        let slot = own.or(known).unwrap_or_default();
        recent.push((key.clone(), slot.clone()));
        if recent.len() > most {
            recent.remove(0);
        }
        slot
    }
}

fn current(slot: &Slot, key: &SessionKey, user: &Arc<User>) -> Result<Analysis> {
    let mut slot = lock(slot);
    let loaded = match &mut *slot {
        Some(loaded) => loaded,
        None => slot.insert(Loaded { reader: Reader::open(key)?, analysis: None }),
    };
    let analysis = match (loaded.reader.refresh()?, loaded.analysis.take()) {
        (Growth::None, Some(analysis)) => analysis.for_user(user),
        (Growth::Appended, Some(earlier)) => {
            Analysis::new(loaded.reader.session()?, user)?.inheriting(&earlier)
        }
        (Growth::Replaced, _) | (_, None) => Analysis::new(loaded.reader.session()?, user)?,
    };
    Ok(loaded.analysis.insert(analysis).clone())
}
