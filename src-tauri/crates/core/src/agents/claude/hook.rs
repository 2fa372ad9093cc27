//! How ctxscope's hook runs inside Claude Code.

use std::path::Path;

use serde_json::Value;

use super::{Claude, Config, Folders, caller, runs_as_plugin, tail};
use crate::agents::hooking::{
    Answer, Call, Form, HookHabits, Hooked, Intent, Moment, Site, Veto, added_context, entry,
};
use crate::transcript::SessionKey;
use crate::{Places, Result};

const EVENTS: [(&str, Option<&str>); 5] = [
    ("PreCompact", None),
    ("SessionStart", Some("compact")),
    ("UserPromptSubmit", None),
    ("PreToolUse", Some("Bash|PowerShell|mcp__.*")),
    ("PostToolUse", None),
];

impl Hooked for Claude {
    fn hook_habits(&self) -> HookHabits {
        HookHabits { has_status_line: true, has_first_step: true, ..HookHabits::default() }
    }

    /// For a project the local file, because the entry holds a path that only this machine has.
    fn hook_site(&self, places: &Places, project: Option<&Path>) -> Site {
        let config = Config::read(places, project);
        let file = project.map_or(places.claude().join("settings.json"), |project| {
            project.join(".claude/settings.local.json")
        });
        Site {
            in_force: config
                .files()
                .map(|(file, settings)| (file.into(), settings.clone()))
                .collect(),
            plugin: config.our_plugin().map(Into::into),
            is_off: config.get("/disableAllHooks") == Some(&Value::Bool(true)),
            ..Site::new(file, Form::Entries(&EVENTS), None)
        }
    }

    fn takes_hook_args(&self, places: &Places) -> bool {
        caller::takes_hook_args(places)
    }

    fn intent(&self, input: &Value) -> Intent {
        let name = input["tool_name"].as_str().unwrap_or_default();
        let command = input["tool_input"]["command"]
            .as_str()
            .filter(|_| ["Bash", "PowerShell"].contains(&name));
        Intent {
            command: command.map(String::from),
            server_tool: name.starts_with("mcp__").then(|| name.into()),
            ..Intent::default()
        }
    }

    fn veto(&self, veto: &Veto) -> String {
        veto.before_tool_use()
    }

    fn is_unattended(&self, transcript: &Path) -> Result<Option<bool>> {
        tail::is_unattended(transcript).map(Some)
    }

    fn hear<'a>(&self, places: &Places, event: &str, input: &'a Value) -> Option<Call<'a>> {
        let moment = match event {
            "PreCompact" => Moment::BeforeSummary,
            "SessionStart" if input["source"] == "compact" => Moment::FirstRequest,
            "UserPromptSubmit" => Moment::Prompt,
            "PreToolUse" => {
                return (!is_second(places, event, input))
                    .then(|| Call::at(Moment::BeforeTool, input));
            }
            "PostToolUse" => Moment::ToolResult,
            _ => return None,
        };
        // Inside a subagent, the transcript named is its parent's.
        (input["agent_id"].is_null() && !is_second(places, event, input))
            .then(|| Call::at(moment, input))
    }

    fn answer(&self, call: &Call, answer: &Answer) -> String {
        match call.moment {
            Moment::BeforeSummary => answer.text.into(),
            Moment::FirstRequest
            | Moment::Summarised
            | Moment::OneRequest
            | Moment::Prompt
            | Moment::BeforeTool
            | Moment::ToolResult => added_context(call, answer),
        }
    }

    fn unannounced_compaction(&self, transcript: &Path, reach: u64) -> Result<Option<u64>> {
        tail::fresh_compaction(transcript, reach)
    }

    fn calling_session(&self, places: &Places, meta: &Value) -> Option<SessionKey> {
        caller::calling_session(places, meta["claudecode/toolUseId"].as_str())
    }
}

/// The plugin's hook leaves an event to the one that `hook install` set up.
fn is_second(places: &Places, event: &str, input: &Value) -> bool {
    let project = places
        .variable("CLAUDE_PROJECT_DIR")
        .map(Path::new)
        .or(input["cwd"].as_str().map(Path::new));
    let can_run = |hook: &&Value| {
        entry::program_of(hook, "hook").is_some_and(|program| !entry::has_moved(&program))
    };
    runs_as_plugin(places)
        && Config::read(places, project)
            .files()
            .any(|(_, settings)| entry::of_event(settings, event).iter().any(can_run))
}
