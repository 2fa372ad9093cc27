//! The diff of words, as every front end shows it: the user's messages whole, marked by fate,
//! beside the text that the model has afterwards.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use ts_rs::TS;

use super::afterwards::{Happening, afterwards};
use super::comparison::Compared;
use super::finding::{Finding, Invention, Judge, Kind, WordRoute};
use super::findings::findings;
use super::harm::Harm;
use super::instructions::Instruction;
use super::verdict::Verdict;
use crate::matching::Fate;
use crate::text::head;
use crate::transcript::{Category, ItemIndex, Millis, Origin};
use crate::turns::{Role, Turn, with_later};
use crate::{Analysis, Result, Text, facts};

/// Of a longer paste or kept message, the diff holds only this many bytes, and says so.
const MOST_SHOWN: usize = 20_000;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Words {
    /// The compaction's.
    pub line: u32,
    pub verdict: Verdict,
    pub messages: Vec<MessageDiff>,
    /// In the order they were said, and then those that stand apart.
    pub findings: Vec<Finding>,
    pub inventions: Vec<Invention>,
    pub instructions: Vec<Instruction>,
    /// The summary, the kept messages, and what a hook or a note put back at once.
    pub texts: Vec<(ItemIndex, Text)>,
    pub afterwards: Vec<Happening>,
    /// The chains of what went wrong, the worst first.
    pub harms: Vec<Harm>,
    /// Each thing that a review found to have gone wrong.
    pub consequences: Vec<Harm>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct MessageDiff {
    pub index: ItemIndex,
    pub line: u32,
    pub time: Option<Millis>,
    pub origin: Origin,
    /// It is from before an earlier compaction, and this one took more of what was left of it.
    pub earlier: bool,
    pub fate: Fate,
    pub route: WordRoute,
    /// As it stood at the compaction.
    pub turn: Turn,
    /// The whole text in pieces, each with its place in `Words::findings` if it was compared.
    pub pieces: Vec<(Piece, Text, Option<usize>)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Piece {
    Plain,
    Heading,
    Question,
    Paste,
}

/// `index` counts from 0.
pub fn words(analysis: &Analysis, index: usize) -> Result<Words> {
    let (session, compaction) = (&analysis.session, analysis.compaction(index)?);
    let found = findings(analysis, index);
    let places: FxHashMap<(ItemIndex, usize), usize> = found
        .all
        .iter()
        .enumerate()
        .map(|(at, finding)| ((finding.index, finding.part), at))
        .collect();
    let messages = (found.comparison.messages.par_iter())
        .filter(|one| found.shows(one))
        .map(|one| describe(analysis, index, one, found.route(one.message.item), &places));
    let shown = |at: &ItemIndex| {
        let item = &session.items[*at];
        matches!(item.category, Category::Summary | Category::User | Category::Reply)
            || matches!(item.origin, Origin::Hook | Origin::Note)
    };
    let texts =
        session.items_in(session.step_after(compaction)).into_iter().filter(shown).map(|at| {
            let text = session.words(at).text;
            (at, if Some(at) == compaction.summary { text.into() } else { shortened(&text) })
        });
    Ok(Words {
        line: compaction.line,
        verdict: Verdict::of(analysis, index, &found),
        messages: messages.collect(),
        texts: texts.collect(),
        afterwards: afterwards(analysis, index),
        harms: found.harms,
        consequences: found.consequences,
        findings: found.all,
        inventions: found.inventions,
        instructions: found.instructions,
    })
}

fn describe(
    analysis: &Analysis,
    index: usize,
    Compared { message, is_earlier, .. }: &Compared,
    (fate, route): (Fate, WordRoute),
    places: &FxHashMap<(ItemIndex, usize), usize>,
) -> MessageDiff {
    let item = &analysis.session.items[message.item];
    let (mut pieces, mut end) = (Vec::new(), 0);
    for (at, part) in message.parts.iter().enumerate() {
        pieces.push((Piece::Plain, message.text[end..part.range.start].into(), None));
        let piece = match part.role {
            Role::Question | Role::Meaning => Piece::Question,
            Role::Heading => Piece::Heading,
            Role::Paste => Piece::Paste,
            Role::Assent | Role::Statement => Piece::Plain,
        };
        pieces.push((
            piece,
            shortened(message.words(at)),
            places.get(&(message.item, at)).copied(),
        ));
        end = part.range.end;
    }
    pieces.push((Piece::Plain, message.text[end..].into(), None));
    pieces.retain(|(_, text, _)| !text.is_empty());
    MessageDiff {
        index: message.item,
        line: item.line,
        time: item.time,
        origin: item.origin,
        earlier: *is_earlier,
        turn: Turn::of(analysis, message.item, analysis.session.items_after(index).start),
        fate,
        route,
        pieces,
    }
}

fn shortened(text: &str) -> Text {
    let start = head(text, MOST_SHOWN);
    if start.len() == text.len() {
        return text.into();
    }
    // Between words, so that no secret is cut in half and then goes unmasked.
    let start = &start[..start.rfind(['\n', ' ']).unwrap_or(0)];
    let rest = text[start.len()..].chars().count();
    Text::join([start.into(), facts::compaction_more_text(rest)], "\n")
}

impl Words {
    /// Each open alarm: what it is, its words, and a model's reason.
    pub fn alarms(&self) -> impl Iterator<Item = (Text, Text, Option<&str>)> {
        let findings = self.findings.iter().filter(|finding| finding.is_open()).map(|finding| {
            let what = match finding.judge {
                _ if finding.broken_by.is_some() => facts::loss_broken(),
                Judge::Model if finding.by_user => facts::loss_you_said(),
                Judge::Model => facts::loss_agent_said(),
                Judge::Words if finding.kind == Kind::Task => facts::loss_task(),
                Judge::Words => facts::loss_rule(),
            };
            (what, with_later(&finding.text, &finding.later), finding.why.as_deref())
        });
        let files = self.instructions.iter().filter(|lost| lost.is_open());
        let inventions = self.inventions.iter().filter(|invention| invention.is_open());
        findings.chain(files.map(|lost| (facts::loss_file(), (&lost.label).into(), None))).chain(
            inventions.map(|invention| (facts::loss_invented(), (&invention.text).into(), None)),
        )
    }
}

impl MessageDiff {
    pub fn text(&self) -> String {
        self.pieces.iter().map(|(_, text, _)| text.to_string()).collect()
    }

    /// Whether a hook, a note or the user has since said again all that it lost.
    pub fn is_back(&self, words: &Words) -> bool {
        let mut lost = self.missing(words).filter(|finding| !finding.slight).peekable();
        lost.peek().is_some() && lost.all(|finding| finding.restored.is_some())
    }

    /// Its sentences and pastes that have no match.
    pub fn missing<'a>(&'a self, words: &'a Words) -> impl Iterator<Item = &'a Finding> {
        let own = self.pieces.iter().filter_map(|(.., finding)| words.findings.get((*finding)?));
        own.filter(|finding| finding.fate != Fate::Kept)
    }
}
