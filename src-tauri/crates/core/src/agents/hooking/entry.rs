//! The entries by which the client's settings name this program, in each of their forms.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::agents::{ALL, Agent};
use crate::{Error, Places, Result, System, facts, paths};

pub(crate) struct Program {
    pub path: String,
    /// What follows `hook`. The first agent is the one that needs no naming.
    arguments: Vec<&'static str>,
    /// On Windows a hook may run in PowerShell, which cannot run a quoted path.
    avoids_shell: bool,
}

impl Program {
    pub fn at(places: &Places, agent: &dyn Agent, path: &Path) -> Result<Self> {
        check_program(path)?;
        let is_windows = places.os == System::Windows;
        let id = agent.habits().id;
        Ok(Self {
            arguments: if id == ALL[0].habits().id { Vec::new() } else { vec!["--agent", id] },
            ..Self::new(
                &path.to_string_lossy(),
                is_windows,
                is_windows && agent.takes_hook_args(places),
            )
        })
    }

    fn new(path: &str, is_windows: bool, avoids_shell: bool) -> Self {
        // Git Bash takes forward slashes, and so does Windows itself.
        let path = if is_windows { path.replace('\\', "/") } else { path.to_owned() };
        Self { path, arguments: Vec::new(), avoids_shell }
    }

    pub fn hook(&self) -> Value {
        match self.avoids_shell {
            true => json!({ "type": "command", "command": self.path, "args": ["hook"] }),
            false => self.through_shell(&[&["hook"], &self.arguments[..]].concat()),
        }
    }

    pub fn status_line(&self) -> Value {
        self.through_shell(&["statusline"])
    }

    fn through_shell(&self, words: &[&str]) -> Value {
        let words = [&*self.path].into_iter().chain(words.iter().copied());
        json!({ "type": "command", "command": shlex::try_join(words).unwrap_or_default() })
    }
}

/// Whether it is there, and will stay.
pub(crate) fn check_program(path: &Path) -> Result<()> {
    if is_in_disk_image(&path.to_string_lossy()) {
        return Err(Error::file(path, facts::error_in_disk_image()));
    }
    if !path.is_file() {
        return Err(Error::file(path, facts::error_no_command_line()));
    }
    Ok(())
}

/// Such a path is gone once the image is ejected.
fn is_in_disk_image(path: &str) -> bool {
    path.starts_with("/Volumes/")
        && path.split('/').nth(3).is_some_and(|name| name.ends_with(".app"))
        || path.contains("/AppTranslocation/")
}

/// The program that an entry runs, and its arguments.
pub(crate) fn words(entry: &Value) -> Vec<String> {
    let command = entry["command"].as_str().unwrap_or_default();
    match entry["args"].as_array() {
        Some(args) => [command]
            .into_iter()
            .chain(args.iter().filter_map(Value::as_str))
            .map(String::from)
            .collect(),
        None => shlex::split(command).unwrap_or_default(),
    }
}

pub(crate) fn shown(entry: &Value) -> String {
    words(entry).join(" ")
}

/// The whole command is this program or another copy of ctxscope, one word, and perhaps an agent.
pub(crate) fn is_ours(entry: &Value, verb: &str, program: &Path) -> bool {
    matches!(&words(entry)[..], [path, own, rest @ ..] if own == verb
        && (rest.is_empty() || rest.len() == 2 && rest[0] == "--agent")
        && (Path::new(path) == program || paths::file_name(path).starts_with("ctxscope")))
}

/// The entries of one event in a settings file.
pub(crate) fn of_event<'a>(settings: &'a Value, event: &str) -> Vec<&'a Value> {
    let groups = settings["hooks"][event].as_array().into_iter().flatten();
    groups.flat_map(|group| group["hooks"].as_array()).flatten().collect()
}

/// The copy of ctxscope that an entry runs with this verb, if it is ours.
pub(crate) fn program_of(entry: &Value, verb: &str) -> Option<PathBuf> {
    let own = std::env::current_exe().unwrap_or_default();
    words(entry).first().filter(|_| is_ours(entry, verb, &own)).map(PathBuf::from)
}

pub(crate) fn has_moved(program: &Path) -> bool {
    program.is_absolute() && !program.exists()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_gets_args_where_the_client_has_them_and_every_form_is_ours() {
        let hook = |has_args| Program::new(r"C:\Program Files\ctxscope.exe", true, has_args).hook();
        let (new, old) = (hook(true), hook(false));
        assert_eq!(
            (&new["args"], &old["command"]),
            (&json!(["hook"]), &json!("'C:/Program Files/ctxscope.exe' hook"))
        );
        let released = json!({ "command": "\"/my apps/ctxscope\" hook" });
        assert!([new, old, released].iter().all(|entry| is_ours(entry, "hook", Path::new("/x"))));
        assert!(!is_ours(
            &json!({ "command": "ctxscope hook | tee log" }),
            "hook",
            Path::new("/x")
        ));
    }

    #[test]
    fn a_mounted_image_is_told_from_another_disk() {
        assert!(is_in_disk_image("/Volumes/ctxscope/ctxscope.app/Contents/MacOS/ctxscope"));
        assert!(!is_in_disk_image(
            "/Volumes/Big/Applications/ctxscope.app/Contents/MacOS/ctxscope"
        ));
    }
}
