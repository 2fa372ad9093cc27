//! What every front end with a page asks and is told: requests, their replies and faults, and events.
//!
//! **This crate is internal.** It is not published and any of it may change in any release. The
//! interface for programs is the command line.
//!
//! A request names all that it is about, so any number of pages can share one service. What is
//! held between requests is a cache, and a list of what to watch.

#[cfg(test)]
mod bindings;
mod event;
mod fault;
mod indexer;
mod live;
mod reach;
mod requests;
mod runner;
mod sessions;
mod surveys;
#[cfg(test)]
mod tests;
mod watch;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use ctxscope_core::library::Library;
use ctxscope_core::settings::Settings;
use ctxscope_core::transcript::SessionKey;
use ctxscope_core::{Analysis, User};

pub use ctxscope_core::{Places, Text, log};
pub use event::Event;
pub use fault::{Answer, Code, Fault};
pub use reach::Reach;
pub use runner::Run;

use live::Signal;

pub struct Service {
    places: Places,
    reach: Reach,
    /// The path that the program was started with.
    launch: Option<PathBuf>,
    sessions: sessions::Sessions,
    surveys: surveys::Surveys,
    indexer: indexer::Indexer,
    head_start: requests::HeadStart,
    runs: requests::Runs,
    polling: AtomicBool,
    /// As they were when they were last put into effect.
    settings: Mutex<Settings>,
    signals: Sender<Signal>,
    events: Sender<Event>,
    /// For threads that it starts.
    me: Weak<Self>,
}

impl Service {
    /// It watches files until it is dropped.
    pub fn start(
        places: Places,
        reach: Reach,
        launch: Option<PathBuf>,
    ) -> (Arc<Self>, Receiver<Event>) {
        let ((signals, signalled), (events, told)) = (channel(), channel());
        let launch = launch.map(|path| std::path::absolute(&path).unwrap_or(path));
        let service = Arc::new_cyclic(|me| Self {
            head_start: requests::HeadStart::begin(places.clone(), launch.clone()),
            settings: User::load(&places).settings.clone().into(),
            places,
            reach,
            launch,
            sessions: Default::default(),
            surveys: Default::default(),
            indexer: Default::default(),
            runs: Default::default(),
            polling: Default::default(),
            signals: signals.clone(),
            events,
            me: me.clone(),
        });
        let watched = Arc::downgrade(&service);
        std::thread::spawn(move || live::follow(watched, signals, signalled));
        (service, told)
    }

    /// For what is shown outside any page.
    pub fn locale(&self) -> ctxscope_core::Locale {
        self.user().settings.locale()
    }

    /// As the stored files are now. The page reports an unreadable one when it asks for that.
    fn user(&self) -> Arc<User> {
        User::load(&self.places)
    }

    /// It is told of the running sessions, so that it reads none of them from its start again.
    fn library(&self) -> Library {
        let user = self.user();
        Library::new(&user).knowing(self.sessions.running(&user))
    }

    /// A session that a page asks about, as it is now. It is watched from here on.
    fn analysis(&self, session: &SessionKey) -> Answer<Analysis> {
        self.may_read(session)?;
        if self.sessions.note_asked(session) {
            self.rewatch();
        }
        Ok(self.sessions.open(session, &self.user())?)
    }

    /// All that was worked out from memory files.
    fn forget(&self) {
        self.surveys.forget();
        self.sessions.forget_analyses();
    }

    /// Like the next, it fails only when nobody listens any more.
    fn rewatch(&self) {
        _ = self.signals.send(Signal::Rewatch);
    }

    fn tell(&self, event: Event) {
        _ = self.events.send(event);
    }

    /// Tells how many files are done, at most a hundred times.
    fn progress(&self, event: fn(usize, usize) -> Event) -> impl Fn(usize, usize) + Sync {
        move |done, all| {
            if done == all || done % all.div_ceil(100) == 0 {
                self.tell(event(done, all));
            }
        }
    }
}

impl Drop for Service {
    /// Wakes the watching thread, which then finds the service gone.
    fn drop(&mut self) {
        self.rewatch();
    }
}

fn now() -> i64 {
    std::time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64
}

/// A panic in one request must not take the others with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
