//! A statement's life: its fate at each compaction after it was said, and when it was said again.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use serde::Serialize;
use ts_rs::TS;

use super::findings::said_again;
use super::judge::{Fate, Remark, judge};
use super::rank::is_important;
use super::statements::{Kind, Statement};
use crate::Analysis;
use crate::language::letters;
use crate::transcript::{ItemIndex, Millis};

const MOST_LIVES: usize = 150;

#[derive(Debug, Clone, Serialize, TS)]
pub struct Life {
    pub id: String,
    pub index: ItemIndex,
    pub time: Option<Millis>,
    pub kind: Kind,
    pub text: String,
    /// Up to the compaction that lost it for good.
    pub stages: Vec<Stage>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Stage {
    pub compaction: usize,
    pub fate: Fate,
    pub remark: Option<Remark>,
    /// The message that said it again before the next compaction.
    pub said_again: Option<ItemIndex>,
}

impl Analysis {
    /// The lives of the session's important statements, in the order they were said.
    pub fn lives(&self) -> Vec<Life> {
        let all: Vec<_> = (0..self.session.compactions.len())
            .into_par_iter()
            .map(|index| self.judged(index))
            .collect();
        let mut seen = FxHashSet::default();
        let mut chosen: Vec<&Statement> = (all.iter().flat_map(|judged| judged.iter()))
            .filter(|(statement, judgement)| {
                is_important(statement, judgement) && seen.insert(letters(&statement.text))
            })
            .map(|(statement, _)| statement)
            .collect();
        chosen.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        chosen.truncate(MOST_LIVES);
        chosen.sort_by_key(|statement| (statement.item, statement.range.start));
        chosen.into_par_iter().map(|statement| self.life(statement)).collect()
    }

    pub(super) fn life(&self, statement: &Statement) -> Life {
        let (item, compactions) = (&self.session.items[statement.item], &self.session.compactions);
        let first = compactions.partition_point(|compaction| compaction.line < item.line);
        let mut stages: Vec<Stage> = (first..compactions.len())
            .map(|compaction| {
                let judgement = judge(statement, &self.survivors(compaction));
                let again = || said_again(statement, &self.said_after(compaction));
                let said_again = (judgement.fate != Fate::Kept).then(again).flatten();
                Stage { compaction, fate: judgement.fate, remark: judgement.remark, said_again }
            })
            .collect();
        // A doubtful match after a loss is chance: what is gone does not come back by itself.
        stages.dedup_by(|stage, before| {
            before.fate == Fate::Lost
                && before.said_again.is_none()
                && stage.fate != Fate::Kept
                && stage.said_again.is_none()
        });
        Life {
            id: self.statement_id(statement),
            index: statement.item,
            time: item.time,
            kind: statement.kind,
            text: statement.text.clone(),
            stages,
        }
    }
}
