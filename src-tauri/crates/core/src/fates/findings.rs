//! One compaction's findings: a fate for each sentence and open task, with the user's marks and
//! with what happened later. A few of them are alarms.

use super::afterwards::Step;
use super::comparison::{Compared, Comparison, compare, said_after};
use super::finding::{Evidence, Finding, Invention, Judge, Kind, WordRoute};
use super::harm::{Harm, HarmKind, breach};
use super::instructions::{self, Instruction};
use super::invented;
use super::reviewed::{Reviewed, Reviewer, adopt};
use crate::Analysis;
use crate::analysis::Key;
use crate::language::{Cue, flat, sentences};
use crate::matching::{Fate, Lack, Match, Summary, find, find_task, quoted};
use crate::transcript::{Category, ItemIndex, Origin};
use crate::turns::{Changes, Role, UserMessage, dismissed};

pub(crate) struct Findings {
    pub comparison: std::sync::Arc<Comparison>,
    /// In the order they were said, and then those that stand apart.
    pub all: Vec<Finding>,
    pub reviewer: Option<Reviewer>,
    /// The worst first.
    pub harms: Vec<Harm>,
    /// Each of a review's by itself, before those about the same words are joined.
    pub consequences: Vec<Harm>,
    pub inventions: Vec<Invention>,
    pub instructions: Vec<Instruction>,
}

/// `index` must be that of a compaction.
pub(crate) fn findings(analysis: &Analysis, index: usize) -> Findings {
    let (session, comparison) = (&analysis.session, compare(analysis, index));
    let (after, later) = (&comparison.after, said_after(analysis, index));
    let (changes, since) = (Changes::of(analysis), session.items_after(index));
    let dismissed = dismissed(analysis);
    let pinned = analysis.user.marks.pinned(&session.info.project);
    let finding = |index: ItemIndex, part, kind, text: String, found: Match| Finding {
        index,
        part,
        line: session.items[index].line,
        time: session.items[index].time,
        kind,
        fate: found.fate(),
        route: WordRoute::of(found),
        lack: if let Match::Partial(_, lack) = found { Some(lack) } else { None },
        evidence: found.passage().map(|at| Evidence {
            index: after.source(at).index,
            source: after.source(at).label.clone(),
            passage: after.text(at).to_owned(),
        }),
        slight: false,
        later: Vec::new(),
        alarm: false,
        judge: Judge::Words,
        why: None,
        apart: false,
        by_user: session.items[index].category == Category::User,
        restored: None,
        dismissed: dismissed.covers(&text),
        pinned: pinned.covers(&text),
        broken_by: None,
        text,
    };
    let bringer = |again: Match| later.source(again.passage().filter(|_| again.is_kept())?).index;
    let mut all = Vec::new();
    for compared in &comparison.messages {
        let message = &*compared.message;
        for (at, found) in compared.each() {
            let (part, kind) =
                (&message.parts[at], kind(message, at, session.items[message.item].origin));
            let text = match kind {
                Kind::Paste => crate::first_words(message.words(at), 200),
                Kind::Rule
                | Kind::Correction
                | Kind::Decision
                | Kind::Request
                | Kind::Fact
                | Kind::Task => message.quote(at),
            };
            let mut finding = finding(message.item, at, kind, text, found);
            finding.slight = matches!(part.role, Role::Assent | Role::Heading);
            finding.alarm = kind == Kind::Rule && is_clear_loss(found);
            if !found.is_kept() && part.says_something() {
                finding.restored = bringer(find(message, at, &later));
                finding.later = changes.words(analysis, message, at);
            }
            if !found.is_kept() && found != Match::Unreadable {
                let end = finding.restored.unwrap_or(since.end);
                let action = breach(analysis, index, (message, at), after, end);
                finding.broken_by =
                    action.map(|action| Step::of(session, action.index, action.command));
            }
            if finding.broken_by.is_some() {
                (finding.alarm, finding.kind) = (true, Kind::Rule);
                if finding.fate == Fate::Unknown {
                    (finding.fate, finding.route) = (Fate::Gone, WordRoute::Gone);
                }
            }
            all.push(finding);
        }
    }
    for (at, (task, found)) in comparison.tasks.iter().enumerate() {
        let mut finding = finding(task.call, at, Kind::Task, task.text.clone(), *found);
        finding.apart = true;
        finding.alarm = matches!(found, Match::Missing | Match::Partial(..));
        finding.restored = finding.alarm.then(|| bringer(find_task(&task.text, &later))).flatten();
        all.push(finding);
    }
    let reviewed = Reviewed::of(analysis, index);
    if let Some(Reviewed { losses, .. }) = &reviewed {
        all.iter_mut().for_each(|finding| finding.alarm = finding.broken_by.is_some());
        for (n, loss) in losses.iter().enumerate() {
            let mut whole = finding(
                loss.at.item,
                usize::from(u16::MAX) + n,
                loss.kind,
                loss.at.text.clone(),
                Match::Missing,
            );
            let opening =
                sentences(&whole.text).first().map(|first| flat(&whole.text[first.range.clone()]));
            whole.restored = quoted(&opening.unwrap_or_default(), &later).and_then(bringer);
            adopt(analysis, &mut all, loss, whole);
        }
    }
    let by_words = analysis.cached(Key::Inventions(index), || invented::find(analysis, index));
    let invented = reviewed.as_ref().map_or(&*by_words, |reviewed| &reviewed.invented);
    let inventions = invented.iter().map(|invented| Invention {
        restored: (later.quoting(&flat(&invented.words)))
            .find_map(|(at, _)| later.source(at).index),
        dismissed: dismissed.covers(&invented.words),
        text: invented.words.clone(),
        line: invented.line.clone(),
    });
    let inventions = inventions.collect();
    let by_words = all.iter().filter_map(|finding| {
        let is_users = |at: &ItemIndex| session.items[*at].category == Category::User;
        Some(Harm {
            kind: HarmKind::Broken,
            judge: Judge::Words,
            said: Step::of(session, finding.index, finding.text.clone()),
            fate: if finding.fate == Fate::Cut { Fate::Cut } else { Fate::Gone },
            did: Some(finding.broken_by.clone()?),
            again: finding
                .restored
                .filter(is_users)
                .map(|at| Step::of(session, at, crate::first_words(&session.words(at).text, 300))),
        })
    });
    let consequences = reviewed.as_ref().map(|reviewed| reviewed.harms.clone()).unwrap_or_default();
    let harms = Harm::join(
        by_words.chain(consequences.clone()).filter(|harm| !dismissed.covers(&harm.said.text)),
    );
    Findings {
        instructions: instructions::lost(analysis, index, &dismissed),
        reviewer: reviewed.map(|reviewed| reviewed.reviewer),
        inventions,
        harms,
        consequences,
        all,
        comparison,
    }
}

