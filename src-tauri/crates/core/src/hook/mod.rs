//! What ctxscope does inside an agent, if the user installs it there.
//!
//! Whatever a hook prints goes to the model. So it holds only what the user and the assistant said,
//! never a tool's output, and it is worded as fact: the client may take orders for an injection.

mod briefing;
pub mod command_line;
mod install;
mod markers;
mod parts;
pub(crate) mod settings_file;
mod status;
mod steps;
mod vetoes;

use std::io::Write;

use serde_json::Value;

pub use briefing::Briefing;
pub use install::{Change, InstallOptions};
pub use parts::{Installed, Part, installed};
pub use status::Status;

use crate::agents::Agent;
use crate::agents::asking::IS_QUESTION;
use crate::agents::hooking::{Answer, Moment};
use crate::error::At;
use crate::transcript::SessionKey;
use crate::{Error, Masked, Places, Result, facts};
use steps::Steps;

/// Is given a session and a compaction's index, and must not wait for the brief.
pub type StartBrief<'a> = &'a dyn Fn(&SessionKey, usize) -> std::io::Result<()>;

/// Writes the answer to a hook's input, or nothing when there is nothing to say. `event` is for
/// an agent whose input does not name it.
pub fn respond(
    places: &Places,
    (agent, event): (&dyn Agent, Option<&str>),
    input: &[u8],
    out: &mut dyn Write,
    start_brief: StartBrief,
) -> Result<()> {
    let refuse = |cause: &str| Error::Unusable(facts::error_not_hook_input(cause));
    let input: Value = serde_json::from_str(&crate::text::decode(input))
        .map_err(|error| refuse(&error.to_string()))?;
    let event = event
        .or(input["hook_event_name"].as_str())
        .ok_or_else(|| refuse("it has no hook_event_name"))?;
    let Some(call) =
        agent.hear(places, event, &input).filter(|_| places.variable(IS_QUESTION).is_none())
    else {
        return Ok(());
    };
    let can_write = Part::Hook.note_run(places, agent);
    if call.moment == Moment::BeforeTool {
        return out
            .write_all(vetoes::before_tool(places, agent, &call)?.as_bytes())
            .at("standard output".as_ref());
    }
    let give = |text: &Masked| {
        let briefing = Briefing::of(places, &call.session);
        // Before a summary no client shows anything to the user.
        let news = (call.moment != Moment::BeforeSummary).then(|| briefing.take_news()).flatten();
        let news = news.map(|news| news.worded(crate::User::load(places).settings.locale()));
        let has_more = briefing.is_pending();
        let printed = text
            .shaped(|text| agent.answer(&call, &Answer { text, news: news.as_deref(), has_more }));
        out.write_all(printed.as_bytes()).and_then(|()| out.flush()).at("standard output".as_ref())
    };
    let folder = input["cwd"].as_str().unwrap_or_default();
    let steps = Steps { places, agent, session: &call.session, folder, start_brief };
    match call.moment {
        Moment::BeforeSummary => steps.before_summary(give),
        Moment::FirstRequest => steps.first_request(give),
        Moment::Summarised => steps.in_one_step(call.moment, give),
        Moment::BeforeTool => Ok(()),
        _ if !call.session.path.exists() => Ok(()),
        Moment::Prompt if agent.hook_habits().has_first_step => steps.at_prompt(can_write, give),
        // With no place to note that it was given, every call would get the answer.
        _ if !can_write => Ok(()),
        Moment::ToolResult if agent.hook_habits().has_first_step => {
            steps.at_tool_result(input["tool_name"].as_str().unwrap_or_default(), give)
        }
        Moment::OneRequest | Moment::Prompt | Moment::ToolResult => {
            steps.in_one_step(call.moment, give)
        }
    }
}
