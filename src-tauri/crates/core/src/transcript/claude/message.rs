//! The pieces of user and assistant records. A user record is not always the user speaking.

use std::sync::LazyLock;

use regex::Regex;

use super::tools;
use crate::paths::file_name;
use crate::text::{head, tagged};
use crate::transcript::json::{Json, Object};
use crate::transcript::{Bulk, Category, Origin, Piece, Tasks, image, shell};

/// Blocks that a client or an editor puts before or after what the user typed.
const WRAPPERS: &[&str] = &[
    "system-reminder",
    "ide_opened_file",
    "ide_selection",
    "ide_diagnostics",
    "user-prompt-submit-hook",
];

const USUAL_SCHEMA_BYTES: u32 = 3000;

pub(super) fn user(record: &Object, content: Json) -> Vec<Piece> {
    let text = |text: &str| {
        if record.flag("isCompactSummary") {
            vec![
                Piece::new(Category::Summary, Origin::Compaction, text)
                    .labelled("")
                    .with_words(summary_proper(text)),
            ]
        } else if record.flag("isMeta") {
            vec![injected(text)]
        } else if record.object("origin").filled("kind").is_some_and(|kind| kind != "human") {
            vec![notice(text)]
        } else {
            user_text(
                text,
                if record.flag("isSidechain") { Origin::Briefing } else { Origin::Typed },
            )
        }
    };
    if let Some(string) = content.string() {
        return text(&string);
    }
    let blocks = content.objects();
    blocks
        .iter()
        .flat_map(|block| match &*block.text("type") {
            "text" => text(&block.text("text")),
            "tool_result" => tool_result(block),
            _ => media(block, Origin::Attached).into_iter().collect(),
        })
        .collect()
}

pub(super) fn assistant(content: Json) -> Vec<Piece> {
    if let Some(text) = content.string() {
        return vec![Piece::new(Category::Reply, Origin::Reply, text)];
    }
    let blocks = content.objects();
    blocks
        .iter()
        .map(|block| match &*block.text("type") {
            "text" => Piece::new(Category::Reply, Origin::Reply, block.text("text")),
            "thinking" | "redacted_thinking" => {
                let piece = Piece::new(Category::Thinking, Origin::Reply, block.text("thinking"));
                let sealed = block.get("signature").raw().len() + block.get("data").raw().len();
                match piece.content.text.is_empty() {
                    true => piece.with_bulk(Bulk::Opaque { bytes: sealed as u32 }),
                    false => piece,
                }
            }
            "tool_use" | "server_tool_use" => tools::call(block),
            other => {
                Piece::new(Category::OtherTool, Origin::Reply, block.readable()).labelled(other)
            }
        })
        .collect()
}

/// A summary without the sentences that the client puts around every one.
fn summary_proper(text: &str) -> &str {
    let opening = text
        .starts_with("This session is being continued")
        .then(|| text.split_once('\n'))
        .flatten();
    without_closing(opening.map_or(text, |(_, body)| body))
}

/// Cuts off the directions that the client appends to a summary or an accepted plan.
fn without_closing(body: &str) -> &str {
    let closings = [
        "\nIf you need specific details from before",
        "\nPlease continue the conversation",
        "\nContinue the conversation from",
    ];
    &body[..closings.iter().filter_map(|closing| body.rfind(closing)).min().unwrap_or(body.len())]
}

/// A string, or the text blocks of a list.
pub(super) fn plain_text(content: Json) -> String {
    let blocks = || {
        let blocks = content.objects();
        let texts =
            blocks.iter().filter_map(|block| block.filled("text").or(block.filled("tool_name")));
        texts.collect::<Vec<_>>().join("\n")
    };
    content.string().map_or_else(blocks, String::from)
}

/// Splits text in the user's role into the user's words and what the client wrapped around them.
pub(super) fn user_text(text: &str, origin: Origin) -> Vec<Piece> {
    let reminder = |text: &str| Piece::new(Category::Reminder, Origin::Client, text);
    let (mut rest, mut pieces, mut trailing) = (text.trim(), Vec::new(), Vec::new());
    while let Some(end) = WRAPPERS.iter().find_map(|tag| leading_block(rest, tag)) {
        pieces.push(reminder(&rest[..end]));
        rest = rest[end..].trim_start();
    }
    while let Some(start) = WRAPPERS.iter().find_map(|tag| trailing_block(rest, tag)) {
        trailing.push(reminder(&rest[start..]));
        rest = rest[..start].trim_end();
    }
    pieces.extend((!rest.is_empty()).then(|| spoken(rest, origin)));
    pieces.extend(trailing.into_iter().rev());
    pieces
}

fn leading_block(text: &str, tag: &str) -> Option<usize> {
    text.strip_prefix('<')?.strip_prefix(tag)?;
    let close = format!("</{tag}>");
    Some(text.find(&close)? + close.len())
}

fn trailing_block(text: &str, tag: &str) -> Option<usize> {
    text.strip_suffix('>')?.strip_suffix(tag)?;
    text.rfind(&format!("<{tag}>"))
}

