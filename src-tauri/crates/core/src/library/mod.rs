//! Finds transcripts, and lists them by project.

mod conclusion;
mod copying;
mod database;
mod derived;
mod index;
mod kept;
mod overview;
mod resolve;
mod scope;
mod search;
mod summary;

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use ts_rs::TS;

pub use kept::only_copy;
pub use overview::Overview;
pub use scope::Opened;
pub use search::{Hits, Search, Speaker, Wanted};
pub use summary::SessionSummary;

use crate::agents::{self, Agent};
use crate::error::At;
use crate::settings::{Scope, Settings};
use crate::transcript::{Discovered, Found, Millis, Revision, Session, SessionKey, jsonl};
use crate::{Error, Result, Text, User, facts, paths};
pub(crate) use index::Derived;
use index::Index;

pub struct Library {
    /// Each config folder with an agent that may use it, the usual ones first.
    roots: Vec<(PathBuf, &'static dyn Agent)>,
    user: Arc<User>,
    /// Sessions that are in memory, and need not be read again.
    known: Vec<Arc<Session>>,
}

#[derive(Debug, Clone, Default)]
pub struct Listing {
    /// The most recent first.
    pub sessions: Vec<SessionSummary>,
    /// A message for each file or folder that could not be read.
    pub unreadable: Vec<Text>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Project {
    pub path: String,
    pub name: Text,
    /// Its latest transcript, by which it is opened if the path is unknown and so empty.
    pub newest: PathBuf,
    pub sessions: usize,
    pub compactions: usize,
    pub ended: Option<Millis>,
}

/// Told how many of the changed files have been read, and how many there are.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

impl Library {
    pub fn new(user: &Arc<User>) -> Self {
        let usual = agents::ALL
            .into_iter()
            .flat_map(|agent| agent.roots(&user.places).into_iter().map(move |root| (root, agent)));
        let added = user
            .settings
            .folders
            .iter()
            .flat_map(|folder| agents::ALL.map(|agent| (folder.clone(), agent)));
        let mut seen = FxHashSet::default();
        let roots = usual
            .chain(added)
            .filter(|(root, agent)| seen.insert((paths::real(root), agent.habits().id)));
        Self { roots: roots.collect(), user: user.clone(), known: Vec::new() }
    }

    pub fn knowing(self, known: Vec<Arc<Session>>) -> Self {
        Self { known, ..self }
    }

    fn in_memory(&self, key: &SessionKey) -> Option<&Session> {
        self.known.iter().map(|session| &**session).find(|session| session.key == *key)
    }

    fn index(&self) -> Index {
        Index::open(&self.user.places.cache)
    }

    /// Where transcripts are looked for.
    pub fn roots(&self) -> Vec<PathBuf> {
        let roots: indexmap::IndexSet<PathBuf> =
            self.roots.iter().map(|(root, _)| root.clone()).collect();
        roots.into_iter().collect()
    }

    /// The places in which sessions appear and grow.
    pub fn watched(&self) -> Vec<PathBuf> {
        self.locations().map(|(location, ..)| location).collect()
    }

    /// Each with its agent, and its config folder if it lies in one.
    fn locations(&self) -> impl Iterator<Item = (PathBuf, &'static dyn Agent, Option<&Path>)> {
        let inside = self.roots.iter().flat_map(|(root, agent)| {
            agent.locations(root).into_iter().map(|location| (location, *agent, Some(&**root)))
        });
        let named = agents::ALL.into_iter().flat_map(|agent| {
            agent
                .extra_locations(&self.user.places)
                .into_iter()
                .map(move |location| (location, agent, None))
        });
        inside.chain(named)
    }

    /// Whether a session lies where sessions are listed from, as one of them or as a subagent.
    pub fn covers(&self, key: &SessionKey) -> bool {
        let leads_out = key.path.components().any(|part| part == Component::ParentDir);
        !leads_out
            && self
                .watched()
                .into_iter()
                .chain([self.kept_folder()])
                .any(|location| key.path.starts_with(location))
    }

    /// Each session with the time at which its client will delete it, and then the kept copies.
    fn discover(&self) -> (Vec<(Found, Option<Millis>)>, Vec<Text>) {
        let (mut all, mut unreadable) = (Vec::new(), Vec::new());
        let mut seen = FxHashSet::default();
        for (location, agent, root) in self.locations() {
            let Discovered { mut found, unreadable: more } = agent.discover(&location);
            // Two agents may have a folder of the same name in a config folder that the user added.
            found.retain(|found| seen.insert(found.key.clone()));
            let lifetime = root.and_then(|root| agent.lifetime(&self.user.places, root));
            let most = root.and_then(|root| agent.most_sessions(&self.user.places, root));
            let mut newer: FxHashMap<Option<PathBuf>, usize> = FxHashMap::default();
            found.sort_by_key(|found| most.map(|_| std::cmp::Reverse(found.written)));
            all.extend(found.into_iter().map(|found| {
                // The last one that there is room for goes when the next session starts.
                let is_last = most.is_some_and(|most| {
                    let count =
                        newer.entry(found.key.path.parent().map(PathBuf::from)).or_default();
                    *count += 1;
                    *count >= most
                });
                let expires = if is_last { Some(0) } else { lifetime }
                    .map(|lifetime| found.written + lifetime);
                (found, expires)
            }));
            unreadable.extend(more);
        }
        all.extend(self.copies().into_iter().map(|copy| (copy, None)));
        (all, unreadable)
    }

