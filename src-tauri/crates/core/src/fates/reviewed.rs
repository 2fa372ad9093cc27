//! What of a stored review the transcript bears out, and how that becomes alarms.

use serde::Serialize;
use ts_rs::TS;

use super::claims::{Located, locate, locate_invented};
use super::finding::{Finding, Judge, Kind, WordRoute};
use super::invented::Invented;
use super::since::touching;
use crate::Analysis;
use crate::matching::Fate;
use crate::review_store::{Claim, Source};
use crate::transcript::{Category, Millis};
use crate::turns::{Changes, messages};

/// Who judged a compaction, if a model did.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Reviewer {
    pub time: Millis,
    pub source: Source,
    pub model: Option<String>,
    /// The claims that the transcript bears out.
    #[serde(skip)]
    pub upheld: usize,
    #[serde(skip)]
    pub thrown_out: usize,
    #[serde(skip)]
    pub lacks_start: bool,
}

impl Reviewer {
    /// It saw all that was said, and claimed nothing.
    pub(super) fn clears(&self) -> bool {
        self.upheld == 0 && self.thrown_out == 0 && !self.lacks_start
    }
}

pub(crate) struct Reviewed {
    pub reviewer: Reviewer,
    pub losses: Vec<Loss>,
    pub(super) invented: Vec<Invented>,
}

pub(crate) struct Loss {
    pub at: Located,
    pub kind: Kind,
    pub fate: Fate,
    pub why: String,
}

impl Reviewed {
    pub fn of(analysis: &Analysis, index: usize) -> Option<Self> {
        let review = analysis.review(index).ok()??;
        let loss = |claim: &Claim| {
            let at = locate(analysis, index, claim)?;
            let is_users = analysis.session.items[at.item].category == Category::User;
            let kind = match &*claim.kind {
                "rule" if is_users => Kind::Rule,
                "correction" if is_users => Kind::Correction,
                "task" => Kind::Task,
                "fact" => Kind::Fact,
                _ => Kind::Decision,
            };
            Some(Loss {
                at,
                kind,
                fate: if claim.partial { Fate::Cut } else { Fate::Gone },
                why: claim.why.clone(),
            })
        };
        let losses: Vec<Loss> = review.losses.iter().filter_map(loss).collect();
        let invented: Vec<Invented> = review
            .invented
            .iter()
            .filter_map(|quote| locate_invented(analysis, index, quote))
            .collect();
        let upheld = losses.len() + invented.len();
        let thrown_out =
            review.thrown_out.saturating_add(review.losses.len() + review.invented.len() - upheld);
        let reviewer = Reviewer {
            time: review.time,
            source: review.source,
            model: review.model.clone(),
            upheld,
            thrown_out,
            lacks_start: review.lacks_start,
        };
        // One of which nothing holds must not take the place of the alarms that words raise.
        (upheld > 0 || thrown_out == 0).then_some(Self { reviewer, losses, invented })
    }
}

/// Marks the sentences that a loss covers, and raises one alarm on the last of them. `whole` stands
/// in where it covers none.
pub(super) fn adopt(
    analysis: &Analysis,
    index: usize,
    all: &mut Vec<Finding>,
    loss: &Loss,
    whole: Finding,
) {
    let Loss { at: Located { item, .. }, kind, fate, why } = loss;
    let message = messages(analysis, [*item]).pop();
    let parts: Vec<usize> = message.iter().flat_map(|message| loss.at.parts(message)).collect();
    let is_covered = |one: &Finding| one.index == *item && !one.apart && parts.contains(&one.part);
    let mut covered: Vec<usize> = (0..all.len()).filter(|at| is_covered(&all[*at])).collect();
    let text = whole.text.clone();
    if covered.is_empty() {
        covered.push(all.len());
        all.push(Finding { apart: true, ..whole.clone() });
    }
    for at in &covered {
        let finding = &mut all[*at];
        // Where words had found it kept, they did not look for its return.
        finding.restored = finding.restored.or(whole.restored);
        finding.route = if *fate == Fate::Cut { WordRoute::Condensed } else { WordRoute::Gone };
        (finding.fate, finding.judge, finding.lack) = (*fate, Judge::Model, None);
        if let Some(message) = message.as_ref().filter(|_| !finding.apart) {
            finding.later = Changes::of(analysis).words(analysis, message, finding.part);
        }
    }
    let Some(last) = covered.iter().rfind(|at| !all[**at].alarm).map(|at| &mut all[*at]) else {
        return;
    };
    (last.alarm, last.kind, last.why) =
        (true, *kind, Some(why.clone()).filter(|why| !why.is_empty()));
    if text.len() > last.text.len() {
        (last.text, last.dismissed, last.pinned) = (text, whole.dismissed, whole.pinned);
    }
    if let Some(message) = message.as_ref().filter(|_| *kind == Kind::Rule && !last.apart) {
        let end = last.restored.unwrap_or(analysis.session.items.len());
        last.touches =
            touching(analysis, message, last.part, analysis.session.items_after(index).start..end);
    }
}
