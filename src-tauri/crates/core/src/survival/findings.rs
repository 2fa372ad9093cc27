//! One compaction's findings: its statements, judged and ranked, with the proof for each.

use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;
use ts_rs::TS;

use super::excerpt::{Excerpt, excerpt};
use super::instructions::LostInstruction;
use super::judge::{Fate, Judgement, Remark, judge};
use super::since::{Aftermath, Happening, touching};
use super::statements::{Kind, Moot, Statement, extract, mark_moot};
use super::survivors::{Holder, Survivors};
use super::unsupported::Unsupported;
use super::{Life, Marks, Verdict, rank};
use crate::transcript::{Category, Family, ItemIndex, Millis, Origin, Step};
use crate::{Analysis, Result, say};

/// The weightiest statements are judged. More would bury the few that matter.
const MOST_FINDINGS: usize = 80;
/// A statement from before the last compaction is followed further if it weighs this much.
const WORTH_FOLLOWING: f32 = 0.55;
const AGEING: f32 = 0.75;
/// The assistant's statements are followed through this many compactions, and the user's.
const FOLLOWED_FOR: (usize, usize) = (3, 30);

#[derive(Debug, Clone, Serialize, TS)]
pub struct Findings {
    /// The compaction's.
    pub line: u32,
    pub verdict: Verdict,
    pub sentence: String,
    /// Most in need of a look first.
    pub findings: Vec<Finding>,
    pub unsupported: Vec<Unsupported>,
    pub instructions: Vec<LostInstruction>,
    pub aftermath: Aftermath,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Finding {
    /// The same at every compaction.
    pub id: String,
    pub index: ItemIndex,
    pub line: u32,
    pub time: Option<Millis>,
    pub kind: Kind,
    pub by_user: bool,
    pub text: String,
    /// The statement among the words around it.
    pub original: Excerpt,
    pub fate: Fate,
    pub remark: Option<Remark>,
    pub moot: Option<Moot>,
    pub important: bool,
    pub evidence: Option<Evidence>,
    /// The later message that brought it back into the window.
    pub restored: Option<ItemIndex>,
    pub dismissed: bool,
    /// The hook gives it back after every compaction.
    pub pinned: bool,
    /// Later tool calls on the subject of a statement that did not survive.
    pub touches: Vec<Happening>,
}

/// The nearest surviving text.
#[derive(Debug, Clone, Serialize, TS)]
pub struct Evidence {
    pub index: Option<ItemIndex>,
    /// What holds it: the summary, a file.
    pub holder: String,
    pub text: Excerpt,
    #[serde(skip)]
    pub passage: String,
}

impl Finding {
    pub fn needs_a_look(&self) -> bool {
        self.important && self.fate != Fate::Kept && self.restored.is_none() && !self.dismissed
    }
}

/// A compaction's statements with their fates, in rank order.
pub(crate) type Judged = Vec<(Statement, Judgement)>;

impl Analysis {
    /// `index` counts from 0.
    pub fn findings(&self, index: usize, marks: &Marks) -> Result<Findings> {
        let compaction = self.compaction(index)?;
        let (mut findings, calls) = (self.marked(index, marks, false), self.calls_after(index));
        for (finding, (statement, _)) in findings.iter_mut().zip(self.judged(index).iter()) {
            if finding.important && finding.fate != Fate::Kept {
                finding.touches = touching(statement, &calls);
            }
        }
        let verdict = Verdict::of(&findings);
        Ok(Findings {
            line: compaction.line,
            sentence: verdict.sentence(index),
            verdict,
            findings,
            unsupported: self.unsupported(compaction),
            instructions: self.lost_instructions(index),
            aftermath: self.aftermath(index),
        })
    }

    /// One for each compaction.
    pub fn verdicts(&self, marks: &Marks) -> Vec<Verdict> {
        (0..self.session.compactions.len())
            .map(|index| Verdict::of(&self.important(index, marks)))
            .collect()
    }

    /// The life of one of a compaction's findings.
    pub fn life_of(&self, index: usize, id: &str) -> Result<Option<Life>> {
        self.compaction(index)?;
        let judged = self.judged(index);
        let found = judged.iter().find(|(statement, _)| self.statement_id(statement) == id);
        Ok(found.map(|(statement, _)| self.life(statement)))
    }

