//! What of a stored review the transcript bears out, and how that becomes alarms.

use serde::Serialize;
use ts_rs::TS;

use super::claims::{Located, locate, locate_consequence, locate_invented};
use super::finding::{Finding, Judge, Kind, WordRoute};
use super::harm::{Harm, HarmKind};
use super::invented::Invented;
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
    /// How many of the user's messages have followed since it was made.
    pub unseen: usize,
    /// The losses and invented orders that the transcript bears out.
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
    pub(super) harms: Vec<Harm>,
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
        let mut losses: Vec<Loss> = review.losses.iter().filter_map(loss).collect();
        let invented: Vec<Invented> = review
            .invented
            .iter()
            .filter_map(|quote| locate_invented(analysis, index, quote))
            .collect();
        let found =
            review.consequences.iter().filter_map(|one| locate_consequence(analysis, index, one));
        let (harms, causes): (Vec<Harm>, Vec<Located>) = found.unzip();
        let upheld = losses.len() + invented.len() + harms.len();
        // What was lost and then did harm is a loss that matters, listed or not.
        for (harm, at) in harms
            .iter()
            .zip(causes)
            .filter(|(harm, at)| harm.fate != Fate::Kept && !at.range.is_empty())
        {
            let overlaps = |loss: &Loss| {
                loss.at.item == at.item
                    && loss.at.range.start < at.range.end
                    && at.range.start < loss.at.range.end
            };
            if !losses.iter().any(overlaps) {
                let kind = if harm.kind == HarmKind::Broken { Kind::Rule } else { Kind::Fact };
                losses.push(Loss { at, kind, fate: harm.fate, why: String::new() });
            }
        }
        let thrown_out = review.thrown_out.saturating_add(
            review.losses.len() + review.invented.len() + review.consequences.len() - upheld,
        );
        let reviewer = Reviewer {
            time: review.time,
            source: review.source,
            model: review.model.clone(),
            upheld: losses.len() + invented.len(),
            unseen: messages(analysis, analysis.session.items_after(index))
                .iter()
                .filter(|one| analysis.session.items[one.item].time > Some(review.time))
                .count(),
            thrown_out,
            lacks_start: review.lacks_start,
        };
        // One of which nothing holds must not take the place of the alarms that words raise.
        (upheld > 0 || thrown_out == 0).then_some(Self { reviewer, losses, invented, harms })
    }
}

/// Marks the sentences that a loss covers, and raises one alarm on the last of them. `whole` stands
/// in where it covers none.
pub(super) fn adopt(analysis: &Analysis, all: &mut Vec<Finding>, loss: &Loss, whole: Finding) {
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
    let Some(last) = covered
        .iter()
        .rfind(|at| all[**at].why.is_none() && (!all[**at].alarm || all[**at].broken_by.is_some()))
        .map(|at| &mut all[*at])
    else {
        return;
    };
    (last.alarm, last.kind, last.why) =
        (true, *kind, Some(why.clone()).filter(|why| !why.is_empty()));
    if text.len() > last.text.len() {
        (last.text, last.dismissed, last.pinned) = (text, whole.dismissed, whole.pinned);
    }
}