fn spoken(text: &str, origin: Origin) -> Piece {
    let starts = |openings: &[&str]| openings.iter().any(|opening| text.starts_with(opening));
    if starts(&["<command-name>", "<command-message>"]) {
        let name = tagged(text, "command-name").unwrap_or_default();
        let arguments = tagged(text, "command-args").unwrap_or_default();
        Piece::new(Category::User, Origin::SlashCommand, text)
            .labelled(&format!("{name} {}", head(arguments, 1000)))
            .with_words(arguments)
    } else if starts(&["<bash-input>"]) {
        let piece = Piece::new(Category::Command, Origin::UserCommand, text);
        shell::describe(piece, tagged(text, "bash-input").unwrap_or_default())
    } else if starts(&["<bash-stdout>", "<bash-stderr>"]) {
        Piece::new(Category::Command, Origin::UserCommand, text)
    } else if starts(&[
        "<task-notification>",
        "<teammate-message",
        "<bash-notification>",
        "<agent-notification>",
    ]) {
        notice(text)
    } else if starts(&["<local-command-", "[Request interrupted by user"]) {
        let piece = Piece::new(Category::Reminder, Origin::Client, text);
        let output = tagged(text, "local-command-stdout").map(String::from);
        output.into_iter().fold(piece, |piece, output| piece.labelled(&output))
    } else {
        // A host app or plan mode may put words of its own first; they make a poor title.
        let typed =
            text.rsplit_once("</system_instruction>").or(text.rsplit_once("</system-instruction>"));
        let plan = text.strip_prefix("Implement the following plan:");
        let heading =
            plan.and_then(|plan| plan.trim_start_matches(['#', ' ', '\n']).lines().next());
        let mut piece = Piece::new(Category::User, origin, text);
        piece.content.words = plan.map(|plan| without_closing(plan).to_owned());
        let typed =
            heading.or(typed.map(|(_, typed)| typed)).filter(|typed| !typed.trim().is_empty());
        typed.into_iter().fold(piece, Piece::labelled)
    }
}

pub(super) fn notice(text: &str) -> Piece {
    let attribute = |name: &str| Some(head(text, 600).split_once(name)?.1.split_once('"')?.0);
    let summary = tagged(text, "summary").or_else(|| attribute(" summary=\""));
    let from_command = summary.is_some_and(|summary| summary.starts_with("Background command"));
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
    let from_client = text.len() < 300 || text.starts_with('<') || text.starts_with("Caveat:");
    match from_client {
        true => Piece::new(Category::Reminder, Origin::Client, text),
        false => Piece::new(Category::Skill, Origin::OnDemand, text),
    }
}

fn tool_result(block: &Object) -> Vec<Piece> {
    let content = block.get("content");
    let text = plain_text(content);
    let mut pieces = vec![match user_reply(&text, block.flag("is_error")) {
        Some((origin, words)) => {
            Piece::new(Category::User, origin, text).labelled(&words).with_words(&words)
        }
        // The API expands these references into whole schemas, which the transcript lacks.
        None if content.raw().starts_with("[{\"type\":\"tool_reference\"") => {
            let bytes = text.lines().count() as u32 * USUAL_SCHEMA_BYTES;
            Piece::new(Category::ToolSchema, Origin::Result, text).with_bulk(Bulk::Opaque { bytes })
        }
        None => Piece::new(Category::OtherTool, Origin::Result, text),
    }];
    if content.raw().starts_with('[') && content.raw().contains("\"source\"") {
        pieces.extend(content.objects().iter().filter_map(|block| media(block, Origin::Result)));
    }
    if pieces.len() > 1 && pieces[0].content.text.is_empty() {
        pieces.remove(0);
    }
    for piece in &mut pieces {
        let number =
            piece.content.text.strip_prefix("Task #").and_then(|rest| rest.split_once(" created"));
        piece.content.tasks =
            number.and_then(|(number, _)| number.parse().ok()).map(Tasks::Numbered);
        piece.call_id = block.key("tool_use_id");
        piece.item.failed = block.flag("is_error");
    }
    pieces
}

/// The user's words inside a tool result: why a call was refused, or the answers to questions.
fn user_reply(text: &str, refused: bool) -> Option<(Origin, String)> {
    static ANSWER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?s)"(.+?)"="(.*?)"(?:, |\. | |\.?$)"#).expect("valid pattern")
    });
    let opening = head(text, 60);
    if refused
        && (opening.starts_with("The user doesn't want to")
            || opening.starts_with("Permission for this tool use was denied"))
    {
        let (_, words) = text.split_once("the user said:")?;
        let words = words.split("\n\nNote: The user's next message").next().unwrap_or(words);
        return Some((Origin::Rejection, words.trim().to_owned()));
    }
    if opening.starts_with("User has answered your question")
        || opening.starts_with("Your questions have been answered")
    {
        let answers = ANSWER.captures_iter(text).map(|pair| format!("{} → {}", &pair[1], &pair[2]));
        return Some((Origin::Answer, answers.collect::<Vec<_>>().join("\n")));
    }
    None
}

fn media(block: &Object, origin: Origin) -> Option<Piece> {
    let source = block.object("source");
    match &*block.text("type") {
        "image" => Some(image::piece(&source.text("media_type"), &source.text("data"), origin)),
        "document" => {
            // A PDF is billed by its pages, which come to far fewer tokens than its bytes suggest.
            let bulk = Bulk::Opaque { bytes: source.get("data").raw().len() as u32 / 10 };
            Some(Piece::new(Category::File, origin, "").labelled("PDF").with_bulk(bulk))
        }
        _ => None,
    }
}
