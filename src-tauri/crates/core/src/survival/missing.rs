//! What a note can put back: all that one compaction took, or all that is missing now.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::comparison::Compared;
use super::findings::{Finding, Judge, Kind, findings};
use super::matching::Match;
use super::rules::Overruled;
use super::said::{Part, Role, Said, messages};
use super::survivors::Survivors;
use super::tasks;
use crate::Analysis;
use crate::language::{Cue, flat};
use crate::marks::Marked;
use crate::transcript::{ItemIndex, Origin};

#[derive(Default)]
pub(super) struct Missing {
    /// In the order they were said.
    pub messages: Vec<Gap>,
    /// What a review quoted that is in none of those: the user's words, and the assistant's.
    pub users: Vec<String>,
    pub assistants: Vec<String>,
    pub tasks: Vec<String>,
    /// What the summary credits the user with.
    pub inventions: Vec<String>,
    /// Paths of instruction files.
    pub files: Vec<String>,
}

/// What is missing of one message.
pub(super) struct Gap {
    pub said: Arc<Said>,
    pub parts: Vec<(usize, Match)>,
    /// Parts that were dismissed or taken back, and must not return as context either.
    pub barred: Vec<usize>,
    /// Parts that a review says matter.
    pub vital: Vec<usize>,
}

impl Missing {
    /// `index` must be that of a compaction.
    pub fn after(analysis: &Analysis, index: usize) -> Self {
        let found = findings(analysis, index);
        let back: FxHashSet<(ItemIndex, usize)> = (found.all.iter())
            .filter(|finding| finding.restored.is_some())
            .map(|finding| (finding.index, finding.part))
            .collect();
        let tasks = found.all.iter().filter(|finding| {
            finding.kind == Kind::Task
                && finding.judge == Judge::Words
                && finding.fate != super::Fate::Kept
        });
        let end = analysis.session.items_after(index).start;
        let vital: Vec<&Finding> = found
            .all
            .iter()
            .filter(|finding| is_vital(finding) && finding.restored.is_none())
            .collect();
        Self {
            messages: gaps(analysis, &found.comparison.messages, end, &back, &vital),
            users: apart(&vital, true),
            assistants: apart(&vital, false),
            tasks: tasks
                .filter(|task| task.restored.is_none() && !task.dismissed)
                .map(|task| task.text.clone())
                .collect(),
            inventions: found
                .inventions
                .iter()
                .filter(|one| one.is_open())
                .map(|one| one.text.clone())
                .collect(),
            files: found
                .instructions
                .iter()
                .filter(|lost| lost.is_open())
                .map(|lost| lost.label.clone())
                .collect(),
        }
    }

    /// All that a compaction may be taking at this moment, whose summary cannot be read yet.
    /// `given` are the statements that go out beside it.
    pub fn at_risk(analysis: &Analysis, given: &Marked) -> Self {
        let (session, nothing) = (&analysis.session, Survivors::of_items(analysis, &[]));
        let said = messages(analysis, session.history(session.compactions.len()));
        let compared: Vec<Compared> = said
            .into_iter()
            .map(|said| Compared::whole(said, &nothing, &FxHashSet::default()))
            .collect();
        let reviewed = reviewed_losses(analysis);
        let vital: Vec<&Finding> = reviewed.iter().collect();
        let mut messages = gaps(analysis, &compared, usize::MAX, &FxHashSet::default(), &vital);
        messages.retain_mut(|Gap { said, parts, barred, .. }| {
            barred.extend(
                (0..said.parts.len()).filter(|at| given.covers(&said.quote(&said.parts[*at]))),
            );
            parts.retain(|(at, _)| !barred.contains(at));
            !parts.is_empty()
        });
        let (open, dismissed) = (tasks::open(session, session.items.len()), analysis.dismissed());
        Self {
            messages,
            users: apart(&vital, true),
            assistants: apart(&vital, false),
            tasks: open
                .into_iter()
                .map(|task| task.text)
                .filter(|task| !dismissed.covers(task))
                .collect(),
            ..Self::default()
        }
    }

