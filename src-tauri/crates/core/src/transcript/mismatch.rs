//! Where the bill and the rebuilt window part ways, which is how a changed format shows.

use super::{Compaction, EventKind, Session, Step};
use crate::phrase::short_count;
use crate::say;

/// In tokens. Less than this can leave a window without anything being amiss.
const MUCH: u32 = 10_000;
/// Few enough that no text is taken for larger than it is.
const BYTES_PER_TOKEN: u64 = 5;

impl Session {
    /// What is wrong, for every view and command to say. None if the two agree.
    pub fn mismatch(&self) -> Option<String> {
        if self.about.estimated {
            return None;
        }
        let cause = self.unexplained_fall().or_else(|| self.compaction_without_effect())?;
        let client = match &self.about.client_version {
            Some(version) => {
                say!("Version {version} of the agent wrote this session.", version = version)
            }
            None => say!("The session does not say which version of the agent wrote it."),
        };
        Some(format!(
            "{cause} {} {client}",
            say!("What ctxscope shows from there on may be wrong.")
        ))
    }

    /// Why there is no compaction to show.
    pub fn without_compaction(&self) -> String {
        let failed = self.events.iter().filter(|event| event.kind == EventKind::FailedCompaction);
        match failed.count() {
            0 if self.mismatch().is_some()
                || self.problems.iter().any(|problem| !problem.quiet) =>
            {
                say!("No compaction was found, but a part of this session was not understood.")
            }
            0 => say!("This session has not been compacted."),
            n => say!(
                "The agent tried to compact this session {n} {n|time|times}, and failed.",
                n = n
            ),
        }
    }

    /// Clients drop old thinking and output without a record, so only a fall by a third counts.
    fn unexplained_fall(&self) -> Option<String> {
        let mut falls = self.events.iter().filter(|event| event.kind == EventKind::Drop);
        falls.find_map(|event| {
            let (before, after) = event.before.zip(event.after).filter(|(before, after)| *after < before / 3 * 2)?;
            Some(say!(
                "At request {n} the window fell from {before} to {after} tokens, and no record says what left it.",
                n = self.request_from(event.line) + 1,
                before = short_count(before),
                after = short_count(after)
            ))
        })
    }

    fn compaction_without_effect(&self) -> Option<String> {
        let size = |step: &Step| {
            let bytes = self.items_in(step).into_iter().map(|at| u64::from(self.items[at].bytes()));
            bytes.sum::<u64>() / BYTES_PER_TOKEN
        };
        let had_none = |compaction: &Compaction| {
            let (before, after) = self.sizes_around(compaction);
            let stayed = before.zip(after).is_some_and(|(before, after)| after >= before / 10 * 9);
            let sent = Step { base: compaction.before.base, ..Step::default() };
            stayed && size(&sent) > size(self.step_after(compaction)) + u64::from(MUCH)
        };
        let index = self.compactions.iter().position(had_none)?;
        Some(say!(
            "After compaction #{n} the agent was billed for as large a window as before.",
            n = index + 1
        ))
    }
}
