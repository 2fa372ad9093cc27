//! How ctxscope's hook runs inside Copilot CLI. It compacts in the background, and does not say
//! when it has done.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::Copilot;
use crate::agents::hooking::{
    Answer, Call, Form, HookHabits, Hooked, Intent, Moment, Site, Veto, last_sign,
};
use crate::{Places, Result, facts};

const EVENTS: [(&str, Moment); 4] = [
    ("preCompact", Moment::BeforeSummary),
    ("userPromptSubmitted", Moment::Prompt),
    ("preToolUse", Moment::BeforeTool),
    ("postToolUse", Moment::ToolResult),
];

/// Its input does not name the event, so the command does. A hook that fails would stop every call.
fn file(program: &str) -> String {
    let hook = |(event, _): (&str, _)| {
        let rest = format!("hook --agent {} --event {event}", super::HABITS.id);
        let bash = format!("{} {rest} || true", shlex::try_quote(program).unwrap_or_default());
        let powershell =
            format!("try {{ & '{}' {rest} }} finally {{ exit 0 }}", program.replace('\'', "''"));
        (event.to_owned(), json!([{ "type": "command", "bash": bash, "powershell": powershell }]))
    };
    format!("{:#}\n", json!({ "version": 1, "hooks": Map::from_iter(EVENTS.map(hook)) }))
}

impl Hooked for Copilot {
    fn hook_habits(&self) -> HookHabits {
        HookHabits { writes_late: true, ..HookHabits::default() }
    }

    fn hook_site(&self, places: &Places, _project: Option<&Path>) -> Site {
        let step = facts::protection_restart();
        Site::new(super::home(places).join("hooks/ctxscope.json"), Form::OwnFile(file), Some(step))
    }

    fn intent(&self, input: &Value) -> Intent {
        Intent::of(super::event::TOOLS, &input["toolName"], &input["toolArgs"])
    }

    fn veto(&self, veto: &Veto) -> String {
        veto.as_permission().to_string()
    }

    fn hear<'a>(&self, places: &Places, event: &str, input: &'a Value) -> Option<Call<'a>> {
        let (_, moment) = EVENTS.into_iter().find(|(name, _)| *name == event)?;
        let id = input["sessionId"].as_str().filter(|id| !id.contains(['/', '\\', '.']))?;
        let session =
            super::home(places).join("session-state").join(id).join("events.jsonl").into();
        Some(Call { moment, session, input })
    }

    fn answer(&self, call: &Call, answer: &Answer) -> String {
        match call.moment == Moment::BeforeSummary || answer.text.is_empty() {
            true => String::new(),
            false => json!({ "additionalContext": answer.text }).to_string(),
        }
    }

    fn unannounced_compaction(&self, transcript: &Path, reach: u64) -> Result<Option<u64>> {
        last_sign(transcript, reach, &[r#""session.compaction_complete""#])
    }
}

impl crate::agents::permissions::Permissions for Copilot {}
