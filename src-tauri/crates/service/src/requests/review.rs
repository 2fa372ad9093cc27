//! A model's review of a compaction. It runs in the background, so any page can see or cancel it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use ctxscope_core::review::{self, Client, Estimate, Question, Source};
use ctxscope_core::transcript::SessionKey;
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
    /// The program that would be run.
    client: Option<PathBuf>,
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
            let client = Client::find(&self.places).ok().map(|client| client.program);
            Ok(Offer {
                estimate: question.estimate(&analysis, model.as_deref()),
                shortened: question.shortened,
                client,
            })
        }

        pub fn review_question(&self, session: SessionKey, compaction: usize) -> Answer<String> {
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
            )?;
            self.cancel_review(session, compaction)
        }

        /// Sends the question. Returns at once, and does nothing while that review is running.
        pub fn start_review(
            &self,
            session: SessionKey,
            compaction: usize,
            model: Option<String>,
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
                let run = Run {
                    analysis: &analysis,
                    compaction,
                    model: model.as_deref(),
                    patience: Run::PATIENCE,
                    cancelled: &cancelled,
                };
                let outcome = super::contained(|| Ok(run.finish()?));
                let Some(service) = me.upgrade().filter(|_| !cancelled.load(Ordering::Relaxed))
                else {
                    return;
                };
                match outcome {
                    Ok(_) => _ = lock(&service.runs.0).remove(&key),
                    Err(fault) => {
                        _ = lock(&service.runs.0)
                            .insert(key.clone(), (Attempt::Failed { fault }, cancelled))
                    }
                }
                // For the session list.
                service.verdicts(key.0).ok();
                service.tell(Event::Reviewed(()));
            });
            Ok(())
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
