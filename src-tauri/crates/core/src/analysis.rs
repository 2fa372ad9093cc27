//! An opened session, with what has been worked out about it so far.

use std::sync::OnceLock;

use crate::models::Tokenizer;
use crate::transcript::{Compaction, Session};
use crate::window::{Counts, Replay};
use crate::{Error, Result, say};

/// The entry point for both front ends. Each stage adds its methods in its own module.
pub struct Analysis {
    pub session: Session,
    pub(crate) counts: Counts,
    pub(crate) replay: OnceLock<Replay>,
}

impl Analysis {
    pub fn new(session: Session) -> Self {
        Self { session, counts: Counts::default(), replay: OnceLock::new() }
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