    /// Every session; a subagent only if its parent is gone, and a kept copy only if its original is.
    pub fn list(&self, progress: Progress) -> Listing {
        let (found, mut unreadable) = self.discover();
        let mut index = self.index();
        let mut known = index.all::<Option<SessionSummary>>();
        let (mut sessions, mut changed) = (Vec::new(), Vec::new());
        for (file, _) in &found {
            match (known.remove(&file.key), self.in_memory(&file.key)) {
                (Some((revision, summary)), _) if revision == file.revision => {
                    sessions.extend(summary)
                }
                (old, Some(session)) => {
                    let now = SessionSummary::of(session);
                    let old = old
                        .and_then(|(_, old)| old)
                        .filter(|old| old.compactions == now.compactions);
                    sessions.push(SessionSummary {
                        conclusion: old.and_then(|old| old.conclusion),
                        ..now
                    });
                }
                _ => changed.push(file),
            }
        }
        let done = std::sync::atomic::AtomicUsize::new(0);
        let read: Vec<(&Found, Result<Option<SessionSummary>>)> = (changed.par_iter())
            .map(|file| {
                let summary = contained(|| SessionSummary::read(&file.key)).unwrap_or_else(|| {
                    Err(Error::file(&file.key.path, facts::error_reading_bug()))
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
                Err(error) => unreadable.push(error.text()),
            }
        }
        index.put(fresh.iter().map(|(file, summary)| (&file.key, file.revision.into(), summary)));
        index.forget(
            &known
                .keys()
                .filter(|key| key.part.is_some() || !key.path.exists())
                .collect::<Vec<_>>(),
        );
        sessions.extend(fresh.into_iter().filter_map(|(_, summary)| summary));
        self.hide_copies(&mut sessions);
        let ids: FxHashSet<String> = sessions.iter().map(|session| session.id.clone()).collect();
        sessions.retain(|session| {
            session
                .parent
                .as_ref()
                .is_none_or(|parent| !ids.contains(parent) || *parent == session.id)
        });
        let expiries: FxHashMap<_, _> =
            found.iter().map(|(file, expires)| (&file.key, *expires)).collect();
        for session in &mut sessions {
            session.expires = expiries.get(&session.key).copied().flatten();
        }
        sessions.sort_by(|a, b| b.ended.cmp(&a.ended).then_with(|| a.key.cmp(&b.key)));
        Listing { sessions, unreadable }
    }

    /// The sessions of one project.
    pub fn list_in(&self, scope: &Scope, progress: Progress) -> Result<Listing> {
        let mut listing = self.list(progress);
        let (folder, opened) = match scope {
            Scope::Folder(folder) => (folder.clone(), None),
            Scope::Transcript(path) => {
                // A transcript that is deleted while it is open goes on as its kept copy.
                let path =
                    only_copy(&listing.sessions, &path.into()).map_or(path, |copy| &copy.path);
                let (key, revision) = (path.into(), Revision::of_file(&path.metadata().at(path)?));
                let known =
                    self.index().get::<Option<SessionSummary>>(&key, revision.into()).flatten();
                let summary = known.map_or_else(
                    || agents::open(&key).map(|session| SessionSummary::of(&session)),
                    Ok,
                )?;
                (summary.project.clone(), Some(summary))
            }
        };
        listing.sessions.retain(belongs_to(&folder, &self.user.settings));
        if let Some(opened) =
            opened.filter(|opened| !listing.sessions.iter().any(|known| known.key == opened.key))
        {
            // The samples are listed nowhere else.
            let is_sample = crate::sample::is_sample(&self.user.places, &opened.key.path);
            let samples = if is_sample {
                jsonl::walk(&self.user.places.sample(), |_| true).found
            } else {
                Vec::new()
            };
            let others = samples
                .iter()
                .filter(|found| {
                    found.key != opened.key && found.key.path.parent() == opened.key.path.parent()
                })
                .filter_map(|found| {
                    let known = self
                        .index()
                        .get::<Option<SessionSummary>>(&found.key, found.revision.into());
                    known.or_else(|| SessionSummary::read(&found.key).ok())?
                });
            listing.sessions.splice(0..0, others.chain([opened.clone()]));
            if is_sample {
                listing.sessions.sort_by_key(|session| std::cmp::Reverse(session.ended));
            }
        }
        Ok(listing)
    }

    /// None before the first listing, which is slow enough that its progress should be shown.
    pub fn list_if_indexed(&self, scope: &Scope) -> Option<Listing> {
        self.user
            .places
            .cache
            .join(index::FILE)
            .exists()
            .then(|| self.list_in(scope, &|_, _| {}).ok())?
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

    /// Each counts the sessions that it opens with, those of its subfolders and worktrees included.
    pub fn projects(&self, settings: &Settings) -> Vec<Project> {
        let all = self.by_project();
        let project = |own: &Vec<&SessionSummary>| {
            let (newest, is_in) = (own[0], belongs_to(&own[0].project, settings));
            let sessions = || all.iter().filter(|group| is_in(group[0])).flatten();
            Project {
                path: newest.project.clone(),
                name: match paths::file_name(&newest.project) {
                    "" => facts::common_unknown_folder(),
                    name => name.into(),
                },
                newest: newest.key.path.clone(),
                sessions: sessions().count(),
                compactions: sessions().map(|session| session.compactions).sum(),
                ended: newest.ended,
            }
        };
        all.iter().map(project).collect()
    }
}

/// The test for the sessions of a project. Those of an unknown folder make one of their own.
fn belongs_to(project: &str, settings: &Settings) -> impl Fn(&SessionSummary) -> bool + use<> {
    let folders = (!project.is_empty()).then(|| scope::folders_of_project(project, settings));
    move |session| match &folders {
        Some(folders) => {
            folders.iter().any(|folder| paths::below(&session.project, folder).is_some())
        }
        None => session.project.is_empty(),
    }
}

#[cfg(test)]
mod history_tests;
#[cfg(test)]
mod tests;
