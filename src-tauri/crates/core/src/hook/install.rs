//! Puts the hook into a client's files, or takes it out. Nothing of the user's in them is shown.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jsonc_parser::cst::CstObject;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::settings_file::{input, parse, set_hooks};
use crate::agents;
use crate::agents::hooking::entry::{self, Program};
use crate::agents::hooking::{Form, Site};
use crate::edit::Edit;
use crate::error::At;
use crate::store::Stored;
use crate::{Error, Locale, Places, Result, Text, facts};

#[derive(Debug, Clone, Deserialize, TS)]
pub struct InstallOptions {
    pub agent: String,
    /// None for all of the user's projects.
    pub project: Option<PathBuf>,
    /// False to uninstall.
    pub install: bool,
    pub replace_status_line: bool,
    /// That of the lines which show the change.
    pub locale: Locale,
}

#[derive(Debug, Clone, Default, Serialize, TS)]
pub struct Change {
    pub path: PathBuf,
    /// Each entry that comes or goes, after its sign. Empty if nothing needs to change.
    pub lines: Vec<String>,
    /// There is another status line, and it stays.
    pub keeps_status_line: bool,
    pub warnings: Vec<Text>,
    /// What the user must do afterwards.
    pub next_step: Option<Text>,
    #[serde(skip)]
    edit: Edit,
    #[serde(skip)]
    replaced: Option<Value>,
}

/// The status lines that ours took the place of, by settings file.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Replaced {
    status_lines: BTreeMap<PathBuf, Value>,
}

impl Stored for Replaced {
    const FILE: &str = "replaced.json";
    const VERSION: u64 = 1;
}

/// The copy of ctxscope that a file of its own runs. None if the file is somebody else's.
pub(super) fn program_in(text: &str) -> Option<String> {
    let quoted = |line: &str| {
        serde_json::Deserializer::from_str(&line[line.find("= \"").or(line.find(": \""))? + 1..])
            .into_iter::<String>()
            .next()?
            .ok()
    };
    let is_ours = |path: &String| {
        crate::paths::file_name(path).starts_with("ctxscope") && path.contains(['/', '\\'])
    };
    let program = |text: String| match text.contains(" hook --agent ") {
        true => shlex::split(&text)?.into_iter().next(),
        false => Some(text),
    };
    text.lines().filter_map(quoted).filter_map(program).find(is_ours)
}

impl Change {
    /// `program` is the command line's absolute path.
    pub fn plan(places: &Places, options: &InstallOptions, program: &Path) -> Result<Self> {
        let agent = agents::named(&options.agent)?;
        let habits = agent.hook_habits();
        if options.project.is_some() && !habits.has_status_line {
            return Err(Error::Unusable(facts::protection_all_or_none(agent.habits().name)));
        }
        let project = options
            .project
            .as_deref()
            .map(|project| dunce::canonicalize(project).at(project))
            .transpose()?;
        let site = agent.hook_site(places, project.as_deref());
        let wanted = options.install.then(|| Program::at(places, agent, program)).transpose()?;
        let is_off = options.install && site.is_off;
        let mut change = Self {
            edit: Edit::of(&site.file)?,
            path: site.file.clone(),
            warnings: is_off.then(facts::protection_hooks_off).into_iter().collect(),
            next_step: site.next_step.clone().filter(|_| options.install),
            ..Self::default()
        };
        let before = change.edit.before.clone().unwrap_or_default();
        match site.form {
            Form::OwnFile(text_for) => change.set_own_file(
                options.locale,
                wanted.map(|wanted| (text_for(&wanted.path), wanted.path)),
            )?,
            Form::Entries(events) => {
                let (mark, root) = parse(&change.path, &before, habits.allows_comments)?;
                let settings = root.object_value_or_set();
                change.lines = set_hooks(&settings, events, wanted.as_ref(), program)
                    .ok_or_else(|| Error::file(&change.path, facts::protection_odd_hooks()))?;
                if habits.has_status_line {
                    change.set_status_line(places, options, &site, &settings, (wanted, program))?;
                }
                let ending = if change.edit.before.is_none() && !root.to_string().ends_with('\n') {
                    "\n"
                } else {
                    ""
                };
                change.edit.after = Some(format!("{mark}{root}{ending}"));
            }
        }
        Ok(change)
    }

