//! The facts about a compaction, and its open alarms, in two sentences. Never an all-clear.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Fate;
use super::comparison::Compared;
use super::findings::{Findings, Kind, WordRoute, findings};
use super::matching::Match;
use crate::phrase::short_count;
use crate::{Analysis, Result, say};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Verdict {
    pub status: Status,
    /// The alarms that are neither put back nor dismissed.
    pub alarms: usize,
    /// The lost rules on whose subject the agent later acted.
    pub acted: usize,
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
}

/// A sentence, and the pieces of it to show in the colour of a fate.
#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Stressed {
    pub sentence: String,
    pub stresses: Vec<(Fate, String)>,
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

impl Compared {
    /// That of the whole message.
    pub(super) fn route(&self) -> (Fate, WordRoute) {
        let mut all = self.each().map(|(_, found)| found);
        let has = |fate| self.each().any(|(_, found)| found.fate() == fate);
        let unknown = all.clone().find(|found| found.fate() == Fate::Unknown);
        match unknown {
            Some(found) => (Fate::Unknown, WordRoute::of(found)),
            None if has(Fate::Cut) || has(Fate::Gone) && has(Fate::Kept) => {
                (Fate::Cut, WordRoute::Condensed)
            }
            None if has(Fate::Gone) => (Fate::Gone, WordRoute::Gone),
            None if all.any(|found| matches!(found, Match::Close(_))) => {
                (Fate::Kept, WordRoute::Reworded)
            }
            None => (Fate::Kept, WordRoute::Verbatim),
        }
    }
}

impl Verdict {
    pub(super) fn of(analysis: &Analysis, index: usize, findings: &Findings) -> Self {
        let open = || findings.all.iter().filter(|finding| finding.is_open());
        let of_kind = |kind| open().filter(|finding| finding.kind == kind).count();
        let (rules, tasks) = (of_kind(Kind::Rule), of_kind(Kind::Task));
        let files = findings.instructions.iter().filter(|lost| lost.is_open()).count();
        let invented = findings.inventions.iter().filter(|invention| invention.is_open()).count();
        let acted = open().filter(|finding| !finding.touches.is_empty()).count();
        let alarms = rules + tasks + files + invented;
        let (mut sentences, mut stresses) = (Vec::new(), Vec::new());
        let mut stress = |text: String| {
            stresses.push((Fate::Gone, text.clone()));
            text
        };
        sentences.extend(sizes(analysis, index));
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
        if invented > 0 {
            let what = stress(say!("{n} {n|order|orders} that you never gave", n = invented));
            sentences.push(say!("The summary has {what}.", what = what));
        }
        let status = match alarms {
            1.. => Status::Lost,
            0 if findings.is_readable() => Status::NoAlarm,
            0 => Status::Unreadable,
        };
        if !findings.is_readable() {
            sentences.push(say!("The summary cannot be read, so what it keeps is unknown."));
        } else if alarms == 0 {
            sentences.push(say!("No alarm, but words alone cannot tell what matters."));
        }
        let detail = Stressed { sentence: sentences.join(" "), stresses };
        Self { status, alarms, acted, headline: headline(findings), detail }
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
    let own = findings.comparison.messages.iter().filter(|message| !message.is_earlier);
    let fates: Vec<Fate> = own.map(|message| message.route().0).collect();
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
    Stressed { sentence, stresses }
}

fn listed(mut parts: Vec<String>) -> Option<String> {
    let last = parts.pop()?;
    Some(if parts.is_empty() {
        last
    } else {
        say!("{first} and {last}", first = parts.join(", "), last = last)
    })
}
