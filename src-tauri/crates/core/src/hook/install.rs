//! The one place where ctxscope writes to the client's files. All that is not ours stays as it was
//! written, down to its spacing, and none of it is shown.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use jsonc_parser::cst::{CstInputValue, CstNode, CstObject, CstRootNode};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::entry::{self, EVENTS, Program};
use crate::agents::claude::{Config, Folders};
use crate::error::At;
use crate::log::Logged;
use crate::store::{Stored, write_atomically};
use crate::{Error, Places, Result, say};

#[derive(Debug, Clone, Deserialize, TS)]
pub struct InstallOptions {
    /// None for all of the user's projects.
    pub project: Option<PathBuf>,
    /// False to uninstall.
    pub install: bool,
    pub replace_status_line: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Change {
    pub path: PathBuf,
    /// Each entry that comes or goes, after its sign. Empty if nothing needs to change.
    pub lines: Vec<String>,
    /// There is another status line, and it stays.
    pub keeps_status_line: bool,
    pub warnings: Vec<String>,
    #[serde(skip)]
    before: Option<Vec<u8>>,
    #[serde(skip)]
    after: String,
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

/// For a project the local file, because the entry holds a path that only this machine has.
pub(super) fn settings_file(places: &Places, project: Option<&Path>) -> Result<PathBuf> {
    Ok(match project {
        Some(project) => {
            dunce::canonicalize(project).at(project)?.join(".claude/settings.local.json")
        }
        None => places.claude().join("settings.json"),
    })
}

impl Change {
    /// `program` is the command line's absolute path.
    pub fn plan(places: &Places, options: &InstallOptions, program: &Path) -> Result<Self> {
        let path = settings_file(places, options.project.as_deref())?;
        let wanted = options.install.then(|| Program::at(places, program)).transpose()?;
        let before = read(&path)?;
        let (mark, root) = parse(&path, before.as_deref().unwrap_or_default())?;
        let settings = root.object_value_or_set();
        let mut lines = set_hooks(&settings, wanted.as_ref(), program).ok_or_else(|| {
            Error::file(&path, say!("its `hooks` are not in the form that the client uses, and were left as they are"))
        })?;
        let in_force = Config::read(places, options.project.as_deref());
        let is_foreign =
            |line: &Value| !line.is_null() && !entry::is_ours(line, "statusline", program);
        let keeps_status_line = options.install
            && !options.replace_status_line
            && in_force.get("/statusLine").is_some_and(is_foreign);
        let own = settings.get("statusLine");
        let present =
            own.as_ref().and_then(|own| own.value()?.to_serde_value()).unwrap_or_default();
        let mut replaced = None;
        match (wanted.map(|wanted| wanted.status_line()), own) {
            (Some(line), _)
                if keeps_status_line || entry::words(&line) == entry::words(&present) => {}
            (Some(line), own) => {
                replaced = Some(present).filter(is_foreign);
                lines.extend(
                    replaced.as_ref().map(|_| format!("- statusLine: {}", say!("your own"))),
                );
                lines.push(format!("+ statusLine: {}", entry::shown(&line)));
                match own {
                    Some(own) => own.set_value(input(&line)),
                    None => _ = settings.append("statusLine", input(&line)),
                }
            }
            (None, Some(own)) if entry::is_ours(&present, "statusline", program) => {
                lines.push(format!("- statusLine: {}", entry::shown(&present)));
                match Replaced::read(places)?.status_lines.get(&path) {
                    Some(theirs) => {
                        lines.push(format!("+ statusLine: {}", say!("your own")));
                        own.set_value(input(theirs));
                    }
                    None => own.remove(),
                }
            }
            (None, _) => {}
        }
        let is_disabled =
            options.install && in_force.get("/disableAllHooks") == Some(&Value::Bool(true));
        let warning = is_disabled.then(|| say!("Your settings have disableAllHooks, so neither the hook nor the status line will run."));
        let ending = if before.is_none() && !root.to_string().ends_with('\n') { "\n" } else { "" };
        let after = format!("{mark}{root}{ending}");
        Ok(Self {
            path,
            lines,
            keeps_status_line,
            warnings: warning.into_iter().collect(),
            before,
            after,
            replaced,
        })
    }

    /// Returns where the backup is, if there was a file to back up.
    pub fn apply(&self, places: &Places) -> Result<Option<PathBuf>> {
        if self.lines.is_empty() {
            return Ok(None);
        }
        if read(&self.path)? != self.before {
            return Err(Error::file(
                &self.path,
                say!("the file has changed since it was shown; try again"),
            ));
        }
        // Not beside the file, where git might commit it with its secrets.
        let name = crate::text::digest(&self.path.to_string_lossy());
        let mut backups =
            (1..).map(|n| places.data.join(format!("backups/settings-{name}-{n}.json")));
        let backup = self.before.as_ref().and_then(|_| backups.find(|backup| !backup.exists()));
        if let Some((backup, before)) = backup.as_ref().zip(self.before.as_ref()) {
            write_atomically(backup, before)?;
        }
        if let Some(theirs) = self.replaced.clone() {
            Replaced::change(places, |all| _ = all.status_lines.insert(self.path.clone(), theirs))?;
        }
        // Through a link, so that one into a repository of settings stays a link.
        let target = crate::paths::real(&self.path);
        let old = target.metadata().ok();
        write_atomically(&target, self.after.as_bytes())?;
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, chown};
                chown(&target, Some(old.uid()), Some(old.gid()))
                    .or_log("keeping the settings' owner");
            }
            fs::set_permissions(&target, old.permissions())
                .or_log("keeping the settings' permissions");
        }
        // What ours replaced is remembered for as long as ours stays.
        let stays = has_our_line(self.before.as_deref().unwrap_or_default())
            && has_our_line(self.after.as_bytes());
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

fn read(path: &Path) -> Result<Option<Vec<u8>>> {
    match path.metadata() {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Ok(None),
        Ok(about) if !about.is_file() => {
            Err(Error::file(path, say!("this is a pipe or a device, not a file")))
        }
        _ => fs::read(path).map(Some).at(path),
    }
}

/// The byte order mark, if there is one, and the rest. It must be strict JSON, as the client wants.
fn parse<'a>(path: &Path, bytes: &'a [u8]) -> Result<(&'a str, CstRootNode)> {
    let refuse = |line: usize| {
        Error::file(
            path,
            say!(
                "these settings cannot be read, at line {line}, and were left as they are",
                line = line
            ),
        )
    };
    let text = std::str::from_utf8(bytes).map_err(|_| refuse(1))?;
    let (mark, text) = text.split_at(text.len() - text.trim_start_matches('\u{feff}').len());
    if !text.trim().is_empty() {
        serde_json::from_str::<serde_json::Map<_, _>>(text)
            .map_err(|error| refuse(error.line()))?;
    }
    Ok((mark, CstRootNode::parse(text, &Default::default()).map_err(|_| refuse(1))?))
}

