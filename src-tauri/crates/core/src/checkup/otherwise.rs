//! What could explain a bad session in which no compaction is known to have lost anything.

use super::{AdviceKind, Adviser, Pointer, Target};
use crate::facts;
use crate::fates::{Status, Verdict};
use crate::transcript::{EventKind, Origin};

/// From about here on, models are measurably worse at using what stands early in the window.
const LONG: u32 = 100_000;

impl Adviser<'_> {
    /// None if something was lost.
    pub(super) fn otherwise(&self, verdicts: &[Verdict]) -> Option<Vec<Pointer>> {
        let session = &self.analysis.session;
        if verdicts.iter().any(|verdict| verdict.status == Status::Lost) {
            return None;
        }
        let mut all = Vec::new();
        let peak = session.peak_of(0..session.requests.len());
        all.extend(peak.filter(|at| session.requests[*at].tokens() >= LONG).map(|at| {
            let size = session.requests[at].tokens();
            self.request(at, facts::otherwise_long(size))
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
                EventKind::FailedCompaction => facts::otherwise_failed(n),
                EventKind::Clearing => facts::otherwise_cleared(n),
                EventKind::Drop => facts::otherwise_drop(n),
                EventKind::Compaction | EventKind::Rewind | EventKind::ModelSwitch => {
                    facts::otherwise_model(n)
                }
            };
            all.push(Pointer { label, line: Some(first.line), target: Target::Request(request) });
        }
        let results =
            || session.items.iter().enumerate().filter(|(_, item)| item.origin == Origin::Result);
        let failed: Vec<usize> =
            results().filter(|(_, item)| item.failed).map(|(at, _)| at).collect();
        if failed.len() >= 5 && failed.len() * 8 >= results().count() {
            let label = facts::otherwise_failures(failed.len(), results().count());
            all.push(Pointer { label, ..self.message(failed[0]) });
        }
        use AdviceKind::{Contradiction, Corrections, MemoryCut, MissingPaths, RecurringError};
        let telling = [Contradiction, Corrections, MemoryCut, MissingPaths, RecurringError];
        all.extend(self.found.iter().filter(|advice| telling.contains(&advice.kind)).filter_map(
            |advice| {
                Some(Pointer {
                    label: advice.title.clone() + ".",
                    ..advice.evidence.first()?.clone()
                })
            },
        ));
        Some(all)
    }
}
