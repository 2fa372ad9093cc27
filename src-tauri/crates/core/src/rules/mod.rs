//! A project's rules: where each lives, what has become of it, and the ways to make it last.

mod filing;
mod guarding;
mod sayings;
mod store;

use std::path::PathBuf;

use indexmap::IndexMap;
use serde::Serialize;
use ts_rs::TS;

pub use filing::Filing;
pub use guarding::{GuardChange, GuardList, PastCall, guard_list, past_calls};
pub use store::Place;
pub(crate) use store::{Found, FoundRule, Kept};

use crate::guards::{Target, propose};
use crate::language::flat;
use crate::library::{Library, Progress};
use crate::memory::{FileKind, Loads, Memory, MemoryFile};
use crate::settings::Scope;
use crate::transcript::{Millis, SessionKey};
use crate::{Places, Result, User, agents, mask};

#[derive(Debug, Clone, Serialize, TS)]
pub struct Rules {
    /// The broken ones first, and then the lost.
    pub rules: Vec<Rule>,
    /// Lines of memory files that contradict each other.
    pub conflicts: Vec<[FileLine; 2]>,
    pub guards: GuardList,
    /// The latest session of the agent in question, through which a model is asked.
    pub newest: Option<SessionKey>,
    /// When a model last looked for rules.
    pub asked: Option<Millis>,
    /// The project's own memory file, and then the others that a rule can be added to.
    pub files: Vec<PathBuf>,
}

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct Rule {
    pub text: String,
    /// Only its wording makes it look like a rule.
    pub is_suggestion: bool,
    /// The user typed or ticked it in the list of rules.
    pub is_own: bool,
    pub is_pinned: bool,
    pub file: Option<FileLine>,
    /// It was added to that file from here, which can be undone.
    pub was_filed: bool,
    /// The id of its guard.
    pub guard: Option<String>,
    pub proposal: Option<Target>,
    /// One for each session, the oldest first.
    pub said: Vec<Place>,
    /// The index of each is that of a compaction.
    pub lost: Vec<Place>,
    pub broken: Vec<Place>,
    /// What the user said later that may change it.
    pub later: Vec<String>,
    pub contradicted_by: Option<FileLine>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct FileLine {
    pub label: String,
    pub line: usize,
    pub text: String,
    /// The file is sent again after a compaction.
    pub returns: bool,
}

impl FileLine {
    /// The first line of a loading memory file that has these words.
    pub(crate) fn with(memory: &Memory, words: &str) -> Option<Self> {
        let words = format!(" {} ", flat(words).trim());
        let in_file = |file: &MemoryFile| {
            let mut lines = file.source.raw.lines().zip(1..);
            let (text, line) = lines.find(|(line, _)| {
                format!(" {} ", flat(line)).contains(&words) && file.text.contains(line.trim())
            })?;
            Some(Self {
                label: file.label.clone(),
                line,
                text: mask::alone(text.trim()).into(),
                returns: file.returns,
            })
        };
        let loading =
            memory.files.iter().filter(|file| file.is_instructions() && file.loads != Loads::Never);
        loading
            .filter(|_| !words.trim().is_empty())
            .filter_map(in_file)
            .min_by_key(|line| !line.returns)
    }
}

/// Adds a rule to the project's own list, or takes it out.
pub fn keep_rule(places: &Places, project: &str, text: &str, is_kept: bool) -> Result<()> {
    Kept::change(places, project, |kept| {
        kept.own.retain(|own| flat(own) != flat(text));
        kept.own.extend(Some(text.trim().to_owned()).filter(|text| is_kept && !text.is_empty()));
    })
}

/// The memory files of a project as it is today, for one agent.
pub(crate) fn memory_of(user: &User, project: &str, agent: &str) -> Memory {
    let found = agents::named(agent).ok().zip(user.settings.folder_now(project));
    found
        .and_then(|(agent, folder)| agent.survey(&user.places, &folder, None).ok())
        .unwrap_or_default()
}

/// `project` is the folder as its sessions record it. The files are those of `agent`.
pub fn rules(
    user: &std::sync::Arc<User>,
    (scope, project): (&Scope, &str),
    agent: &str,
    progress: Progress,
) -> Result<Rules> {
    let library = Library::new(user);
    let sessions = library.list_in(scope, progress)?.sessions;
    let (kept, memory) = (Kept::of(&user.places, project)?, memory_of(user, project, agent));
    let found = kept.found.clone().unwrap_or_default();
    // Sentences are one rule if their words are the same, or if a model has said so.
    let key = |text: &str| {
        let is_among =
            |rule: &&FoundRule| rule.said.iter().any(|place| flat(&place.text) == flat(text));
        flat(
            found
                .rules
                .iter()
                .find(is_among)
                .and_then(|rule| rule.said.last())
                .map_or(text, |last| &last.text),
        )
    };
    let mut all: IndexMap<String, Rule> = IndexMap::new();
    let mut change = |text: &str, is_sure: bool, change: &dyn Fn(&mut Rule)| {
        let rule = all.entry(key(text)).or_insert_with(|| Rule {
            text: text.into(),
            is_suggestion: true,
            ..Rule::default()
        });
        rule.is_suggestion &= !is_sure;
        change(rule);
    };
    kept.own.iter().for_each(|text| change(text, true, &|rule| rule.is_own = true));
    user.marks
        .pins(project)
        .iter()
        .for_each(|text| change(text, true, &|rule| rule.is_pinned = true));
    for FoundRule { said, against } in &found.rules {
        let Some(last) = said.last() else { continue };
        change(&last.text, true, &|rule| {
            rule.said.extend(said.iter().cloned());
            rule.contradicted_by =
                against.as_deref().and_then(|words| FileLine::with(&memory, words));
        });
    }
    for saying in sayings::all(&library, user, &sessions, progress) {
        change(&saying.said.text, saying.is_picked, &|rule| {
            rule.said.push(saying.said.clone());
            rule.lost.extend(saying.lost.iter().cloned());
            rule.broken.extend(saying.broken.iter().cloned());
            rule.later.clone_from(&saying.later);
        });
    }
    let folder = user.settings.folder_now(project).filter(|folder| folder.is_dir());
    let guards = folder
        .as_deref()
        .map(|folder| guard_list(&user.places, folder))
        .transpose()?
        .unwrap_or_default();
    let mut rules: Vec<Rule> = all.into_values().collect();
    for rule in &mut rules {
        for places in [&mut rule.said, &mut rule.lost, &mut rule.broken] {
            // A fork repeats its parent's messages, with their times.
            places.sort_by_key(|place| place.time);
            places.dedup_by(|a, b| {
                a.time == b.time
                    && (a.time.is_some() || (&a.session, a.index) == (&b.session, b.index))
            });
        }
        let mut sessions = rustc_hash::FxHashSet::default();
        rule.said.retain(|place| sessions.insert(place.session.clone()));
        let filed = kept.filed.iter().find(|filed| flat(&filed.rule) == flat(&rule.text));
        let reworded = filed.and_then(|filed| FileLine::with(&memory, &filed.line));
        rule.was_filed = reworded.is_some();
        rule.file = reworded.or_else(|| FileLine::with(&memory, &rule.text));
        rule.guard = guards
            .guards
            .iter()
            .filter(|one| one.is_in_force && one.guard.agent == agent)
            .find(|one| flat(&one.guard.reason) == flat(&rule.text))
            .map(|one| one.id.clone());
        let breach = rule.broken.iter().rfind(|place| place.is_command).map(|place| &*place.text);
        rule.proposal = propose(&rule.text, breach);
        rule.is_suggestion &= !rule.was_filed && rule.guard.is_none();
    }
    rules.retain(|rule| !rule.is_suggestion || rule.file.is_none());
    rules.sort_by_key(|rule| {
        std::cmp::Reverse((
            rule.broken.len(),
            rule.contradicted_by.is_some(),
            rule.lost.len(),
            rule.said.len(),
        ))
    });
    let both = |[one, other]: &[String; 2]| {
        Some([FileLine::with(&memory, one)?, FileLine::with(&memory, other)?])
    };
    Ok(Rules {
        rules,
        conflicts: found.conflicts.iter().filter_map(both).collect(),
        guards,
        newest: sessions
            .into_iter()
            .find(|session| session.agent == agent)
            .map(|session| session.key),
        asked: kept.found.map(|found| found.time),
        files: folder
            .map(|folder| files(&user.places, &folder, agent, &memory))
            .transpose()?
            .unwrap_or_default(),
    })
}

fn files(
    places: &Places,
    folder: &std::path::Path,
    agent: &str,
    memory: &Memory,
) -> Result<Vec<PathBuf>> {
    let agent = agents::named(agent)?;
    let of_kind = |kind| {
        memory
            .files
            .iter()
            .filter(move |file| file.kind == kind && file.loads != Loads::Never)
            .map(|file| PathBuf::from(&file.path))
    };
    // A new file could take the place of one that loads today.
    let main =
        of_kind(FileKind::Project).next().unwrap_or(folder.join(agent.habits().memory.main_file));
    let own = of_kind(FileKind::User).next().unwrap_or(agent.user_file(places));
    Ok([main, own].into_iter().chain(of_kind(FileKind::Nested)).collect())
}

#[cfg(test)]
mod tests;
