//! The rules and lasting facts that a user typed in a session, in a form that can be compared with other sessions'.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::changes::{Changes, LaterWords, with_later};
use super::message::messages;
use crate::Analysis;
use crate::language::{Cue, Term, term_keys, terms};
use crate::memory::{Loads, Memory};
use crate::transcript::{Category, ItemIndex, Millis, Origin};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TypedRule {
    pub(crate) item: ItemIndex,
    pub(crate) time: Option<Millis>,
    pub(crate) text: String,
    /// What the user said later that may change it.
    pub(crate) later: Vec<LaterWords>,
    /// It says "always", "never" or the like.
    pub(crate) lasting: bool,
    /// It forbids something, perhaps only for the task at hand.
    pub(crate) forbids: bool,
    /// It tells how the project is, and orders nothing.
    pub(crate) is_fact: bool,
    /// A memory file that its session recorded has it.
    pub(crate) was_written: bool,
}

/// The terms of each line of some memory files.
pub(crate) struct Written(Vec<FxHashSet<u64>>);

impl Written {
    fn of(texts: impl Iterator<Item = String>) -> Self {
        let lines =
            |text: String| text.lines().map(|line| term_keys(line).collect()).collect::<Vec<_>>();
        Self(texts.flat_map(lines).collect())
    }

    pub fn in_files(memory: &Memory) -> Self {
        let loading = memory.files.iter().filter(|file| file.loads != Loads::Never);
        Self::of(loading.filter(|file| file.is_instructions()).map(|file| file.text.clone()))
    }

    pub fn has(&self, rule: &TypedRule) -> bool {
        let terms = terms(&rule.text);
        self.0.iter().any(|line| covers(line, &terms))
    }
}

/// Three in four of the terms are among the keys.
fn covers(keys: &FxHashSet<u64>, terms: &[Term]) -> bool {
    terms.iter().filter(|term| keys.contains(&term.key)).count() * 4 >= terms.len() * 3
}

impl TypedRule {
    pub(crate) fn line(&self) -> String {
        with_later(&self.text, &self.later)
    }

    /// For each rule, the wording of the first that is like it.
    pub(crate) fn first_wordings<'a>(rules: impl Iterator<Item = &'a Self>) -> Vec<&'a str> {
        let mut known: Vec<(&str, FxHashSet<u64>)> = Vec::new();
        let mut holders: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        let mut first = |rule: &'a Self| {
            let keys: FxHashSet<u64> = terms(&rule.text).iter().map(|term| term.key).collect();
            let is_like = |at: &&usize| {
                known[**at].1.intersection(&keys).count() * 4
                    >= keys.len().max(known[**at].1.len()) * 3
            };
            if let Some(at) =
                keys.iter().filter_map(|key| holders.get(key)).flatten().filter(is_like).min()
            {
                return known[*at].0;
            }
            keys.iter().for_each(|key| holders.entry(*key).or_default().push(known.len()));
            known.push((&rule.text, keys));
            &rule.text
        };
        rules.map(&mut first).collect()
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let within =
            |one: &Self, other: &Self| covers(&term_keys(&other.text).collect(), &terms(&one.text));
        within(self, other) && within(other, self)
    }
}

pub(crate) fn typed_rules(analysis: &Analysis) -> Vec<TypedRule> {
    let (session, changes) = (&analysis.session, Changes::of(analysis));
    let typed = (0..session.items.len()).filter(|at| session.items[*at].origin != Origin::Briefing);
    let mut rules = Vec::new();
    for message in
        messages(analysis, typed).iter().filter(|one| !one.is_document && !one.is_focus())
    {
        for (at, part) in message.parts.iter().enumerate() {
            let is_told = part.says_something()
                && !message.words(at).ends_with(['?', '？', ':'])
                && !part.cues.has(Cue::Passing)
                && !part.cues.has(Cue::HandsOff);
            let is_rule = part.is_rule() || is_told && part.cues.opens_with(Cue::Rule);
            let is_fact = !is_rule && is_told && part.cues.opens_with(Cue::Fact);
            if (is_rule || is_fact) && part.terms.len() >= 2 {
                rules.push(TypedRule {
                    item: message.item,
                    time: session.items[message.item].time,
                    later: changes.words(analysis, message, at),
                    lasting: part.is_rule() && part.cues.has(Cue::Standing),
                    forbids: part.is_rule(),
                    is_fact,
                    was_written: false,
                    text: message.words(at).to_owned(),
                });
            }
        }
    }
    // One that was said twice stands at its last saying.
    let mut seen = FxHashSet::default();
    rules.reverse();
    rules.retain(|rule| seen.insert(crate::language::flat(&rule.text)));
    rules.reverse();
    if !rules.is_empty() {
        let recorded =
            (0..session.items.len()).filter(|at| session.items[*at].category == Category::Memory);
        let texts: FxHashSet<String> = recorded.map(|at| session.content(at).text).collect();
        let written = Written::of(texts.into_iter());
        rules.iter_mut().for_each(|rule| rule.was_written = written.has(rule));
    }
    rules
}
