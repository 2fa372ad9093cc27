//! How ctxscope's hook runs inside Gemini CLI. No event tells of a compaction, so it is looked for.

use std::path::Path;

use serde_json::{Value, json};

use super::Gemini;
use crate::agents::hooking::{
    Answer, Call, Form, HookHabits, Hooked, Intent, Moment, Site, Veto, added_context, last_sign,
};
use crate::memory::Files;
use crate::{Places, Result, facts};

/// Only the first reaches the very next request in the middle of a task. What the next two add is stored.
const EVENTS: [(&str, Option<&str>); 4] =
    [("BeforeModel", None), ("BeforeAgent", None), ("AfterTool", None), ("BeforeTool", None)];

impl Hooked for Gemini {
    fn hook_habits(&self) -> HookHabits {
        HookHabits { allows_comments: true, ..HookHabits::default() }
    }

    fn hook_site(&self, places: &Places, _project: Option<&Path>) -> Site {
        let home = super::home(places);
        let file = home.join("settings.json");
        let is_off = Files::new(places, &home).settings(&file)["hooksConfig"]["enabled"] == false;
        Site {
            is_off,
            ..Site::new(file, Form::Entries(&EVENTS), Some(facts::protection_restart()))
        }
    }

    fn intent(&self, input: &Value) -> Intent {
        Intent::of(super::row::TOOLS, &input["tool_name"], &input["tool_input"])
    }

    fn veto(&self, veto: &Veto) -> String {
        json!({ "decision": veto.decision(), "reason": veto.reason, "systemMessage": veto.reason })
            .to_string()
    }

    fn hear<'a>(&self, _places: &Places, event: &str, input: &'a Value) -> Option<Call<'a>> {
        let moment = match event {
            "BeforeModel" => Moment::OneRequest,
            "BeforeAgent" => Moment::Prompt,
            "BeforeTool" => Moment::BeforeTool,
            "AfterTool" => Moment::ToolResult,
            _ => return None,
        };
        Some(Call::at(moment, input))
    }

    fn answer(&self, call: &Call, answer: &Answer) -> String {
        match call.input["llm_request"]["messages"].as_array() {
            Some(messages) if !answer.text.is_empty() => {
                let note = json!({ "role": "user", "content": answer.text });
                let request =
                    json!({ "messages": messages.iter().chain([&note]).collect::<Vec<_>>() });
                let output = json!({ "hookEventName": "BeforeModel", "llm_request": request });
                json!({ "hookSpecificOutput": output, "systemMessage": answer.news.unwrap_or_default() }).to_string()
            }
            _ => added_context(call, answer),
        }
    }

    /// Any rewriting of the history may be one.
    fn unannounced_compaction(&self, transcript: &Path, reach: u64) -> Result<Option<u64>> {
        last_sign(transcript, reach, &[r#""removeIds":"#, r#"{"$set":{"messages":"#])
    }
}
