//! One compaction's findings: a fate for each sentence and open task, with the user's marks and
//! with what happened later. A few of them are alarms.

use serde::Serialize;
use ts_rs::TS;

use super::comparison::{Comparison, compare, said_after};
use super::instructions::{self, Instruction};
use super::matching::{Lack, Match, find, quoted};
use super::reviewed::{Reviewed, Reviewer, adopt};
use super::rules::Overruled;
use super::said::{Part, Role, Said};
use super::since::{Happening, touching};
use super::survivors::Summary;
use super::{Fate, invented, tasks};
use crate::Analysis;
use crate::analysis::About;
use crate::language::{Cue, flat, sentences};
use crate::transcript::{Category, ItemIndex, Millis, Origin};

#[derive(Debug, Clone, Serialize, TS)]
pub struct Finding {
    pub index: ItemIndex,
    /// Its place in its message, or in the list of tasks.
    pub part: usize,
    pub line: u32,
    pub time: Option<Millis>,
    pub kind: Kind,
    /// An answer has its question before it.
    pub text: String,
    pub fate: Fate,
    pub route: WordRoute,
    pub lack: Option<Lack>,
    /// The passage that has it, or the nearest.
    pub evidence: Option<Evidence>,
    /// It says nothing by itself, as "yes" does.
    pub slight: bool,
    /// A later message withdrew or changed it.
    pub moot: bool,
    pub alarm: bool,
    /// Who gave it its fate.
    pub judge: Judge,
    /// A model's own words on why it matters. Untrusted, and never part of a note.
    pub why: Option<String>,
    /// It is no sentence of one of the diff's messages: an open task, or a review's quotation.
    pub apart: bool,
    pub by_user: bool,
    /// The later message, note or hook that brought it back into the window.
    pub restored: Option<ItemIndex>,
    pub dismissed: bool,
    /// The hook gives it back after every compaction.
    pub pinned: bool,
    /// For a lost rule: later tool calls on its subject, while it was missing.
    pub touches: Vec<Happening>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Rule,
    Correction,
    Decision,
    Request,
    Fact,
    Paste,
    /// On the assistant's list, and not yet done.
    Task,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Judge {
    Words,
    Model,
}

/// How a fate came about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum WordRoute {
    Verbatim,
    Reworded,
    Condensed,
    Gone,
    OtherLanguage,
    Unreadable,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Evidence {
    /// None for a file from the disk.
    pub index: Option<ItemIndex>,
    pub holder: String,
    pub passage: String,
}

/// A line of the summary that credits the user with words that they never said.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Invention {
    pub line: String,
    pub text: String,
    /// A note has withdrawn it.
    pub restored: Option<ItemIndex>,
    pub dismissed: bool,
}

pub(crate) struct Findings {
    pub comparison: std::sync::Arc<Comparison>,
    /// In the order they were said, and then those that stand apart.
    pub all: Vec<Finding>,
    pub reviewer: Option<Reviewer>,
    pub inventions: Vec<Invention>,
    pub instructions: Vec<Instruction>,
}

impl Finding {
    pub fn is_open(&self) -> bool {
        self.alarm && self.restored.is_none() && !self.dismissed
    }
}

impl Invention {
    pub fn is_open(&self) -> bool {
        self.restored.is_none() && !self.dismissed
    }
}

impl WordRoute {
    pub(super) fn of(found: Match) -> Self {
        match found {
            Match::Itself | Match::Verbatim(_) => Self::Verbatim,
            Match::Close(_) => Self::Reworded,
            Match::Partial(..) => Self::Condensed,
            Match::Missing => Self::Gone,
            Match::OtherLanguage => Self::OtherLanguage,
            Match::Unreadable => Self::Unreadable,
        }
    }
}

