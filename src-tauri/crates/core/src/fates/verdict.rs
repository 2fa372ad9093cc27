//! Did this compaction hurt? One conclusion, which every view gives in the same words.
//! Only a review gives an all-clear.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::finding::{Judge, Kind, WordRoute};
use super::findings::{Findings, findings};
use super::harm::HarmKind;
use super::mishap::Mishap;
use super::reviewed::Reviewer;
use crate::matching::Fate;
use crate::phrase::short_count;
use crate::review_store::Source;
use crate::{Analysis, Own, Result, say};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Verdict {
    pub conclusion: Conclusion,
    pub status: Status,
    /// The alarms that are neither put back nor dismissed.
    pub alarms: usize,
    /// None where only words have judged.
    pub reviewer: Option<Reviewer>,
    /// The conclusion as a sentence.
    pub headline: Own,
    /// What it rests on, and what else was found.
    pub detail: Own,
    /// The sizes, and what became of the user's messages.
    pub counts: Own,
}

/// The most pressing first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Conclusion {
    /// Something was lost, and then went wrong.
    Hurt,
    Failed,
    Lost,
    /// Something went wrong although the window still had it.
    Ignored,
    /// No model has judged it, or none that could give an all-clear.
    Unchecked,
    Unreadable,
    /// What a review found is put back or dismissed.
    Mended,
    Clear,
}

/// The same for programs, in fewer values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Lost,
    NoAlarm,
    Unreadable,
    Clear,
}

