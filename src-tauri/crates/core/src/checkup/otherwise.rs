//! What could explain a bad session in which no compaction is known to have lost anything.

use super::{AdviceKind, Exam, Pointer, Target};
use crate::fates::{Status, Verdict};
use crate::phrase::short_count;
use crate::say;
use crate::transcript::{EventKind, Origin};

/// From about here on, models are measurably worse at using what stands early in the window.
const LONG: u32 = 100_000;

impl Exam<'_> {
    /// None if something was lost.
    pub(super) fn otherwise(&self, verdicts: &[Verdict]) -> Option<Vec<Pointer>> {
        let session = &self.analysis.session;
        if verdicts.iter().any(|verdict| verdict.status == Status::Lost) {
            return None;
        }
        let mut all = Vec::new();
        let peak = session.peak_of(0..session.requests.len());
        all.extend(peak.filter(|at| session.requests[*at].tokens() >= LONG).map(|at| {
            let size = short_count(session.requests[at].tokens());
            self.request(at, say!("The window reached {size}. In so long a one, models overlook what was said early, although it is still there.", size = size))
        }));
        for kind in [
            EventKind::FailedCompaction,
            EventKind::Clearing,
            EventKind::Drop,
            EventKind::ModelSwitch,
        ] {
            let mut events = session.events.iter().filter(|event| event.kind == kind);
            let Some(first) = events.next() else { continue };
            let (request, n) = (session.request_from(first.line), events.count() + 1);
            let label = match kind {
                EventKind::FailedCompaction => say!(
                    "A compaction failed {n} {n|time|times}, so the window stayed full.",
                    n = n
                ),
                EventKind::Clearing => say!(
                    "The client blanked old tool results {n} {n|time|times}, so the model no longer saw them.",
                    n = n
                ),
                EventKind::Drop => say!(
                    "The window shrank {n} {n|time|times} with no record of what left it.",
                    n = n
                ),
                _ => say!("The model changed {n} {n|time|times}.", n = n),
            };
            all.push(Pointer { label, line: Some(first.line), target: Target::Request(request) });
        }
        let results =
            || session.items.iter().enumerate().filter(|(_, item)| item.origin == Origin::Result);
        let failed: Vec<usize> =
            results().filter(|(_, item)| item.failed).map(|(at, _)| at).collect();
        if failed.len() >= 5 && failed.len() * 8 >= results().count() {
            let label = say!(
                "{n} of {all} tool calls failed, and each failure stayed in the window.",
                n = failed.len(),
                all = results().count()
            );
            all.push(Pointer { label, ..self.message(failed[0]) });
        }
        use AdviceKind::{Contradiction, Corrections, MemoryCut, MissingPaths, RecurringError};
        let telling = [Contradiction, Corrections, MemoryCut, MissingPaths, RecurringError];
        all.extend(self.found.iter().filter(|advice| telling.contains(&advice.kind)).filter_map(
            |advice| {
                Some(Pointer {
                    label: format!("{}.", advice.title),
                    ..advice.evidence.first()?.clone()
                })
            },
        ));
        Some(all)
    }
}
