//! The facts about a compaction, and its open alarms, in two sentences. Only a review gives an all-clear.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::finding::{Judge, Kind};
use super::findings::{Findings, findings};
use super::reviewed::Reviewer;
use crate::matching::Fate;
use crate::phrase::short_count;
use crate::review_store::Source;
use crate::{Analysis, Own, Result, say};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Verdict {
    pub status: Status,
    /// The alarms that are neither put back nor dismissed.
    pub alarms: usize,
    /// The lost rules on whose subject the agent later acted.
    pub acted: usize,
    /// None where only words have judged.
    pub reviewer: Option<Reviewer>,
    /// What became of the user's messages.
    pub headline: Stressed,
    /// The sizes, and the alarms.
    pub detail: Stressed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Lost,
    NoAlarm,
    Unreadable,
    Clear,
}

/// A sentence, and the pieces of it to show in the colour of a fate.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Stressed {
    pub sentence: Own,
    pub stresses: Vec<(Fate, Own)>,
}

impl Stressed {
    fn new(sentence: String, stresses: Vec<(Fate, String)>) -> Self {
        let stresses = stresses.into_iter().map(|(fate, text)| (fate, Own(text))).collect();
        Self { sentence: Own(sentence), stresses }
    }
}

/// `index` counts from 0.
pub fn verdict(analysis: &Analysis, index: usize) -> Result<Verdict> {
    analysis.compaction(index)?;
    Ok(Verdict::of(analysis, index, &findings(analysis, index)))
}

/// One for each compaction.
pub fn verdicts(analysis: &Analysis) -> Vec<Verdict> {
    let all = 0..analysis.session.compactions.len();
    all.filter_map(|index| verdict(analysis, index).ok()).collect()
}

impl Reviewer {
    fn name(&self) -> String {
        match (self.source, &self.model) {
            (Source::Sample, _) => say!("The sample review"),
            (_, Some(model)) => say!("The review by {model}", model = model),
            (_, None) => say!("The review"),
        }
    }
}

