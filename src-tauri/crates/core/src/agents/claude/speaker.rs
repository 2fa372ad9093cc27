//! Who is speaking in the user's role. Everything later trusts this: an item is in the category
//! `User` only if a person, or a subagent's parent, said it.

use std::sync::LazyLock;

use regex::Regex;

use super::message::without_closing;
use crate::paths::file_name;
use crate::text::{head, tagged};
use crate::transcript::jsonl::{Json, Object};
use crate::transcript::wrapper::{opening_tag, unwrap, without_blank_start};
use crate::transcript::{Answer, Category, Origin, Piece, shell};

const NOTICES: [&str; 4] =
    ["task-notification", "teammate-message", "bash-notification", "agent-notification"];

/// Commands that are addressed to the client, so that their arguments say nothing to the model.
const CLIENT_COMMANDS: &str = "add-dir agents clear color compact config context copy cost doctor \
    effort exit export fast help hooks ide login logout mcp memory model output-style permissions \
    plugin plugins quit reload-plugins rename resume rewind sandbox skills stats status tasks \
    theme usage vim";

/// What the client writes when the user stops the agent.
pub(super) const STOPPED: &str = "[Request interrupted by user";
const BOILERPLATE: [&str; 3] = [STOPPED, "Unknown slash command: ", "Unknown skill: "];

const REFUSALS: [&str; 3] = [
    "The user doesn't want to proceed with this tool use.",
    "The user doesn't want to take this action",
    "Permission for this tool use was denied",
];

pub(super) const FAILED_COMPACTION: &str = "Error during compaction";

/// A text in the user's role. The record, or its attachment, says where it came from.
pub(super) fn text(text: &str, record: &Object, origin: Origin) -> Vec<Piece> {
    let sender = record.object("origin").text("kind");
    let is_relayed = sender == "channel" || record.flag("isMeta");
    if let Some(piece) = is_relayed.then(|| from_channel(text)).flatten() {
        vec![piece]
    } else if !matches!(&*sender, "" | "human") || record.text("commandMode") == "task-notification"
    {
        vec![notice(text)]
    } else if record.flag("isMeta") {
        vec![injected(text)]
    } else {
        let is_own = |tag: &str| {
            NOTICES.contains(&tag) || tag.starts_with("command-") || tag.starts_with("local-")
        };
        unwrap(text, is_own, |text| spoken(text, origin))
    }
}

fn spoken(typed: &str, origin: Origin) -> Piece {
    let text = typed.trim();
    let client = || Piece::new(Category::Reminder, Origin::Client, text);
    match opening_tag(text).unwrap_or_default() {
        "command-name" | "command-message" => slash_command(text),
        "bash-input" => shell::describe(
            Piece::new(Category::Command, Origin::UserCommand, text),
            tagged(text, "bash-input").unwrap_or_default(),
        ),
        "bash-stdout" | "bash-stderr" => Piece::new(Category::Command, Origin::UserCommand, text),
        tag if tag.starts_with("local-command-")
            && ["Error during compaction", "Error compacting"]
                .iter()
                .any(|error| text.contains(error)) =>
        {
            client().labelled(FAILED_COMPACTION)
        }
        tag if tag.starts_with("local-command-") => {
            tagged(text, "local-command-stdout").into_iter().fold(client(), Piece::labelled)
        }
        _ if is_notice(text) => notice(text),
        _ if BOILERPLATE.iter().any(|opening| text.starts_with(opening)) => client(),
        _ => from_channel(text)
            .or_else(|| accepted_plan(text))
            .unwrap_or_else(|| Piece::new(Category::User, origin, typed)),
    }
}

/// Newer clients announce a teammate's message on a line before its tag.
fn is_notice(text: &str) -> bool {
    let announced = text.split_once(":\n").filter(|(banner, _)| {
        banner.len() < 200 && !banner.contains('\n') && banner.contains("message")
    });
    let body = announced.map_or(text, |(_, body)| body.trim_start());
    // Some versions queue a background task as JSON.
    opening_tag(body).is_some_and(|tag| NOTICES.contains(&tag)) || text.starts_with("{\"task_id\":")
}

fn slash_command(text: &str) -> Piece {
    let name = tagged(text, "command-name").unwrap_or_default();
    let typed = format!("{name} {}", tagged(text, "command-args").unwrap_or_default());
    let is_clients = CLIENT_COMMANDS.split(' ').any(|known| Some(known) == name.strip_prefix('/'));
    let piece = match is_clients {
        true => Piece::new(Category::Command, Origin::UserCommand, text).in_group(name),
        false => Piece::new(Category::User, Origin::SlashCommand, text),
    };
    piece.labelled(&typed).with_words(typed.trim_end())
}

