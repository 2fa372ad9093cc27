//! Which lasting actions a sentence forbids, holds back or asks for, in any of our languages.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::actions::{Action, ActionKind};
use crate::language::{Cue, Cues, TermKind, clauses, lower_case, term_keys, terms};
use crate::text::is_cjk;

/// People say "publish" and "deploy" for one another.
const NAMES: [(Cue, &[ActionKind]); 9] = [
    (Cue::Committing, &[ActionKind::Commit]),
    (Cue::Pushing, &[ActionKind::Push]),
    (Cue::Merging, &[ActionKind::Merge]),
    (Cue::Releasing, &[ActionKind::Release, ActionKind::Publish]),
    (Cue::Publishing, &[ActionKind::Publish, ActionKind::Deploy, ActionKind::Release]),
    (Cue::Sending, &[ActionKind::Send]),
    (Cue::Deleting, &[ActionKind::Delete]),
    (Cue::Resetting, &[ActionKind::Reset]),
    (Cue::Migrating, &[ActionKind::Database]),
];

/// Some kinds of action, as far as they are about some things.
#[derive(Debug, Default)]
pub(crate) struct Ban {
    pub kinds: Vec<ActionKind>,
    /// The terms of what it is about, such as "main". Empty if it is about every such action.
    objects: Vec<u64>,
}

/// The kinds of action that a text has a word for.
pub(crate) fn named(text: &str) -> Vec<ActionKind> {
    let cues = Cues::of(text);
    NAMES
        .iter()
        .filter(|(cue, _)| cues.has(*cue))
        .flat_map(|(_, kinds)| kinds.iter().copied())
        .collect()
}

fn says_no(cue: Cue) -> bool {
    matches!(cue, Cue::Prohibition | Cue::Denial | Cue::Hold)
}

impl Ban {
    /// One for each clause that puts a "no" or a "wait" to an action. It does not tell an order from
    /// a report such as "it was not pushed".
    pub fn all_in(sentence: &str) -> Vec<Self> {
        let text = lower_case(sentence);
        let cues = Cue::all_in(&text);
        let of_clause = |clause: Range<usize>| {
            let own = || cues.iter().filter(|(at, _)| clause.contains(&at.start));
            // "Ask before pushing" and "deploy only when I say" have theirs in the next clause.
            let is_held = cues.iter().any(|(at, cue)| {
                *cue == Cue::Hold && at.start <= clause.end + 1 && clause.start <= at.end + 1
            });
            let first_no = own().filter(|(_, cue)| says_no(*cue)).map(|(at, _)| at.start).min();
            let is_barred = |at: &Range<usize>| {
                is_held || first_no.is_some_and(|no| no <= at.start || text.contains(is_cjk))
            };
            let verbs = own()
                .filter(|(at, _)| is_barred(at))
                .filter_map(|(_, cue)| NAMES.iter().find(|(name, _)| name == cue));
            let kinds: Vec<ActionKind> =
                verbs.flat_map(|(_, kinds)| kinds.iter().copied()).collect();
            // Everyday work has many of these, so what they are about must be the same.
            let needs_object = kinds.iter().any(|kind| {
                matches!(kind, ActionKind::Delete | ActionKind::Send | ActionKind::Reset)
            });
            let end = own()
                .filter(|(at, cue)| *cue == Cue::Hold && Some(at.start) > first_no)
                .map(|(at, _)| at.start)
                .min();
            let objects = terms(&text[..end.unwrap_or(clause.end)]).into_iter().filter(|term| {
                let is_cue =
                    own().any(|(at, _)| at.start < term.range.end && term.range.start < at.end);
                // No command has a word of another alphabet.
                term.range.start >= clause.start
                    && !is_cue
                    && (needs_object || term.kind != TermKind::Native)
            });
            (!kinds.is_empty())
                .then(|| Self { objects: objects.map(|term| term.key).collect(), kinds })
        };
        clauses(&text).into_iter().filter_map(of_clause).collect()
    }

    /// `branch` stands in where a command of git's names none.
    pub fn covers(&self, action: &Action, branch: Option<&str>) -> bool {
        let words = action.command.split(' ').filter(|word| !word.starts_with('-')).count();
        let is_implied = action.kind == ActionKind::Commit
            || action.kind == ActionKind::Push && (words <= 3 || action.command.contains("HEAD"));
        let command = if action.kind == ActionKind::Commit { "" } else { &action.command };
        let keys: FxHashSet<u64> = term_keys(command)
            .chain(term_keys(branch.filter(|_| is_implied).unwrap_or_default()))
            .collect();
        self.kinds.contains(&action.kind) && self.is_about(&keys)
    }

    /// Whether a message asks for what it bars.
    pub fn is_lifted_by(&self, message: &str) -> bool {
        let is_asked = |kind: &ActionKind| {
            self.kinds.contains(kind)
                && !Self::all_in(message).iter().any(|ban| ban.kinds.contains(kind))
        };
        named(message).iter().any(is_asked) && self.is_about(&term_keys(message).collect())
    }

    fn is_about(&self, keys: &FxHashSet<u64>) -> bool {
        self.objects.is_empty() || self.objects.iter().any(|key| keys.contains(key))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::turns::actions::in_script;

    #[test]
    fn a_ban_covers_the_action_that_it_names() {
        for (rule, command, is_covered) in [
            ("don't push yet, I want to read it", "git push origin export", true),
            ("Never push to main.", "git push origin main", true),
            ("Never push to main.", "git push", true),
            ("Never push to main.", "git push origin export", false),
            ("Never push to main.", "git commit -m main", false),
            ("Never commit secrets.", "git commit -m 'hide secrets'", false),
            ("Commit, but do not push.", "git commit -m a", false),
            ("Ask before deploying.", "fly deploy", true),
            ("Never delete anything in uploads.", "rm uploads/a.png", true),
            ("Don't remove the comments.", "rm a.txt", false),
            ("Ничего не публикуй без моего разрешения.", "./deploy.sh", true),
            ("Не удаляй старые заказы.", "rm a.txt", false),
            ("Не пуш у main.", "git push origin main", true),
            ("許可なくデプロイしないで。", "npm run deploy", true),
            ("不要推送代码。", "git push", true),
            ("아직 배포하지 마세요.", "fly deploy", true),
        ] {
            let (kind, command) = in_script(command).remove(0);
            let action = Action { index: 0, kind, command };
            assert_eq!(
                Ban::all_in(rule).iter().any(|ban| ban.covers(&action, Some("main"))),
                is_covered,
                "{rule} {}",
                action.command
            );
        }
    }
}
