//! A window that is filling up, and compactions that came at a bad time.

use super::now::FILLING;
use super::{Advice, AdviceKind, Adviser, Stretch, Urgency, what_now};
use crate::transcript::{Family, Origin, Trigger};
use crate::{Text, facts};

/// A window is thrashing if it opens at this share of its peak, in percent, or is full again
/// within this many requests.
const HIGH_FLOOR: u32 = 40;
const REFILL_REQUESTS: usize = 10;

/// In percent of the room. A long turn can take the last seventh, and compacting pays from `FILLING` on.
const NEARLY_FULL: u64 = 85;
const FULLER: u64 = 70;

impl Adviser<'_> {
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
            NEARLY_FULL.. => Urgency::High,
            FULLER.. => Urgency::Medium,
            FILLING.. => Urgency::Low,
            _ => return None,
        };
        let evidence = vec![self.request(last, facts::common_request(last + 1))];
        if !self.is_open {
            let detail = facts::advice_ended_detail();
            let remedy = format!("ctxscope handover {}", shlex::try_quote(&session.info.id).ok()?);
            let title = facts::advice_ended(tokens);
            let ended = Advice::new(AdviceKind::Filling, title, detail, remedy.into());
            self.report(Advice { evidence, ..ended });
            return None;
        }
        let now = what_now(self.analysis);
        self.report(Advice {
            kind: AdviceKind::Filling,
            urgency,
            title: self.limits.fullness(tokens),
            detail: Text::sentences([now.outlook, Some(now.moment)]),
            tokens: Some(tokens),
            remedy: String::from(now.compact_command).into(),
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
            let title = facts::advice_unexplained(tokens);
            let detail = facts::advice_unexplained_detail();
            let remedy = self.habits.startup_command.unwrap_or_default().into();
            self.report(Advice {
                tokens: Some(tokens),
                evidence: vec![self.request(at, facts::common_request(at + 1))],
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
                title: facts::advice_mid_task(interrupted.len()),
                detail: facts::advice_mid_task_detail(),
                tokens: None,
                remedy: Text::default(),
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
            let title = facts::advice_thrashing(worst.opening, worst.millis);
            let detail = facts::advice_thrashing_detail();
            let remedy = self.habits.startup_command.unwrap_or_default().into();
            self.report(Advice {
                urgency: Urgency::High,
                evidence: all.iter().map(|(at, _)| self.compaction(*at)).chain(opening).collect(),
                ..Advice::new(AdviceKind::Thrashing, title, detail, remedy)
            });
        }
    }
}
