//! The rules and lasting facts that a user typed in a session, in a form that can be compared with other sessions'.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::changes::{Changes, LaterWords, with_later};
use super::message::messages;
use crate::Analysis;
use crate::Text;
use crate::language::{Cue, Cues, flat, sentences, term_keys};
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
    /// It tells how the project is, and orders nothing.
    pub(crate) is_fact: bool,
    /// A memory file that its session recorded has it.
    pub(crate) was_written: bool,
}

/// Each sentence of some memory files: its terms, and whether it says no.
pub(crate) struct Written(Vec<(FxHashSet<u64>, bool)>);

fn gist(sentence: &str) -> (FxHashSet<u64>, bool) {
    (term_keys(sentence).collect(), Cues::of(sentence).has(Cue::Negation))
}

impl Written {
    fn of(texts: impl Iterator<Item = String>) -> Self {
        let all = |text: String| {
            sentences(&text).into_iter().map(|one| gist(&text[one.range])).collect::<Vec<_>>()
        };
        Self(texts.flat_map(all).collect())
    }

    pub fn in_files(memory: &Memory) -> Self {
        let loading = memory.files.iter().filter(|file| file.loads != Loads::Never);
        Self::of(loading.filter(|file| file.is_instructions()).map(|file| file.text.clone()))
    }

    /// A sentence with another number, or with the opposite sense, is not the rule.
    pub fn has(&self, rule: &TypedRule) -> bool {
        let (terms, forbids) = gist(&rule.text);
        self.0.iter().any(|(own, says_no)| *says_no == forbids && terms.is_subset(own))
    }
}

impl TypedRule {
    pub(crate) fn line(&self) -> Text {
        with_later(&self.text, &self.later)
    }

    pub(crate) fn is_like(&self, other: &Self) -> bool {
        gist(&self.text) == gist(&other.text)
    }
}

pub(crate) fn typed_rules(analysis: &Analysis) -> Vec<TypedRule> {
    let (session, changes) = (&analysis.session, Changes::of(analysis));
    let typed = (0..session.items.len())
        .filter(|at| !matches!(session.items[*at].origin, Origin::Briefing | Origin::Answer));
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
    rules.retain(|rule| seen.insert(flat(&rule.text)));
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
