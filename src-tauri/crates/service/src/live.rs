//! Follows the files that pages show: tells what changed, raises alerts, and starts the reviews
//! that the user has opted in to.

use std::collections::{BTreeSet, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Weak;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use ctxscope_core::System;
use ctxscope_core::agents;
use ctxscope_core::alerts::{alerts, newly_compacted};
use ctxscope_core::library::Library;
use ctxscope_core::log::Logged;
use ctxscope_core::review::{self, Asker, Topic};
use ctxscope_core::transcript::SessionKey;
use ctxscope_core::{Analysis, User};

use crate::watch::Watch;
use crate::{Event, Service};

pub enum Signal {
    /// No path if anything may have changed.
    Changed(Vec<PathBuf>),
    /// What there is to watch may be different.
    Rewatch,
}

/// A look at the running sessions takes longer the larger they are. A rest this many times as long
/// follows each, so that a large session keeps the machine no busier than a small one.
const REST: u32 = 100;
/// An alert is never later than this.
const LONGEST_REST: Duration = Duration::from_secs(3);

struct Follower {
    watch: Watch,
    targets: BTreeSet<PathBuf>,
    started: i64,
    alerted: HashSet<(SessionKey, u32)>,
    /// The new compactions that have had their one chance of an automatic review.
    met: HashSet<(SessionKey, usize)>,
    /// What has changed since the last look.
    unseen: BTreeSet<PathBuf>,
    next_look: Instant,
}

/// Returns when the service is gone.
pub fn follow(service: Weak<Service>, sender: Sender<Signal>, signals: Receiver<Signal>) {
    let watch = Watch::new(move |paths| _ = sender.send(Signal::Changed(paths)));
    let started = crate::now();
    let mut follower = Follower {
        watch,
        targets: BTreeSet::new(),
        started,
        alerted: HashSet::new(),
        met: HashSet::new(),
        unseen: BTreeSet::new(),
        next_look: Instant::now(),
    };
    let mut first = Ok(Signal::Rewatch);
    while !matches!(first, Err(RecvTimeoutError::Disconnected)) {
        let Some(service) = service.upgrade() else { return };
        let waiting = first.into_iter().chain(signals.try_iter()).collect();
        // A bug that one session sets off must not end the following of the others. It is in the log.
        _ = catch_unwind(AssertUnwindSafe(|| follower.take(&service, waiting)));
        drop(service);
        first = signals.recv_timeout(if follower.unseen.is_empty() {
            Duration::MAX
        } else {
            follower.next_look.saturating_duration_since(Instant::now())
        });
    }
}

impl Follower {
    fn take(&mut self, service: &Service, signals: Vec<Signal>) {
        let (mut changed, mut rewatch) = (BTreeSet::new(), false);
        for signal in signals {
            match signal {
                Signal::Changed(paths) if paths.is_empty() => changed.extend(self.targets.clone()),
                Signal::Changed(paths) => changed.extend(paths.into_iter().map(|path| {
                    agents::ALL.iter().find_map(|agent| agent.file_behind(&path)).unwrap_or(path)
                })),
                Signal::Rewatch => rewatch = true,
            }
        }
        changed.retain(|path| {
            self.targets.iter().any(|target| path.starts_with(target) || target.starts_with(path))
        });
        if rewatch || changed.iter().any(|path| !path.is_file()) {
            changed.iter().for_each(|path| self.watch.renew(path));
            self.rewatch(service);
        }
        if !changed.is_empty() {
            tell(service, &changed);
            self.unseen.extend(changed);
        }
        let began = Instant::now();
        if !self.unseen.is_empty() && began >= self.next_look {
            let unseen = std::mem::take(&mut self.unseen);
            self.alert(service, &unseen);
            self.next_look = Instant::now() + (began.elapsed() * REST).min(LONGEST_REST);
        }
    }

    fn rewatch(&mut self, service: &Service) {
        let user = service.user();
        let asked = service.sessions.asked().into_iter().map(|key| key.path);
        self.targets = service.surveys.watched();
        self.targets.insert(review::folder(&user.places));
        self.targets.extend(User::files(&user.places));
        self.targets.extend(Library::new(&user).watched().into_iter().chain(asked));
        self.watch.set_targets(&self.targets, user.settings.poll);
        if System::THIS == System::MacOs {
            self.watch
                .poll_files(service.sessions.asked().into_iter().map(|key| key.path).collect());
        }
        let polls = self.watch.polls();
        if service.polling.swap(polls, Ordering::Relaxed) != polls {
            service.tell(Event::Polling(polls));
        }
    }

    fn review(&mut self, service: &Service, analysis: &Analysis) {
        let (key, options) = (&analysis.session.key, &analysis.user.settings.review);
        if let Some(index) = newly_compacted(analysis, self.started)
            && self.met.insert((key.clone(), index))
            && options.automatic
        {
            service
                .ask_model(key.clone(), Topic::Review(index), Asker::Setting)
                .or_log("starting a review");
        }
    }

    fn alert(&mut self, service: &Service, changed: &BTreeSet<PathBuf>) {
        let user = service.user();
        let running: BTreeSet<SessionKey> = changed
            .iter()
            .flat_map(|path| agents::ALL.iter().flat_map(|agent| agent.sessions_in(path)))
            .collect();
        let running = running.iter().filter_map(|key| service.sessions.follow(key, &user).ok());
        for analysis in running.filter(|analysis| !analysis.session.info.is_question()) {
            self.review(service, &analysis);
            for alert in alerts(&analysis, self.started) {
                if self.alerted.insert((analysis.session.key.clone(), alert.line)) {
                    service.tell(Event::Alert {
                        title: analysis.session.info.title(),
                        text: alert.text,
                        session: analysis.session.key.clone(),
                        leads_to: alert.leads_to,
                    });
                }
            }
        }
    }
}

fn tell(service: &Service, changed: &BTreeSet<PathBuf>) {
    let reviews = review::folder(&service.places);
    if changed.iter().any(|path| path.starts_with(&reviews)) {
        service.tell(Event::Reviewed(()));
    }
    // Another process may have changed them.
    if User::files(&service.places)
        .iter()
        .any(|file| changed.iter().any(|path| file.starts_with(path)))
    {
        service.take_up_stored();
    }
    service.head_start.forget();
    let files = service.surveys.watched();
    let memory = changed.iter().any(|path| files.iter().any(|file| path.starts_with(file)));
    if memory {
        service.forget();
    }
    // A change to a folder stands for all that is in it.
    let asked = service.sessions.asked().into_iter();
    let sessions =
        asked.filter(|key| changed.iter().any(|path| key.path.starts_with(path))).collect();
    service.tell(Event::Changed { sessions, memory });
}
