//! How ctxscope's hook runs inside Codex.

use std::path::Path;

use serde_json::Value;

use super::Codex;
use crate::agents::hooking::{
    Answer, Call, Form, HookHabits, Hooked, Intent, Moment, Site, Veto, added_context,
};
use crate::transcript::tool::patched_files;
use crate::{Places, facts};

/// The last two only bring a brief that came late.
const EVENTS: [(&str, Option<&str>); 5] = [
    ("PreToolUse", None),
    ("PreCompact", None),
    ("SessionStart", Some("compact")),
    ("UserPromptSubmit", None),
    ("PostToolUse", None),
];

impl Hooked for Codex {
    fn hook_site(&self, places: &Places, _project: Option<&Path>) -> Site {
        let step = facts::protection_codex_step();
        Site::new(super::home(places).join("hooks.json"), Form::Entries(&EVENTS), Some(step))
    }

    fn hook_habits(&self) -> HookHabits {
        HookHabits { lacks_read_tool: true, ..HookHabits::default() }
    }

    fn intent(&self, input: &Value) -> Intent {
        let text = input["tool_input"]["command"].as_str().unwrap_or_default();
        let name = input["tool_name"].as_str().unwrap_or_default();
        Intent {
            command: (name == "Bash").then(|| text.into()),
            edits: patched_files(text).map(String::from).collect(),
            server_tool: name.starts_with("mcp__").then(|| name.into()),
            reads: Vec::new(),
        }
    }

    fn veto(&self, veto: &Veto) -> String {
        veto.before_tool_use()
    }

    fn hear<'a>(&self, _places: &Places, event: &str, input: &'a Value) -> Option<Call<'a>> {
        let moment = match event {
            "PreCompact" => Moment::BeforeSummary,
            "SessionStart" if input["source"] == "compact" => Moment::Summarised,
            "UserPromptSubmit" => Moment::Prompt,
            "PreToolUse" => Moment::BeforeTool,
            "PostToolUse" => Moment::ToolResult,
            _ => return None,
        };
        Some(Call::at(moment, input))
    }

    /// Nothing can be added to its request for a summary, and trying makes the hook fail.
    fn answer(&self, call: &Call, answer: &Answer) -> String {
        if call.moment == Moment::BeforeSummary {
            String::new()
        } else {
            added_context(call, answer)
        }
    }
}
