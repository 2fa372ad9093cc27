//! A project's rules, and the ways to make one last.

use std::path::{Path, PathBuf};

use ctxscope_core::Locale;
use ctxscope_core::guards::Guard;
use ctxscope_core::rules::{self, Filing, GuardChange, PastCall, Rules};
use ctxscope_core::settings::Scope;

use super::hook::{CHANGING, program, unless_stale};
use crate::{Answer, Event, Service};

/// A rule, and the words with which it goes into a file.
#[derive(serde::Deserialize, ts_rs::TS)]
pub struct Addition {
    scope: Scope,
    project: String,
    agent: String,
    path: PathBuf,
    rule: String,
    words: String,
}

impl Service {
    /// Only into a file that the list of rules offers.
    fn filing(&self, addition: &Addition) -> Answer<Filing> {
        let Addition { scope, project, agent, path, rule, words } = addition;
        let files = self.rules(scope.clone(), project.clone(), agent.clone())?.files;
        self.allow(path, || files.contains(path))?;
        Ok(Filing::plan(path, rule, words)?)
    }

    fn may_use(&self, project: &str) -> Answer<()> {
        self.user().settings.folder_now(project).map_or(Ok(()), |folder| self.may_enter(&folder))
    }
}

requests!(
    impl Service {
        pub fn rules(&self, scope: Scope, project: String, agent: String) -> Answer<Rules> {
            self.may_list(&scope).and_then(|()| self.may_use(&project))?;
            Ok(rules::rules(&self.user(), (&scope, &project), &agent, &self.progress(Event::Reading))?)
        }

        pub fn keep_rule(&self, project: String, text: String, on: bool) -> Answer<()> {
            Ok(rules::keep_rule(&self.places, &project, &text, on)?)
        }

        pub fn plan_filing(&self, addition: Addition) -> Answer<Vec<String>> {
            Ok(self.filing(&addition)?.lines())
        }

        /// Makes the change only if it is still the one that was `shown`.
        pub fn file_rule(&self, addition: Addition, shown: Vec<String>) -> Answer<()> {
            let _turn = crate::lock(&CHANGING);
            let filing = self.filing(&addition)?;
            unless_stale(&addition.path, &filing.lines(), &shown)?;
            Ok(filing.apply(&self.places, &addition.project).map(drop)?)
        }

        pub fn unfile_rule(&self, project: String, rule: String) -> Answer<()> {
            self.may_use(&project)?;
            Ok(Filing::undo(&self.places, &project, &rule)?)
        }

        pub fn plan_guard(&self, guard: Guard, locale: Locale) -> Answer<GuardChange> {
            self.may_enter(&guard.project)?;
            Ok(GuardChange::adding(&self.places, guard, &program()?, locale)?)
        }

        pub fn try_guard(&self, scope: Scope, guard: Guard) -> Answer<Vec<PastCall>> {
            self.may_list(&scope)?;
            Ok(rules::past_calls(&self.user(), &scope, &guard)?)
        }

        /// Makes the change only if it is still the one that was `shown`.
        pub fn add_guard(&self, guard: Guard, locale: Locale, shown: Vec<String>) -> Answer<()> {
            let _turn = crate::lock(&CHANGING);
            let change = self.plan_guard(guard, locale)?;
            unless_stale(change.path.as_deref().unwrap_or(Path::new("")), &change.lines, &shown)?;
            Ok(change.apply(&self.places).map(drop)?)
        }

        pub fn remove_guard(&self, project: PathBuf, id: String) -> Answer<()> {
            let _turn = crate::lock(&CHANGING);
            self.may_enter(&project)?;
            Ok(GuardChange::removing(&self.places, &project, &id)?.apply(&self.places).map(drop)?)
        }
    }
);
