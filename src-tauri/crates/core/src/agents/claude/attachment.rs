//! What the client adds to a request by itself: memory files, listings, reminders, hook output.
//!
//! Newer clients write the text as sent, under `rendered`. Older ones write only the data.

use super::{message, speaker, tools};
use crate::text::sentence_case;
use crate::transcript::List;
use crate::transcript::jsonl::{Json, Object};
use crate::transcript::{Category, Origin, Piece};

pub(super) fn pieces(record: &Object) -> Vec<Piece> {
    let data = record.object("attachment");
    let kind = data.text("type");
    if kind == "prompt_snapshot" {
        let prompt = format!("{}\n{}", data.text("cliPrefix"), data.get("systemPrompt").lines());
        return setup(prompt, data.get("tools"));
    }
    let rendered = record.get("rendered").objects();
    let rendered: Vec<String> =
        rendered.iter().map(|entry| message::plain_text(entry.get("content"))).collect();
    let text = match rendered.is_empty() {
        true => text_from_data(&kind, &data),
        false => rendered.join("\n"),
    };
    if text.is_empty() {
        return Vec::new();
    }
    let piece = |category, origin| Piece::new(category, origin, text.as_str());
    let listing = |list: List| {
        let mut piece = piece(Category::Listing, Origin::Startup).labelled(&kind);
        piece.item.list = Some(list);
        piece
    };
    vec![match &*kind {
        "instructions" => return memory_files(&text, &data),
        "invoked_skills" => return skills(&text, &data),
        "nested_memory" => piece(Category::Memory, Origin::OnDemand)
            .at_path(&data.text("path"))
            .with_words(&data.object("content").text("content")),
        "file" | "edited_text_file" => {
            piece(Category::File, Origin::Attached).at_path(&data.text("filename"))
        }
        "compact_file_reference" => {
            piece(Category::File, Origin::Pointer).at_path(&data.text("filename"))
        }
        "plan_file_reference" => {
            piece(Category::Plan, Origin::PutBack).at_path(&data.text("planFilePath"))
        }
        "skill_listing" => listing(List::Skills),
        "agent_listing_delta" => listing(List::Subagents),
        "deferred_tools_delta" => listing(List::DeferredTools),
        "mcp_instructions_delta" => listing(List::ServerInstructions),
        "environment" | "model" | "date" | "session_context" | "remote_session_change" => {
            piece(Category::System, Origin::Startup).labelled(&sentence_case(&kind))
        }
        "queued_command" => {
            let prompt = message::plain_text(data.get("prompt"));
            let mut pieces = speaker::text(&prompt, &data, Origin::Queued);
            pieces.sort_by_key(|piece| {
                (piece.item.category != Category::User, piece.item.origin == Origin::Client)
            });
            // It is sent inside a reminder, which is a part of its size.
            let Some(own) = pieces.first() else { return Vec::new() };
            piece(own.item.category, own.item.origin)
                .labelled(&own.item.label)
                .in_group(own.item.group.as_deref().unwrap_or_default())
                .with_words(own.content.own_words())
        }
        hook if hook.starts_with("hook_") => {
            let name = format!("{} hook", data.text("hookName"));
            piece(Category::Reminder, Origin::Hook).labelled(&name).in_group(&name)
        }
        other => {
            let name = sentence_case(other);
            piece(Category::Reminder, Origin::Client).labelled(&name).in_group(&name)
        }
    }]
}

/// The system prompt and one piece for each tool.
pub(super) fn setup(prompt: String, tools: Json) -> Vec<Piece> {
    let mut pieces = vec![Piece::new(Category::System, Origin::Startup, prompt).labelled("")];
    pieces.extend(tools.objects().into_iter().map(|tool| {
        let tool = if tool.get("schema").exists() { tool.object("schema") } else { tool };
        let name = tool.text("name");
        let text =
            format!("{name}\n\n{}\n\n{}", tool.text("description"), tool.get("input_schema").raw());
        let (server, label) = tools::mcp_parts(&name).unwrap_or(("", &name));
        Piece::new(Category::ToolSchema, Origin::Startup, text).labelled(label).in_group(server)
    }));
    pieces
}

/// What an attachment without `rendered` was sent as, as far as its data says.
fn text_from_data(kind: &str, data: &Object) -> String {
    match kind {
        "nested_memory" => data.object("content").text("content").into(),
        "file" => data.object("content").object("file").text("content").into(),
        "edited_text_file" => data.text("snippet").into(),
        "compact_file_reference" => data.text("filename").into(),
        "plan_file_reference" => data.text("planContent").into(),
        "queued_command" => message::plain_text(data.get("prompt")),
        "agent_listing_delta" | "deferred_tools_delta" => data.get("addedLines").lines(),
        "mcp_instructions_delta" => data.get("addedBlocks").lines(),
        "skill_listing" | "hook_additional_context" => data.get("content").lines(),
        "hook_success"
            if matches!(&*data.text("hookEvent"), "SessionStart" | "UserPromptSubmit") =>
        {
            data.text("content").into()
        }
        "task_reminder" | "todo_reminder" => {
            let tasks = data.get("content").objects();
            let line = |task: &Object| {
                format!(
                    "[{}] {}{}\n",
                    task.text("status"),
                    task.text("subject"),
                    task.text("content")
                )
            };
            tasks.iter().map(line).collect()
        }
        "invoked_skills" => {
            let skills = data.get("skills").objects();
            skills
                .iter()
                .map(|skill| format!("{}{}\n\n", skill_heading(skill), skill.text("content")))
                .collect()
        }
        _ => String::new(),
    }
}

fn memory_files(text: &str, data: &Object) -> Vec<Piece> {
    let heading = |file: &Object| format!("Contents of {}", file.text("path"));
    split(text, &data.get("files").objects(), heading, |text, file| {
        Piece::new(Category::Memory, Origin::Startup, text)
            .at_path(&file.text("path"))
            .with_words(&file.text("content"))
    })
}

fn skills(text: &str, data: &Object) -> Vec<Piece> {
    split(text, &data.get("skills").objects(), skill_heading, |text, skill| {
        let name = skill.text("name");
        let name = name.rsplit(':').next().unwrap_or_default();
        Piece::new(Category::Skill, Origin::PutBack, text).labelled(name).in_group(name)
    })
}

fn skill_heading(skill: &Object) -> String {
    format!("### Skill: {}\n", skill.text("name"))
}

/// Cuts text that holds several entries at their headings. No text is left out.
fn split(
    text: &str,
    entries: &[Object],
    heading: impl Fn(&Object) -> String,
    piece: impl Fn(&str, &Object) -> Piece,
) -> Vec<Piece> {
    let mut starts: Vec<(usize, &Object)> = Vec::new();
    let mut from = 0;
    for entry in entries {
        let heading = heading(entry);
        if let Some(at) = text[from..].find(&heading) {
            starts.push((if starts.is_empty() { 0 } else { from + at }, entry));
            from += at + heading.len();
        }
    }
    if starts.is_empty() {
        return vec![piece(text, entries.first().unwrap_or(&Object::default()))];
    }
    let ends = starts.iter().skip(1).map(|(start, _)| *start).chain([text.len()]);
    starts.iter().zip(ends).map(|((start, entry), end)| piece(&text[*start..end], entry)).collect()
}
