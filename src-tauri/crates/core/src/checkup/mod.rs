//! A session and its project to findings, each with evidence and one remedy.
//!
//! There is a module for each area. A healthy session should get few findings or none, so every
//! threshold leans towards silence.

mod cost;
mod filling;
mod memory;
mod rot;
mod waste;

use serde::Serialize;
use ts_rs::TS;

pub use cost::{Cost, Costs, costs};

use crate::Analysis;
use crate::agents::Habits;
use crate::memory::Memory;
use crate::survival::TypedRule;
use crate::transcript::ItemIndex;
use crate::window::Limits;

const MOST_EVIDENCE: usize = 6;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Advice {
    pub kind: AdviceKind,
    pub urgency: Urgency,
    pub title: String,
    /// Why it matters, and what to do.
    pub detail: String,
    /// At stake.
    pub tokens: Option<u32>,
    /// Text to copy: a command, a prompt, a line for a file.
    pub remedy: String,
    pub evidence: Vec<Pointer>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum AdviceKind {
    Filling,
    MidTask,
    Thrashing,
    HugeOutput,
    HugeRead,
    HeldTwice,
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
    pub label: String,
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

struct Exam<'a> {
    analysis: &'a Analysis,
    limits: Limits,
    habits: &'static Habits,
    memory: Memory,
    /// The rules typed in the project's other sessions.
    elsewhere: &'a [Vec<TypedRule>],
    found: Vec<Advice>,
}

/// The most urgent first, and among equals the most tokens.
pub fn checkup(analysis: &Analysis, elsewhere: &[Vec<TypedRule>]) -> Vec<Advice> {
    let survey =
        |folder| analysis.agent.survey(&analysis.user.places, folder, analysis.model()).ok();
    let memory = analysis.folder().and_then(survey);
    let mut exam = Exam {
        analysis,
        limits: analysis.limits(),
        habits: analysis.agent.habits(),
        memory: memory.unwrap_or_default(),
        elsewhere,
        found: Vec::new(),
    };
    exam.filling();
    exam.waste();
    exam.rot();
    exam.memory();
    exam.found.sort_by_key(|advice| std::cmp::Reverse((advice.urgency, advice.tokens)));
    exam.found
}

impl Exam<'_> {
    fn report(&mut self, mut advice: Advice) {
        advice.evidence.truncate(MOST_EVIDENCE);
        advice.remedy = crate::mask::secrets(&advice.remedy);
        self.found.push(advice);
    }

    fn compact_command(&self, focus: &str) -> String {
        format!(
            "{} {}",
            self.habits.compact_command,
            if self.habits.steers_compaction { focus } else { "" }
        )
        .trim_end()
        .to_owned()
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
            label: session.label(item),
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
            Pointer {
                label: format!(
                    "{} · {}",
                    crate::phrase::short_count(self.size(item)),
                    pointer.label
                ),
                ..pointer
            }
        };
        items.into_iter().map(pointer).collect()
    }

    fn request(&self, request: usize, label: String) -> Pointer {
        Pointer {
            label,
            line: Some(self.analysis.session.requests[request].line),
            target: Target::Request(request),
        }
    }

    fn compaction(&self, index: usize) -> Pointer {
        let line = Some(self.analysis.session.compactions[index].line);
        Pointer {
            label: crate::say!("Compaction #{n}", n = index + 1),
            line,
            target: Target::Compaction(index),
        }
    }
}

#[cfg(test)]
mod tests;
