//! The rules that a user typed in a session, in a form that can be compared with other sessions'.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::index::Derived;
use crate::Analysis;
use crate::language::{Cue, Language, term_keys, terms};
use crate::survival::{Kind, Statement};
use crate::transcript::{ItemIndex, Millis};

/// Less weight marks a wish, or a line of a pasted document.
const LEAST_WEIGHT: f32 = 0.75;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct TypedRule {
    pub(crate) item: ItemIndex,
    pub(crate) time: Option<Millis>,
    pub(crate) text: String,
    /// It says "always", "never" or the like.
    pub(crate) lasting: bool,
}

impl Derived for Vec<TypedRule> {
    const KIND: &str = "rules";
}

impl TypedRule {
    /// Three in four of its terms are among these.
    pub(crate) fn is_within(&self, keys: &FxHashSet<u64>) -> bool {
        let terms = terms(&self.text);
        terms.iter().filter(|term| keys.contains(&term.key)).count() * 4 >= terms.len() * 3
    }

    /// For each rule, the wording of the first that is like it.
    pub(super) fn first_wordings<'a>(rules: impl Iterator<Item = &'a Self>) -> Vec<&'a str> {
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

impl Analysis {
    pub(crate) fn typed_rules(&self) -> Vec<TypedRule> {
        let rules = self.said_by_user().into_iter().filter(|statement| {
            statement.kind == Kind::Rule
                && statement.moot.is_none()
                && statement.weight >= LEAST_WEIGHT
                && statement.terms.len() >= 2
        });
        rules
            .map(|rule| TypedRule {
                item: rule.item,
                time: self.session.items[rule.item].time,
                lasting: is_lasting(&rule, self.session.items[rule.item].bytes()),
                text: rule.text,
            })
            .collect()
    }
}

/// "Always" also describes: "it always fails". In English an order starts with its cue. Elsewhere
/// word order does not tell, and only a message short enough to be typed counts.
fn is_lasting(rule: &Statement, message_bytes: u32) -> bool {
    let orders = match Language::of(&rule.text) {
        Language::English => [Cue::Standing, Cue::Prohibition, Cue::Request, Cue::Rule]
            .iter()
            .any(|cue| rule.cues.opens_with(*cue)),
        _ => message_bytes < 1200,
    };
    rule.cues.has(Cue::Standing) && orders
}