/// `index` must be that of a compaction.
pub(crate) fn findings(analysis: &Analysis, index: usize) -> Findings {
    let (session, comparison) = (&analysis.session, compare(analysis, index));
    let (after, later) = (&comparison.after, said_after(analysis, index));
    let (overruled, since) = (Overruled::of(analysis), session.items_after(index));
    let dismissed = analysis.dismissed();
    let pinned = analysis.user.marks.pinned(&session.about.project);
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
            index: after.holder(at).index,
            holder: after.holder(at).label.clone(),
            passage: after.text(at).to_owned(),
        }),
        slight: false,
        moot: false,
        alarm: false,
        judge: Judge::Words,
        why: None,
        apart: false,
        by_user: session.items[index].category == Category::User,
        restored: None,
        dismissed: dismissed.covers(&text),
        pinned: pinned.covers(&text),
        touches: Vec::new(),
        text,
    };
    let bringer = |again: Match| later.holder(again.passage().filter(|_| again.is_kept())?).index;
    let mut all = Vec::new();
    for message in &comparison.messages {
        let said = &*message.said;
        for (at, found) in message.each() {
            let part = &said.parts[at];
            let kind = kind(said, part, session.items[said.item].origin);
            let text = if kind == Kind::Paste {
                crate::first_words(said.words(part), 200)
            } else {
                said.quote(part)
            };
            let mut finding = finding(said.item, at, kind, text, found);
            finding.slight = matches!(part.role, Role::Slight | Role::Heading);
            finding.moot = overruled.before(since.start, said.item, at);
            finding.alarm = kind == Kind::Rule && !finding.moot && is_clear_loss(found);
            if !found.is_kept() && part.says_something() {
                finding.restored = bringer(find(said, part, &later));
            }
            if finding.alarm {
                let missing = since.start..finding.restored.unwrap_or(session.items.len());
                finding.touches = touching(analysis, said, part, missing);
            }
            all.push(finding);
        }
    }
    for (at, (task, found)) in tasks::compared(analysis, index).iter().enumerate() {
        let mut finding = finding(task.call, at, Kind::Task, task.text.clone(), *found);
        finding.apart = true;
        finding.alarm = matches!(found, Match::Missing | Match::Partial(..));
        finding.restored = finding.alarm.then(|| bringer(tasks::find(task, &later))).flatten();
        all.push(finding);
    }
    let reviewed = Reviewed::of(analysis, index);
    if let Some(Reviewed { losses, .. }) = &reviewed {
        all.iter_mut().for_each(|finding| (finding.alarm, finding.touches) = (false, Vec::new()));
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
            adopt(analysis, index, &mut all, loss, whole);
        }
    }
    let by_words = analysis.cached(About::Compaction(index), || invented::find(analysis, index));
    let invented = reviewed.as_ref().map_or(&*by_words, |reviewed| &reviewed.invented);
    let inventions = invented.iter().map(|invented| Invention {
        restored: (later.quoting(&flat(&invented.words)))
            .find_map(|(at, _)| later.holder(at).index),
        dismissed: dismissed.covers(&invented.words),
        text: invented.words.clone(),
        line: invented.line.clone(),
    });
    let inventions = inventions.collect();
    Findings {
        instructions: instructions::lost(analysis, index, &dismissed),
        reviewer: reviewed.map(|reviewed| reviewed.reviewer),
        inventions,
        all,
        comparison,
    }
}

impl Findings {
    pub fn is_readable(&self) -> bool {
        self.comparison.after.summary != Summary::Unreadable
    }
}

/// A passage with half of a rule's words is as often the rule reworded.
fn is_clear_loss(found: Match) -> bool {
    matches!(found, Match::Missing)
        || matches!(found, Match::Partial(_, lack) if lack != Lack::Detail)
}

fn kind(said: &Said, part: &Part, origin: Origin) -> Kind {
    match part.role {
        Role::Paste => Kind::Paste,
        Role::Rule => Kind::Rule,
        _ if origin == Origin::Answer => Kind::Decision,
        _ if origin == Origin::Rejection || part.cues.opens_with(Cue::Correction) => {
            Kind::Correction
        }
        _ if part.cues.opens_with(Cue::Request) || said.words(part).ends_with(['?', '？']) => {
            Kind::Request
        }
        _ => Kind::Fact,
    }
}
