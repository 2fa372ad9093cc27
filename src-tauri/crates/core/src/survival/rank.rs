//! Ranking: which losses do harm, and the one sentence that sums them up.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Finding;
use super::judge::{Fate, Judgement, Remark};
use super::statements::{Kind, Statement};
use crate::say;

/// A loss with at least this much harm is worth the user's attention.
const IMPORTANT: f32 = 0.52;
/// An unsure statement is shown with the losses only if it weighs this much.
const WORTH_CHECKING: f32 = 0.75;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
pub struct Verdict {
    /// How many important statements of each kind were lost, wholly or in part, and are not back.
    pub lost: Vec<(Kind, usize)>,
    pub unsure: usize,
    /// Important losses that were said again or dismissed.
    pub settled: usize,
}

/// From 0 to 1: how much it matters, times how sure it is to be gone.
pub(super) fn harm(statement: &Statement, judgement: &Judgement) -> f32 {
    let gone = match judgement.fate {
        Fate::Lost => 1.0 - judgement.score * 0.3,
        Fate::Partial if judgement.remark == Some(Remark::Detail) => 0.72,
        Fate::Partial => 0.9,
        Fate::Unsure => 0.5,
        Fate::Kept => 0.0,
    };
    statement.weight * gone
}

pub(super) fn is_important(statement: &Statement, judgement: &Judgement) -> bool {
    statement.moot.is_none()
        && match judgement.fate {
            Fate::Kept | Fate::Unsure => statement.weight >= WORTH_CHECKING,
            _ => harm(statement, judgement) >= IMPORTANT,
        }
}

/// Losses by harm, then what was kept by weight; what is moot comes last.
pub(super) fn order(a: &(Statement, Judgement), b: &(Statement, Judgement)) -> std::cmp::Ordering {
    let key = |(statement, judgement): &(Statement, Judgement)| {
        let important = is_important(statement, judgement) && judgement.fate != Fate::Kept;
        (statement.moot.is_none(), important, harm(statement, judgement), statement.weight)
    };
    key(b).partial_cmp(&key(a)).unwrap_or(std::cmp::Ordering::Equal)
}

impl Verdict {
    pub(crate) fn of(findings: &[Finding]) -> Self {
        let mut lost = BTreeMap::new();
        let open = || findings.iter().filter(|finding| finding.needs_a_look());
        for finding in open().filter(|finding| finding.fate.is_loss()) {
            *lost.entry(finding.kind.broadly()).or_default() += 1;
        }
        let settled = findings
            .iter()
            .filter(|finding| {
                finding.important && finding.fate.is_loss() && !finding.needs_a_look()
            })
            .count();
        Self {
            settled,
            lost: lost.into_iter().collect(),
            unsure: open().filter(|finding| finding.fate == Fate::Unsure).count(),
        }
    }

    pub(crate) fn losses(&self) -> usize {
        self.lost.iter().map(|(_, count)| count).sum()
    }

    /// `index` counts from 0.
    pub fn sentence(&self, index: usize) -> String {
        let mut parts: Vec<String> = (self.lost.iter())
            .map(|&(kind, n)| match kind {
                Kind::Rule | Kind::Correction => say!("{n} of your rules", n = n),
                Kind::Task | Kind::Error => say!("{n} open {n|task|tasks}", n = n),
                Kind::Decision => say!("{n} {n|decision|decisions}", n = n),
                Kind::Rejected => say!("{n} rejected {n|approach|approaches}", n = n),
                Kind::Fact | Kind::Paste => say!("{n} {n|fact|facts} from you", n = n),
            })
            .collect();
        let what = match parts.pop() {
            None if self.unsure == 0 && self.settled > 0 => {
                return say!("Everything important that was lost is back or dismissed.");
            }
            None if self.unsure == 0 => return say!("Nothing important was lost."),
            None => {
                return say!(
                    "Nothing important was clearly lost; {n} {n|statement|statements} could not be judged.",
                    n = self.unsure
                );
            }
            Some(only) if parts.is_empty() => only,
            Some(last) => say!("{first} and {last}", first = parts.join(", "), last = last),
        };
        say!("Compaction #{n} lost {what}.", n = index + 1, what = what)
    }
}