/// Plan mode opens a fresh session with the plan that the user accepted.
fn accepted_plan(text: &str) -> Option<Piece> {
    let plan = without_closing(text.strip_prefix("Implement the following plan:")?).trim();
    let heading = plan.trim_start_matches(['#', ' ']).lines().next()?;
    Some(Piece::new(Category::User, Origin::Plan, text).labelled(heading).with_words(plan))
}

/// A channel also relays webhooks, which name no person.
fn from_channel(text: &str) -> Option<Piece> {
    let (attributes, rest) = text.trim_start().strip_prefix("<channel ")?.split_once('>')?;
    let words = without_blank_start(rest.rsplit_once("</channel>")?.0).trim_end();
    Some(match ["user", "chat_id", "sender"].iter().any(|name| attributes.contains(name)) {
        true => Piece::new(Category::User, Origin::Channel, text).labelled(words).with_words(words),
        false => notice(text),
    })
}

fn notice(text: &str) -> Piece {
    let attribute = |name: &str| Some(head(text, 600).split_once(name)?.1.split_once('"')?.0);
    let summary = tagged(text, "summary")
        .or_else(|| attribute(" summary=\""))
        .or_else(|| attribute("\"description\":\""));
    let from_command = summary.is_some_and(|summary| summary.starts_with("Background command"))
        || text.ends_with("_bash\"}");
    let category = if from_command { Category::Command } else { Category::Subagent };
    let piece = Piece::new(category, Origin::Notice, text);
    summary
        .into_iter()
        .fold(piece, Piece::labelled)
        .in_group(attribute("teammate_id=\"").unwrap_or_default())
}

/// Text that the client wrote in the user's role: a skill's body, a command's template, a caveat.
fn injected(text: &str) -> Piece {
    if let Some(rest) = text.strip_prefix("Base directory for this skill: ") {
        let name = file_name(rest.lines().next().unwrap_or_default());
        return Piece::new(Category::Skill, Origin::OnDemand, text).labelled(name).in_group(name);
    }
    // A hook that stops a step says why.
    if text.split_once(' ').is_some_and(|(_, rest)| rest.starts_with("hook feedback:")) {
        return Piece::new(Category::Reminder, Origin::Hook, text);
    }
    match text.len() < 300 || text.starts_with('<') || text.starts_with("Caveat:") {
        _ if is_notice(text) => notice(text),
        true => Piece::new(Category::Reminder, Origin::Client, text),
        false => Piece::new(Category::Skill, Origin::OnDemand, text),
    }
}

/// The user's words inside a tool's result: why a call was refused, or the answers to questions.
/// Any tool can print the same, so `Item::answer` checks the claim against the call.
pub(super) fn in_result(text: &str, failed: bool, record: &Object) -> Option<Piece> {
    static CLARIFIED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"- "(.+)"\n +Answer: (.+)"#).expect("valid pattern"));
    static ANSWERED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?s)"(.+?)"="(.*?)"(?:, |\. | |\.?$)"#).expect("valid pattern")
    });
    let pairs = |pattern: &Regex| {
        pattern
            .captures_iter(text)
            .map(|pair| Answer {
                question: pair[1].into(),
                words: pair[2].into(),
                ..Answer::default()
            })
            .collect()
    };
    if failed && REFUSALS.iter().any(|opening| text.starts_with(opening)) {
        let (_, words) = text.split_once("the user said:")?;
        let words = words.split("\n\nNote: The user's next message").next().unwrap_or(words);
        let words = without_blank_start(words).trim_end();
        if words.starts_with("The user wants to clarify")
            || words.starts_with("The user has indicated")
        {
            return Piece::answering(text, pairs(&CLARIFIED));
        }
        let mut piece = Piece::new(Category::User, Origin::Rejection, text);
        piece.item.attested = record.text("toolDenialKind") == "user-rejected";
        return Some(piece.labelled(words).with_words(words));
    }
    let opening = head(text, 50).split_once(": \"")?.0;
    opening.contains("answered").then(|| {
        let recorded = recorded_answers(&record.object("toolUseResult"));
        Piece::answering(text, if recorded.is_empty() { pairs(&ANSWERED) } else { recorded })
    })?
}

/// Each question with its answer, and the note that the user typed beside an option.
fn recorded_answers(result: &Object) -> Vec<Answer> {
    let (annotations, asked) = (result.object("annotations"), result.get("questions").objects());
    let answer = |(question, answer): (String, Json)| {
        let mut words = answer.lines();
        let options = asked
            .iter()
            .filter(|one| one.text("question") == question)
            .flat_map(|one| one.get("options").objects());
        let meaning = options
            .filter(|option| option.text("label") == words)
            .map(|option| option.text("description"))
            .collect();
        let annotation = annotations.entries().find(|(record, _)| *record == question);
        let note = annotation.and_then(|(_, annotation)| annotation.object().filled("notes"));
        if let Some(note) = note.filter(|note| !words.contains(&**note)) {
            words = format!("{words}\n{note}");
        }
        Answer { question, words, meaning }
    };
    result.object("answers").entries().map(answer).collect()
}
