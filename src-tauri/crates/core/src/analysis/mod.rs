//! An opened session with all that bears on it, and the cache of what has been worked out. Every
//! front end makes one in the same way, so that every view gives the same answer.

mod cache;

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use cache::Cache;
pub(crate) use cache::Key;

use crate::agents::{self, Agent};
use crate::mask::Mask;
use crate::models::Tokenizer;
use crate::review_store::{Review, Reviews, Topic, last_message};
use crate::transcript::{Compaction, Session, SessionKey};
use crate::{Error, Locale, Result, Text, User, facts, paths};

#[derive(Clone)]
pub struct Analysis {
    pub session: Arc<Session>,
    pub user: Arc<User>,
    pub agent: &'static dyn Agent,
    /// The language of the notes and reports that are written from it.
    pub locale: Locale,
    /// The session's working folder, if it exists here. Memory files are read from it.
    folder: Option<PathBuf>,
    /// Read when first needed. The cause, if their file is unreadable.
    reviews: OnceLock<std::result::Result<Arc<Reviews>, Text>>,
    cache: Arc<Cache>,
}

impl Analysis {
    pub fn open(key: &SessionKey, user: &Arc<User>) -> Result<Self> {
        Self::new(agents::open(key)?, user)
    }

    pub fn new(session: Session, user: &Arc<User>) -> Result<Self> {
        let recorded = &session.info.project;
        Ok(Self {
            agent: agents::named(session.info.agent)?,
            folder: user.settings.folder_now(recorded).and_then(|folder| existing(&folder)),
            session: Arc::new(session),
            user: user.clone(),
            locale: Locale::En,
            reviews: OnceLock::new(),
            cache: Arc::default(),
        })
    }

    /// For a session whose working folder is elsewhere now.
    pub fn moved_to(self, folder: &Path) -> Self {
        Self { folder: existing(folder), cache: Arc::default(), ..self }
    }

    pub fn in_locale(self, locale: Locale) -> Self {
        Self { locale, ..self }
    }

    /// The same with newer settings, marks and reviews.
    pub fn for_user(&self, user: &Arc<User>) -> Self {
        Self { user: user.clone(), reviews: OnceLock::new(), ..self.clone() }
    }

    /// Takes over what was worked out before the session grew, as far as the growth cannot change it.
    pub fn inheriting(self, earlier: &Self) -> Self {
        Self {
            cache: Arc::new(earlier.cache.after_growth(&earlier.session, &self.session)),
            ..self
        }
    }

    pub(crate) fn known<T: Any + Send + Sync>(&self, key: Key) -> Option<Arc<T>> {
        self.cache.known(key)
    }

    pub(crate) fn cached<T: Any + Send + Sync>(
        &self,
        key: Key,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        self.cache.get(key, make)
    }

    /// For whatever leaves with this session's text in it.
    pub(crate) fn mask(&self) -> Arc<Mask> {
        self.cached(Key::Mask, || Mask::of(&self.session))
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Where a path of the transcript leads today.
    pub(crate) fn path_now(&self, recorded: &str) -> PathBuf {
        let moved = self.folder().zip(paths::below(recorded, &self.session.info.project));
        moved.map_or_else(|| recorded.into(), |(folder, below)| folder.join(below))
    }

    pub(crate) fn reviews(&self) -> std::result::Result<&Reviews, &Text> {
        let load = || {
            Reviews::load(&self.user.places, &self.session)
                .map(Arc::new)
                .map_err(|error| error.text())
        };
        self.reviews.get_or_init(load).as_deref()
    }

    /// `index` must be that of a compaction.
    pub(crate) fn review(&self, index: usize) -> std::result::Result<Option<&Review>, &Text> {
        Ok(self.reviews()?.get(&self.session, index))
    }

    /// Fails unless the session has it.
    pub(crate) fn check(&self, topic: Topic) -> Result<()> {
        match topic {
            Topic::Brief(index) if index <= self.session.compactions.len() => {
                let said = last_message(&self.session, index);
                said.map(drop).ok_or_else(|| Error::NotFound(facts::error_nothing_said()))
            }
            Topic::Rules(()) => Ok(()),
            Topic::Review(index) | Topic::Brief(index) => self.compaction(index).map(drop),
        }
    }

    /// Those whose records still exist.
    pub fn subagent_keys(&self) -> Vec<SessionKey> {
        let spawns = self.session.spawns.iter();
        spawns.filter_map(|spawn| self.agent.subagent(&self.session.key, &spawn.thread)).collect()
    }

    /// That of the last request.
    pub fn model(&self) -> Option<&str> {
        self.session.requests.last().map(|request| &*request.model)
    }

    /// `index` counts from 0.
    pub(crate) fn compaction(&self, index: usize) -> Result<&Compaction> {
        let all = &self.session.compactions;
        all.get(index)
            .ok_or_else(|| Error::NotFound(facts::error_no_compaction(index + 1, all.len())))
    }

    pub(crate) fn tokenizer(&self) -> Tokenizer {
        self.model().map_or(self.agent.habits().tokenizer, Tokenizer::of)
    }
}

fn existing(folder: &Path) -> Option<PathBuf> {
    dunce::canonicalize(folder).ok().filter(|folder| folder.is_dir())
}
