//! The lasting rules and facts that the user said in a project's chats, and that no memory file has.

use std::cmp::Reverse;
use std::path::Path;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use ts_rs::TS;

use super::{Library, SessionSummary};
use crate::language::{Cue, Cues};
use crate::marks::Marked;
use crate::memory::{FileKind, Layout, Memory};
use crate::settings::Scope;
use crate::transcript::{ItemIndex, Millis, SessionKey};
use crate::turns::{TypedRule, Written};
use crate::{agents, mask};

#[derive(Debug, Clone, Serialize, TS)]
pub struct Lesson {
    /// As it was last said, with secrets masked.
    pub text: String,
    pub is_fact: bool,
    /// It was said once and not in words that show that it should last, or it may have been changed.
    pub is_doubtful: bool,
    /// The memory file that it belongs in.
    pub file: String,
    /// One for each session in which it was said, the oldest first.
    pub sources: Vec<(SessionKey, ItemIndex, Option<Millis>)>,
}

impl Library {
    /// The most repeated first. `said` is in order of time.
    pub(super) fn lessons(
        &self,
        scope: &Scope,
        said: Vec<(&SessionSummary, &TypedRule)>,
    ) -> Vec<Lesson> {
        let mut alike: IndexMap<&str, Vec<(&SessionSummary, &TypedRule)>> = IndexMap::new();
        let wordings = TypedRule::first_wordings(said.iter().map(|(_, rule)| *rule));
        wordings
            .into_iter()
            .zip(said)
            .for_each(|(first, one)| alike.entry(first).or_default().push(one));
        let mut surveys: FxHashMap<&str, (Memory, Written)> = FxHashMap::default();
        let mut lessons = Vec::new();
        for mut sayings in alike.into_values() {
            // A fork repeats its parent's messages, with their times.
            let (mut times, mut sessions) = (FxHashSet::default(), FxHashSet::default());
            sayings
                .retain(|(session, rule)| times.insert(rule.time) && sessions.insert(&session.key));
            let (session, last) = sayings[sayings.len() - 1];
            let lasts = sayings.len() > 1 || last.lasting || last.is_fact;
            let is_open = !last.was_written
                && !Marked::of(self.user.marks.dismissals(&session.id)).covers(&last.text);
            let Some(agent) =
                agents::named(&session.agent).ok().filter(|_| (lasts || last.forbids) && is_open)
            else {
                continue;
            };
            let (memory, written) = surveys.entry(&session.agent).or_insert_with(|| {
                let recorded =
                    if let Scope::Folder(folder) = scope { folder } else { &session.project };
                let folder = self.user.settings.folder_now(recorded);
                let memory =
                    folder.and_then(|folder| agent.survey(&self.user.places, &folder, None).ok());
                let memory = memory.unwrap_or_default();
                let written = Written::in_files(&memory);
                (memory, written)
            });
            if !written.has(last) {
                lessons.push(Lesson {
                    text: mask::alone(&last.line()).into(),
                    is_fact: last.is_fact,
                    is_doubtful: !lasts || !last.later.is_empty(),
                    file: home_of(&last.text, memory, &agent.habits().memory),
                    sources: sayings
                        .iter()
                        .map(|(session, rule)| (session.key.clone(), rule.item, rule.time))
                        .collect(),
                });
            }
        }
        lessons.sort_by_key(|lesson| {
            Reverse((
                lesson.sources.len(),
                !lesson.is_doubtful,
                lesson.sources.last().map(|source| source.2),
            ))
        });
        lessons
    }
}

/// The user's own file for what is about them, that of a folder which the text names, or the project's.
fn home_of(text: &str, memory: &Memory, layout: &Layout) -> String {
    if Cues::of(text).has(Cue::Personal) {
        return layout.user_file.into();
    }
    let of_kind =
        |kind| memory.files.iter().filter(move |file| file.kind == kind).map(|file| &*file.label);
    let is_named = |label: &&str| {
        Path::new(label)
            .parent()
            .is_some_and(|folder| text.contains(&format!("{}/", folder.display())))
    };
    let nested = of_kind(FileKind::Nested).filter(is_named).max_by_key(|label| label.len());
    nested.or(of_kind(FileKind::Project).next()).unwrap_or(layout.main_file).into()
}