    /// Whichever compaction took it, and however often it has been put back.
    pub fn now(analysis: &Analysis) -> Self {
        let session = &analysis.session;
        let Some(last) = session.previous(session.compactions.len()) else {
            return Self::default();
        };
        let items = session.items_in(&session.now);
        let held: FxHashSet<ItemIndex> = items.iter().copied().collect();
        // Output that happens to show the user's words is no reminder of them.
        let reminding: Vec<ItemIndex> = (items.iter().copied())
            .filter(|at| {
                let item = &session.items[*at];
                item.is_reminding()
                    || !matches!(item.origin, Origin::Call | Origin::Result | Origin::Notice)
            })
            .collect();
        let window = Survivors::of_window(analysis, &reminding, |_| true);
        let left = session
            .history(session.compactions.len())
            .into_iter()
            .filter(|item| !held.contains(item));
        let compared: Vec<Compared> = messages(analysis, left)
            .into_par_iter()
            .map(|said| Compared::whole(said, &window, &held))
            .collect();
        let dismissed = analysis.dismissed();
        let mut open = tasks::open(session, session.items.len());
        open.retain(|task| {
            !held.contains(&task.call)
                && !tasks::find(task, &window).is_kept()
                && !dismissed.covers(&task.text)
        });
        let notes = items.iter().filter(|at| session.items[**at].is_reminding());
        let notes = Survivors::of_items(analysis, &notes.copied().collect::<Vec<_>>());
        let invented = findings(analysis, last)
            .inventions
            .into_iter()
            .filter(|one| !one.dismissed && notes.quoting(&flat(&one.text)).next().is_none());
        let reviewed = reviewed_losses(analysis);
        let is_absent = |finding: &&Finding| window.quoting(&flat(&finding.text)).next().is_none();
        let vital: Vec<&Finding> = reviewed.iter().filter(is_absent).collect();
        let files = super::instructions::lost(analysis, last, &dismissed).into_iter();
        Self {
            messages: gaps(analysis, &compared, usize::MAX, &FxHashSet::default(), &vital),
            users: apart(&vital, true),
            assistants: apart(&vital, false),
            tasks: open.into_iter().map(|task| task.text).collect(),
            inventions: invented.map(|one| one.text).collect(),
            files: files
                .filter(|lost| lost.is_open() && notes.quoting(&flat(&lost.label)).next().is_none())
                .map(|lost| lost.label)
                .collect(),
        }
    }
}

fn is_vital(finding: &Finding) -> bool {
    finding.judge == Judge::Model && !finding.dismissed
}

/// Those of every compaction that led to the present window, but for what was taken back since.
pub(super) fn reviewed_losses(analysis: &Analysis) -> Vec<Finding> {
    let (session, overruled) = (&analysis.session, Overruled::of(analysis));
    let chain = std::iter::successors(session.previous(session.compactions.len()), |index| {
        session.previous(*index)
    });
    let of = |index: usize| {
        let before = |end, finding: &Finding| overruled.before(end, finding.index, finding.part);
        let holds = |finding: &Finding| {
            before(usize::MAX, finding) == before(session.items_after(index).start, finding)
        };
        findings(analysis, index)
            .all
            .into_iter()
            .filter(|finding| is_vital(finding) && holds(finding))
            .collect::<Vec<_>>()
    };
    chain.filter(|index| matches!(analysis.review(*index), Ok(Some(_)))).flat_map(of).collect()
}

fn apart(vital: &[&Finding], by_user: bool) -> Vec<String> {
    let own = vital.iter().filter(|finding| finding.apart && finding.by_user == by_user);
    own.map(|finding| finding.text.clone()).collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

/// What the user took back before the item `end` stays out, and so does what is `back`.
fn gaps(
    analysis: &Analysis,
    compared: &[Compared],
    end: ItemIndex,
    back: &FxHashSet<(ItemIndex, usize)>,
    vital: &[&Finding],
) -> Vec<Gap> {
    let (overruled, dismissed) = (Overruled::of(analysis), analysis.dismissed());
    // What was said several times is put back at its last saying.
    let mut seen = FxHashSet::default();
    let mut gaps: Vec<Gap> = (compared.iter().rev())
        .map(|message| {
            let said = &message.said;
            let vital: Vec<usize> = vital
                .iter()
                .filter(|finding| finding.index == said.item && !finding.apart)
                .map(|finding| finding.part)
                .collect();
            let is_barred = |at: &usize| {
                overruled.before(end, said.item, *at) && !vital.contains(at)
                    || dismissed.covers(&said.quote(&said.parts[*at]))
            };
            let barred: Vec<usize> = (0..said.parts.len()).filter(is_barred).collect();
            let parts = message.each().filter(|(at, found)| {
                let part = &said.parts[*at];
                (vital.contains(at)
                    || !found.is_kept() && part.says_something() && !is_errand(said, part))
                    && !barred.contains(at)
                    && !back.contains(&(said.item, *at))
                    && seen.insert((&part.flat, said.question(part).map(|question| &question.flat)))
            });
            Gap { parts: parts.collect(), said: said.clone(), barred, vital }
        })
        .filter(|gap| !gap.parts.is_empty())
        .collect();
    gaps.reverse();
    gaps
}

/// A whole message such as "commit and push": done long since, and it would read as a new order.
fn is_errand(said: &Said, part: &Part) -> bool {
    said.parts.iter().filter(|part| part.says_something()).count() == 1
        && part.role != Role::Rule
        && part.terms.len() <= 3
        && part.cues.opens_with(Cue::Request)
        && part.cues.has(Cue::Errand)
        && ![Cue::Rule, Cue::Denial, Cue::Condition].iter().any(|cue| part.cues.has(*cue))
}