impl Conclusion {
    /// For where there is no room for the headline.
    pub fn label(self) -> String {
        match self {
            Self::Hurt => say!("did harm"),
            Self::Failed => say!("went wrong"),
            Self::Lost => say!("lost something"),
            Self::Ignored => say!("not to blame"),
            Self::Unchecked => say!("not checked"),
            Self::Unreadable => say!("unreadable"),
            Self::Mended => say!("put right"),
            Self::Clear => say!("no harm"),
        }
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

impl Verdict {
    pub(super) fn of(analysis: &Analysis, index: usize, findings: &Findings) -> Self {
        let (alarms, reviewer) = (Alarms::of(findings), findings.reviewer.clone());
        let (harm, mishap) = (findings.harms.first(), Mishap::of(&analysis.session, index));
        let (conclusion, headline) = match (harm, mishap, &reviewer) {
            (Some(harm), ..) if harm.fate != Fate::Kept => (
                Conclusion::Hurt,
                match harm.kind {
                    HarmKind::Broken => say!("The agent broke a rule that this compaction lost."),
                    HarmKind::Repeated => say!("You had to say again what this compaction lost."),
                    HarmKind::Redone => say!("The agent did work again that this compaction lost."),
                },
            ),
            (_, Some(mishap), _) => (Conclusion::Failed, mishap.sentence()),
            _ if alarms.all() > 0 => (Conclusion::Lost, alarms.headline()),
            (Some(harm), ..) => (
                Conclusion::Ignored,
                match harm.kind {
                    HarmKind::Broken => say!("The agent broke a rule that it still had."),
                    HarmKind::Repeated => {
                        say!("You had to say something again, though the agent still had it.")
                    }
                    HarmKind::Redone => {
                        say!("The agent did work again, though it still had the result.")
                    }
                },
            ),
            _ if !findings.is_readable() => (
                Conclusion::Unreadable,
                say!("The summary cannot be read, so what it keeps is unknown."),
            ),
            (.., Some(reviewer)) if reviewer.clears() => {
                (Conclusion::Clear, say!("This compaction lost nothing that matters."))
            }
            (.., Some(reviewer)) if reviewer.upheld > 0 => {
                (Conclusion::Mended, say!("What this compaction lost is put back or dismissed."))
            }
            (.., Some(_)) => {
                (Conclusion::Unchecked, say!("This compaction has not been fully checked."))
            }
            (.., None) => {
                (Conclusion::Unchecked, say!("This compaction has not been checked yet."))
            }
        };
        let status = match conclusion {
            Conclusion::Hurt | Conclusion::Lost => Status::Lost,
            Conclusion::Failed if alarms.all() > 0 => Status::Lost,
            Conclusion::Unreadable => Status::Unreadable,
            Conclusion::Clear => Status::Clear,
            Conclusion::Ignored if reviewer.as_ref().is_some_and(Reviewer::clears) => Status::Clear,
            Conclusion::Failed
            | Conclusion::Ignored
            | Conclusion::Unchecked
            | Conclusion::Mended => Status::NoAlarm,
        };
        let mut detail: Vec<String> = mishap
            .filter(|_| conclusion != Conclusion::Failed)
            .map(Mishap::sentence)
            .into_iter()
            .collect();
        detail.extend(match conclusion {
            Conclusion::Hurt | Conclusion::Failed => alarms.named().map(|what| say!("Still missing: {what}.", what = what)),
            Conclusion::Ignored => Some(say!("The compaction is not to blame, so a note will not help. If it is a lasting rule, a line in {file} carries more weight.", file = analysis.agent.habits().memory.main_file)),
            Conclusion::Unchecked if reviewer.is_none() && is_foreign(findings) => Some(say!("The summary is in another language than your messages, so only a model can compare them.")),
            Conclusion::Unchecked if reviewer.is_none() => Some(say!("Comparing words raised no alarm, but only a model can tell what matters.")),
            Conclusion::Lost if reviewer.is_none() => Some(say!("That was found by comparing words. A model can tell what else matters.")),
            Conclusion::Lost | Conclusion::Unchecked | Conclusion::Unreadable | Conclusion::Mended | Conclusion::Clear => None,
        });
        detail.extend(reviewer.iter().flat_map(Reviewer::sentences));
        detail.extend(
            analysis
                .reviews()
                .is_err()
                .then(|| say!("The stored reviews of this session cannot be read.")),
        );
        let counts =
            sizes(analysis, index).into_iter().chain([messages(findings)]).collect::<Vec<_>>();
        Self {
            conclusion,
            status,
            alarms: alarms.all(),
            reviewer,
            headline: Own(headline),
            detail: Own(detail.join(" ")),
            counts: Own(counts.join(" ")),
        }
    }

    pub fn sentences(&self) -> String {
        [&*self.headline, &self.detail, &self.counts]
            .into_iter()
            .filter(|text| !text.is_empty())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl Reviewer {
    fn sentences(&self) -> Vec<String> {
        let who = match (self.source, &self.model) {
            (Source::Sample, _) => say!("The sample’s review is invented."),
            (_, Some(model)) => say!(
                "Reviewed by {model}, and each quotation was checked against the transcript.",
                model = model
            ),
            (_, None) => say!(
                "Reviewed by your model, and each quotation was checked against the transcript."
            ),
        };
        let doubts = [
            self.lacks_start.then(|| say!("The oldest messages did not fit into its question.")),
            (self.thrown_out > 0).then(|| {
                say!(
                    "{n} of its claims failed verification and {n|was|were} thrown out.",
                    n = self.thrown_out
                )
            }),
            (self.unseen > 0).then(|| {
                say!("It has not seen your last {n} {n|message|messages}.", n = self.unseen)
            }),
        ];
        [who].into_iter().chain(doubts.into_iter().flatten()).collect()
    }
}

/// The open ones, by what raised them.
struct Alarms {
    mattering: usize,
    rules: usize,
    tasks: usize,
    files: usize,
    invented: usize,
}

impl Alarms {
    fn of(findings: &Findings) -> Self {
        let open = || findings.all.iter().filter(|finding| finding.is_open());
        let by_words =
            |kind| open().filter(|one| one.kind == kind && one.judge == Judge::Words).count();
        Self {
            mattering: open().filter(|finding| finding.judge == Judge::Model).count(),
            rules: by_words(Kind::Rule),
            tasks: by_words(Kind::Task),
            files: findings.instructions.iter().filter(|lost| lost.is_open()).count(),
            invented: findings.inventions.iter().filter(|invention| invention.is_open()).count(),
        }
    }

    fn all(&self) -> usize {
        self.mattering + self.rules + self.tasks + self.files + self.invented
    }

    fn named(&self) -> Option<String> {
        let all = [
            (
                self.mattering,
                say!("{n} {n|thing that matters|things that matter}", n = self.mattering),
            ),
            (self.rules, say!("{n} standing {n|rule|rules}", n = self.rules)),
            (self.tasks, say!("{n} open {n|task|tasks}", n = self.tasks)),
            (self.files, say!("{n} instruction {n|file|files}", n = self.files)),
        ];
        listed(all.into_iter().filter(|(count, _)| *count > 0).map(|(_, text)| text).collect())
    }

    fn headline(&self) -> String {
        let lost = self.named().map(|what| say!("Lost in this compaction: {what}.", what = what));
        let invented = (self.invented > 0).then(|| {
            say!("The summary has {n} {n|order|orders} that you never gave.", n = self.invented)
        });
        lost.into_iter().chain(invented).collect::<Vec<_>>().join(" ")
    }
}

fn is_foreign(findings: &Findings) -> bool {
    let foreign = findings.all.iter().filter(|finding| finding.route == WordRoute::OtherLanguage);
    foreign.count() * 3 > findings.all.len()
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

/// It counts the messages that have a card.
fn messages(findings: &Findings) -> String {
    let shown = findings.comparison.messages.iter().filter(|one| findings.shows(one));
    let fates: Vec<Fate> = shown.map(|one| findings.route(one.message.item).0).collect();
    let counted = [Fate::Kept, Fate::Cut, Fate::Gone, Fate::Unknown]
        .into_iter()
        .filter(|fate| fates.contains(fate))
        .map(|fate| {
            let n = fates.iter().filter(|other| **other == fate).count();
            match fate {
                Fate::Kept => say!("{n} {n|is|are} kept", n = n),
                Fate::Cut => say!("{n} {n|is|are} cut", n = n),
                Fate::Gone => say!("{n} {n|is|are} gone", n = n),
                Fate::Unknown => say!("{n} cannot be judged", n = n),
            }
        });
    match listed(counted.collect()) {
        Some(what) => {
            say!("Of your {n} {n|message|messages}, {what}.", n = fates.len(), what = what)
        }
        None => say!("The window held no message of yours."),
    }
}

fn listed(mut parts: Vec<String>) -> Option<String> {
    let last = parts.pop()?;
    Some(if parts.is_empty() {
        last
    } else {
        say!("{first} and {last}", first = parts.join(", "), last = last)
    })
}
