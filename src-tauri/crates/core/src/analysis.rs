//! An opened session, with what has been worked out about it so far.

use std::sync::{Arc, OnceLock};

use crate::models::Tokenizer;
use crate::survival::{Diff, Judged, Survivors};
use crate::transcript::{Compaction, Session};
use crate::window::{Counts, Replay};
use crate::{Error, Result, say};

/// The entry point for both front ends. Each stage adds its methods in its own module.
pub struct Analysis {
    pub session: Session,
    pub(crate) counts: Counts,
    pub(crate) replay: OnceLock<Replay>,
    pub(crate) survivors: PerCompaction<Survivors>,
    pub(crate) said_after: PerCompaction<Survivors>,
    pub(crate) judged: PerCompaction<Judged>,
    pub(crate) diffs: PerCompaction<Diff>,
}

/// A value for each compaction, worked out when it is first asked for.
pub(crate) struct PerCompaction<T>(Vec<OnceLock<Arc<T>>>);

impl<T> PerCompaction<T> {
    fn new(session: &Session) -> Self {
        Self(session.compactions.iter().map(|_| OnceLock::new()).collect())
    }

    /// Holds no lock while `make` runs, since that may wait for the thread pool.
    pub fn get(&self, index: usize, make: impl FnOnce() -> T) -> Arc<T> {
        self.0[index].get().cloned().unwrap_or_else(|| {
            let made = Arc::new(make());
            self.0[index].get_or_init(|| made).clone()
        })
    }
}

impl Analysis {
    pub fn new(session: Session) -> Self {
        Self {
            counts: Counts::default(),
            replay: OnceLock::new(),
            survivors: PerCompaction::new(&session),
            said_after: PerCompaction::new(&session),
            judged: PerCompaction::new(&session),
            diffs: PerCompaction::new(&session),
            session,
        }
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

    /// That of the last request.
    pub(crate) fn tokenizer(&self) -> Tokenizer {
        self.session
            .requests
            .last()
            .map_or(Tokenizer::Classic, |request| Tokenizer::of(&request.model))
    }
}
