//! Which of ctxscope's parts each agent has, where each is set up, and when each last ran.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::install::program_in;
use crate::agents::hooking::{Form, Site, entry};
use crate::agents::{self, Agent};
use crate::memory::Files;
use crate::paths::create_private_folder;
use crate::transcript::{Millis, written};
use crate::{Places, Text};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    Hook,
    StatusLine,
    Server,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Installed {
    pub agent: &'static str,
    pub agent_name: &'static str,
    pub part: Part,
    pub setups: Vec<Setup>,
    /// It is set up, in a way that can run.
    pub works: bool,
    /// In any project.
    pub last_ran: Option<Millis>,
    /// What the user must still do, while it has never run.
    pub next_step: Option<Text>,
    /// It can be installed for one project alone.
    pub by_project: bool,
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
    /// Among the agent's MCP servers.
    ServerList,
}

impl Part {
    fn trace(self, places: &Places, agent: &dyn Agent) -> PathBuf {
        places.cache.join(format!("hook/{self:?}.{}.ran", agent.habits().id))
    }

    /// Says whether that could be written.
    pub fn note_run(self, places: &Places, agent: &dyn Agent) -> bool {
        create_private_folder(&places.cache.join("hook")).is_ok()
            && std::fs::write(self.trace(places, agent), "\n").is_ok()
    }
}

/// For each agent that is on this machine, as a session in `project` would have them.
pub fn installed(places: &Places, project: Option<&Path>) -> Vec<Installed> {
    let of_agent = |agent: &'static dyn Agent| {
        let (site, habits) = (agent.hook_site(places, project), agent.hook_habits());
        let plugin = || site.plugin.clone().map(|file| Setup::Plugin { file });
        let mut parts: Vec<(Part, Vec<Setup>)> =
            vec![(Part::Hook, hooks(places, agent, &site).into_iter().chain(plugin()).collect())];
        if habits.has_status_line {
            let lines = site.in_force.iter().filter_map(|(file, settings)| {
                Some(setup(file, &entry::program_of(&settings["statusLine"], "statusline")?, false))
            });
            let listed = || agent.has_recall(places, project).then_some(Setup::ServerList);
            parts.extend([
                (Part::StatusLine, lines.collect()),
                (Part::Server, plugin().or_else(listed).into_iter().collect()),
            ]);
        }
        let is_here = habits.has_status_line
            || !parts[0].1.is_empty()
            || agent.roots(places).iter().any(|root| root.is_dir());
        let describe = |(part, mut setups): (Part, Vec<Setup>)| {
            // A project in the home folder shares the user's file.
            setups.dedup();
            for setup in &mut setups {
                if let Setup::Entry { file, project: own, .. } = setup {
                    *own = own_project(&site, file, project.filter(|_| habits.has_status_line));
                }
            }
            let last_ran =
                part.trace(places, agent).metadata().ok().map(|metadata| written(&metadata));
            let can_run =
                setups.iter().any(|setup| !matches!(setup, Setup::Entry { moved: true, .. }));
            Installed {
                agent: agent.habits().id,
                agent_name: agent.habits().name,
                works: can_run && (part == Part::Server || !site.is_off),
                next_step: site.next_step.clone().filter(|_| can_run && last_ran.is_none()),
                by_project: habits.has_status_line,
                last_ran,
                part,
                setups,
            }
        };
        parts.into_iter().filter(|_| is_here).map(describe).collect::<Vec<_>>()
    };
    agents::ALL.into_iter().flat_map(of_agent).collect()
}

fn own_project(site: &Site, file: &Path, project: Option<&Path>) -> Option<PathBuf> {
    project.filter(|_| file == site.file).map(PathBuf::from)
}

fn setup(file: &Path, program: &Path, outdated: bool) -> Setup {
    Setup::Entry { file: file.into(), moved: entry::has_moved(program), outdated, project: None }
}

fn hooks(places: &Places, agent: &dyn Agent, site: &Site) -> Vec<Setup> {
    match site.form {
        Form::OwnFile(text_for) => {
            let text = std::fs::read_to_string(&site.file).unwrap_or_default();
            let program = program_in(&text);
            program
                .map(|program| setup(&site.file, Path::new(&program), text_for(&program) != text))
                .into_iter()
                .collect()
        }
        Form::Entries(events) => {
            let alone = (!agent.hook_habits().has_status_line).then(|| {
                (site.file.clone(), Files::new(places, &places.home).settings(&site.file))
            });
            let in_file = |(file, settings): &(PathBuf, Value)| {
                let ours = |(event, _): &(&str, _)| {
                    entry::of_event(settings, event)
                        .into_iter()
                        .find_map(|hook| entry::program_of(hook, "hook"))
                };
                let programs: Vec<PathBuf> = events.iter().filter_map(ours).collect();
                Some(setup(file, programs.first()?, programs.len() < events.len()))
            };
            site.in_force.iter().chain(&alone).filter_map(in_file).collect()
        }
    }
}
