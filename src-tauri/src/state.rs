//! What the app holds between commands: the user's folders, and the sessions opened last.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use ctxscope_core::library::Library;
use ctxscope_core::memory::Memory;
use ctxscope_core::settings::Settings;
use ctxscope_core::survival::Marks;
use ctxscope_core::transcript::{Reader, SessionRef};
use ctxscope_core::{Analysis, Places, Result};

const SESSIONS_KEPT: usize = 4;

pub struct State {
    pub places: Places,
    /// The memory files that the page was last given.
    memory: Mutex<Arc<Memory>>,
    /// The most recently used last. Each has a lock of its own, so one slow file holds up no other.
    sessions: Mutex<Vec<(SessionRef, Arc<Mutex<Option<Loaded>>>)>>,
}

struct Loaded {
    written: Option<SystemTime>,
    analysis: Arc<Analysis>,
}

impl State {
    pub fn from_env() -> Self {
        Self { places: Places::from_env(), memory: Mutex::default(), sessions: Mutex::default() }
    }

    /// The defaults if the file is unreadable; the page reports that when it asks for them.
    pub fn settings(&self) -> Settings {
        Settings::load(&self.places).unwrap_or_default()
    }

    pub fn marks(&self) -> Marks {
        Marks::load(&self.places).unwrap_or_default()
    }

    pub fn memory(&self) -> Arc<Memory> {
        lock(&self.memory).clone()
    }

    pub fn show_memory(&self, memory: Memory) {
        *lock(&self.memory) = Arc::new(memory);
    }

    pub fn library(&self) -> Library {
        Library::new(&self.places, &self.settings())
    }

    pub fn analysis(&self, session: &SessionRef) -> Result<Arc<Analysis>> {
        let slot = {
            let mut sessions = lock(&self.sessions);
            let known = sessions.iter().position(|(name, _)| name == session);
            let slot = known.map(|at| sessions.remove(at).1).unwrap_or_default();
            sessions.push((session.clone(), slot.clone()));
            if sessions.len() > SESSIONS_KEPT {
                sessions.remove(0);
            }
            slot
        };
        let mut slot = lock(&slot);
        let written = session.path.metadata().and_then(|about| about.modified()).ok();
        if let Some(loaded) =
            slot.as_ref().filter(|loaded| written.is_none() || loaded.written == written)
        {
            return Ok(loaded.analysis.clone());
        }
        let analysis = Arc::new(
            Analysis::new(Reader::open(session)?.session()?).with_disk(&self.places, None),
        );
        *slot = Some(Loaded { written, analysis: analysis.clone() });
        Ok(analysis)
    }
}

/// A panic in one command must not take the others with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
