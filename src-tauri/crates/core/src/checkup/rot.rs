//! Signs that a conversation is working against itself.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::{Advice, AdviceKind, Adviser, Pointer, Urgency};
use crate::language::{Cue, Cues, Language, TermKind, term_keys, terms};
use crate::text::head;
use crate::transcript::{Category, ItemIndex, Origin};
use crate::turns::Written;
use crate::{Text, facts, first_words};

const SAME_ERROR: usize = 3;
/// A prompt is unrelated if it has this many terms and under a fifth of them came up before.
const TOPIC_TERMS: usize = 6;

impl Adviser<'_> {
    pub(super) fn rot(&mut self) {
        self.corrections();
        self.recurring_error();
        if self.is_open {
            self.unrelated_task();
        }
        self.chat_only_rules();
    }

    fn corrections(&mut self) {
        let session = &self.analysis.session;
        let spoken = |at: &ItemIndex| {
            matches!(session.items[*at].origin, Origin::Typed | Origin::Queued | Origin::Rejection)
        };
        let corrects = |at: ItemIndex| {
            let content = session.content(at);
            let cues = Cues::of(head(content.own_words(), 300));
            // A bare "no" is more often the answer to a question.
            (
                at,
                cues.opens_with(Cue::Correction) && content.own_words().chars().count() > 4
                    || cues.has(Cue::Complaint),
            )
        };
        let mut said: Vec<ItemIndex> = (0..session.items.len()).filter(spoken).collect();
        // One that is sent again, or goes on before any reply, is the same correction.
        said.dedup_by(|next, first| {
            let opening = |at: ItemIndex| crate::language::flat(head(&session.words(at).text, 60));
            session.first_sent(*next) == session.first_sent(*first)
                || opening(*next) == opening(*first)
        });
        let messages: Vec<(ItemIndex, bool)> = said.into_iter().map(corrects).collect();
        let runs = messages.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 && run.len() >= 2);
        if let Some(run) = runs.max_by_key(|run| run.len()) {
            let is_current = self.is_open && run.last() == messages.last();
            let wanted = run.iter().map(|(at, _)| {
                format!(
                    "\n- {}",
                    first_words(&self.analysis.mask().hide(session.content(*at).own_words()), 200)
                )
            });
            self.report(Advice {
                kind: AdviceKind::Corrections,
                urgency: if is_current { Urgency::High } else { Urgency::Low },
                title: facts::advice_corrections(run.len()),
                detail: match is_current {
                    true => facts::advice_corrections_detail_now(self.habits.clear_command),
                    false => facts::advice_corrections_detail(),
                },
                tokens: None,
                remedy: facts::advice_corrections_remedy() + wanted.collect::<String>(),
                evidence: run.iter().map(|(at, _)| self.message(*at)).collect(),
                dollars: None,
                more: 0,
            });
        }
    }

    fn recurring_error(&mut self) {
        let session = &self.analysis.session;
        let mut errors: IndexMap<String, Vec<ItemIndex>> = IndexMap::new();
        for (at, item) in session.items.iter().enumerate() {
            if item.failed
                && item.category == Category::Command
                && let Some(line) = error_line(head(&session.content(at).text, 100_000))
                    .filter(|line| !line.contains("tool_use_error"))
            {
                errors.entry(first_words(line, 160)).or_default().push(at);
            }
        }
        if let Some((error, places)) = errors
            .into_iter()
            .filter(|(_, places)| places.len() >= SAME_ERROR)
            .max_by_key(|(_, places)| places.len())
        {
            self.report(Advice {
                kind: AdviceKind::RecurringError,
                urgency: if self.is_open
                    && places.last().is_some_and(|last| last + 30 > session.items.len())
                {
                    Urgency::Medium
                } else {
                    Urgency::Low
                },
                title: facts::advice_error(places.len()),
                detail: Text::from(format!("“{error}” ")) + facts::advice_error_detail(),
                tokens: Some(self.total(&places)),
                remedy: facts::advice_error_remedy(error),
                evidence: places.iter().map(|at| self.message(*at)).collect(),
                dollars: None,
                more: 0,
            });
        }
    }

    fn unrelated_task(&mut self) {
        let session = &self.analysis.session;
        let (mut known, mut found) = (FxHashSet::default(), None);
        let mut language = None;
        for (at, item) in session.items.iter().enumerate() {
            if !matches!(item.category, Category::User | Category::Reply | Category::Summary) {
                known.extend(term_keys(&session.label(at)));
                continue;
            }
            let content = session.content(at);
            let words = head(content.own_words(), 20_000);
            let size = session
                .request_from(item.line)
                .checked_sub(1)
                .map_or(0, |last| session.requests[last].tokens());
            let carried = session
                .requests
                .get(session.first_sent(at))
                .is_some_and(|next| next.step.base.is_some());
            if item.origin == Origin::Typed {
                let (terms, own) = (terms(head(words, 600)), Language::of(words));
                let shared = terms.iter().filter(|term| known.contains(&term.key)).count();
                let names_known = terms
                    .iter()
                    .any(|term| term.kind == TermKind::Name && known.contains(&term.key));
                let is_new = !names_known
                    && terms.len() >= TOPIC_TERMS
                    && shared * 5 < terms.len()
                    && language.replace(own).is_none_or(|last| own.is_like(last));
                if is_new
                    && carried
                    && self.limits.is_known()
                    && size >= self.limits.window / 2
                    && Cues::of(head(words, 600)).has(Cue::Request)
                    && !Cues::of(head(words, 600)).has(Cue::Closing)
                    && session.compactions.last().is_none_or(|last| last.line < item.line)
                {
                    found = Some((at, size));
                }
            }
            known.extend(term_keys(words));
        }
        if let Some((prompt, size)) = found {
            self.report(Advice {
                kind: AdviceKind::UnrelatedTask,
                urgency: Urgency::Medium,
                title: facts::advice_new_task(),
                detail: facts::advice_new_task_detail(),
                tokens: Some(size),
                remedy: self.habits.clear_command.into(),
                evidence: vec![self.message(prompt)],
                dollars: None,
                more: 0,
            });
        }
    }

    fn chat_only_rules(&mut self) {
        let written = Written::in_files(&self.memory);
        let mut rules: Vec<_> = (crate::turns::typed_rules(self.analysis).into_iter())
            .filter(|rule| !rule.is_fact && !rule.was_written && !written.has(rule))
            .map(|rule| {
                // A fork repeats its parent's messages, with their times.
                let again = |other: &crate::turns::TypedRule| {
                    other.time != rule.time && rule.is_like(other)
                };
                (1 + self.elsewhere.iter().filter(|rules| rules.iter().any(again)).count(), rule)
            })
            .filter(|(sessions, rule)| *sessions > 1 || rule.lasting)
            .collect();
        rules.sort_by_key(|(sessions, _)| std::cmp::Reverse(*sessions));
        let Some((most, _)) = rules.first() else { return };
        let evidence = rules.iter().map(|(n, rule)| {
            let label =
                if *n > 1 { facts::advice_rule_in_sessions(*n, rule.line()) } else { rule.line() };
            Pointer { label, ..self.message(rule.item) }
        });
        self.report(Advice {
            kind: AdviceKind::ChatOnlyRule,
            urgency: if *most > 1 { Urgency::High } else { Urgency::Medium },
            title: facts::advice_chat_rules(rules.len()),
            detail: facts::advice_chat_rules_detail(self.habits.memory.main_file),
            tokens: None,
            remedy: Text::join(rules.iter().map(|(_, rule)| Text::fixed("- ") + rule.line()), "\n"),
            evidence: evidence.collect(),
            dollars: None,
            more: 0,
        });
    }
}

/// The first line of a command's output that says what went wrong.
fn error_line(output: &str) -> Option<&str> {
    let has = |line: &str, words: &[&str]| words.iter().any(|word| line.contains(word));
    output.lines().map(str::trim).find(|line| {
        line.len() > 12
            && !has(line, &["(pass)", "✓", "✔", " 0 error"])
            && has(line, &["FAIL", "error", "Error", "ERROR", "panic", "Exception", "fatal"])
    })
}
