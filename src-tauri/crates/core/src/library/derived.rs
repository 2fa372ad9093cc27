//! What takes a whole analysis of a session to know, worked out once and kept in the index.

use rayon::prelude::*;

use super::index::{Derived, Inputs};
use super::{Library, Progress, SessionSummary, contained};
use crate::Analysis;
use crate::fates::{Verdict, verdicts};
use crate::settings::Scope;
use crate::transcript::{Revision, Session};
use crate::turns::{TypedRule, typed_rules};

/// A rule is compared with those of this many of the project's latest sessions.
const SESSIONS_COMPARED: usize = 40;

impl Derived for Vec<TypedRule> {
    const KIND: &str = "rules";
}

impl Library {
    /// The rules typed in each of the latest other sessions of a session's project.
    pub fn rules_beside(&self, session: &Session) -> Vec<Vec<TypedRule>> {
        let mut others = self
            .list_in(&Scope::Folder(session.info.project.clone()), &|_, _| {})
            .unwrap_or_default()
            .sessions;
        others.retain(|other| other.id != session.info.id);
        others.truncate(SESSIONS_COMPARED);
        self.derive(&others, |_| 0, &|_, _| {}, typed_rules).into_iter().flatten().collect()
    }

    /// A value for each session that can be read. It comes from the index while the session is
    /// unchanged, and so is `inputs`, which stands for all else that the value depends on.
    pub(crate) fn derive<T: Derived + Send + Sync>(
        &self,
        sessions: &[SessionSummary],
        inputs: impl Fn(&SessionSummary) -> u64,
        progress: Progress,
        make: impl Fn(&Analysis) -> T + Sync,
    ) -> Vec<Option<T>> {
        let mut index = self.index();
        let revisions: Vec<Inputs> = sessions
            .iter()
            .map(|session| Inputs {
                session: session.revision,
                other: Revision::of(inputs(session)),
            })
            .collect();
        let mut values: Vec<Option<T>> = sessions
            .iter()
            .zip(&revisions)
            .map(|(session, revision)| index.get(&session.key, *revision))
            .collect();
        let missing: Vec<usize> = (0..values.len()).filter(|at| values[*at].is_none()).collect();
        for (done, batch) in missing.chunks(8).enumerate() {
            let made = |at: &usize| {
                Some((*at, make(&Analysis::open(&sessions[*at].key, &self.user).ok()?)))
            };
            let made: Vec<(usize, T)> =
                batch.par_iter().filter_map(|at| contained(|| made(at)).flatten()).collect();
            index.put(made.iter().map(|(at, value)| (&sessions[*at].key, revisions[*at], value)));
            made.into_iter().for_each(|(at, value)| values[at] = Some(value));
            progress(done * 8 + batch.len(), missing.len());
        }
        values
    }

    /// The verdict of each compaction. The session list shows the most pressing from now on.
    pub fn judge(&self, analysis: &Analysis) -> Vec<Verdict> {
        let (session, verdicts) = (&analysis.session, verdicts(analysis));
        if !verdicts.is_empty() && session.info.parent.is_none() {
            let conclusion = verdicts.iter().map(|verdict| verdict.conclusion).min();
            let summary = Some(SessionSummary { conclusion, ..SessionSummary::of(session) });
            self.index().put([(&session.key, session.revision.into(), &summary)]);
        }
        verdicts
    }
}
