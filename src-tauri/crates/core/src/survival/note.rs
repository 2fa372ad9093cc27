//! Markdown to give back to the model: a recovery note, lines for CLAUDE.md, a hand-over.
//! Statements keep their wording. Big content is pointed to, and secrets are masked.

use std::fmt::Write;

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::statements::{Kind, Statement, extract, mark_overruled};
use super::{Fate, Marks};
use crate::language::Cue;
use crate::transcript::{Category, Origin};
use crate::{Analysis, Result, first_words, mask, say};

/// A statement goes into a hand-over if it weighs this much: the user's, and the assistant's.
const WORTH_HANDING_OVER: (f32, f32) = (0.6, 0.53);
const MOST_OF_A_KIND: usize = 15;
const MOST_FILES: usize = 40;

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct Note {
    /// Empty if there is nothing to say.
    pub text: String,
    pub tokens: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum NoteStyle {
    Recovery,
    MemoryLines,
}

impl Analysis {
    /// `chosen` are ids of findings and of lost instructions; None takes the important losses.
    pub fn note(
        &self,
        index: usize,
        style: NoteStyle,
        chosen: Option<&[String]>,
        marks: &Marks,
    ) -> Result<Note> {
        let findings = self.findings(index, marks)?;
        let judged = self.judged(index);
        let wanted =
            findings.findings.iter().zip(judged.iter()).filter(|(finding, _)| match chosen {
                Some(ids) => ids.contains(&finding.id),
                None => {
                    finding.needs_a_look()
                        && finding.fate != Fate::Unsure
                        && (style == NoteStyle::Recovery || finding.kind.is_lasting())
                }
            });
        let statements: Vec<&Statement> = wanted.map(|(_, (statement, _))| statement).collect();
        let text = match style {
            NoteStyle::MemoryLines => {
                statements.iter().map(|statement| self.bullet(statement)).collect()
            }
            NoteStyle::Recovery => {
                let mut body = self.sections(&statements);
                let files = findings.instructions.iter().filter(|lost| {
                    chosen.map_or(lost.back.is_none(), |ids| ids.contains(&lost.id))
                });
                section(
                    &mut body,
                    &say!("Instructions to read again"),
                    files.filter_map(|lost| lost.path.as_ref()).map(|path| format!("- `{path}`\n")),
                );
                if body.is_empty() {
                    body
                } else {
                    format!(
                        "{}\n{body}",
                        say!("This was said before the last compaction and still holds.")
                    )
                }
            }
        };
        Ok(self.finished(&text))
    }

    /// What a fresh session needs to take over from the end of this one.
    pub fn handover(&self) -> Note {
        self.finished(&self.handover_text())
    }

    pub(crate) fn handover_text(&self) -> String {
        let session = &self.session;
        let mut text = format!("# {}\n", say!("Hand-over: {title}", title = session.about.title));
        let prompts = || {
            (0..session.items.len())
                .filter(|at| matches!(session.items[*at].origin, Origin::Typed | Origin::Briefing))
        };
        let quote = |at| format!("> {}\n", first_words(session.content(at).own_words(), 700));
        section(&mut text, &say!("Goal"), prompts().next().map(quote));
        let standing = self.worth_keeping();
        text += &self.sections(&standing.iter().collect::<Vec<_>>());
        let edits = (0..session.items.len()).rev().filter(|at| {
            let item = &session.items[*at];
            item.category == Category::Edit && item.origin == Origin::Result && !item.failed
        });
        let files: IndexSet<String> =
            edits.map(|at| format!("- `{}`\n", session.label(at))).collect();
        section(&mut text, &say!("Files changed"), files.into_iter().take(MOST_FILES));
        section(&mut text, &say!("The last request"), prompts().skip(1).last().map(quote));
        let reply = session.items.iter().rposition(|item| item.category == Category::Reply);
        section(&mut text, &say!("The last reply"), reply.map(quote));
        mask::secrets(&text)
    }

    /// What holds at the end of the session, the weightiest first, lost on the way or not.
    pub(crate) fn worth_keeping(&self) -> Vec<Statement> {
        let session = &self.session;
        let mut all = self.standing(&session.now, session.compactions.len());
        let mut earlier = self.said_by_user();
        earlier.retain(|old| old.is_standing() && all.iter().all(|known| known.text != old.text));
        all.extend(earlier);
        all.retain(|statement| {
            statement.moot.is_none()
                && statement.weight
                    >= if statement.by_user { WORTH_HANDING_OVER.0 } else { WORTH_HANDING_OVER.1 }
        });
        all.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let mut counts = std::collections::BTreeMap::new();
        all.retain(|statement| {
            *counts.entry(statement.kind.broadly()).and_modify(|count| *count += 1).or_insert(1)
                <= MOST_OF_A_KIND
        });
        all
    }

    /// In the whole session.
    pub(crate) fn said_by_user(&self) -> Vec<Statement> {
        let session = &self.session;
        let typed = |at: &usize| {
            session.items[*at].category == Category::User
                && session.items[*at].origin != Origin::Briefing
        };
        let mut statements =
            extract(session, &(0..session.items.len()).filter(typed).collect::<Vec<_>>(), 0);
        statements.retain(|statement| {
            statement.weight >= WORTH_HANDING_OVER.0 || statement.cues.has(Cue::Withdrawal)
        });
        mark_overruled(session, &mut statements);
        statements
    }

    /// Under a heading for each kind, in the order they were said.
    pub(crate) fn sections(&self, statements: &[&Statement]) -> String {
        let mut statements = statements.to_vec();
        statements.sort_by_key(|statement| (statement.item, statement.range.start));
        let mut text = String::new();
        for (kind, heading) in [
            (Kind::Rule, say!("Rules from the user")),
            (Kind::Decision, say!("Decisions")),
            (Kind::Rejected, say!("Rejected approaches")),
            (Kind::Fact, say!("Facts from the user")),
            (Kind::Task, say!("Open work")),
        ] {
            let of_kind = statements.iter().filter(|statement| statement.kind.broadly() == kind);
            section(&mut text, &heading, of_kind.map(|statement| self.bullet(statement)));
        }
        text
    }

    fn bullet(&self, statement: &Statement) -> String {
        // Masked before it is cut: half a key no longer looks like one.
        let words = first_words(&mask::secrets(&statement.text), 400);
        let line = match statement.kind {
            Kind::Paste => say!(
                "A paste with “{words}” is on line {line} of `{path}`.",
                words = first_words(&words, 80),
                line = self.session.items[statement.item].line,
                path = self.session.path().display()
            ),
            Kind::Error => say!(
                "`{command}` last failed with: {words}",
                command = self.session.label(statement.item),
                words = words
            ),
            _ => words,
        };
        format!("- {line}\n")
    }

    fn finished(&self, text: &str) -> Note {
        let text = mask::secrets(text);
        Note { tokens: self.tokenizer().estimate(&text), text }
    }
}

/// Adds nothing where there are no lines.
fn section(text: &mut String, heading: &str, lines: impl IntoIterator<Item = String>) {
    let body: String = lines.into_iter().collect();
    if !body.is_empty() {
        write!(text, "\n## {heading}\n{body}").ok();
    }
}
