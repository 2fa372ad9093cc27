//! The one place where ctxscope writes to the client's files. All that is not ours stays as it was
//! written, down to its spacing.

use std::fs;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::error::At;
use crate::memory::{Config, changes};
use crate::store::write_atomically;
use crate::{Error, Places, Result, say};

/// Each event, and the matcher that it needs.
const EVENTS: [(&str, Option<&str>); 3] =
    [("PreCompact", None), ("SessionStart", Some("compact")), ("UserPromptSubmit", None)];

#[derive(Debug, Clone, Deserialize, TS)]
pub struct Wish {
    /// None for all of the user's projects.
    pub project: Option<PathBuf>,
    /// False to uninstall.
    pub install: bool,
    pub replace_status_line: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct Change {
    pub path: PathBuf,
    /// A diff of the file, with secrets masked. Empty if nothing needs to change.
    pub lines: Vec<String>,
    /// There is another status line, and it stays.
    pub keeps_status_line: bool,
    #[serde(skip)]
    before: Option<Vec<u8>>,
    #[serde(skip)]
    after: String,
}

type Fields = IndexMap<String, Box<RawValue>>;

impl Change {
    /// `program` is the command line's absolute path.
    pub fn plan(places: &Places, wish: &Wish, program: &Path) -> Result<Self> {
        // The local file, because the entry holds a path that only this machine has.
        let path = match &wish.project {
            Some(project) => {
                dunce::canonicalize(project).at(project)?.join(".claude/settings.local.json")
            }
            None => places.claude.join("settings.json"),
        };
        if wish.install && !program.is_file() {
            return Err(Error::file(
                program,
                say!("the command line is not here; install ctxscope beside the app"),
            ));
        }
        let before = read(&path)?;
        let old = crate::text::decode(before.as_deref().unwrap_or_default());
        let refuse = |error: serde_json::Error| {
            Error::file(
                &path,
                say!(
                    "these settings cannot be read, at line {line}, and were left as they are",
                    line = error.line()
                ),
            )
        };
        let mut fields: Fields =
            serde_json::from_str(if old.trim().is_empty() { "{}" } else { &old })
                .map_err(refuse)?;
        let original = as_value(&fields);
        let command = wish.install.then(|| quoted(program));
        set_hooks(&mut fields, command.as_deref()).map_err(|_| Error::file(&path, say!("its `hooks` are not in the form that the client uses, and were left as they are")))?;
        let in_force = Config::read(places, wish.project.as_deref());
        let is_foreign = |line: &Value| !line.is_null() && !is_ours(line, "statusline");
        let keeps_status_line = wish.install
            && !wish.replace_status_line
            && in_force.get("/statusLine").is_some_and(is_foreign);
        match command {
            Some(command) if !keeps_status_line => {
                let command = format!("{command} statusline");
                if original["statusLine"]["command"] != command {
                    fields.insert(
                        "statusLine".into(),
                        nested(&json!({ "type": "command", "command": command }), 1),
                    );
                }
            }
            None if is_ours(&original["statusLine"], "statusline") => {
                _ = fields.shift_remove("statusLine")
            }
            _ => {}
        }
        let after = serde_json::to_string_pretty(&fields).map_err(refuse)? + "\n";
        let lines = if as_value(&fields) == original {
            Vec::new()
        } else {
            changes(old.trim_end(), after.trim_end())
        };
        Ok(Self {
            lines: lines.iter().map(|line| crate::mask::secrets(line)).collect(),
            path,
            keeps_status_line,
            before,
            after,
        })
    }

