//! A session and its project to their story and findings, each with evidence and one remedy.
//!
//! `story` says why each window filled, and there is a module for each area of findings. A healthy session should get few findings or none, so every
//! threshold leans towards silence.

mod cost;
mod filling;
mod levers;
mod memory;
mod now;
mod otherwise;
mod rot;
mod story;
mod waste;

use crate::{Text, facts};
use serde::Serialize;
use ts_rs::TS;

pub use cost::{Cost, Costs, costs};
pub use now::{Choice, Way, WhatNow, what_now};
pub use story::Stretch;

use crate::Analysis;
use crate::agents::Habits;
use crate::fates::Verdict;
use crate::log::Logged;
use crate::memory::Memory;
use crate::transcript::{ItemIndex, Millis};
use crate::turns::TypedRule;
use crate::window::Limits;

const MOST_EVIDENCE: usize = 6;
/// In percent of the session's largest window: what would put off a compaction by much, and noticeably.
const MUCH: u64 = 15;
const NOTICEABLE: u64 = 8;
/// In tokens. In a shorter session everything would look large.
const SMALLEST_PEAK: u32 = 50_000;
/// For this long after its last message, a session may well go on as it stands.
const OPEN: Millis = 2 * 60 * 60_000;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Checkup {
    pub verdicts: Vec<Verdict>,
    pub stretches: Vec<Stretch>,
    /// The most urgent first, and among equals the most tokens.
    pub findings: Vec<Advice>,
    /// Where no loss is known: what else could explain a bad session.
    pub otherwise: Option<Vec<Pointer>>,
    /// The session may well go on, so `what_now` is worth asking.
    pub is_open: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Advice {
    pub kind: AdviceKind,
    pub urgency: Urgency,
    pub title: Text,
    /// Why it matters, and what to do.
    pub detail: Text,
    /// At stake in one window.
    pub tokens: Option<u32>,
    /// At stake in the whole session, at API prices.
    pub dollars: Option<f64>,
    /// Text to copy: a command, a prompt, a line for a file. May be empty.
    pub remedy: Text,
    pub evidence: Vec<Pointer>,
    /// How much further evidence is not listed.
    pub more: usize,
}

impl Advice {
    /// With nothing at stake yet, and no evidence.
    fn new(kind: AdviceKind, title: Text, detail: Text, remedy: Text) -> Self {
        let (urgency, evidence) = (Urgency::Low, Vec::new());
        Self {
            kind,
            urgency,
            title,
            detail,
            tokens: None,
            dollars: None,
            remedy,
            evidence,
            more: 0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum AdviceKind {
    Filling,
    MidTask,
    Thrashing,
    HugeOutput,
    HugeRead,
    HeldTwice,
    Thinking,
    StartUp,
    Exploring,
    Rewrites,
    LongPastes,
    Images,
    LongReports,
    LongSkills,
    HookOutput,
    Unexplained,
    StaleReads,
    UnusedServer,
    UnusedSkills,
    CacheRebuilt,
    Corrections,
    RecurringError,
    UnrelatedTask,
    ChatOnlyRule,
    LongMemory,
    MemoryCut,
    RepeatedLines,
    Contradiction,
    MissingPaths,
    IdleGlobs,
    NoCompactInstructions,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Urgency {
    Low,
    Medium,
    High,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Pointer {
    pub label: Text,
    /// In the transcript.
    pub line: Option<u32>,
    pub target: Target,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Target {
    Message(ItemIndex),
    Request(usize),
    Compaction(usize),
    File(String),
}

struct Adviser<'a> {
    analysis: &'a Analysis,
    limits: Limits,
    habits: &'static Habits,
    memory: Memory,
    /// The rules typed in the project's other sessions.
    elsewhere: &'a [Vec<TypedRule>],
    /// Advice on what to do next can still be followed.
    is_open: bool,
    found: Vec<Advice>,
}

pub fn checkup(analysis: &Analysis, elsewhere: &[Vec<TypedRule>]) -> Checkup {
    checkup_at(analysis, elsewhere, jiff::Timestamp::now().as_millisecond())
}

fn checkup_at(analysis: &Analysis, elsewhere: &[Vec<TypedRule>], now: Millis) -> Checkup {
    let survey = |folder| {
        analysis
            .agent
            .survey(&analysis.user.places, folder, analysis.model())
            .or_log("reading memory files")
    };
    let memory = analysis.folder().and_then(survey);
    let mut adviser = Adviser {
        analysis,
        limits: analysis.limits(),
        habits: analysis.agent.habits(),
        memory: memory.unwrap_or_default(),
        elsewhere,
        is_open: analysis.session.info.ended.is_some_and(|ended| now - ended < OPEN),
        found: Vec::new(),
    };
    let stretches = adviser.story();
    adviser.filling(&stretches);
    adviser.waste();
    adviser.rot();
    adviser.memory();
    adviser.found.sort_by_key(|advice| std::cmp::Reverse((advice.urgency, advice.tokens)));
    let verdicts = crate::fates::verdicts(analysis);
    let otherwise = adviser.otherwise(&verdicts);
    Checkup { verdicts, stretches, is_open: adviser.is_open, findings: adviser.found, otherwise }
        .masked(analysis)
}

impl Checkup {
    /// People paste a checkup into a chat or an issue, so its evidence is masked like its remedies.
    fn masked(mut self, analysis: &Analysis) -> Self {
        let findings = self.findings.iter_mut().flat_map(|advice| {
            let evidence = advice.evidence.iter_mut().map(|pointer| &mut pointer.label);
            evidence.chain([&mut advice.title, &mut advice.detail, &mut advice.remedy])
        });
        let others = self.otherwise.iter_mut().flatten().map(|pointer| &mut pointer.label);
        let texts: Vec<&mut String> = findings.chain(others).flat_map(Text::quotations).collect();
        let mask = analysis.mask().after_reading(&texts);
        texts.into_iter().for_each(|text| *text = mask.hide_known(text).into());
        self
    }
}

impl Adviser<'_> {
    /// By their share of the largest window.
    fn urgency_of(&self, tokens: u32) -> Urgency {
        let requests = self.analysis.session.requests.iter();
        let peak = requests.map(|request| request.tokens()).max().unwrap_or(0).max(SMALLEST_PEAK);
        match u64::from(tokens) * 100 / u64::from(peak) {
            MUCH.. => Urgency::High,
            NOTICEABLE.. => Urgency::Medium,
            _ => Urgency::Low,
        }
    }

    fn report(&mut self, mut advice: Advice) {
        if !matches!(advice.kind, AdviceKind::Filling | AdviceKind::CacheRebuilt) {
            advice.urgency = advice.urgency.max(self.urgency_of(advice.tokens.unwrap_or(0)));
        }
        advice.more = advice.evidence.len().saturating_sub(MOST_EVIDENCE);
        advice.evidence.truncate(MOST_EVIDENCE);
        self.found.push(advice);
    }

    fn compact_command(&self, focus: Text) -> Text {
        Text::sentences([
            Some(self.habits.compact_command.into()),
            self.habits.steers_compaction.then_some(focus),
        ])
    }

    fn size(&self, item: ItemIndex) -> u32 {
        self.analysis.replay().sizes[item]
    }

    fn total(&self, items: &[ItemIndex]) -> u32 {
        items.iter().fold(0, |sum, item| sum.saturating_add(self.size(*item)))
    }

    fn message(&self, item: ItemIndex) -> Pointer {
        let session = &self.analysis.session;
        Pointer {
            label: session.name(item),
            line: Some(session.items[item].line),
            target: Target::Message(item),
        }
    }

    /// The largest first, each with its size.
    fn sized(&self, items: &[ItemIndex]) -> Vec<Pointer> {
        let mut items = items.to_vec();
        items.sort_by_key(|item| std::cmp::Reverse(self.size(*item)));
        let pointer = |item| {
            let pointer = self.message(item);
            Pointer { label: with_size(self.size(item), pointer.label), ..pointer }
        };
        items.into_iter().map(pointer).collect()
    }

    fn request(&self, request: usize, label: Text) -> Pointer {
        Pointer {
            label,
            line: Some(self.analysis.session.requests[request].line),
            target: Target::Request(request),
        }
    }

    fn compaction(&self, index: usize) -> Pointer {
        let line = Some(self.analysis.session.compactions[index].line);
        Pointer {
            label: facts::common_compaction(index + 1),
            line,
            target: Target::Compaction(index),
        }
    }
}

#[cfg(test)]
mod tests;

fn with_size(size: u32, label: Text) -> Text {
    Text::join([crate::tokens(size), label], " · ")
}
