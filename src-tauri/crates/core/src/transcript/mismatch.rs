//! Where the bill and the rebuilt window part ways, which is how a changed format shows.

use super::{Compaction, EventKind, Session, Step};
use crate::{Text, facts};

/// In tokens. Less than this can leave a window without anything being amiss.
const MUCH: u32 = 10_000;
/// Few enough that no text is taken for larger than it is.
const BYTES_PER_TOKEN: u64 = 5;

impl Session {
    /// What is wrong, for every view and command to say. None if the two agree.
    pub fn mismatch(&self) -> Option<Text> {
        if self.info.estimated {
            return None;
        }
        let cause = self.unexplained_fall().or_else(|| self.compaction_without_effect())?;
        let client = match &self.info.client_version {
            Some(version) => facts::problem_version(version),
            None => facts::problem_no_version(),
        };
        Some(Text::join([cause, facts::problem_may_be_wrong(), client], " "))
    }

    /// Why there is no compaction to show.
    pub fn without_compaction(&self) -> Text {
        let failed = self.events.iter().filter(|event| event.kind == EventKind::FailedCompaction);
        match failed.count() {
            0 if self.mismatch().is_some()
                || self.problems.iter().any(|problem| !problem.quiet) =>
            {
                facts::session_not_understood()
            }
            0 => facts::session_not_compacted(),
            n => facts::session_compaction_failed(n),
        }
    }

    /// Clients drop old thinking and output without a record, so only a fall by a third counts.
    fn unexplained_fall(&self) -> Option<Text> {
        let mut falls = self.events.iter().filter(|event| event.kind == EventKind::Drop);
        falls.find_map(|event| {
            let (before, after) =
                event.before.zip(event.after).filter(|(before, after)| *after < before / 3 * 2)?;
            Some(facts::problem_fall(self.request_from(event.line) + 1, before, after))
        })
    }

    fn compaction_without_effect(&self) -> Option<Text> {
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
        Some(facts::problem_no_fall(index + 1))
    }
}