impl Findings {
    /// That of a whole message.
    pub(super) fn route(&self, message: ItemIndex) -> (Fate, WordRoute) {
        let parts = &self.all[..self.all.partition_point(|finding| !finding.apart)];
        let own = &parts[parts.partition_point(|finding| finding.index < message)..];
        let own = own.iter().take_while(|finding| finding.index == message);
        match WordRoute::of_whole(own.clone().map(|finding| (finding.fate, finding.route))) {
            (Fate::Unknown, _) if own.clone().any(|finding| finding.alarm) => {
                (Fate::Cut, WordRoute::Condensed)
            }
            other => other,
        }
    }

    /// A message of an earlier window has a card only if this compaction took more of it.
    pub(super) fn shows(&self, message: &Compared) -> bool {
        !message.is_earlier || self.route(message.message.item).0 != Fate::Kept
    }

    pub fn is_readable(&self) -> bool {
        self.comparison.after.summary != Summary::Unreadable
    }
}

/// A passage with half of a rule's words, or with another word for one, is as often the rule reworded.
fn is_clear_loss(found: Match) -> bool {
    matches!(found, Match::Missing)
        || matches!(found, Match::Partial(_, lack) if !matches!(lack, Lack::Detail | Lack::SameWord))
}

fn kind(message: &UserMessage, at: usize, origin: Origin) -> Kind {
    let part = &message.parts[at];
    match part.role {
        Role::Paste => Kind::Paste,
        _ if part.is_rule() => Kind::Rule,
        _ if origin == Origin::Answer => Kind::Decision,
        _ if origin == Origin::Rejection || part.cues.opens_with(Cue::Correction) => {
            Kind::Correction
        }
        _ if part.cues.opens_with(Cue::Request) || message.words(at).ends_with(['?', '？']) => {
            Kind::Request
        }
        Role::Question | Role::Meaning | Role::Heading | Role::Assent | Role::Statement => {
            Kind::Fact
        }
    }
}
