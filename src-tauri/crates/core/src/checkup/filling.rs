//! A window that is filling up, and compactions that came at a bad time.

use super::{Advice, AdviceKind, Exam, Stretch, Urgency, what_now};
use crate::phrase::{duration, short_count};
use crate::say;
use crate::transcript::{Family, Origin, Trigger};

/// A window is thrashing if it opens at this share of its peak, in percent, or is full again
/// within this many requests.
const HIGH_FLOOR: u32 = 40;
const REFILL_REQUESTS: usize = 10;

impl Exam<'_> {
    pub(super) fn filling(&mut self, stretches: &[Stretch]) {
        self.fill();
        self.unexplained();
        self.mid_task();
        self.thrashing(stretches);
    }

    fn fill(&mut self) -> Option<()> {
        let session = &self.analysis.session;
        let last = session.now.base?;
        let tokens = session.requests[last].tokens();
        let share = u64::from(tokens) * 100 / u64::from(self.limits.room);
        let urgency = match share {
            85.. => Urgency::High,
            70.. => Urgency::Medium,
            60.. => Urgency::Low,
            _ => return None,
        };
        let evidence = vec![self.request(last, say!("Request {n}", n = last + 1))];
        if !self.is_open {
            let detail = say!("If you take this work up again, start afresh from a hand-over.");
            let remedy = format!("ctxscope handover {}", shlex::try_quote(&session.about.id).ok()?);
            let title = say!(
                "The session ended at {size}, near its next compaction",
                size = short_count(tokens)
            );
            let ended = Advice::new(AdviceKind::Filling, title, detail, remedy);
            self.report(Advice { evidence, ..ended });
            return None;
        }
        let now = what_now(self.analysis);
        self.report(Advice {
            kind: AdviceKind::Filling,
            urgency,
            title: self.limits.fullness(tokens),
            detail: now.outlook.into_iter().chain([now.moment]).collect::<Vec<_>>().join(" "),
            tokens: Some(tokens),
            remedy: now.compact_command.into(),
            evidence,
            dollars: None,
            more: 0,
        });
        None
    }

    /// The request with which the most came in that the transcript lacks.
    fn unexplained(&mut self) -> Option<()> {
        let (requests, replay) = (&self.analysis.session.requests, self.analysis.replay());
        let unrecorded = |request: usize| replay.by_family[request][Family::Unrecorded as usize];
        let grown = |at: usize| {
            Some((unrecorded(at).checked_sub(unrecorded(requests[at].step.base?))?, at))
        };
        let (tokens, at) = (0..requests.len()).filter_map(grown).max()?;
        if self.urgency_of(tokens) == Urgency::High {
            let title = say!(
                "{size} came in at once that the transcript does not explain",
                size = short_count(tokens)
            );
            let detail = say!(
                "That can follow a resume, or a server that connects late with all its tools. If it recurs, see what is loaded."
            );
            let remedy = self.habits.startup_command.unwrap_or_default().into();
            self.report(Advice {
                tokens: Some(tokens),
                evidence: vec![self.request(at, say!("Request {n}", n = at + 1))],
                ..Advice::new(AdviceKind::Unexplained, title, detail, remedy)
            });
        }
        None
    }

    fn mid_task(&mut self) {
        let session = &self.analysis.session;
        let was_working = |request: usize| {
            session.requests[request]
                .reply
                .iter()
                .any(|item| session.items[*item].origin == Origin::Call)
        };
        let interrupted: Vec<usize> = (0..session.compactions.len())
            .filter(|at| {
                session.compactions[*at].trigger == Trigger::Auto
                    && session.compactions[*at].before.base.is_some_and(was_working)
            })
            .collect();
        if !interrupted.is_empty() {
            self.report(Advice {
                kind: AdviceKind::MidTask,
                urgency: Urgency::Low,
                title: say!(
                    "{n} {n|compaction|compactions} came in the middle of a task",
                    n = interrupted.len()
                ),
                detail: say!("A summary written mid-task must guess what will matter."),
                tokens: None,
                remedy: String::new(),
                evidence: interrupted.into_iter().map(|at| self.compaction(at)).collect(),
                dollars: None,
                more: 0,
            });
        }
    }

    fn thrashing(&mut self, stretches: &[Stretch]) {
        let session = &self.analysis.session;
        let refilled = stretches.windows(2).filter_map(|pair| {
            let (opener, next) = (pair[0].until?, &pair[1]);
            let is_full = self.limits.is_known()
                && next.tokens >= (self.limits.auto_compact / 4 * 3).max(self.limits.window / 4);
            let is_tight =
                next.opening / HIGH_FLOOR >= next.tokens / 100 || next.requests <= REFILL_REQUESTS;
            (is_full && is_tight && !session.compactions[opener].partial).then_some((opener, next))
        });
        let all: Vec<(usize, &Stretch)> = refilled.collect();
        if let Some((_, worst)) = all.iter().min_by_key(|(_, stretch)| stretch.millis) {
            let first = session.ancestors(&session.requests[worst.peak].step).first().copied();
            let mut large = session.requests[first.unwrap_or(worst.peak)].step.added.clone();
            large.retain(|item| self.size(*item) >= 1000);
            let opening = self.sized(&large);
            let title = say!(
                "A compaction got the window down to {size} only, and it was full again in {time}",
                size = short_count(worst.opening),
                time = duration(worst.millis)
            );
            let detail = say!(
                "Each further compaction loses more. What a window opens with is the start-up load, the summary, and what the client puts back. Cut the start-up load, and give each task a session of its own."
            );
            let remedy = self.habits.startup_command.unwrap_or_default().into();
            self.report(Advice {
                urgency: Urgency::High,
                tokens: Some(worst.opening),
                evidence: all.iter().map(|(at, _)| self.compaction(*at)).chain(opening).collect(),
                ..Advice::new(AdviceKind::Thrashing, title, detail, remedy)
            });
        }
    }
}
