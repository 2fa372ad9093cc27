//! Finds transcripts, and lists them by project.

mod database;
mod discover;
mod index;
mod kept;
mod overview;
mod rules;
mod scope;
mod search;
mod summary;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use ts_rs::TS;

pub use discover::is_subagent;
pub(crate) use discover::{subagent_session, transcript_name};
pub use overview::Overview;
pub(crate) use rules::TypedRule;
pub(crate) use scope::Repository;
pub use scope::{Opened, Scope};
pub use search::{Hit, Search};
use summary::SessionSummary;

use crate::error::At;
use crate::memory::Config;
use crate::settings::Settings;
use crate::survival::{Marks, Verdict, verdicts};
use crate::transcript::{Millis, Session, Stamp};
use crate::{Analysis, Error, Places, Result, paths, say};
use discover::Found;
use index::{Derived, Index};

/// A rule is compared with those of this many of the project's latest sessions.
const SESSIONS_COMPARED: usize = 40;
/// How long Claude Code keeps a transcript, unless its settings say otherwise.
const USUAL_DAYS: i64 = 30;

pub struct Library {
    /// Config folders, the usual ones first.
    roots: Vec<PathBuf>,
    cache: PathBuf,
    kept: PathBuf,
    places: Places,
    /// Sessions that are in memory, and need not be read again.
    known: Vec<Arc<Analysis>>,
}

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct Listing {
    /// The most recent first.
    pub sessions: Vec<SessionSummary>,
    /// A message for each file or folder that could not be read.
    pub unreadable: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Project {
    pub path: String,
    pub name: String,
    pub sessions: usize,
    pub compactions: usize,
    pub ended: Option<Millis>,
}

/// Told how many of the changed files have been read, and how many there are.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

impl Library {
    pub fn new(places: &Places, settings: &Settings) -> Self {
        let mut roots = vec![places.claude.clone(), places.codex.clone()];
        let legacy = places.home.join(".config/claude");
        let others = legacy
            .join("projects")
            .is_dir()
            .then_some(&legacy)
            .into_iter()
            .chain(&settings.folders);
        for folder in others {
            let same = |root: &PathBuf| {
                root == folder
                    || root
                        .canonicalize()
                        .is_ok_and(|root| folder.canonicalize().is_ok_and(|folder| root == folder))
            };
            if !roots.iter().any(same) {
                roots.push(folder.clone());
            }
        }
        Self {
            roots,
            cache: places.cache.clone(),
            kept: places.data.join("kept/v1"),
            places: places.clone(),
            known: Vec::new(),
        }
    }

    pub fn knowing(self, known: Vec<Arc<Analysis>>) -> Self {
        Self { known, ..self }
    }

    /// The folders in which transcripts appear and grow.
    pub fn watched(&self) -> Vec<PathBuf> {
        self.roots.iter().flat_map(|root| discover::HOLDERS.map(|name| root.join(name))).collect()
    }

    /// The transcripts, and the kept copies of those that are gone. Also the names of all copies.
    fn files(&self) -> (Vec<Found>, Vec<String>, FxHashSet<String>) {
        let (mut found, unreadable) = discover::transcripts(&self.watched());
        let mut copies = discover::transcripts(std::slice::from_ref(&self.kept)).0;
        let kept = copies.iter().map(|copy| transcript_name(&copy.path)).collect();
        if !copies.is_empty() {
            let names: FxHashSet<String> =
                found.iter().map(|file| transcript_name(&file.path)).collect();
            copies.retain(|copy| !names.contains(&transcript_name(&copy.path)));
        }
        found.extend(copies);
        (found, unreadable, kept)
    }

    /// For each folder that Claude Code cleans up, how long a transcript stays after its last change.
    fn lifetimes(&self) -> Vec<(PathBuf, Millis)> {
        let lifetime = |root: &PathBuf| {
            let config =
                Config::read(&Places { claude: root.clone(), ..self.places.clone() }, None);
            let days = config
                .get("/cleanupPeriodDays")
                .and_then(|days| days.as_i64())
                .filter(|days| *days >= 1);
            (root.join("projects"), days.unwrap_or(USUAL_DAYS).min(1_000_000) * 86_400_000)
        };
        self.roots.iter().map(lifetime).collect()
    }

    /// Where transcripts are looked for.
    pub fn roots(&self) -> &[PathBuf] {
        &self.roots
    }

    /// Every session; a subagent only if its parent is gone.
    pub fn list(&self, progress: Progress) -> Listing {
        let (found, mut unreadable, kept) = self.files();
        let mut index = Index::open(&self.cache);
        let mut known = index.all::<Option<SessionSummary>>();
        let (mut sessions, mut changed) = (Vec::new(), Vec::new());
        for file in &found {
            match (known.remove(&file.path), self.in_memory(&file.path)) {
                (Some((stamp, summary)), _) if stamp == file.stamp => sessions.extend(summary),
                (old, Some(analysis)) => {
                    let now = SessionSummary::of(&analysis.session);
                    let old = old
                        .and_then(|(_, old)| old)
                        .filter(|old| old.compactions == now.compactions);
                    sessions
                        .push(SessionSummary { losses: old.map_or(0, |old| old.losses), ..now });
                }
                _ => changed.push(file),
            }
        }
        let done = std::sync::atomic::AtomicUsize::new(0);
        let read: Vec<(&Found, Result<Option<SessionSummary>>)> = (changed.par_iter())
            .map(|file| {
                let summary = contained(|| SessionSummary::read(&file.path)).unwrap_or_else(|| {
                    Err(Error::file(&file.path, say!("reading it failed, which is a bug")))
                });
                progress(
                    done.fetch_add(1, std::sync::atomic::Ordering::Relaxed) + 1,
                    changed.len(),
                );
                (*file, summary)
            })
            .collect();
        let mut fresh = Vec::new();
        for (file, summary) in read {
            match summary {
                Ok(summary) => fresh.push((file, summary)),
                Err(error) => unreadable.push(error.to_string()),
            }
        }
        index.put(
            &fresh
                .iter()
                .map(|(file, summary)| (&*file.path, file.stamp, summary))
                .collect::<Vec<_>>(),
        );
        index.forget(&known.keys().filter(|path| !path.exists()).collect::<Vec<_>>());
        sessions.extend(fresh.into_iter().filter_map(|(_, summary)| summary));
        let ids: FxHashSet<String> = sessions.iter().map(|session| session.id.clone()).collect();
        sessions.retain(|session| {
            session
                .parent
                .as_ref()
                .is_none_or(|parent| !ids.contains(parent) || *parent == session.id)
        });
        let (lifetimes, written) = (
            self.lifetimes(),
            found.iter().map(|file| (&file.path, file.stamp.millis())).collect::<FxHashMap<_, _>>(),
        );
        for session in &mut sessions {
            let lifetime = lifetimes.iter().find(|(folder, _)| session.path.starts_with(folder));
            session.expires = lifetime
                .zip(written.get(&session.path))
                .map(|((_, lifetime), written)| written + lifetime);
            session.kept = !kept.is_empty() && kept.contains(&transcript_name(&session.path));
        }
        sessions.sort_by(|a, b| b.ended.cmp(&a.ended).then_with(|| a.path.cmp(&b.path)));
        Listing { sessions, unreadable }
    }

    /// The sessions of one project.
    pub fn list_in(&self, scope: &Scope, progress: Progress) -> Result<Listing> {
        let mut listing = self.list(progress);
        let (folder, opened) = match scope {
            Scope::Folder(folder) => (folder.clone(), None),
            Scope::Transcript(path) => {
                let stamp = Stamp::of(&path.metadata().at(path)?);
                let known =
                    Index::open(&self.cache).get::<Option<SessionSummary>>(path, stamp).flatten();
                let summary = known.map_or_else(
                    || Session::open(path).map(|session| SessionSummary::of(&session)),
                    Ok,
                )?;
                (summary.project.clone(), Some(summary))
            }
        };
        let folders = scope::folders_of_project(&folder);
        listing.sessions.retain(|session| {
            folders.iter().any(|folder| paths::below(&session.project, folder).is_some())
        });
        if let Some(opened) =
            opened.filter(|opened| !listing.sessions.iter().any(|known| known.path == opened.path))
        {
            listing.sessions.insert(0, opened);
        }
        Ok(listing)
    }

    /// None before the first listing, which is slow enough that its progress should be shown.
    pub fn list_if_indexed(&self, scope: &Scope) -> Option<Listing> {
        self.cache.join(index::FILE).exists().then(|| self.list_in(scope, &|_, _| {}).ok())?
    }

    /// The rules typed in each of the latest other sessions of a session's project.
    pub fn rules_beside(&self, session: &Session) -> Vec<Vec<TypedRule>> {
        let mut others = self
            .list_in(&Scope::Folder(session.about.project.clone()), &|_, _| {})
            .unwrap_or_default()
            .sessions;
        others.retain(|other| other.id != session.about.id);
        others.truncate(SESSIONS_COMPARED);
        self.derive(&others, &|_, _| {}, |analysis| analysis.typed_rules())
            .into_iter()
            .flatten()
            .collect()
    }

    /// A value for each session that can be read, from the index where its file is unchanged.
    fn derive<T: Derived + Send + Sync>(
        &self,
        sessions: &[SessionSummary],
        progress: Progress,
        make: impl Fn(Analysis) -> T + Sync,
    ) -> Vec<Option<T>> {
        let mut index = Index::open(&self.cache);
        let stamp = |path: &Path| path.metadata().ok().map(|about| Stamp::of(&about));
        let mut values: Vec<Option<T>> = sessions
            .iter()
            .map(|session| index.get(&session.path, stamp(&session.path)?))
            .collect();
        let missing: Vec<usize> = (0..values.len()).filter(|at| values[*at].is_none()).collect();
        for (done, batch) in missing.chunks(8).enumerate() {
            let made = |at: &usize| {
                let session = Session::open(&sessions[*at].path).ok()?;
                Some((*at, session.stamp, make(Analysis::new(session))))
            };
            let made: Vec<(usize, Stamp, T)> =
                batch.par_iter().filter_map(|at| contained(|| made(at)).flatten()).collect();
            index.put(
                &made
                    .iter()
                    .map(|(at, stamp, value)| (&*sessions[*at].path, *stamp, value))
                    .collect::<Vec<_>>(),
            );
            made.into_iter().for_each(|(at, _, value)| values[at] = Some(value));
            progress(done * 8 + batch.len(), missing.len());
        }
        values
    }

    /// The verdict of each compaction. The session list shows their sum from now on.
    pub fn judge(&self, analysis: &Analysis, marks: &Marks) -> Vec<Verdict> {
        let (session, verdicts) = (&analysis.session, verdicts(analysis, marks));
        if !verdicts.is_empty() && session.about.parent.is_none() {
            let losses = verdicts.iter().map(|verdict| verdict.alarms).sum();
            let summary = Some(SessionSummary { losses, ..SessionSummary::of(session) });
            Index::open(&self.cache).put(&[(session.path(), session.stamp, &summary)]);
        }
        verdicts
    }

    /// The transcript that a user means: a path, a session id or its start, or else the newest of `cwd`.
    pub fn resolve(&self, name: Option<&Path>, cwd: &Path) -> Result<PathBuf> {
        let Some(name) = name else {
            let listing = self.list_in(&Scope::Folder(cwd.to_string_lossy().into()), &|_, _| {})?;
            let newest = listing.sessions.into_iter().next().map(|session| session.path);
            return newest.ok_or_else(|| {
                Error::file(
                    cwd,
                    say!("no session was found for this folder; name a transcript or a session id"),
                )
            });
        };
        let id = name.to_string_lossy();
        if name.exists() || id.contains(['/', '\\', '.']) {
            return Ok(name.to_owned());
        }
        let mut found = self.files().0;
        found.retain(|file| discover::names_session(&file.path, &id));
        found.dedup_by(|a, b| a.path.file_name() == b.path.file_name());
        match &found[..] {
            [only] => Ok(only.path.clone()),
            [] => Err(Error::file(name, say!("no such file or session"))),
            all => Err(Error::file(
                name,
                say!("{n} session ids start like this; give more of it", n = all.len()),
            )),
        }
    }
}

/// None if `work` panics: a bug that one file sets off must not cost the others.
fn contained<T>(work: impl FnOnce() -> T) -> Option<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).ok()
}

impl Listing {
    /// The sessions of each project, the most recently used project first.
    pub fn by_project(&self) -> Vec<Vec<&SessionSummary>> {
        let mut projects: IndexMap<String, Vec<&SessionSummary>> = IndexMap::new();
        for session in &self.sessions {
            projects.entry(paths::identity(&session.project)).or_default().push(session);
        }
        projects.into_values().collect()
    }

    pub fn projects(&self) -> Vec<Project> {
        let known =
            self.by_project().into_iter().filter(|sessions| !sessions[0].project.is_empty());
        known
            .map(|sessions| Project {
                path: sessions[0].project.clone(),
                name: paths::file_name(&sessions[0].project).to_owned(),
                sessions: sessions.len(),
                compactions: sessions.iter().map(|session| session.compactions).sum(),
                ended: sessions[0].ended,
            })
            .collect()
    }
}

#[cfg(test)]
mod history_tests;
#[cfg(test)]
mod tests;