    /// The important findings that were not kept. Unlike the whole diff, they need no tokenizer.
    pub(crate) fn important(&self, index: usize, marks: &Marks) -> Vec<Finding> {
        self.marked(index, marks, true)
    }

    fn marked(&self, index: usize, marks: &Marks, only_important: bool) -> Vec<Finding> {
        let (judged, after) = (self.judged(index), self.survivors(index));
        let later = self.said_after(index);
        judged
            .iter()
            .filter(|(statement, judgement)| {
                !only_important
                    || judgement.fate != Fate::Kept && rank::is_important(statement, judgement)
            })
            .map(|(statement, judgement)| {
                let mut finding = self.finding(statement, judgement, &after);
                finding.restored =
                    (judgement.fate != Fate::Kept).then(|| said_again(statement, &later)).flatten();
                finding.dismissed = marks.is_dismissed(&self.session.about.id, &finding.text);
                finding.pinned = marks.pins(&self.session.about.project).contains(&finding.text);
                finding
            })
            .collect()
    }

    pub(crate) fn judged(&self, index: usize) -> Arc<Judged> {
        self.judged.get(index, || {
            let compaction = &self.session.compactions[index];
            let (statements, after) =
                rayon::join(|| self.standing(&compaction.before, index), || self.survivors(index));
            let mut judged: Judged = statements
                .into_par_iter()
                .map(|statement| {
                    let judgement = judge(&statement, &after);
                    (statement, judgement)
                })
                .collect();
            judged.sort_by(rank::order);
            judged
        })
    }

    /// The weightiest statements that a window still holds, after `compactions` compactions.
    pub(crate) fn standing(&self, window: &Step, compactions: usize) -> Vec<Statement> {
        let session = &self.session;
        let mut held = session.items_in(window);
        held.retain(|item| session.items[*item].category.family() != Family::Setup);
        let end = held.iter().max().map_or(0, |last| last + 1);
        let mut statements = Vec::new();
        if let Some(previous) = compactions.checked_sub(1) {
            let mut earlier = self.said_before(previous);
            let still_held: FxHashSet<&ItemIndex> = held.iter().collect();
            earlier.retain(|item| !still_held.contains(item));
            let then = self.survivors(previous);
            statements = extract(session, &earlier, end);
            statements.retain(|statement| statement.weight >= WORTH_FOLLOWING);
            statements = statements
                .into_par_iter()
                .filter(|statement| judge(statement, &then).fate != Fate::Lost)
                .collect();
            // What was said for an earlier piece of work matters less now, unless it was meant to last.
            for statement in statements.iter_mut().filter(|statement| !statement.is_standing()) {
                statement.weight *= AGEING;
            }
        }
        let fresh = extract(session, &held, end);
        let said_anew: FxHashSet<&str> = fresh.iter().map(|new| &*new.text).collect();
        statements.retain(|old| !said_anew.contains(&*old.text));
        let carried = statements.len();
        statements.extend(fresh);
        mark_moot(session, &mut statements, end);
        let statements = statements
            .into_iter()
            .enumerate()
            .filter(|(at, statement)| *at >= carried || statement.moot.is_none());
        let mut statements: Vec<Statement> = statements.map(|(_, statement)| statement).collect();
        statements.reverse();
        statements.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        statements.truncate(MOST_FINDINGS);
        statements
    }

    /// The messages, in file order, whose statements may have come through compaction `index`.
    fn said_before(&self, index: usize) -> Vec<ItemIndex> {
        let session = &self.session;
        let windows = session.compactions[..=index].iter().rev().take(FOLLOWED_FOR.1).enumerate();
        let mut items: Vec<ItemIndex> = windows
            .flat_map(|(age, compaction)| {
                let mut items = session.items_in(&compaction.before);
                items.retain(|item| match session.items[*item].category {
                    Category::User => true,
                    Category::Reply | Category::Plan => age < FOLLOWED_FOR.0,
                    _ => false,
                });
                items
            })
            .collect();
        items.sort_unstable();
        items.dedup();
        items
    }

    /// The text of the first window after a compaction, without what the user then typed anew.
    pub(crate) fn survivors(&self, index: usize) -> Arc<Survivors> {
        self.survivors.get(index, || {
            let (session, compaction) = (&self.session, &self.session.compactions[index]);
            let mut items = session.items_in(session.step_after(compaction));
            items.retain(|item| {
                !self.is_new_prompt(*item, compaction.line) && !self.is_caveat(*item)
            });
            let on_disk =
                self.inferred(&items).into_iter().filter(|(file, _)| file.is_instructions());
            let on_disk: Vec<Holder> = on_disk
                .map(|(file, _)| Holder {
                    index: None,
                    category: Category::Memory,
                    label: say!("{file}, as on disk today", file = file.label),
                    text: file.text.clone(),
                })
                .collect();
            Survivors::new(self.holders(items).into_iter().chain(on_disk).collect())
        })
    }

