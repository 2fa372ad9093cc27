//! An opened session with all that bears on it, and the cache of what has been worked out. Every
//! front end makes one in the same way, so that every view gives the same answer.

use std::any::{Any, TypeId};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::agents::{self, Agent};
use crate::mask::Mask;
use crate::models::Tokenizer;
use crate::review_store::{Review, Reviews, Topic, last_message};
use crate::transcript::{Compaction, ItemIndex, Session, SessionKey};
use crate::{Error, Result, User, paths, say};

#[derive(Clone)]
pub struct Analysis {
    pub session: Arc<Session>,
    pub user: Arc<User>,
    pub agent: &'static dyn Agent,
    /// The session's working folder, if it exists here. Memory files are read from it.
    folder: Option<PathBuf>,
    /// Read when first needed. The cause, if their file is unreadable.
    reviews: OnceLock<std::result::Result<Arc<Reviews>, String>>,
    /// Holds nothing that depends on the user's settings, marks or reviews.
    cache: Arc<Mutex<Cache>>,
}

type Cache = FxHashMap<(TypeId, About), Arc<dyn Any + Send + Sync>>;

/// What a cached value is about, which says whether it outlasts the session's growth.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum About {
    /// All of the session as it is now.
    Session,
    /// Any number of items, each by itself.
    Items,
    Item(ItemIndex),
    /// The windows on either side of a compaction.
    Compaction(usize),
    /// From a compaction to the next.
    Stretch(usize),
}

impl Analysis {
    pub fn open(key: &SessionKey, user: &Arc<User>) -> Result<Self> {
        Self::new(agents::open(key)?, user)
    }

    pub fn new(session: Session, user: &Arc<User>) -> Result<Self> {
        let recorded = &session.about.project;
        Ok(Self {
            agent: agents::named(session.about.agent)?,
            folder: user.settings.folder_now(recorded).and_then(|folder| existing(&folder)),
            session: Arc::new(session),
            user: user.clone(),
            reviews: OnceLock::new(),
            cache: Arc::default(),
        })
    }

    /// For a session whose working folder is elsewhere now.
    pub fn moved_to(self, folder: &Path) -> Self {
        Self { folder: existing(folder), cache: Arc::default(), ..self }
    }

    /// The same with newer settings, marks and reviews.
    pub fn for_user(&self, user: &Arc<User>) -> Self {
        Self { user: user.clone(), reviews: OnceLock::new(), ..self.clone() }
    }

    /// Takes over what was worked out before the session grew, as far as the growth cannot change it.
    pub fn inheriting(self, earlier: &Self) -> Self {
        let (old, new) = (&earlier.session, &self.session);
        // A queued prompt becomes an item only later, which moves those after it.
        let only_grew = old.items.len() <= new.items.len()
            && old.items.iter().zip(&new.items).all(|(a, b)| (a.line, a.part) == (b.line, b.part));
        // In a database, the text of the last ones may have grown in its place.
        let same = old.items.iter().zip(&new.items).take_while(|(a, b)| a.bulk == b.bulk).count();
        let lasts = |about: About| match about {
            About::Session => false,
            About::Items => same == old.items.len(),
            About::Item(index) => index < same,
            // The tools of a window are written down only after its first reply.
            About::Compaction(index) => {
                let before = &old.compactions[index];
                Some(before) == new.compactions.get(index)
                    && before.next_request().is_some_and(|next| next + 1 < old.requests.len())
            }
            About::Stretch(index) => index + 1 < old.compactions.len(),
        };
        let mut values = earlier.values().clone();
        values.retain(|(_, about), _| only_grew && lasts(*about));
        *self.values() = values;
        self
    }

    fn values(&self) -> MutexGuard<'_, Cache> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn known<T: Any + Send + Sync>(&self, about: About) -> Option<Arc<T>> {
        self.values().get(&(TypeId::of::<T>(), about)).cloned()?.downcast().ok()
    }

    /// Holds no lock while `make` runs, since that may wait for the thread pool.
    pub(crate) fn cached<T: Any + Send + Sync>(
        &self,
        about: About,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        self.known(about).unwrap_or_else(|| {
            let made = Arc::new(make());
            self.values().insert((TypeId::of::<T>(), about), made.clone());
            made
        })
    }

    /// For whatever leaves with this session's text in it.
    pub(crate) fn mask(&self) -> Arc<Mask> {
        self.cached(About::Session, || Mask::of(&self.session))
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Where a path of the transcript leads today.
    pub(crate) fn path_now(&self, recorded: &str) -> PathBuf {
        let moved = self.folder().zip(paths::below(recorded, &self.session.about.project));
        moved.map_or_else(|| recorded.into(), |(folder, below)| folder.join(below))
    }

    pub(crate) fn reviews(&self) -> std::result::Result<&Reviews, &str> {
        let load = || {
            Reviews::load(&self.user.places, &self.session)
                .map(Arc::new)
                .map_err(|error| error.to_string())
        };
        self.reviews.get_or_init(load).as_deref().map_err(String::as_str)
    }

    /// `index` must be that of a compaction.
    pub(crate) fn review(&self, index: usize) -> std::result::Result<Option<&Review>, &str> {
        Ok(self.reviews()?.get(&self.session, index))
    }

    /// Fails unless the session has it.
    pub(crate) fn check(&self, topic: Topic) -> Result<()> {
        match topic {
            Topic::Brief(index) if index <= self.session.compactions.len() => {
                let said = last_message(&self.session, index);
                said.map(drop).ok_or_else(|| {
                    Error::NotFound(say!("nothing has been said in this session yet"))
                })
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
        all.get(index).ok_or_else(|| {
            Error::NotFound(say!(
                "there is no compaction {n}; this session has {all}",
                n = index + 1,
                all = all.len()
            ))
        })
    }

    pub(crate) fn tokenizer(&self) -> Tokenizer {
        self.model().map_or(self.agent.habits().tokenizer, Tokenizer::of)
    }
}

fn existing(folder: &Path) -> Option<PathBuf> {
    dunce::canonicalize(folder).ok().filter(|folder| folder.is_dir())
}
