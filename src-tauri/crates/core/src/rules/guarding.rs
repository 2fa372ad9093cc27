//! Sets and removes guards, lists them beside the user's own rules, and tries one on past sessions.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;
use ts_rs::TS;

use crate::agents::hooking::Intent;
use crate::edit::Edit;
use crate::error::At;
use crate::guards::{Guard, Guards, Target, UserRule};
use crate::hook::settings_file::parse;
use crate::hook::{Change, InstallOptions, Part, installed};
use crate::library::{Library, SessionSummary};
use crate::settings::Scope;
use crate::store::Stored;
use crate::transcript::{Category, Millis, Origin, Session, SessionKey};
use crate::{
    Analysis, Error, Locale, Places, Result, Text, User, agents, facts, first_words, mask,
};

/// Stands for the file itself among the things that were made.
const FILE: &str = "";
const PERMISSIONS: &str = "permissions";

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct GuardList {
    pub guards: Vec<Listed>,
    /// The user's own rules in the clients' settings.
    pub others: Vec<UserRule>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[ts(rename = "ListedGuard")]
pub struct Listed {
    pub id: String,
    pub guard: Guard,
    /// The client's own rule, unless the hook keeps it.
    pub rule: Option<String>,
    /// Its rule is still in the settings, or the hook is installed.
    pub is_in_force: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct PastCall {
    pub session: SessionKey,
    pub index: usize,
    pub line: u32,
    pub time: Option<Millis>,
    pub text: String,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct GuardChange {
    /// As it will be stored.
    pub guard: Guard,
    /// The file that changes, if any does, and then each line after its sign.
    pub path: Option<PathBuf>,
    pub lines: Vec<String>,
    /// Sentences on what it does not catch, and on what the user must do.
    pub limits: Vec<Text>,
    #[serde(skip)]
    is_added: bool,
    #[serde(skip)]
    edit: Option<(Edit, Vec<String>)>,
    #[serde(skip)]
    rule_file: Option<Edit>,
    #[serde(skip)]
    hook: Option<Change>,
}

fn list_name(guard: &Guard) -> &'static str {
    if guard.asks { "ask" } else { "deny" }
}

pub fn guard_list(places: &Places, project: &Path) -> Result<GuardList> {
    let project = dunce::canonicalize(project).at(project)?;
    let others = agents::ALL.iter().flat_map(|agent| agent.user_rules(places, &project));
    let masked = |rule: UserRule| UserRule { text: mask::alone(&rule.text).into(), ..rule };
    let mut others: Vec<UserRule> = others.map(masked).collect();
    let parts = installed(places, Some(&project));
    let listed = |guard: Guard| {
        let rule = guard.own_rule();
        let is_in_force = match &rule {
            Some(rule) => others
                .iter()
                .position(|other| other.asks == guard.asks && other.text == *rule)
                .map(|at| others.remove(at))
                .is_some(),
            None => parts
                .iter()
                .any(|part| part.agent == guard.agent && part.part == Part::Hook && part.works),
        };
        Listed { id: guard.id(), guard, rule, is_in_force }
    };
    let guards = Guards::read(places)?
        .guards
        .into_iter()
        .filter(|guard| guard.project == project)
        .map(listed)
        .collect();
    Ok(GuardList { guards, others })
}

/// The calls in a project's sessions that such a guard would have stopped, the newest session first.
pub fn past_calls(user: &Arc<User>, scope: &Scope, guard: &Guard) -> Result<Vec<PastCall>> {
    let (target, is_literal) = (guard.target.tidied(&guard.project)?, guard.own_rule().is_some());
    let category = match target {
        Target::Command(_) => Category::Command,
        Target::Edit(_) => Category::Edit,
        Target::Read(_) => Category::File,
    };
    let of_session = |session: &Session| {
        let folder = &*session.info.project;
        let project = if let Scope::Folder(project) = scope { project } else { folder };
        // A command such as `cat` counts as a read, and is a command all the same.
        let calls = session.items.iter().enumerate().filter(|(_, item)| {
            item.origin == Origin::Call
                && (item.category == category || item.category == Category::File)
        });
        let stopped = calls.filter_map(|(index, item)| {
            let intent = Intent::of_call(item, session.content(index));
            target.covers(&intent, is_literal, (project, folder)).then(|| {
                let text = first_words(
                    &mask::alone(&intent.command.unwrap_or_else(|| session.label(index))),
                    200,
                );
                PastCall {
                    session: session.key.clone(),
                    index,
                    line: item.line,
                    time: item.time,
                    text,
                }
            })
        });
        stopped.collect::<Vec<_>>()
    };
    let with_subagents = |summary: &SessionSummary| {
        let parent = Analysis::open(&summary.key, user).ok()?;
        let subagents =
            parent.subagent_keys().into_iter().filter_map(|key| agents::open(&key).ok());
        let mut calls = of_session(&parent.session);
        calls.extend(subagents.flat_map(|subagent| of_session(&subagent)));
        Some(calls)
    };
    let sessions = Library::new(user).list_in(scope, &|_, _| {})?.sessions;
    let mut calls: Vec<PastCall> =
        sessions.par_iter().filter_map(with_subagents).flatten().collect();
    // A fork repeats its parent's calls, with their times.
    let mut seen = rustc_hash::FxHashSet::default();
    calls.retain(|call| {
        call.time.is_none() || seen.insert((call.time, call.line, call.text.clone()))
    });
    Ok(calls)
}

impl GuardChange {
    /// `program` is the command line's absolute path, for an agent that needs the hook.
    pub fn adding(places: &Places, guard: Guard, program: &Path, locale: Locale) -> Result<Self> {
        let (agent, project) =
            (agents::named(&guard.agent)?, dunce::canonicalize(&guard.project).at(&guard.project)?);
        let guard = Guard { target: guard.target.tidied(&project)?, project, ..guard };
        if matches!(guard.target, Target::Read(_)) && agent.hook_habits().lacks_read_tool {
            return Err(Error::Unusable(facts::guard_no_read_tool(agent.habits().name)));
        }
        if Guards::read(places)?.guards.iter().any(|other| other.id() == guard.id()) {
            return Err(Error::Unusable(facts::guard_exists()));
        }
        let mut change = Self::plan(places, guard, true)?;
        change.limits = change.guard.limits()?;
        if change.edit.is_none() {
            let options = InstallOptions {
                agent: change.guard.agent.clone(),
                project: None,
                install: true,
                replace_status_line: false,
                locale,
            };
            change.hook = Some(Change::plan(places, &options, program)?)
                .filter(|hook| !hook.lines.is_empty());
            if let Some(hook) = &change.hook {
                match change.path {
                    Some(_) => change.lines.push(hook.path.to_string_lossy().into()),
                    None => change.path = Some(hook.path.clone()),
                }
                change.lines.extend(hook.lines.iter().cloned());
                change.limits.extend(hook.warnings.iter().chain(&hook.next_step).cloned());
            }
        }
        Ok(change)
    }

    pub fn removing(places: &Places, project: &Path, id: &str) -> Result<Self> {
        let found = guard_list(places, project)?.guards.into_iter().find(|one| one.id == id);
        let found = found.ok_or_else(|| Error::NotFound(facts::guard_unknown(id)))?;
        Self::plan(places, found.guard, false)
    }

    fn plan(places: &Places, guard: Guard, is_added: bool) -> Result<Self> {
        let (sign, name) = (if is_added { '+' } else { '-' }, list_name(&guard));
        let line = format!(
            "{sign} {name}: {}",
            guard.own_rule().unwrap_or_else(|| guard.target.pattern().into())
        );
        let edit =
            guard.own_rule().map(|rule| set_rule(places, &guard, &rule, is_added)).transpose()?;
        let (mut lines, mut rule_file) = (vec![line], None);
        if let Some(file) = guard.rule_file() {
            lines = file.text.lines().map(|line| format!("{sign} {line}")).collect();
            rule_file =
                Some(Edit { after: is_added.then_some(file.text), ..Edit::of(&file.path)? });
        }
        let changed = edit.as_ref().map(|(edit, _)| edit).or(rule_file.as_ref());
        let (path, limits) = (changed.map(|edit| edit.path.clone()), Vec::new());
        Ok(Self { guard, path, lines, limits, is_added, edit, rule_file, hook: None })
    }

    /// Returns where the backup is, if a file was changed.
    pub fn apply(&self, places: &Places) -> Result<Option<PathBuf>> {
        // A rule that could not be recorded could not be removed either.
        Guards::change(places, |_| {})?;
        let edited = self
            .edit
            .as_ref()
            .filter(|(edit, _)| edit.before.as_deref() != edit.after.as_deref().map(str::as_bytes));
        for file in self.rule_file.iter().filter(|file| self.is_added || file.before.is_some()) {
            file.apply(places)?;
            // Its folders go too, if nothing else is in them.
            let folders =
                file.path.ancestors().skip(1).take_while(|one| *one != self.guard.project);
            folders.for_each(|folder| _ = std::fs::remove_dir(folder));
        }
        let backup = match (edited, &self.hook) {
            (Some((edit, _)), _) => edit.apply(places)?,
            (None, Some(hook)) => hook.apply(places)?,
            (None, None) => None,
        };
        Guards::change(places, |all| {
            all.guards.retain(|other| other.id() != self.guard.id());
            all.guards.extend(self.is_added.then(|| self.guard.clone()));
            all.made.extend(self.edit.iter().map(|(edit, made)| (edit.path.clone(), made.clone())));
            all.made.retain(|_, made| !made.is_empty());
        })?;
        Ok(backup)
    }
}

/// The edit, and all that has then been made in the file for guards.
fn set_rule(
    places: &Places,
    guard: &Guard,
    rule: &str,
    is_added: bool,
) -> Result<(Edit, Vec<String>)> {
    let mut edit =
        Edit::of(&agents::named(&guard.agent)?.hook_site(places, Some(&guard.project)).file)?;
    let (before, name) = (edit.before.clone().unwrap_or_default(), list_name(guard));
    let (mark, root) = parse(&edit.path, &before, false)?;
    let mut made = Guards::read(places)?.made.remove(&edit.path).unwrap_or_default();
    let refuse = || Error::file(&edit.path, facts::guard_odd_settings());
    let settings = root.object_value_or_set();
    made.extend(edit.before.is_none().then(|| FILE.into()));
    made.extend(settings.get(PERMISSIONS).is_none().then(|| PERMISSIONS.into()));
    let permissions = settings.object_value_or_create(PERMISSIONS).ok_or_else(refuse)?;
    made.extend(permissions.get(name).is_none().then(|| name.into()));
    let list = permissions.array_value_or_create(name).ok_or_else(refuse)?;
    match (
        list.elements().into_iter().find(|one| one.to_serde_value() == Some(rule.into())),
        is_added,
    ) {
        (Some(_), true) => {
            return Err(Error::Unusable(facts::guard_own_rule()));
        }
        (None, true) => _ = list.append(rule.into()),
        (found, false) => found.into_iter().for_each(|one| one.remove()),
    }
    let mut goes =
        |what: &str, is_empty: bool| is_empty && made.extract_if(.., |own| own == what).count() > 0;
    permissions
        .get(name)
        .filter(|_| goes(name, list.elements().is_empty()))
        .into_iter()
        .for_each(|key| key.remove());
    settings
        .get(PERMISSIONS)
        .filter(|_| goes(PERMISSIONS, permissions.properties().is_empty()))
        .into_iter()
        .for_each(|key| key.remove());
    edit.after = (!goes(FILE, settings.properties().is_empty())).then(|| format!("{mark}{root}"));
    Ok((edit, made))
}
