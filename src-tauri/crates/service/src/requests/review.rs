//! A model's review of a compaction. It runs in the background, so any page can see or cancel it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use ctxscope_core::log::{self, Logged};
use ctxscope_core::review::{self, Asker, Client, Estimate, Question, Source, Spending};
use ctxscope_core::transcript::SessionKey;
use ctxscope_core::{Masked, say};
use serde::Serialize;
use ts_rs::TS;

use crate::{Answer, Event, Fault, Run, Service, lock};

/// The last run for each compaction, and the flag that stops it.
#[derive(Default)]
pub struct Runs(Mutex<HashMap<(SessionKey, usize), (Attempt, Cancel)>>);

type Cancel = Arc<AtomicBool>;

#[derive(Debug, Clone, Serialize, TS)]
#[serde(tag = "state", rename_all = "kebab-case")]
pub enum Attempt {
    Running { since: i64 },
    Failed { fault: Fault },
}

/// What the user is told before they agree.
#[derive(Serialize, TS)]
pub struct Offer {
    estimate: Estimate,
    shortened: bool,
    /// The program that would be run, and a sentence on who pays.
    client: Option<(PathBuf, String)>,
}

impl Service {
    /// Returns at once, and does nothing while that review is running.
    pub(crate) fn ask_model(
        &self,
        session: SessionKey,
        compaction: usize,
        model: Option<String>,
        asker: Asker,
    ) -> Answer<()> {
        let (analysis, key, cancelled) =
            (self.analysis(&session)?, (session, compaction), Cancel::default());
        let mut runs = lock(&self.runs.0);
        if matches!(runs.get(&key), Some((Attempt::Running { .. }, _))) {
            return Ok(());
        }
        runs.insert(key.clone(), (Attempt::Running { since: crate::now() }, cancelled.clone()));
        self.tell(Event::Reviewed(()));
        let me = self.me.clone();
        std::thread::spawn(move || {
            let (model, patience) = (model.as_deref(), Run::PATIENCE);
            let run = Run {
                analysis: &analysis,
                compaction,
                asker,
                model,
                patience,
                cancelled: &cancelled,
            };
            let outcome = super::contained(|| Ok(run.finish()?.0.or_fail()?));
            let Some(service) = me.upgrade().filter(|_| !cancelled.load(Ordering::Relaxed)) else {
                return;
            };
            lock(&service.runs.0).remove(&key);
            if let Err(fault) = outcome {
                log::failed("a review", &fault);
                lock(&service.runs.0).insert(key.clone(), (Attempt::Failed { fault }, cancelled));
                service.tell(Event::Alert {
                    title: analysis.session.about.title(),
                    text: say!(
                        "The review of compaction #{n} failed. Open that compaction to see why.",
                        n = compaction + 1
                    ),
                });
            }
            service.verdicts(key.0).or_log("judging a session for the list");
            service.tell(Event::Reviewed(()));
        });
        Ok(())
    }
}

requests!(
    impl Service {
        pub fn review_offer(
            &self,
            session: SessionKey,
            compaction: usize,
            model: Option<String>,
        ) -> Answer<Offer> {
            let analysis = self.analysis(&session)?;
            let question = Question::about(&analysis, compaction)?;
            let client = Client::find(&self.places).ok().map(|client| (client.program, client.payer));
            Ok(Offer {
                estimate: question.estimate(&analysis, model.as_deref()),
                shortened: question.shortened,
                client,
            })
        }

        pub fn review_question(&self, session: SessionKey, compaction: usize) -> Answer<Masked> {
            Ok(Question::about(&self.analysis(&session)?, compaction)?.text)
        }

        /// For an answer that the user got elsewhere.
        pub fn take_answer(
            &self,
            session: SessionKey,
            compaction: usize,
            answer: String,
        ) -> Answer<()> {
            review::take(
                &self.analysis(&session)?,
                compaction,
                answer.as_bytes(),
                Source::Pasted,
                None,
            )?.or_fail()?;
            self.cancel_review(session, compaction)
        }

        /// Sends the question.
        pub fn start_review(
            &self,
            session: SessionKey,
            compaction: usize,
            model: Option<String>,
        ) -> Answer<()> {
            self.ask_model(session, compaction, model, Asker::User)
        }

        pub fn remove_review(&self, session: SessionKey, compaction: usize) -> Answer<()> {
            review::remove(&self.analysis(&session)?, compaction)?;
            self.verdicts(session.clone())?;
            self.cancel_review(session, compaction)
        }

        pub fn spending(&self) -> Answer<Spending> {
            Ok(review::spending(&self.places)?)
        }

        /// Also forgets a failure.
        pub fn cancel_review(&self, session: SessionKey, compaction: usize) -> Answer<()> {
            if let Some((_, cancelled)) = lock(&self.runs.0).remove(&(session, compaction)) {
                cancelled.store(true, Ordering::Relaxed);
            }
            self.tell(Event::Reviewed(()));
            Ok(())
        }

        /// None if none is running and the last did not fail.
        pub fn review_attempt(
            &self,
            session: SessionKey,
            compaction: usize,
        ) -> Answer<Option<Attempt>> {
            Ok(lock(&self.runs.0).get(&(session, compaction)).map(|(attempt, _)| attempt.clone()))
        }
    }
);