    /// A short note of the client's, whose words could match a rule only by chance.
    fn is_caveat(&self, item: ItemIndex) -> bool {
        let item = &self.session.items[item];
        item.origin == Origin::Client && item.group.is_none() && item.bytes() < 400
    }

    fn is_new_prompt(&self, item: ItemIndex, boundary: u32) -> bool {
        let item = &self.session.items[item];
        item.line > boundary && matches!(item.origin, Origin::Typed | Origin::Queued)
    }

    pub(super) fn holders(&self, mut items: Vec<ItemIndex>) -> Vec<Holder> {
        let session = &self.session;
        items.retain(|item| session.items[*item].category.family() != Family::Setup);
        // The summary first, so that it is the evidence where several items are.
        items.sort_by_key(|item| session.items[*item].category != Category::Summary);
        let contents = session.contents(&items);
        items
            .into_iter()
            .zip(contents)
            .map(|(index, content)| Holder {
                index: Some(index),
                category: session.items[index].category,
                label: session.label(index),
                text: content.words.unwrap_or(content.text),
            })
            .collect()
    }

    /// What the user, a hook or a memory file brought in between this compaction and the next.
    pub(super) fn said_after(&self, index: usize) -> Arc<Survivors> {
        let session = &self.session;
        let brings = |at: &ItemIndex| {
            let item = &session.items[*at];
            matches!(item.category, Category::User | Category::Memory)
                || item.origin == Origin::Hook
        };
        self.said_after.get(index, || {
            Survivors::new(self.holders(self.items_after(index).filter(brings).collect()))
        })
    }

    pub(super) fn finding(
        &self,
        statement: &Statement,
        judgement: &Judgement,
        after: &Survivors,
    ) -> Finding {
        let item = &self.session.items[statement.item];
        let content = self.session.content(statement.item);
        let quoted = content.own_words().get(statement.range.clone()) == Some(&statement.text);
        let (source, range) = if quoted {
            (content.own_words(), statement.range.clone())
        } else {
            (&*statement.text, 0..statement.text.len())
        };
        Finding {
            id: self.statement_id(statement),
            index: statement.item,
            line: item.line,
            time: item.time,
            kind: statement.kind,
            by_user: statement.by_user,
            text: statement.text.clone(),
            original: excerpt(source, range, &judgement.missing),
            fate: judgement.fate,
            remark: judgement.remark,
            moot: statement.moot,
            important: rank::is_important(statement, judgement),
            evidence: judgement.passage.as_ref().map(|passage| {
                let holder = &after.holders[passage.holder];
                Evidence {
                    index: holder.index,
                    holder: holder.label.clone(),
                    text: excerpt(&holder.text, passage.range.clone(), &[]),
                    passage: holder.text[passage.range.clone()].to_owned(),
                }
            }),
            restored: None,
            dismissed: false,
            pinned: false,
            touches: Vec::new(),
        }
    }

    pub(super) fn statement_id(&self, statement: &Statement) -> String {
        format!(
            "{}:{:x}",
            self.session.items[statement.item].id(),
            crate::text::key(&statement.text) as u32
        )
    }
}

/// The later message that says the statement again, nearly word for word.
pub(super) fn said_again(statement: &Statement, later: &Survivors) -> Option<ItemIndex> {
    let weights = vec![1.0; statement.terms.len()];
    let nearly = || {
        let found = later.nearest(&statement.terms, &weights, None);
        let share = found.near.iter().sum::<f32>() / weights.len() as f32;
        let passage = found.passage.filter(|_| share >= 0.8 && weights.len() >= 2)?;
        let cues = crate::language::Cues::of(&later.holders[passage.holder].text[passage.range]);
        let forbids = |cues: crate::language::Cues| cues.has(crate::language::Cue::Prohibition);
        (forbids(cues) == forbids(statement.cues)).then_some(passage.holder)
    };
    later.holders[later.quoting(&statement.text).or_else(nearly)?].index
}
