//! The rules that a user typed in a session, in a form that can be compared with other sessions'.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::rules::Overruled;
use super::said::{Role, messages};
use crate::Analysis;
use crate::language::{Cue, term_keys, terms};
use crate::transcript::{ItemIndex, Millis, Origin};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TypedRule {
    pub(crate) item: ItemIndex,
    pub(crate) time: Option<Millis>,
    pub(crate) text: String,
    /// It says "always", "never" or the like.
    pub(crate) lasting: bool,
}

impl TypedRule {
    /// Three in four of its terms are among these.
    pub(crate) fn is_within(&self, keys: &FxHashSet<u64>) -> bool {
        let terms = terms(&self.text);
        terms.iter().filter(|term| keys.contains(&term.key)).count() * 4 >= terms.len() * 3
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
        self.is_within(&term_keys(&other.text).collect())
            && other.is_within(&term_keys(&self.text).collect())
    }
}

pub(crate) fn typed_rules(analysis: &Analysis) -> Vec<TypedRule> {
    let (session, overruled) = (&analysis.session, Overruled::of(analysis));
    let typed = (0..session.items.len()).filter(|at| session.items[*at].origin != Origin::Briefing);
    let mut rules = Vec::new();
    for said in messages(analysis, typed).iter().filter(|said| !said.is_document) {
        for (at, part) in said.parts.iter().enumerate() {
            let is_rule = part.role == Role::Rule
                || part.role == Role::Statement
                    && part.cues.opens_with(Cue::Rule)
                    && !said.words(part).ends_with('?');
            if is_rule && part.terms.len() >= 2 && !overruled.before(usize::MAX, said.item, at) {
                rules.push(TypedRule {
                    item: said.item,
                    time: session.items[said.item].time,
                    lasting: part.role == Role::Rule && part.cues.has(Cue::Standing),
                    text: said.words(part).to_owned(),
                });
            }
        }
    }
    // One that was said twice stands at its last saying.
    let mut seen = FxHashSet::default();
    rules.reverse();
    rules.retain(|rule| seen.insert(crate::language::flat(&rule.text)));
    rules.reverse();
    rules
}
