//! Projects and their sessions.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread::JoinHandle;

use ctxscope_core::library::{Library, Listing, Opened, Project, SessionSummary, only_copy};
use ctxscope_core::log::Logged;
use ctxscope_core::settings::{Scope, Settings};
use ctxscope_core::transcript::SessionKey;
use ctxscope_core::{Locale, Places, Text, User, agents, sample, tokenizer};
use serde::Serialize;
use ts_rs::TS;

use crate::{Answer, Event, Service, lock};

/// In milliseconds: a week.
const SOON: i64 = 7 * 86_400_000;

/// In milliseconds. The page's `live.isRunning` goes by the same.
const RUNNING: i64 = 3 * 60_000;
const MOST_SHOWN: usize = 6;
/// The page has each of these judged, which reads it whole.
const RECENT: usize = 12;

#[derive(Serialize, TS)]
pub struct StartScreen {
    projects: Vec<Project>,
    running: Vec<Running>,
    /// The latest sessions that have a compaction.
    compacted: Vec<SessionSummary>,
}

#[derive(Serialize, TS)]
pub struct Running {
    summary: SessionSummary,
    /// The size of its last request, and that of its window if it is known.
    tokens: u32,
    window: Option<u32>,
}

#[derive(Serialize, TS)]
pub struct SessionList {
    sessions: Vec<SessionSummary>,
    /// Of the whole project, and how many of those will soon be deleted and have no copy.
    total: usize,
    expiring: usize,
    /// The kept copy of the open session, if its transcript is gone.
    copy: Option<SessionKey>,
    /// A message for each file or folder that could not be read.
    unreadable: Vec<Text>,
}

/// The first project's sessions, listed while the page is still starting.
pub struct HeadStart(Mutex<Option<Worker>>);

type Worker = JoinHandle<Option<(Scope, Listing)>>;

impl HeadStart {
    pub fn begin(places: Places, launch: Option<PathBuf>) -> Self {
        Self(Mutex::new(Some(std::thread::spawn(move || {
            let user = User::load(&places);
            let scope =
                launch.map_or(user.settings.last_scope.clone(), |path| Scope::of(&path).ok()?)?;
            let listing = Library::new(&user).list_if_indexed(&scope)?;
            Some((scope, listing))
        }))))
    }

    /// After any file has changed.
    pub fn forget(&self) {
        lock(&self.0).take();
    }

    /// Gives it once, and only for that project.
    fn take(&self, wanted: &Scope) -> Option<Listing> {
        let (scope, listing) = lock(&self.0).take()?.join().ok()??;
        (scope == *wanted).then_some(listing)
    }
}

impl Service {
    /// For a path that the user chose outside the page. It arrives there as an event.
    pub fn open(&self, path: &Path) {
        self.tell(Event::Opened(Opened::path(&self.places, path)));
        self.rewatch();
    }
}

requests!(
    impl Service {
        /// What to show first: the path given on the command line, or else the last project.
        pub fn launched(&self) -> Answer<Opened> {
            let last = || {
                self.user().settings.last_scope.clone().filter(|scope| self.may_list(scope).is_ok())
            };
            Ok(match &self.launch {
                Some(path) => Opened::path(&self.places, path),
                None => Opened::scope(&self.places, last()),
            })
        }

        /// The id and the name of each.
        pub fn agents(&self) -> Answer<Vec<(String, String)>> {
            Ok(agents::ALL
                .map(|agent| (agent.habits().id.into(), agent.habits().name.into()))
                .into())
        }

        pub fn roots(&self) -> Answer<Vec<PathBuf>> {
            Ok(Library::new(&self.user()).roots())
        }

        pub fn start_screen(&self) -> Answer<StartScreen> {
            let (user, listing) = (self.user(), self.library().list(&self.progress(Event::Reading)));
            let is_running = |one: &&SessionSummary| one.ended > Some(crate::now() - RUNNING);
            let fill = |summary: &SessionSummary| {
                let analysis = self.sessions.follow(&summary.key, &user).ok()?;
                let (last, limits) = (analysis.session.requests.last()?, analysis.limits());
                let window = limits.is_known().then_some(limits.window);
                Some(Running { summary: summary.clone(), tokens: last.tokens(), window })
            };
            let running = listing.sessions.iter().filter(is_running).take(MOST_SHOWN).filter_map(fill);
            let compacted = listing.sessions.iter().filter(|one| one.compactions > 0).take(RECENT);
            let screen = StartScreen {
                projects: listing.projects(&user.settings),
                running: running.collect(),
                compacted: compacted.cloned().collect(),
            };
            tokenizer::warm_up();
            Ok(screen)
        }

        /// The `most` newest, or else all, and besides them the one that is `open`.
        pub fn sessions(
            &self,
            scope: Scope,
            most: Option<usize>,
            open: Option<SessionKey>,
        ) -> Answer<SessionList> {
            self.may_list(&scope)?;
            let list = || self.library().list_in(&scope, &self.progress(Event::Reading));
            let Listing { mut sessions, unreadable } =
                self.head_start.take(&scope).map_or_else(list, Ok)?;
            let goes_soon = |session: &&SessionSummary| {
                !session.kept && session.expires.is_some_and(|time| time - crate::now() <= SOON)
            };
            let (total, expiring) = (sessions.len(), sessions.iter().filter(goes_soon).count());
            let copy = open.as_ref().and_then(|open| only_copy(&sessions, open)).cloned();
            let open = copy.clone().or(open);
            let rest = sessions.split_off(most.unwrap_or(total).min(total));
            sessions.extend(rest.into_iter().find(|session| Some(&session.key) == open.as_ref()));
            // A treemap comes next, but the list should not have to share the machine with its tokenizer.
            tokenizer::warm_up();
            Ok(SessionList { sessions, total, expiring, copy, unreadable })
        }

        /// For the next start.
        pub fn remember(&self, scope: Scope) -> Answer<()> {
            self.may_list(&scope)?;
            let opened = Opened::scope(&self.places, Some(scope));
            if !opened.is_sample && self.user().settings.last_scope != opened.scope {
                Settings::update(&self.places, |settings| settings.last_scope = opened.scope).or_log("remembering the last project");
            }
            Ok(())
        }

        pub fn open_sample(&self, locale: Locale) -> Answer<Opened> {
            Ok(Opened::path(&self.places, &sample::write(&self.places, locale)?))
        }
    }
);