    /// `wanted` is its text, and the program that it runs.
    fn set_own_file(&mut self, locale: Locale, wanted: Option<(String, String)>) -> Result<()> {
        let before = self.edit.before.as_deref().map(String::from_utf8_lossy);
        let old = before.as_deref().map(program_in);
        match (&old, &wanted) {
            (Some(None), Some(_)) => {
                return Err(Error::file(&self.path, facts::protection_foreign_file()));
            }
            (_, Some((text, _))) if before.as_deref() == Some(text) => return Ok(()),
            _ => {}
        }
        let line = |sign, program: &str| {
            format!("{sign} {}", facts::protection_whole_file(program).worded(locale))
        };
        self.lines.extend(old.flatten().map(|program| line('-', &program)));
        self.lines.extend(wanted.as_ref().map(|(_, program)| line('+', program)));
        self.edit.after = wanted.map(|(text, _)| text);
        Ok(())
    }

    fn set_status_line(
        &mut self,
        places: &Places,
        options: &InstallOptions,
        site: &Site,
        settings: &CstObject,
        (wanted, program): (Option<Program>, &Path),
    ) -> Result<()> {
        let (lines, path) = (&mut self.lines, &self.path);
        let in_force = site.in_force.iter().find_map(|(_, settings)| settings.get("statusLine"));
        let is_foreign =
            |line: &Value| !line.is_null() && !entry::is_ours(line, "statusline", program);
        let keeps_status_line =
            options.install && !options.replace_status_line && in_force.is_some_and(is_foreign);
        let own = settings.get("statusLine");
        let present =
            own.as_ref().and_then(|own| own.value()?.to_serde_value()).unwrap_or_default();
        let mut replaced = None;
        match (wanted.map(|wanted| wanted.status_line()), own) {
            (Some(line), _)
                if keeps_status_line || entry::words(&line) == entry::words(&present) => {}
            (Some(line), own) => {
                replaced = Some(present).filter(is_foreign);
                lines.extend(replaced.as_ref().map(|_| {
                    format!(
                        "- statusLine: {}",
                        facts::protection_own_status_line().worded(options.locale)
                    )
                }));
                lines.push(format!("+ statusLine: {}", entry::shown(&line)));
                match own {
                    Some(own) => own.set_value(input(&line)),
                    None => _ = settings.append("statusLine", input(&line)),
                }
            }
            (None, Some(own)) if entry::is_ours(&present, "statusline", program) => {
                lines.push(format!("- statusLine: {}", entry::shown(&present)));
                match Replaced::read(places)?.status_lines.get(path) {
                    Some(theirs) => {
                        lines.push(format!(
                            "+ statusLine: {}",
                            facts::protection_own_status_line().worded(options.locale)
                        ));
                        own.set_value(input(theirs));
                    }
                    None => own.remove(),
                }
            }
            (None, _) => {}
        }
        (self.keeps_status_line, self.replaced) = (keeps_status_line, replaced);
        Ok(())
    }

    /// Returns where the backup is, if there was a file to back up.
    pub fn apply(&self, places: &Places) -> Result<Option<PathBuf>> {
        if self.lines.is_empty() {
            return Ok(None);
        }
        if let Some(theirs) = self.replaced.clone() {
            Replaced::change(places, |all| _ = all.status_lines.insert(self.path.clone(), theirs))?;
        }
        let backup = self.edit.apply(places)?;
        // What ours replaced is remembered for as long as ours stays.
        let stays = has_our_line(self.edit.before.as_deref().unwrap_or_default())
            && has_our_line(self.edit.after.as_deref().unwrap_or_default().as_bytes());
        if !stays
            && self.replaced.is_none()
            && Replaced::read(places)?.status_lines.contains_key(&self.path)
        {
            Replaced::change(places, |all| _ = all.status_lines.remove(&self.path))?;
        }
        Ok(backup)
    }
}

fn has_our_line(settings: &[u8]) -> bool {
    let settings: Value = serde_json::from_str(&crate::text::decode(settings)).unwrap_or_default();
    entry::words(&settings["statusLine"]).last().is_some_and(|verb| verb == "statusline")
}
