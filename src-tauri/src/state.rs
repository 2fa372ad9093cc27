//! What the app holds between commands: the user's folders, and the sessions that are open or running.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ctxscope_core::library::Library;
use ctxscope_core::memory::Memory;
use ctxscope_core::settings::Settings;
use ctxscope_core::survival::Marks;
use ctxscope_core::transcript::{Growth, Reader, SessionRef};
use ctxscope_core::{Analysis, Places, Result};

use crate::live::Signal;

const OPEN_KEPT: usize = 4;
const RUNNING_KEPT: usize = 8;

pub struct State {
    pub places: Places,
    pub signals: Sender<Signal>,
    polling: AtomicBool,
    /// The memory files that the page was last given.
    memory: Mutex<Arc<Memory>>,
    /// Those that the page asked about, and those that are being written. A session can be in both.
    open: Mutex<Recent>,
    running: Mutex<Recent>,
}

/// The most recently used last. Each has a lock of its own, so one slow file holds up no other.
type Recent = Vec<(SessionRef, Slot)>;
type Slot = Arc<Mutex<Option<Loaded>>>;

struct Loaded {
    reader: Reader,
    /// None after a change that it does not know of.
    analysis: Option<Arc<Analysis>>,
}

impl State {
    pub fn new(signals: Sender<Signal>) -> Self {
        Self {
            places: Places::from_env(),
            signals,
            polling: AtomicBool::default(),
            memory: Mutex::default(),
            open: Mutex::default(),
            running: Mutex::default(),
        }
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
        self.aim();
    }

    pub fn library(&self) -> Library {
        Library::new(&self.places, &self.settings())
    }

    /// The same, told of the sessions in memory, so that it reads no running one from its start again.
    pub fn live_library(&self) -> Library {
        let running: Vec<SessionRef> =
            lock(&self.running).iter().map(|(session, _)| session.clone()).collect();
        self.library()
            .knowing(running.iter().filter_map(|session| self.follow(session).ok()).collect())
    }

    pub fn aim(&self) {
        self.signals.send(Signal::Aim).ok();
    }

    pub fn is_polling(&self) -> bool {
        self.polling.load(Ordering::Relaxed)
    }

    /// Says whether that is news.
    pub fn set_polling(&self, polling: bool) -> bool {
        self.polling.swap(polling, Ordering::Relaxed) != polling
    }

    pub fn open_paths(&self) -> Vec<PathBuf> {
        lock(&self.open).iter().map(|(session, _)| session.path.clone()).collect()
    }

    /// After a memory file or the language changed. What was read from the transcripts stays.
    pub fn forget_analyses(&self) {
        let slots = [&self.open, &self.running].map(|recent| lock(recent).clone()).concat();
        slots
            .iter()
            .for_each(|(_, slot)| lock(slot).iter_mut().for_each(|loaded| loaded.analysis = None));
    }

    /// A session that the page asks about, as its file is now.
    pub fn analysis(&self, session: &SessionRef) -> Result<Arc<Analysis>> {
        if find(&self.open, session).is_none() {
            let slot = self.slot(&self.open, OPEN_KEPT, session);
            self.aim();
            return self.current(&slot, session);
        }
        self.current(&self.slot(&self.open, OPEN_KEPT, session), session)
    }

    /// A session that is being written, as its file is now.
    pub fn follow(&self, session: &SessionRef) -> Result<Arc<Analysis>> {
        self.current(&self.slot(&self.running, RUNNING_KEPT, session), session)
    }

    fn slot(&self, recent: &Mutex<Recent>, most: usize, session: &SessionRef) -> Slot {
        let known = find(&self.open, session).or_else(|| find(&self.running, session));
        let mut recent = lock(recent);
        let own = recent.iter().position(|(name, _)| name == session).map(|at| recent.remove(at).1);
        let slot = own.or(known).unwrap_or_default();
        recent.push((session.clone(), slot.clone()));
        if recent.len() > most {
            recent.remove(0);
        }
        slot
    }

    fn current(&self, slot: &Slot, session: &SessionRef) -> Result<Arc<Analysis>> {
        let mut slot = lock(slot);
        let loaded = match &mut *slot {
            Some(loaded) => loaded,
            None => slot.insert(Loaded { reader: Reader::open(session)?, analysis: None }),
        };
        let earlier = match (loaded.reader.refresh()?, loaded.analysis.take()) {
            (Growth::None, Some(analysis)) => return Ok(loaded.analysis.insert(analysis).clone()),
            (Growth::Appended, earlier) => earlier,
            _ => None,
        };
        let fresh = Analysis::new(loaded.reader.session()?).with_disk(&self.places, None);
        Ok(loaded
            .analysis
            .insert(Arc::new(earlier.as_deref().into_iter().fold(fresh, Analysis::inheriting)))
            .clone())
    }
}

fn find(recent: &Mutex<Recent>, session: &SessionRef) -> Option<Slot> {
    lock(recent).iter().find(|(name, _)| name == session).map(|(_, slot)| slot.clone())
}

/// A panic in one command must not take the others with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
