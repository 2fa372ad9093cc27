//! The entries by which the client's settings name this program, in each of their forms.

use std::path::Path;

use serde_json::{Value, json};

use crate::agents::claude::takes_hook_args;
use crate::{Error, Places, Result, System, paths, say};

/// Each event, and the matcher that it needs.
pub(super) const EVENTS: [(&str, Option<&str>); 4] = [
    ("PreCompact", None),
    ("SessionStart", Some("compact")),
    ("UserPromptSubmit", None),
    ("PostToolUse", None),
];

pub(super) struct Program {
    path: String,
    /// On Windows a hook may run in PowerShell, which cannot run a quoted path.
    avoids_shell: bool,
}

impl Program {
    pub fn at(places: &Places, path: &Path) -> Result<Self> {
        check_program(path)?;
        let is_windows = places.os == System::Windows;
        Ok(Self::new(&path.to_string_lossy(), is_windows, is_windows && takes_hook_args(places)))
    }

    fn new(path: &str, is_windows: bool, avoids_shell: bool) -> Self {
        // Git Bash takes forward slashes, and so does Windows itself.
        let path = if is_windows { path.replace('\\', "/") } else { path.to_owned() };
        Self { path, avoids_shell }
    }

    pub fn hook(&self) -> Value {
        match self.avoids_shell {
            true => json!({ "type": "command", "command": self.path, "args": ["hook"] }),
            false => self.through_shell("hook"),
        }
    }

    pub fn status_line(&self) -> Value {
        self.through_shell("statusline")
    }

    fn through_shell(&self, verb: &str) -> Value {
        json!({ "type": "command", "command": shlex::try_join([&*self.path, verb]).unwrap_or_default() })
    }
}

/// Whether it is there, and will stay.
pub(super) fn check_program(path: &Path) -> Result<()> {
    if is_in_disk_image(&path.to_string_lossy()) {
        return Err(Error::file(
            path,
            say!("this is inside the disk image; move ctxscope to Applications first"),
        ));
    }
    if !path.is_file() {
        return Err(Error::file(
            path,
            say!("the command line is not here; install ctxscope beside the app"),
        ));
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
pub(super) fn words(entry: &Value) -> Vec<String> {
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

pub(super) fn shown(entry: &Value) -> String {
    words(entry).join(" ")
}

/// The whole command is one word after this program, or after another copy of ctxscope.
pub(super) fn is_ours(entry: &Value, verb: &str, program: &Path) -> bool {
    matches!(&words(entry)[..], [path, own] if own == verb
        && (Path::new(path) == program || paths::file_name(path).starts_with("ctxscope")))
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