impl Verdict {
    pub(super) fn of(analysis: &Analysis, index: usize, findings: &Findings) -> Self {
        let open = || findings.all.iter().filter(|finding| finding.is_open());
        let reviewer = findings.reviewer.clone();
        let mattering = open().filter(|finding| finding.judge == Judge::Model).count();
        let of_kind = |kind| {
            open().filter(|finding| finding.kind == kind && finding.judge == Judge::Words).count()
        };
        let (rules, tasks) = (of_kind(Kind::Rule), of_kind(Kind::Task));
        let files = findings.instructions.iter().filter(|lost| lost.is_open()).count();
        let invented = findings.inventions.iter().filter(|invention| invention.is_open()).count();
        let acted = open().filter(|finding| !finding.touches.is_empty()).count();
        let alarms = mattering + rules + tasks + files + invented;
        let (mut sentences, mut stresses) = (Vec::new(), Vec::new());
        let mut stress = |text: String| {
            stresses.push((Fate::Gone, text.clone()));
            text
        };
        sentences.extend(sizes(analysis, index));
        let orders =
            (invented > 0).then(|| say!("{n} {n|order|orders} that you never gave", n = invented));
        if let Some(reviewer) = &reviewer {
            let losses = (mattering > 0)
                .then(|| say!("{n} {n|loss that matters|losses that matter}", n = mattering));
            let (who, what) =
                (reviewer.name(), losses.into_iter().chain(orders.clone()).map(&mut stress));
            sentences.push(match listed(what.collect()) {
                Some(what) => say!("{who} found {what}.", who = who, what = what),
                None if reviewer.upheld > 0 => {
                    say!("{who} found only what is now put back or dismissed.", who = who)
                }
                None if !reviewer.clears() => say!("{who} gives no all-clear.", who = who),
                None => say!("{who} found no loss that matters.", who = who),
            });
            sentences.extend(
                reviewer
                    .lacks_start
                    .then(|| say!("The oldest messages did not fit into its question.")),
            );
            sentences.extend((reviewer.thrown_out > 0).then(|| {
                say!(
                    "{n} of its claims failed verification and {n|was|were} thrown out.",
                    n = reviewer.thrown_out
                )
            }));
        }
        let lost: Vec<String> = [
            (rules, say!("{n} standing {n|rule|rules}", n = rules)),
            (tasks, say!("{n} open {n|task|tasks}", n = tasks)),
            (files, say!("{n} instruction {n|file|files}", n = files)),
        ]
        .into_iter()
        .filter(|(count, _)| *count > 0)
        .map(|(_, text)| stress(text))
        .collect();
        sentences.extend(listed(lost).map(|what| say!("Lost: {what}.", what = what)));
        if acted > 0 {
            sentences.push(stress(say!(
                "The agent later acted on the subject of {n} lost {n|rule|rules}.",
                n = acted
            )));
        }
        if let Some(what) = orders.filter(|_| reviewer.is_none()) {
            sentences.push(say!("The summary has {what}.", what = stress(what)));
        }
        let status = match alarms {
            1.. => Status::Lost,
            0 if !findings.is_readable() => Status::Unreadable,
            0 if reviewer.as_ref().is_some_and(Reviewer::clears) => Status::Clear,
            0 => Status::NoAlarm,
        };
        if !findings.is_readable() {
            sentences.push(say!("The summary cannot be read, so what it keeps is unknown."));
        } else if alarms == 0 && reviewer.is_none() {
            sentences.push(say!("No alarm, but words alone cannot tell what matters."));
        }
        sentences.extend(
            analysis
                .review(index)
                .is_err()
                .then(|| say!("The stored reviews of this session cannot be read.")),
        );
        let detail = Stressed::new(sentences.join(" "), stresses);
        Self { status, alarms, acted, reviewer, headline: headline(findings), detail }
    }

    pub fn sentences(&self) -> String {
        format!("{} {}", self.headline.sentence, self.detail.sentence)
    }
}

fn sizes(analysis: &Analysis, index: usize) -> Option<String> {
    let session = &analysis.session;
    Some(match session.sizes_around(&session.compactions[index]) {
        (Some(before), Some(after)) => say!(
            "{before} tokens became {after}.",
            before = short_count(before),
            after = short_count(after)
        ),
        (before, _) => say!("The window held {before} tokens.", before = short_count(before?)),
    })
}

fn headline(findings: &Findings) -> Stressed {
    let own = findings.comparison.messages.iter().filter(|one| !one.is_earlier);
    let fates: Vec<Fate> = own.map(|one| findings.route(one.message.item).0).collect();
    let stresses: Vec<(Fate, String)> = [Fate::Kept, Fate::Cut, Fate::Gone, Fate::Unknown]
        .into_iter()
        .filter(|fate| fates.contains(fate))
        .map(|fate| {
            let n = fates.iter().filter(|other| **other == fate).count();
            let text = match fate {
                Fate::Kept => say!("{n} {n|is|are} kept", n = n),
                Fate::Cut => say!("{n} {n|is|are} cut", n = n),
                Fate::Gone => say!("{n} {n|is|are} gone", n = n),
                Fate::Unknown => say!("{n} cannot be judged", n = n),
            };
            (fate, text)
        })
        .collect();
    let sentence = match listed(stresses.iter().map(|(_, text)| text.clone()).collect()) {
        Some(what) => {
            say!("Of your {n} {n|message|messages}, {what}.", n = fates.len(), what = what)
        }
        None => say!("The window held no message of yours."),
    };
    Stressed::new(sentence, stresses)
}

fn listed(mut parts: Vec<String>) -> Option<String> {
    let last = parts.pop()?;
    Some(if parts.is_empty() {
        last
    } else {
        say!("{first} and {last}", first = parts.join(", "), last = last)
    })
}
