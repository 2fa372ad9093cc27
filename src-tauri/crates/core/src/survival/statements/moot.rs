//! Marks what was withdrawn, superseded or finished before the compaction.

use rustc_hash::FxHashSet;

use super::{Kind, Moot, Statement};
use crate::language::{Cue, TermKind, term_keys};
use crate::text::head;
use crate::transcript::{Category, ItemIndex, Origin, Session};

/// Work on a request is looked for in this many items after it.
const WORK_ITEMS: usize = 120;

/// `statements` are in the order they were said, all before the item `end`.
pub(crate) fn mark_moot(session: &Session, statements: &mut [Statement], end: ItemIndex) {
    let mut work = Work { session, end, after: None };
    mark_overruled(session, statements);
    for statement in statements {
        statement.moot =
            statement.moot.or_else(|| work.finished(statement).then_some(Moot::Finished));
    }
}

/// Marks only what a later statement withdrew or superseded.
pub(crate) fn mark_overruled(session: &Session, statements: &mut [Statement]) {
    for at in 0..statements.len() {
        let (statement, later) = (&statements[at], &statements[at + 1..]);
        statements[at].moot = statement.moot.or_else(|| overruled(session, statement, later));
    }
}

fn overruled(session: &Session, statement: &Statement, later: &[Statement]) -> Option<Moot> {
    let later = later
        .iter()
        .filter(|other| other.item > statement.item && (other.by_user || !statement.by_user));
    later.filter(|other| other.by_user || statement.weight >= 0.4).find_map(|other| {
        let shared = statement.share(|key| other.has_term(key));
        if other.by_user && other.cues.has(Cue::Withdrawal) {
            // A bare "never mind" takes back the prompt before it.
            let bare = other.terms.len() <= 2
                && statement.by_user
                && session.prompt_before(other.item) == Some(statement.item);
            if shared >= 0.5 || bare {
                return Some(Moot::Withdrawn);
            }
        }
        let numbers = |of: &Statement| -> Vec<u64> {
            of.terms
                .iter()
                .filter(|term| term.kind == TermKind::Number)
                .map(|term| term.key)
                .collect()
        };
        let (old, new) = (numbers(statement), numbers(other));
        let revalued = !old.is_empty() && !new.is_empty() && old != new;
        let reversed = statement.cues.has(Cue::Prohibition) != other.cues.has(Cue::Prohibition)
            && other.kind == Kind::Rule;
        let same_subject = statement.share(|key| other.has_term(key) || old.contains(&key)) >= 0.75
            && shared >= 0.5;
        (same_subject && (revalued || reversed)).then_some(Moot::Superseded)
    })
}

/// What the assistant went on to do after a message.
struct Work<'a> {
    session: &'a Session,
    end: ItemIndex,
    /// For the last message asked about, the terms of that work.
    after: Option<(ItemIndex, FxHashSet<u64>)>,
}

impl Work<'_> {
    /// A request is finished if the assistant took it up and then handed the turn back. So is what
    /// the user said only to get that one thing done.
    fn finished(&mut self, statement: &Statement) -> bool {
        let session = self.session;
        let item = &session.items[statement.item];
        let passing = match statement.kind {
            Kind::Task => item.category != Category::Plan || !statement.range.is_empty(),
            Kind::Paste => true,
            Kind::Fact => {
                !statement.cues.has(Cue::Fact)
                    && !statement.terms.iter().any(|term| term.kind == TermKind::Number)
            }
            _ => false,
        };
        let answered = || {
            (statement.item + 1..self.end)
                .any(|at| session.items[at].category == Category::Reply && session.ends_turn(at))
        };
        if !passing || !answered() {
            return false;
        }
        let put_off = (statement.cues.has(Cue::Open) || statement.cues.has(Cue::Later))
            && !statement.text.ends_with('?');
        // A question is finished by its answer, unless it is a polite request. So is "have a look".
        let asks =
            statement.text.ends_with(['?', '？']) && !statement.cues.opens_with(Cue::Request);
        let asks = asks || statement.by_user && !put_off && statement.cues.has(Cue::Looking);
        if statement.kind != Kind::Task || asks {
            return true;
        }
        // Talking about something that was put off does not do it.
        let terms = self.terms_after(statement.item);
        let needed = if put_off { 0.85 } else { 0.5 };
        statement.terms.iter().all(|term| term.kind == TermKind::Native)
            || statement.share(|key| terms.contains(&key)) >= needed
    }

    fn terms_after(&mut self, message: ItemIndex) -> &FxHashSet<u64> {
        let session = self.session;
        self.after.take_if(|(known, _)| *known != message);
        let (_, terms) = self.after.get_or_insert_with(|| {
            let is_work = |at: &ItemIndex| {
                session.items[*at].origin == Origin::Call
                    || session.items[*at].category == Category::Reply
            };
            let work: Vec<ItemIndex> =
                (message + 1..self.end).take(WORK_ITEMS).filter(is_work).collect();
            (
                message,
                session
                    .contents(&work)
                    .iter()
                    .flat_map(|content| term_keys(head(&content.text, 1500)))
                    .collect(),
            )
        });
        terms
    }
}
