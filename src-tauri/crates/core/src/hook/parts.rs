//! Which of ctxscope's parts Claude Code has, where each is set up, and when each last ran.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::entry;
use crate::Places;
use crate::agents::claude::Config;
use crate::paths::create_private_folder;
use crate::transcript::{Millis, written};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    Hook,
    StatusLine,
    Server,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Installed {
    pub part: Part,
    pub setups: Vec<Setup>,
    /// It is set up, in a way that can run.
    pub works: bool,
    /// In any project.
    pub last_ran: Option<Millis>,
}

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
#[serde(tag = "by", rename_all = "kebab-case")]
pub enum Setup {
    /// `moved`: the program is no longer where the entry says. `outdated`: an earlier release
    /// installed it, so it lacks an event. `project`: the folder that it is for, if not for all.
    Entry {
        file: PathBuf,
        moved: bool,
        outdated: bool,
        project: Option<PathBuf>,
    },
    Plugin {
        file: PathBuf,
    },
    /// With `claude mcp add`, or in `.mcp.json`.
    ServerList,
}

impl Part {
    fn trace(self, places: &Places) -> PathBuf {
        places.cache.join(format!("hook/{self:?}.ran"))
    }

    /// Says whether that could be written.
    pub fn note_run(self, places: &Places) -> bool {
        create_private_folder(&places.cache.join("hook")).is_ok()
            && std::fs::write(self.trace(places), "\n").is_ok()
    }
}

/// As a session in `project` would have them.
pub fn installed(places: &Places, project: Option<&Path>) -> Vec<Installed> {
    let mut config = Config::read(places, project);
    let is_listed = config.has_our_server(places, project);
    let plugin = || config.our_plugin().map(|file| Setup::Plugin { file: file.into() });
    let is_off = config.get("/disableAllHooks") == Some(&Value::Bool(true));
    let parts: [(Part, Vec<Setup>); 3] = [
        (Part::Hook, hook_entries(&config, "SessionStart").into_iter().chain(plugin()).collect()),
        (
            Part::StatusLine,
            entries(&config, "statusline", |settings| vec![&settings["statusLine"]]),
        ),
        (
            Part::Server,
            plugin().into_iter().chain(is_listed.then_some(Setup::ServerList)).collect(),
        ),
    ];
    let describe = |(part, setups): (Part, Vec<Setup>)| Installed {
        works: setups.iter().any(Setup::can_run) && (part == Part::Server || !is_off),
        last_ran: part.trace(places).metadata().ok().map(|about| written(&about)),
        part,
        setups,
    };
    parts.map(describe).into()
}

impl Setup {
    pub(super) fn can_run(&self) -> bool {
        !matches!(self, Self::Entry { moved: true, .. })
    }
}

pub(super) fn hook_entries(config: &Config, event: &str) -> Vec<Setup> {
    entries(config, "hook", |settings| of_event(settings, event))
}

fn of_event<'a>(settings: &'a Value, event: &str) -> Vec<&'a Value> {
    let groups = settings["hooks"][event].as_array().into_iter().flatten();
    groups.flat_map(|group| group["hooks"].as_array()).flatten().collect()
}

fn entries(config: &Config, verb: &str, pick: impl Fn(&Value) -> Vec<&Value>) -> Vec<Setup> {
    let own = std::env::current_exe().unwrap_or_default();
    let setup = |(file, settings): (&Path, &Value)| {
        let ours = pick(settings).into_iter().find(|entry| entry::is_ours(entry, verb, &own))?;
        let program = PathBuf::from(entry::words(ours).first()?);
        let lacks = |(event, _): &(&str, _)| {
            !of_event(settings, event).iter().any(|entry| entry::is_ours(entry, verb, &own))
        };
        let is_local = file.ends_with(".claude/settings.local.json");
        Some(Setup::Entry {
            file: file.into(),
            moved: program.is_absolute() && !program.exists(),
            outdated: verb == "hook" && entry::EVENTS.iter().any(lacks),
            project: file.ancestors().nth(2).filter(|_| is_local).map(PathBuf::from),
        })
    };
    let mut all: Vec<Setup> = config.files().filter_map(setup).collect();
    // A project in the home folder shares the user's file.
    all.dedup();
    all
}
