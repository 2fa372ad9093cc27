//! A window that is filling up, and compactions that came at a bad time.

use super::{Advice, AdviceKind, Exam, Urgency};
use crate::phrase::short_count;
use crate::transcript::{ItemIndex, Origin, Trigger};
use crate::{first_words, say};

/// The rate of growth is that of this many requests.
const RATE_REQUESTS: usize = 20;
/// A window that is nearly full again within this many requests is thrashing.
const REFILL_REQUESTS: usize = 10;
const MOST_IN_FOCUS: usize = 8;

impl Exam<'_> {
    pub(super) fn filling(&mut self) {
        self.fill();
        self.mid_task();
        self.thrashing();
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
        let chain = session.ancestors(&session.now);
        let recent = &chain[chain.len().saturating_sub(RATE_REQUESTS + 1)..];
        let rate = tokens.saturating_sub(session.requests[recent[0]].tokens())
            / (recent.len() as u32 - 1).max(1);
        let left = self.limits.auto_compact.saturating_sub(tokens).checked_div(rate);
        let outlook = left.map(|n| {
            say!(
                "At the present rate the client compacts in about {n} {n|request|requests}.",
                n = n.max(1)
            ) + " "
        });
        self.report(Advice {
            kind: AdviceKind::Filling,
            urgency,
            title: self.limits.fullness(tokens),
            detail: outlook.unwrap_or_default()
                + &say!("Compact at a good moment yourself, and say what to keep."),
            tokens: Some(tokens),
            remedy: self.compact_command(&self.focus()),
            evidence: vec![self.request(last, say!("Request {n}", n = last + 1))],
        });
        None
    }

    fn focus(&self) -> String {
        let (rules, tasks) = crate::survival::worth_keeping(self.analysis);
        let quoted: Vec<String> = (rules.iter().chain(&tasks).take(MOST_IN_FOCUS))
            .map(|text| format!("“{}”", first_words(&crate::mask::secrets(text), 200)))
            .collect();
        let general =
            say!("Keep my rules word for word, each decision with its reason, and the open tasks.");
        format!("{general} {}", quoted.join(" "))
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
                title: say!("{n} {n|compaction|compactions} came in the middle of a task", n = interrupted.len()),
                detail: say!("A summary written mid-task must guess what will matter. Compact between tasks, before the client does."),
                tokens: None,
                remedy: self.compact_command(&say!("Keep my rules word for word, each decision with its reason, and the open tasks.")),
                evidence: interrupted.into_iter().map(|at| self.compaction(at)).collect(),
            });
        }
    }

    fn thrashing(&mut self) {
        let session = &self.analysis.session;
        let refills = session.compactions.iter().enumerate().filter_map(|(index, compaction)| {
            let first = compaction.next_request()?;
            let window = session.requests[first..]
                .iter()
                .take(REFILL_REQUESTS)
                .enumerate()
                .take_while(|(at, request)| *at == 0 || request.step.base.is_some());
            let (count, full) = window.into_iter().find(|(_, request)| {
                request.tokens() >= (self.limits.auto_compact / 4 * 3).max(self.limits.window / 4)
            })?;
            Some((index, count + 1, full)).filter(|_| !compaction.partial)
        });
        if let Some((index, count, full)) = refills.min_by_key(|(_, count, _)| *count) {
            let items: Vec<ItemIndex> = session.items_in(&full.step);
            self.report(Advice {
                kind: AdviceKind::Thrashing,
                urgency: Urgency::High,
                title: say!("The window was back at {size} within {n} {n|request|requests} of compaction #{number}", size = short_count(full.tokens()), n = count, number = index + 1),
                detail: say!("Each compaction loses more. Keep the largest of these out of the window."),
                tokens: Some(full.tokens()),
                remedy: say!("Read large files in ranges and filter long output. Give broad searches to a subagent."),
                evidence: [self.compaction(index)].into_iter().chain(self.sized(&items)).collect(),
            });
        }
    }
}