    /// Returns where the backup is, if there was a file to back up.
    pub fn apply(&self) -> Result<Option<PathBuf>> {
        if self.lines.is_empty() {
            return Ok(None);
        }
        if read(&self.path)? != self.before {
            return Err(Error::file(
                &self.path,
                say!("the file has changed since it was shown; try again"),
            ));
        }
        // Through a link, so that one into a repository of settings stays a link.
        let target = dunce::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        let mut backups = (1..).map(|n| self.path.with_extension(format!("json.ctxscope-{n}.bak")));
        let backup = self.before.as_ref().and_then(|_| backups.find(|backup| !backup.exists()));
        if let Some((backup, before)) = backup.as_ref().zip(self.before.as_ref()) {
            write_atomically(backup, before)?;
        }
        let permissions = target.metadata().map(|about| about.permissions());
        write_atomically(&target, self.after.as_bytes())?;
        permissions.and_then(|permissions| fs::set_permissions(&target, permissions)).ok();
        Ok(backup)
    }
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

/// Leaves exactly one entry of ours for each event, or with no command none.
fn set_hooks(fields: &mut Fields, command: Option<&str>) -> serde_json::Result<()> {
    let mut events: IndexMap<String, Vec<Box<RawValue>>> =
        serde_json::from_str(fields.get("hooks").map_or("{}", |hooks| hooks.get()))?;
    let mut changed = false;
    for (event, matcher) in EVENTS {
        let wanted = command
            .map(|command| json!({ "type": "command", "command": format!("{command} hook") }));
        let groups = events.get(event).cloned().unwrap_or_default();
        let values: Vec<Value> = groups
            .iter()
            .map(|group| serde_json::from_str(group.get()))
            .collect::<serde_json::Result<_>>()?;
        let ours: Vec<&Value> = values
            .iter()
            .filter_map(|group| group["hooks"].as_array())
            .flatten()
            .filter(|hook| is_ours(hook, "hook"))
            .collect();
        if ours.iter().map(|hook| &hook["command"]).eq(wanted.iter().map(|hook| &hook["command"])) {
            continue;
        }
        let mut kept: Vec<Box<RawValue>> = groups
            .into_iter()
            .zip(values)
            .filter_map(|(raw, value)| without_ours(raw, value))
            .collect();
        kept.extend(wanted.map(|hook| {
            nested(
                &matcher.map_or(
                    json!({ "hooks": [&hook] }),
                    |matcher| json!({ "matcher": matcher, "hooks": [&hook] }),
                ),
                3,
            )
        }));
        if kept.is_empty() {
            events.shift_remove(event);
        } else {
            events.insert(event.into(), kept);
        }
        changed = true;
    }
    if changed && events.is_empty() {
        fields.shift_remove("hooks");
    } else if changed {
        // Written at its real depth, so that the groups that are kept as they were line up.
        let whole = serde_json::to_string_pretty(&IndexMap::from([("hooks", events)]))?;
        fields.extend(serde_json::from_str::<Fields>(&whole)?);
    }
    Ok(())
}

fn without_ours(raw: Box<RawValue>, mut group: Value) -> Option<Box<RawValue>> {
    let Some(hooks) = group
        .get_mut("hooks")
        .and_then(Value::as_array_mut)
        .filter(|hooks| hooks.iter().any(|hook| is_ours(hook, "hook")))
    else {
        return Some(raw);
    };
    hooks.retain(|hook| !is_ours(hook, "hook"));
    (!hooks.is_empty()).then(|| nested(&group, 3))
}

/// The whole command is this program and one word, wherever the program lies.
fn is_ours(entry: &Value, verb: &str) -> bool {
    let program =
        entry["command"].as_str().and_then(|command| command.strip_suffix(verb)?.strip_suffix(' '));
    program.is_some_and(|program| {
        let unquoted =
            ['"', '\''].iter().find_map(|quote| program.strip_prefix(*quote)?.strip_suffix(*quote));
        let path = unquoted.or((!program.contains(' ')).then_some(program));
        path.is_some_and(|path| {
            matches!(crate::paths::file_name(path), "ctxscope" | "ctxscope.exe")
        })
    })
}

/// For the shell that runs hooks, which on Windows is Git Bash and takes forward slashes.
fn quoted(program: &Path) -> String {
    let path = program.to_string_lossy();
    let path = if cfg!(windows) { path.replace('\\', "/") } else { path.into() };
    match path.contains(['$', '`', '"', '\\']) {
        true => format!("'{}'", path.replace('\'', r"'\''")),
        false => format!("\"{path}\""),
    }
}

/// Indented to stand at this depth.
fn nested(value: &Value, depth: usize) -> Box<RawValue> {
    let text = format!("{value:#}").replace('\n', &format!("\n{}", "  ".repeat(depth)));
    RawValue::from_string(text).or_else(|_| to_raw_value(value)).expect("a value is valid JSON")
}

fn as_value(fields: &Fields) -> Value {
    fields
        .iter()
        .map(|(key, raw)| (key.clone(), serde_json::from_str(raw.get()).unwrap_or(Value::Null)))
        .collect()
}