/// Leaves exactly one entry of ours for each event, or with no program none. Returns what changed.
fn set_hooks(
    settings: &CstObject,
    wanted: Option<&Program>,
    program: &Path,
) -> Option<Vec<String>> {
    let mut lines = Vec::new();
    let present =
        settings.get("hooks").map_or(Some(json!({})), |hooks| hooks.value()?.to_serde_value())?;
    present.as_object()?.values().try_for_each(|groups| groups.as_array().map(drop))?;
    for (event, matcher) in EVENTS {
        let groups = settings.object_value("hooks").and_then(|hooks| hooks.array_value(event));
        let groups = groups.map(|groups| groups.elements()).unwrap_or_default();
        let entries =
            |group: &CstNode| group.as_object()?.array_value("hooks").map(|hooks| hooks.elements());
        let ours: Vec<(&CstNode, CstNode, Value)> = (groups.iter())
            .flat_map(|group| {
                entries(group).unwrap_or_default().into_iter().map(move |node| (group, node))
            })
            .filter_map(|(group, node)| Some((group, node.clone(), node.to_serde_value()?)))
            .filter(|(.., value)| entry::is_ours(value, "hook", program))
            .collect();
        let hook = wanted.map(Program::hook);
        if ours.iter().map(|(.., value)| entry::words(value)).eq(hook.iter().map(entry::words)) {
            continue;
        }
        for (group, node, value) in ours {
            lines.push(format!("- {event}: {}", entry::shown(&value)));
            node.remove();
            if entries(group).is_some_and(|left| left.is_empty()) {
                group.clone().remove();
            }
        }
        let hooks = settings.object_value_or_set("hooks");
        if let Some(hook) = hook {
            lines.push(format!("+ {event}: {}", entry::shown(&hook)));
            let group = matcher.map_or(
                json!({ "hooks": [&hook] }),
                |matcher| json!({ "matcher": matcher, "hooks": [&hook] }),
            );
            hooks.array_value_or_set(event).append(input(&group));
        } else if hooks.array_value(event)?.elements().is_empty() {
            hooks.get(event)?.remove();
        }
        if hooks.properties().is_empty() {
            settings.get("hooks")?.remove();
        }
    }
    Some(lines)
}

fn input(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => CstInputValue::String(text.clone()),
        Value::Array(values) => CstInputValue::Array(values.iter().map(input).collect()),
        Value::Object(fields) => CstInputValue::Object(
            fields.iter().map(|(key, value)| (key.clone(), input(value))).collect(),
        ),
    }
}
