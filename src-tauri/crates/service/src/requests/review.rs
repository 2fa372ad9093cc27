//! A question to the user's model. It runs in the background, so any page can see or cancel it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use ctxscope_core::alerts::Lead;
use ctxscope_core::fates::Brief;
use ctxscope_core::hook::Briefing;
use ctxscope_core::log::{self, Logged};
use ctxscope_core::review::{self, Asker, Client, Estimate, Question, Source, Spending, Topic};
use ctxscope_core::transcript::SessionKey;
use ctxscope_core::{Masked, Text, facts};
use serde::Serialize;
use ts_rs::TS;

use crate::{Answer, Event, Fault, Run, Service, lock};

/// The last run for each topic, and the flag that stops it.
#[derive(Default)]
pub struct Runs(Mutex<HashMap<(SessionKey, Topic), (Attempt, Cancel)>>);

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
    client: Option<Through>,
    /// Why there is none.
    obstacle: Option<Text>,
}

/// An installed client that can be asked.
#[derive(Serialize, TS)]
pub struct Through {
    agent: &'static str,
    name: &'static str,
    program: PathBuf,
    /// Who pays, as a sentence.
    payer: Text,
    takes_chosen_model: bool,
}

impl From<Client> for Through {
    fn from(Client { agent, program, payer, .. }: Client) -> Self {
        let (habits, takes_chosen_model) = (agent.habits(), agent.takes_chosen_model());
        Self { agent: habits.id, name: habits.name, program, payer, takes_chosen_model }
    }
}

impl Service {
    /// Returns at once, and does nothing while that question is out.
    pub(crate) fn ask_model(&self, session: SessionKey, topic: Topic, asker: Asker) -> Answer<()> {
        let (analysis, key, cancelled) =
            (self.analysis(&session)?, (session, topic), Cancel::default());
        let mut runs = lock(&self.runs.0);
        if matches!(runs.get(&key), Some((Attempt::Running { .. }, _))) {
            return Ok(());
        }
        runs.insert(key.clone(), (Attempt::Running { since: crate::now() }, cancelled.clone()));
        self.tell(Event::Reviewed(()));
        let me = self.me.clone();
        std::thread::spawn(move || {
            let outcome = super::contained(|| {
                let (client, patience) = (&Client::of(&analysis, None, None)?, Run::PATIENCE);
                let run = Run {
                    analysis: &analysis,
                    topic,
                    asker,
                    client,
                    patience,
                    cancelled: &cancelled,
                };
                Ok(run.finish()?.0.or_fail()?)
            });
            let Some(service) = me.upgrade().filter(|_| !cancelled.load(Ordering::Relaxed)) else {
                return;
            };
            lock(&service.runs.0).remove(&key);
            if let Err(fault) = outcome {
                log::failed("a question to the model", &fault);
                lock(&service.runs.0).insert(key.clone(), (Attempt::Failed { fault }, cancelled));
                let (text, leads_to) = match topic {
                    Topic::Rules(()) => return service.tell(Event::Reviewed(())),
                    Topic::Review(index) => {
                        (facts::ask_review_failed_alert(index + 1), Lead::Compaction(index))
                    }
                    Topic::Brief(_) => (facts::ask_brief_failed_alert(), Lead::WhatNow),
                };
                service.tell(Event::Alert {
                    session: key.0.clone(),
                    title: analysis.session.info.title(),
                    text,
                    leads_to,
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
        pub fn offer(&self, session: SessionKey, topic: Topic) -> Answer<Offer> {
            let analysis = self.analysis(&session)?;
            let question = Question::about(&analysis, topic)?;
            let client = Client::of(&analysis, None, None);
            let model = client.as_ref().ok().and_then(|client| client.model.as_deref());
            Ok(Offer {
                estimate: question.estimate(&analysis, model),
                shortened: question.shortened,
                obstacle: client.as_ref().err().map(ctxscope_core::Error::text),
                client: client.ok().map(Through::from),
            })
        }

        pub fn question(&self, session: SessionKey, topic: Topic) -> Answer<Masked> {
            Ok(Question::about(&self.analysis(&session)?, topic)?.text)
        }

        /// For an answer that the user got elsewhere.
        pub fn take_answer(
            &self,
            session: SessionKey,
            topic: Topic,
            answer: String,
        ) -> Answer<()> {
            review::take(
                &self.analysis(&session)?,
                topic,
                answer.as_bytes(),
                Source::Pasted,
                None,
            )?.or_fail()?;
            self.stop_asking(session, topic)
        }

        /// Sends the question.
        pub fn start_asking(&self, session: SessionKey, topic: Topic) -> Answer<()> {
            self.ask_model(session, topic, Asker::User)
        }

        pub fn remove_answer(&self, session: SessionKey, topic: Topic) -> Answer<()> {
            review::remove(&self.analysis(&session)?, topic)?;
            self.verdicts(session.clone())?;
            self.stop_asking(session, topic)
        }

        /// The last one before that compaction, and why the hook's last try failed, if it did.
        pub fn brief(&self, session: SessionKey, before: usize) -> Answer<(Option<Brief>, Option<Text>)> {
            let analysis = self.analysis(&session)?;
            let is_now = before >= analysis.session.compactions.len();
            let brief = Brief::latest(&analysis, before.min(analysis.session.compactions.len()));
            let is_wanted = is_now && brief.as_ref().is_none_or(|brief| !brief.is_current);
            Ok((brief, Briefing::of(&self.places, &session).failure().filter(|_| is_wanted)))
        }

        pub fn clients(&self) -> Answer<Vec<Through>> {
            let found = ctxscope_core::agents::ALL.into_iter().filter_map(|agent| Client::find(&self.places, agent).ok());
            Ok(found.map(Through::from).collect())
        }

        pub fn spending(&self) -> Answer<Spending> {
            Ok(review::spending(&self.places)?)
        }

        /// Also forgets a failure.
        pub fn stop_asking(&self, session: SessionKey, topic: Topic) -> Answer<()> {
            if let Some((_, cancelled)) = lock(&self.runs.0).remove(&(session, topic)) {
                cancelled.store(true, Ordering::Relaxed);
            }
            self.tell(Event::Reviewed(()));
            Ok(())
        }

        /// None if none is running and the last did not fail.
        pub fn attempt(
            &self,
            session: SessionKey,
            topic: Topic,
        ) -> Answer<Option<Attempt>> {
            Ok(lock(&self.runs.0).get(&(session, topic)).map(|(attempt, _)| attempt.clone()))
        }
    }
);
