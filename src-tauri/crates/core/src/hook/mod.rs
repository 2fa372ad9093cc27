//! What ctxscope does inside Claude Code, if the user installs it there.
//!
//! Whatever a hook prints goes to the model. So it holds only what the user and the assistant said,
//! never a tool's output, and it is worded as fact: the client may take orders for an injection.

mod briefing;
pub mod command_line;
mod entry;
mod install;
mod markers;
mod parts;
mod status;
mod steps;

use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::json;

pub use briefing::Briefing;
pub use install::{Change, InstallOptions};
pub use parts::{Installed, Part, installed};
pub use status::Status;

use crate::agents::claude::{Config, runs_as_plugin};
use crate::error::At;
use crate::{Error, Masked, Places, Result};
use steps::Steps;

#[derive(Deserialize)]
struct Input {
    hook_event_name: String,
    transcript_path: Option<PathBuf>,
    cwd: Option<String>,
    source: Option<String>,
    tool_name: Option<String>,
    /// Set inside a subagent. The transcript named is then its parent's.
    agent_id: Option<String>,
}

/// Writes the answer to a hook's input, or nothing when there is nothing to say. `start_brief` is
/// given a transcript and its number of compactions, and must not wait for the brief.
pub fn respond(
    places: &Places,
    input: &[u8],
    out: &mut dyn Write,
    start_brief: &dyn Fn(&Path, usize) -> std::io::Result<()>,
) -> Result<()> {
    let parsed = serde_json::from_str::<Input>(&crate::text::decode(input));
    let input = parsed
        .map_err(|error| Error::Unusable(format!("the input is not a hook's JSON: {error}")))?;
    let (transcript, event) =
        (input.transcript_path.as_deref().unwrap_or(Path::new("")), &*input.hook_event_name);
    if input.agent_id.is_some() || is_second(places, &input) {
        return Ok(());
    }
    let can_write = Part::Hook.note_run(places);
    let mut print = |text: &Masked| {
        out.write_all(text.as_bytes()).and_then(|()| out.flush()).at("standard output".as_ref())
    };
    let give = |context: &Masked| {
        let news = Briefing::of(places, transcript).take_news();
        let output = |context: &str| {
            let mut output = json!({});
            if !context.is_empty() {
                output["hookSpecificOutput"] =
                    json!({ "hookEventName": event, "additionalContext": context });
            }
            // The client shows this to the user, and not to the model.
            news.iter().for_each(|news| output["systemMessage"] = json!(news));
            format!("{output}\n")
        };
        if context.is_empty() && news.is_none() { Ok(()) } else { print(&context.shaped(output)) }
    };
    let steps = Steps { places, transcript, folder: input.cwd.as_deref().unwrap_or_default() };
    match event {
        "PreCompact" => print(&steps.before_summary(start_brief)),
        "SessionStart" if input.source.as_deref() == Some("compact") => steps.first_request(give),
        "UserPromptSubmit" if transcript.exists() => steps.at_prompt(can_write, give),
        // With no place to note that it was given, every tool result would get the answer.
        "PostToolUse" if transcript.exists() && can_write => {
            steps.at_tool_result(input.tool_name.as_deref().unwrap_or_default(), give)
        }
        _ => Ok(()),
    }
}

/// The plugin's hook leaves an event to the one that `hook install` set up.
fn is_second(places: &Places, input: &Input) -> bool {
    let project = places
        .variable("CLAUDE_PROJECT_DIR")
        .map(Path::new)
        .or(input.cwd.as_deref().map(Path::new));
    runs_as_plugin(places)
        && parts::hook_entries(&Config::read(places, project), &input.hook_event_name)
            .iter()
            .any(parts::Setup::can_run)
}
