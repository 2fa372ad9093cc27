//! The recovery note: the user's own missing words, as a record to give back to the model.
//! It holds no guess about which of them matter, until it has to choose.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Kind;
use super::matching::Match;
use super::missing::{Gap, Missing, reviewed_losses};
use super::quotation::{self, quotation, with_context};
use super::said::Role;
use crate::language::{Cue, TermKind};
use crate::marks::Marked;
use crate::transcript::{NOTE_TAG, Origin, Session};
use crate::{Analysis, Result, first_words, mask, say};

/// In characters: about one file read.
const LONGEST: usize = 9300;
/// A message up to this length is quoted whole.
const SHORT: usize = 400;
/// Of a pasted document that is missing more than this, only the ends and the limits are quoted.
const PASTED: usize = 4000;

#[derive(Debug, Clone, Default, Deserialize, TS)]
pub struct NoteWish {
    /// What that compaction took, counting from 0. None for all that is missing now.
    pub compaction: Option<usize>,
    /// Ids of entries.
    pub unticked: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct Note {
    /// Empty if there is nothing to say.
    pub text: String,
    pub tokens: u32,
    /// All that it could hold.
    pub entries: Vec<Entry>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Entry {
    pub id: String,
    pub about: String,
    pub text: String,
    /// How many of its sentences did not fit.
    pub left_out: usize,
}

/// Who hands the note to the model.
#[derive(Clone, Copy)]
enum Voice {
    User,
    Hook,
    /// The hook, before it can see the summary.
    Blind,
}

pub fn note(analysis: &Analysis, wish: &NoteWish) -> Result<Note> {
    let (text, entries) =
        compose(analysis, &missing(analysis, wish)?, &wish.unticked, Voice::User, LONGEST);
    Ok(Note { entries, ..Note::of(analysis, &text) })
}

/// The missing standing rules, as lines for a memory file.
pub fn memory_lines(analysis: &Analysis, wish: &NoteWish) -> Result<Note> {
    let (mut text, missing) = (String::new(), missing(analysis, wish)?);
    let mut reviewed = reviewed_losses(analysis);
    reviewed.retain(|loss| loss.kind == Kind::Rule);
    for Gap { said, parts, .. } in missing.messages {
        let is_rule = |at: &usize| {
            said.parts[*at].role == Role::Rule
                || reviewed
                    .iter()
                    .any(|loss| !loss.apart && (loss.index, loss.part) == (said.item, *at))
        };
        if !wish.unticked.contains(&analysis.session.items[said.item].id()) {
            let rules = parts.iter().map(|(at, _)| *at).filter(is_rule);
            text.extend(rules.map(|at| bullet(said.words(&said.parts[at]))));
        }
    }
    let loose = missing.users.iter().filter(|quote| {
        reviewed.iter().any(|loss| loss.text == **quote)
            && !wish.unticked.contains(&format!("user:{quote}"))
    });
    text.extend(loose.map(|quote| bullet(quote)));
    Ok(Note::of(analysis, &text))
}

impl Note {
    pub(super) fn of(analysis: &Analysis, text: &str) -> Self {
        let text = mask::secrets(text);
        Self { tokens: analysis.tokenizer().estimate(&text), text, entries: Vec::new() }
    }
}

fn missing(analysis: &Analysis, wish: &NoteWish) -> Result<Missing> {
    Ok(match wish.compaction {
        Some(index) => analysis.compaction(index).map(|_| Missing::after(analysis, index))?,
        None => Missing::now(analysis),
    })
}

/// For the hook: what is missing now, or with `pins` all that a compaction under way may be taking.
/// It has at most about `tokens`, and `longest` characters.
pub(crate) fn hook_note(
    analysis: &Analysis,
    pins: Option<&Marked>,
    tokens: u32,
    longest: usize,
) -> String {
    let (missing, voice) = match pins {
        Some(pins) => (Missing::at_risk(analysis, pins), Voice::Blind),
        None => (Missing::now(analysis), Voice::Hook),
    };
    // How many characters make a token depends on the language, so it takes a few tries.
    let mut room = longest.min(tokens as usize * 4);
    for _ in 0..6 {
        let text = compose(analysis, &missing, &[], voice, room).0;
        match analysis.tokenizer().estimate(&text) {
            size if size <= tokens && text.chars().count() <= longest => return text,
            size => {
                room = room.min(text.chars().count()) * tokens.min(size) as usize / size as usize
                    * 19
                    / 20
            }
        }
    }
    String::new()
}

/// At most about `longest` characters, with secrets masked.
fn compose(
    analysis: &Analysis,
    missing: &Missing,
    unticked: &[String],
    voice: Voice,
    longest: usize,
) -> (String, Vec<Entry>) {
    let session = &analysis.session;
    let is_ticked = |id: &String| !unticked.contains(id);
    let (lead, never_said, also_said) = voice.wording();
    let (mut entries, mut lists) = (Vec::new(), String::new());
    for (name, about, heading, lines) in [
        ("invention", say!("An order that you never gave"), never_said, &missing.inventions),
        ("user", say!("You said, and a review says it matters"), also_said, &missing.users),
        (
            "assistant",
            say!("The assistant said, and a review says it matters"),
            say!(
                "You had said this yourself, and a review found that it is lost and still matters:"
            ),
            &missing.assistants,
        ),
        ("task", say!("Open task"), say!("Still open on the task list:"), &missing.tasks),
        (
            "file",
            say!("Instruction file"),
            say!("Instruction files that were loaded and are now gone:"),
            &missing.files,
        ),
    ] {
        let (mut body, mut unfit) = (String::new(), 0);
        for line in lines {
            let id = format!("{name}:{line}");
            let fits = lists.len() + body.len() + line.len() <= longest / 2;
            body.extend((is_ticked(&id) && fits).then(|| bullet(line)));
            unfit += usize::from(is_ticked(&id) && !fits);
            entries.push(Entry {
                id,
                about: about.clone(),
                text: line.clone(),
                left_out: usize::from(!fits),
            });
        }
        body.extend((unfit > 0).then(|| say!("({n} more did not fit.)", n = unfit) + "\n"));
        lists.extend((!body.is_empty()).then(|| format!("\n{heading}\n{body}")));
    }
    let mut source = say!(
        "Line numbers are those of `{path}`, which has each message whole.",
        path = session.path().display()
    );
    if analysis.agent.has_recall(&analysis.user.places, analysis.folder()) {
        source += &format!(
            "\n{}",
            say!(
                "The ctxscope server's `recall` tool searches all else that has left the context, tool output included."
            )
        );
    }
    let gaps: Vec<&Gap> = missing
        .messages
        .iter()
        .filter(|gap| is_ticked(&session.items[gap.said.item].id()))
        .collect();
    let room = longest.saturating_sub(
        [&lead, &lists, &source].iter().map(|text| text.chars().count()).sum::<usize>() + 300,
    );
    let chosen = choose(session, &gaps, room);
    let left_out = |gap: &Gap, chosen: &BTreeSet<usize>| {
        gap.parts.iter().filter(|(at, _)| !chosen.contains(at)).count()
    };
    let (mut body, mut dropped) = (String::new(), Vec::new());
    for (gap, chosen) in gaps.iter().zip(&chosen) {
        let mut about = about(session, gap);
        match left_out(gap, chosen) {
            _ if chosen.is_empty() => {
                dropped.push(session.items[gap.said.item].line.to_string());
                continue;
            }
            0 => {}
            n => {
                about += &format!(
                    " · {}",
                    say!("{n} more missing {n|sentence is|sentences are} left out", n = n)
                )
            }
        }
        body += &format!("\n{about}\n{}", quotation(&gap.said, chosen));
    }
    if !dropped.is_empty() {
        let lines = first_words(&dropped.join(", "), 120);
        body += &format!(
            "\n{}\n",
            say!(
                "{n} more {n|message|messages} did not fit: see {n|line|lines} {lines}.",
                n = dropped.len(),
                lines = lines
            )
        );
    }
    let mut chosen = gaps.iter().zip(&chosen).peekable();
    let messages = missing.messages.iter().map(|gap| Entry {
        id: session.items[gap.said.item].id(),
        about: about(session, gap),
        text: preview(gap),
        left_out: chosen
            .next_if(|(own, _)| own.said.item == gap.said.item)
            .map_or(0, |(_, parts)| left_out(gap, parts)),
    });
    let entries = messages.chain(entries).collect();
    if body.is_empty() && lists.is_empty() {
        return (String::new(), entries);
    }
    let source = if body.is_empty() { String::new() } else { format!("\n{source}\n") };
    // No quoted text can end the note early.
    let inside = format!("{lead}\n{body}{lists}{source}").replace(&format!("{NOTE_TAG}>"), "…>");
    (mask::secrets(&format!("<{NOTE_TAG}>\n{inside}</{NOTE_TAG}>\n")), entries)
}

impl Voice {
    /// The lead, and the headings over invented orders and over a review's loose quotations.
    fn wording(self) -> (String, String, String) {
        match self {
            Self::User => (
                say!(
                    "Compaction dropped some of what I told you. Here it is again in my own words, oldest first. This is history, not a new request: my rules, decisions and facts still hold unless I changed them later, and work that is finished must not be done again."
                ),
                say!("The summary says that I said this. I did not, so do not act on it:"),
                say!("A review found that this from my messages is lost and still matters:"),
            ),
            Self::Hook | Self::Blind => (
                format!(
                    "{} Here it is again in their own words, oldest first. This is history, not a new request: their rules, decisions and facts still hold unless they changed them later, and work that is finished needs no repeating.",
                    if matches!(self, Self::Hook) {
                        "Compaction dropped some of what the user said."
                    } else {
                        "The summary may leave out some of what the user said."
                    }
                ),
                "The summary credits the user with this, but no message of theirs says it:".into(),
                "A review found that this from the user's messages is lost and still matters:"
                    .into(),
            ),
        }
    }
}

/// The parts to quote of each message. Standing rules and a review's losses go first, then typed messages from the newest
/// back, and then the sentences of long documents, those that set a limit before the rest.
fn choose(session: &Session, gaps: &[&Gap], mut room: usize) -> Vec<BTreeSet<usize>> {
    let mut wishes: Vec<(u8, usize, Vec<usize>)> = Vec::new();
    for (at, gap) in gaps.iter().enumerate().rev() {
        let said = &gap.said;
        let is_short =
            said.text.chars().count() <= SHORT && session.items[said.item].origin != Origin::Answer;
        let mut typed: Vec<usize> = (0..said.parts.len())
            .filter(|at| is_short && said.parts[*at].role != Role::Paste)
            .collect();
        let length: usize =
            gap.parts.iter().map(|(at, _)| said.words(&said.parts[*at]).chars().count()).sum();
        let is_pasted = length > PASTED && session.items[said.item].origin != Origin::Plan;
        for &(own, found) in &gap.parts {
            let part = &said.parts[own];
            let sets_limit =
                [Cue::Rule, Cue::Denial, Cue::Condition].iter().any(|cue| part.cues.has(*cue))
                    || !is_pasted && part.terms.iter().any(|term| term.kind == TermKind::Number);
            let rank = match part.role {
                _ if gap.vital.contains(&own) => 0,
                Role::Rule => 0,
                _ if !said.is_document => {
                    typed.extend(with_context(said, own));
                    continue;
                }
                // What the user wrote around a document stands at its start and its end.
                _ if is_pasted && (own < 3 || own + 3 >= said.parts.len()) => 1,
                _ if is_pasted && !sets_limit => continue,
                _ if part.is_table_row => 6,
                _ => 2 + 2 * u8::from(!sets_limit) + u8::from(matches!(found, Match::Partial(..))),
            };
            wishes.push((rank, at, with_context(said, own)));
        }
        wishes.push((1, at, typed));
    }
    wishes.sort_by_key(|(rank, ..)| *rank);
    let mut chosen = vec![BTreeSet::new(); gaps.len()];
    for (_, at, parts) in wishes {
        let new: BTreeSet<usize> = parts
            .into_iter()
            .filter(|part| !chosen[at].contains(part) && !gaps[at].barred.contains(part))
            .collect();
        let heading = if chosen[at].is_empty() { about(session, gaps[at]).len() + 8 } else { 0 };
        let cost = heading
            + new.iter().map(|part| quotation::length(&gaps[at].said, *part)).sum::<usize>();
        if cost <= room && !new.is_empty() {
            room -= cost;
            chosen[at].extend(new);
        }
    }
    chosen
}

fn preview(gap: &Gap) -> String {
    let said = &gap.said;
    let parts = gap.parts.iter().take(8).map(|(at, _)| match said.question(&said.parts[*at]) {
        Some(question) => {
            format!("{} → {}", first_words(said.words(question), 70), said.words(&said.parts[*at]))
        }
        None => said.words(&said.parts[*at]).to_owned(),
    });
    first_words(&parts.collect::<Vec<_>>().join(" "), 200)
}

fn about(session: &Session, gap: &Gap) -> String {
    let item = &session.items[gap.said.item];
    let how = match item.origin {
        Origin::Plan => Some(say!("a plan, only its missing parts")),
        _ if gap.said.is_document => Some(say!("a long message, only its missing parts")),
        Origin::Rejection => Some(say!("on refusing a tool call")),
        _ => None,
    };
    let parts = [
        item.time.and_then(crate::phrase::local_time),
        Some(say!("line {n}", n = item.line)),
        how,
        (!gap.vital.is_empty()).then(|| say!("a review says it matters")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

pub(super) fn bullet(text: &str) -> String {
    format!("- {}\n", text.split_whitespace().collect::<Vec<_>>().join(" "))
}
