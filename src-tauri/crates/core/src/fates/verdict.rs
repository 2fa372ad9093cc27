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
use crate::review_store::Source;
use crate::{Analysis, Result, Text, facts};

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Verdict {
    pub conclusion: Conclusion,
    pub status: Status,
    /// The alarms that are neither put back nor dismissed.
    pub alarms: usize,
    /// None where only words have judged.
    pub reviewer: Option<Reviewer>,
    /// The conclusion as a sentence.
    pub headline: Text,
    /// What it rests on, and what else was found.
    pub detail: Text,
    /// The sizes, and what became of the user's messages.
    pub counts: Text,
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
                    HarmKind::Broken => facts::verdict_hurt_broken(),
                    HarmKind::Repeated => facts::verdict_hurt_repeated(),
                    HarmKind::Redone => facts::verdict_hurt_redone(),
                },
            ),
            (_, Some(mishap), _) => (Conclusion::Failed, mishap.sentence()),
            _ if alarms.all() > 0 => (Conclusion::Lost, alarms.headline()),
            (Some(harm), ..) => (
                Conclusion::Ignored,
                match harm.kind {
                    HarmKind::Broken => facts::verdict_ignored_broken(),
                    HarmKind::Repeated => facts::verdict_ignored_repeated(),
                    HarmKind::Redone => facts::verdict_ignored_redone(),
                },
            ),
            _ if !findings.is_readable() => (Conclusion::Unreadable, facts::verdict_unreadable()),
            (.., Some(reviewer)) if reviewer.clears() => {
                (Conclusion::Clear, facts::verdict_clear())
            }
            (.., Some(reviewer)) if reviewer.upheld > 0 => {
                (Conclusion::Mended, facts::verdict_mended())
            }
            (.., Some(_)) => (Conclusion::Unchecked, facts::verdict_partly_reviewed()),
            (.., None) => (Conclusion::Unchecked, facts::verdict_not_reviewed()),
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
        let mut detail: Vec<Text> = mishap
            .filter(|_| conclusion != Conclusion::Failed)
            .map(Mishap::sentence)
            .into_iter()
            .collect();
        detail.extend(match conclusion {
            Conclusion::Hurt | Conclusion::Failed => {
                alarms.named().map(facts::verdict_still_missing)
            }
            Conclusion::Ignored => Some(facts::verdict_not_the_cause(Text::fixed(
                analysis.agent.habits().memory.main_file,
            ))),
            Conclusion::Unchecked if reviewer.is_none() && is_foreign(findings) => {
                Some(facts::verdict_other_language())
            }
            Conclusion::Unchecked if reviewer.is_none() => {
                Some(facts::verdict_words_found_nothing())
            }
            Conclusion::Lost if reviewer.is_none() => Some(facts::verdict_found_by_words()),
            Conclusion::Lost
            | Conclusion::Unchecked
            | Conclusion::Unreadable
            | Conclusion::Mended
            | Conclusion::Clear => None,
        });
        detail.extend(reviewer.iter().flat_map(Reviewer::sentences));
        detail.extend(analysis.reviews().is_err().then(facts::verdict_reviews_unreadable));
        let counts = Text::sentences([sizes(analysis, index), Some(messages(findings))]);
        Self {
            conclusion,
            status,
            alarms: alarms.all(),
            reviewer,
            headline,
            detail: Text::join(detail, " "),
            counts,
        }
    }

    pub fn sentences(&self) -> Text {
        Text::join([&self.headline, &self.detail, &self.counts], " ")
    }
}

impl Reviewer {
    fn sentences(&self) -> Vec<Text> {
        let who = match (self.source, &self.model) {
            (Source::Sample, _) => facts::verdict_sample_review(),
            (_, Some(model)) => facts::verdict_reviewed_by(model),
            (_, None) => facts::verdict_reviewed(),
        };
        let doubts = [
            self.lacks_start.then(facts::verdict_start_unseen),
            (self.thrown_out > 0).then(|| facts::verdict_thrown_out(self.thrown_out)),
            (self.unseen > 0).then(|| facts::verdict_end_unseen(self.unseen)),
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

    fn named(&self) -> Option<Text> {
        let all = [
            (self.mattering, facts::verdict_mattering(self.mattering)),
            (self.rules, facts::verdict_rules(self.rules)),
            (self.tasks, facts::verdict_tasks(self.tasks)),
            (self.files, facts::verdict_files(self.files)),
        ];
        Text::listed(
            all.into_iter().filter(|(count, _)| *count > 0).map(|(_, text)| text).collect(),
        )
    }

    fn headline(&self) -> Text {
        let lost = self.named().map(facts::verdict_lost);
        let invented = (self.invented > 0).then(|| facts::verdict_invented(self.invented));
        Text::sentences([lost, invented])
    }
}

fn is_foreign(findings: &Findings) -> bool {
    let foreign = findings.all.iter().filter(|finding| finding.route == WordRoute::OtherLanguage);
    foreign.count() * 3 > findings.all.len()
}

fn sizes(analysis: &Analysis, index: usize) -> Option<Text> {
    let session = &analysis.session;
    Some(match session.sizes_around(&session.compactions[index]) {
        (Some(before), Some(after)) => facts::verdict_sizes(before, after),
        (before, _) => facts::verdict_size_before(before?),
    })
}

/// It counts the messages that have a card.
fn messages(findings: &Findings) -> Text {
    let shown = findings.comparison.messages.iter().filter(|one| findings.shows(one));
    let fates: Vec<Fate> = shown.map(|one| findings.route(one.message.item).0).collect();
    let counted = [Fate::Kept, Fate::Cut, Fate::Gone, Fate::Unknown]
        .into_iter()
        .filter(|fate| fates.contains(fate))
        .map(|fate| {
            let n = fates.iter().filter(|other| **other == fate).count();
            match fate {
                Fate::Kept => facts::verdict_kept(n),
                Fate::Cut => facts::verdict_cut(n),
                Fate::Gone => facts::verdict_gone(n),
                Fate::Unknown => facts::verdict_unknown(n),
            }
        });
    match Text::listed(counted.collect()) {
        Some(what) => facts::verdict_messages(fates.len(), what),
        None => facts::verdict_no_messages(),
    }
}

terms!(Conclusion => "conclusion");
