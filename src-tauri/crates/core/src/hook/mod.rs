//! What ctxscope does inside Claude Code, if the user installs it there.
//!
//! Whatever a hook prints goes to the model. So it holds only what the user and the assistant said,
//! never a tool's output, and it is worded as fact: the client may take orders for an injection.

pub mod command_line;
mod entry;
mod install;
mod parts;
mod status;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::json;

pub use install::{Change, Wish};
pub use parts::{Installed, Part, installed};
pub use status::Status;

use crate::agents::claude::{Config, fresh_compaction, runs_as_plugin};
use crate::error::At;
use crate::marks::Marked;
use crate::store::{create_private_folder, write_atomically};
use crate::survival::{handover_text, hook_note, worth_keeping};
use crate::{Analysis, Error, Places, Result, User, first_words, mask};

/// In characters. Past 10,000 the client gives the model only the first 2,000.
const LONGEST: usize = 9600;
/// In bytes: what is added to the request for a summary.
const LONGEST_BRIEF: usize = 6000;
/// In tokens.
const USUAL_BUDGET: u32 = 1500;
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

/// Writes the answer to a hook's input, or nothing when there is nothing to say.
pub fn respond(places: &Places, input: &[u8], out: &mut dyn Write) -> Result<()> {
    let parsed = serde_json::from_str::<Input>(&crate::text::decode(input));
    let input = parsed
        .map_err(|error| Error::Unusable(format!("the input is not a hook's JSON: {error}")))?;
    let (transcript, event) =
        (input.transcript_path.as_deref().unwrap_or(Path::new("")), &*input.hook_event_name);
    if input.agent_id.is_some() || is_second(places, &input) {
        return Ok(());
    }
    let can_write = Part::Hook.note_run(places);
    let mut print = |text: &str| {
        out.write_all(text.as_bytes()).and_then(|()| out.flush()).at("standard output".as_ref())
    };
    let mut give = |context: &str| {
        let output = json!({ "hookSpecificOutput": { "hookEventName": event, "additionalContext": context } });
        if context.is_empty() { Ok(()) } else { print(&format!("{output}\n")) }
    };
    match event {
        "PreCompact" => print(&before_compaction(places, transcript)?),
        "SessionStart" if input.source.as_deref() == Some("compact") => {
            give(&after_compaction(places, transcript, input.cwd.as_deref().unwrap_or_default()))
        }
        "UserPromptSubmit" if transcript.exists() => {
            still_missing(places, transcript, can_write, give)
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

fn before_compaction(places: &Places, transcript: &Path) -> Result<String> {
    let analysis = Analysis::open(&transcript.into(), &User::load(places))?;
    let session = &analysis.session;
    // What is saved is a help; the summary's instructions go out even if saving fails.
    touch(&marker(places, transcript, "expected")).ok();
    let is_plain = |c: &char| c.is_ascii_alphanumeric() || "-_".contains(*c);
    let id: String = session.about.id.chars().filter(is_plain).take(100).collect();
    let name = format!("{id}-{}.md", session.compactions.len() + 1);
    let note = format!("<!-- ctxscope hand-over, format 1 -->\n{}", handover_text(&analysis));
    write_atomically(&places.data.join("handovers").join(name), note.as_bytes()).ok();
    let (rules, tasks) = worth_keeping(&analysis);
    let rules = rules.iter().map(|rule| format!("The user's rule: {rule}"));
    let lines: Vec<String> =
        rules.chain(tasks.iter().map(|task| format!("Open task: {task}"))).collect();
    Ok(listed(
        "These were said in the conversation and are still needed. A complete summary has each of them, with its conditions, numbers and reasons:",
        &lines,
        LONGEST_BRIEF,
    ))
}

/// The pins and the user's words. The summary is not on disk yet, so none is taken to be in it.
fn after_compaction(places: &Places, transcript: &Path, folder: &str) -> String {
    let user = User::load(places);
    let (pins, budget) = (user.marks.pins_around(folder), budget(&user));
    let lead =
        "The user has pinned these statements from earlier in this project. They still hold:";
    let pinned = listed(lead, &pins, LONGEST_BRIEF);
    // The pins go out even if the transcript cannot be read.
    let Ok(analysis) = Analysis::open(&transcript.into(), &user) else { return pinned };
    let tokens = budget.saturating_sub(analysis.tokenizer().estimate(&pinned));
    hook_note(&analysis, Some(&Marked::of(&pins)), tokens, LONGEST - pinned.len()) + &pinned
}

fn budget(user: &User) -> u32 {
    user.settings.hook_budget.unwrap_or(USUAL_BUDGET)
}

/// Gives what neither the summary nor the earlier hook has, once for each compaction.
fn still_missing(
    places: &Places,
    transcript: &Path,
    can_write: bool,
    give: impl FnOnce(&str) -> Result<()>,
) -> Result<()> {
    let expected = marker(places, transcript, "expected");
    // Where nothing can be written, no compaction could be announced.
    let reach = if expected.exists() || !can_write { usize::MAX } else { QUICK_LOOK };
    if let Some(offset) = fresh_compaction(transcript, reach)? {
        // Without a marker nothing comes twice either, once the client has written the answer down.
        let done = marker(places, transcript, &offset.to_string());
        let _turn = touch(&marker(places, transcript, "turn")).inspect(|file| _ = file.lock());
        if !done.exists() {
            let user = User::load(places);
            give(&hook_note(
                &Analysis::open(&transcript.into(), &user)?,
                None,
                budget(&user),
                LONGEST,
            ))?;
            // Only now, so that a hook that was killed is made up for.
            touch(&done).ok();
        }
    }
    std::fs::remove_file(expected).ok();
    Ok(())
}

/// As many of the lines as fit, in order.
fn listed(lead: &str, lines: &[impl AsRef<str>], longest: usize) -> String {
    let mut text = format!("{lead}\n");
    let mut left_out = 0;
    for line in lines {
        let line = format!("- {}\n", first_words(&mask::secrets(line.as_ref()), longest));
        match text.len() + line.len() <= longest - 40 {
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

fn touch(path: &Path) -> Result<File> {
    create_private_folder(path.parent().unwrap_or(path))?;
    File::create(path).at(path)
}
