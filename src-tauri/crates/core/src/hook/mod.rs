//! What ctxscope does inside Claude Code, if the user installs it there.
//!
//! Whatever a hook prints goes to the model. So it holds only what the user and the assistant said,
//! never a tool's output, and it is worded as fact: the client may take orders for an injection.

mod entry;
mod install;
mod status;

use std::fs::File;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::json;

pub use install::{Change, Wish};
pub use status::Status;

use crate::agents::claude::fresh_compaction;
use crate::error::At;
use crate::store::{create_private_folder, write_atomically};
use crate::survival::{NoteWish, Voice, handover_text, note_text, worth_keeping};
use crate::{Analysis, Marks, Places, Result, User, first_words, mask};

/// In bytes. The client's cap is 10,000 characters.
const LONGEST: usize = 6000;
/// How far back a compaction is looked for when no hook announced one.
const QUICK_LOOK: usize = 4 << 20;

#[derive(Deserialize)]
struct Input {
    hook_event_name: String,
    transcript_path: Option<PathBuf>,
    cwd: Option<String>,
    source: Option<String>,
    /// Set when a subagent compacts. The transcript named is then its parent's.
    agent_id: Option<String>,
}

/// What to print for a hook's input. Empty when there is nothing to say.
pub fn respond(places: &Places, input: &[u8]) -> Result<String> {
    let parsed = serde_json::from_str::<Input>(&crate::text::decode(input));
    let input = parsed.map_err(|error| {
        crate::Error::NotFound(format!("the input is not a hook's JSON: {error}"))
    })?;
    let transcript = input.transcript_path.as_deref().unwrap_or(Path::new(""));
    let event = input.hook_event_name.as_str();
    let context = match event {
        _ if input.agent_id.is_some() => String::new(),
        "PreCompact" => return before_compaction(places, transcript),
        "SessionStart" if input.source.as_deref() == Some("compact") => {
            let marks = Marks::load(places)?;
            let pins = marks.pins_around(&input.cwd.unwrap_or_default());
            listed(
                "The user has pinned these statements from earlier in this project. They still hold:",
                &pins,
            )
        }
        "UserPromptSubmit" if transcript.exists() => losses(places, transcript)?,
        _ => String::new(),
    };
    let output =
        json!({ "hookSpecificOutput": { "hookEventName": event, "additionalContext": context } });
    Ok(if context.is_empty() { context } else { format!("{output}\n") })
}

fn before_compaction(places: &Places, transcript: &Path) -> Result<String> {
    let analysis = Analysis::open(&transcript.into(), &User::load(places))?;
    let session = &analysis.session;
    // What is saved is a help; the summary's instructions go out even if saving fails.
    touch(&marker(places, transcript, "expected")).ok();
    let name = format!("{}-{}.md", session.about.id, session.compactions.len() + 1);
    let note = format!("<!-- ctxscope hand-over, format 1 -->\n{}", handover_text(&analysis));
    write_atomically(&places.data.join("handovers").join(name), note.as_bytes()).ok();
    let (rules, tasks) = worth_keeping(&analysis);
    let rules = rules.iter().map(|rule| format!("The user's rule: {rule}"));
    let lines: Vec<String> =
        rules.chain(tasks.iter().map(|task| format!("Open task: {task}"))).collect();
    Ok(listed(
        "These were said in the conversation and are still needed. A complete summary has each of them, with its conditions, numbers and reasons:",
        &lines,
    ))
}

/// The user's own words that are missing after a compaction, the first time they are asked for.
fn losses(places: &Places, transcript: &Path) -> Result<String> {
    let expected = marker(places, transcript, "expected");
    let Some(offset) =
        fresh_compaction(transcript, if expected.exists() { usize::MAX } else { QUICK_LOOK })?
    else {
        std::fs::remove_file(expected).ok();
        return Ok(String::new());
    };
    std::fs::remove_file(expected).ok();
    if !touch(&marker(places, transcript, &offset.to_string()))? {
        return Ok(String::new());
    }
    let analysis = Analysis::open(&transcript.into(), &User::load(places))?;
    Ok(note_text(&analysis, &NoteWish::default(), Voice::Hook, LONGEST)?.0)
}

/// As many of the lines as fit, in order.
fn listed(lead: &str, lines: &[impl AsRef<str>]) -> String {
    let mut text = format!("{lead}\n");
    let mut left_out = 0;
    for line in lines {
        let line = format!("- {}\n", first_words(&mask::secrets(line.as_ref()), 420));
        match text.len() + line.len() <= LONGEST - 40 {
            true => text += &line,
            false => left_out += 1,
        }
    }
    text.extend((left_out > 0).then(|| format!("({left_out} more did not fit.)\n")));
    if lines.is_empty() { String::new() } else { text }
}

fn marker(places: &Places, transcript: &Path, what: &str) -> PathBuf {
    places.cache.join("hook").join(format!("{:x}.{what}", crate::text::key(transcript)))
}

/// Makes an empty file, and says whether it is new.
fn touch(path: &Path) -> Result<bool> {
    create_private_folder(path.parent().unwrap_or(path))?;
    match File::create_new(path) {
        Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => Ok(false),
        made => made.map(|_| true).at(path),
    }
}
