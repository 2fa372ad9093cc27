//! Follows the files that the window shows: tells the page what changed, and sends notifications.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant, SystemTime};

use serde_json::json;
use tauri::{AppHandle, Emitter, Manager};
use tauri_plugin_notification::NotificationExt;

use crate::state::State;
use crate::watch::Watch;

/// A reply is written as several lines; they are gathered for this long.
const GATHER: Duration = Duration::from_millis(15);

pub enum Signal {
    Changed(Vec<PathBuf>),
    /// What there is to watch may be different.
    Aim,
}

struct Follower {
    app: AppHandle,
    watch: Watch,
    targets: BTreeSet<PathBuf>,
    started: i64,
    alerted: HashSet<(PathBuf, u32)>,
}

pub fn follow(app: AppHandle, signals: Receiver<Signal>) {
    let sender = app.state::<State>().signals.clone();
    let watch = Watch::new(move |paths| _ = sender.send(Signal::Changed(paths)));
    let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64;
    let mut follower =
        Follower { app, watch, targets: BTreeSet::new(), started, alerted: HashSet::new() };
    follower.aim();
    while let Ok(first) = signals.recv() {
        let until = Instant::now() + GATHER;
        let more = std::iter::from_fn(|| {
            signals.recv_timeout(until.checked_duration_since(Instant::now())?).ok()
        });
        let (mut changed, mut aim) = (BTreeSet::new(), false);
        for signal in [first].into_iter().chain(more) {
            match signal {
                Signal::Changed(paths) if paths.is_empty() => {
                    changed.extend(follower.targets.iter().cloned())
                }
                Signal::Changed(paths) => changed.extend(paths),
                Signal::Aim => aim = true,
            }
        }
        changed.retain(|path| {
            follower
                .targets
                .iter()
                .any(|target| path.starts_with(target) || target.starts_with(path))
        });
        if aim || changed.iter().any(|path| !is_transcript(path)) {
            changed.iter().for_each(|path| follower.watch.renew(path));
            follower.aim();
        }
        if !changed.is_empty() {
            // A bug that one session sets off must not end the following of the others.
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| follower.tell(&changed))).ok();
        }
    }
}

fn is_transcript(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending == "jsonl")
}

impl Follower {
    fn aim(&mut self) {
        let state = self.app.state::<State>();
        self.targets = state
            .library()
            .watched()
            .into_iter()
            .chain(state.open_paths())
            .chain(state.memory().watched())
            .collect();
        self.watch.aim(&self.targets, state.settings().poll);
        if state.set_polling(self.watch.polls()) {
            self.app.emit("polling", self.watch.polls()).ok();
        }
    }

    fn tell(&mut self, changed: &BTreeSet<PathBuf>) {
        let state = self.app.state::<State>();
        let files = state.memory().watched();
        let memory = changed.iter().any(|path| files.iter().any(|file| path.starts_with(file)));
        if memory {
            state.forget_analyses();
        }
        // A change to a folder stands for all that is open in it.
        let open = state
            .open_paths()
            .into_iter()
            .filter(|open| changed.iter().any(|path| open.starts_with(path)));
        self.app
            .emit("changed", json!({ "open": open.collect::<Vec<_>>(), "memory": memory }))
            .ok();
        let (settings, marks) = (state.settings(), state.marks());
        let running = changed
            .iter()
            .filter(|path| is_transcript(path) && !ctxscope_core::library::is_subagent(path));
        for (path, analysis) in
            running.filter_map(|path| Some((path, state.follow(&path.into()).ok()?)))
        {
            for alert in analysis.alerts(&settings, &marks, self.started) {
                if self.alerted.insert((path.clone(), alert.line)) {
                    let title = &analysis.session.about.title;
                    // Some Linux notification servers read the body as markup; ours holds no transcript text.
                    self.app.notification().builder().title(title).body(&alert.text).show().ok();
                    self.app.emit("alert", format!("{title}: {}", alert.text)).ok();
                }
            }
        }
    }
}
