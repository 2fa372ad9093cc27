//! What the first pass keeps of one entry, and the pieces that it sends to the model.

use crate::transcript::jsonl::{Json, Object, Part, Place};
use crate::transcript::tool::{self, Use, Uses};
use crate::transcript::wrapper::leading_block;
use crate::transcript::{Billed, Bulk, Category, Millis, Origin, Piece, Usage, image, shell};

pub(super) const TOOLS: &Uses = &[
    (Use::Read, &["read"]),
    (Use::Edit, &["edit", "write"]),
    (Use::Shell, &["bash", "powershell"]),
    (Use::Search, &["grep", "find", "ls"]),
];
const BOOKKEEPING: &[&str] = &["custom", "usage", "label", "model_change", "thinking_level_change"];
const ROLES: &[&str] = &["user", "toolResult", "custom", "hookMessage", "bashExecution"];

pub(crate) struct Entry {
    pub(super) line: u32,
    pub(super) time: Option<Millis>,
    /// Version 1 has none: each entry follows the one before it.
    pub(super) id: Option<u64>,
    pub(super) parent: Option<u64>,
    pub(super) kind: Kind,
    pub(super) parts: Vec<Part>,
}

pub(super) enum Kind {
    Header {
        id: String,
        cwd: String,
        version: u32,
        forked_from: Option<String>,
    },
    Title(String),
    /// `failed` if it ended in an error, and `aborted` if the user stopped it.
    Reply {
        billed: Billed,
        provider: Option<String>,
        failed: bool,
        aborted: bool,
    },
    /// Sets or amends the prompt and the tools. It names the tools that go.
    System(Vec<String>),
    /// The first entry that it keeps, by its id or in version 1 by its place.
    Compaction {
        first: Option<u64>,
        place: usize,
        tokens: u32,
    },
    Edit(Option<u64>),
    /// Its parts join the window.
    Plain,
    Unknown(String),
}

impl Entry {
    pub fn new(record: &Object, place: Place) -> Self {
        let time = record.time("timestamp");
        let parts = place.parts(pieces(record), time, |piece| piece.item.origin == Origin::Startup);
        let kind = kind(record, place.line);
        Self {
            line: place.line,
            time,
            id: record.key("id"),
            parent: record.key("parentId"),
            kind,
            parts,
        }
    }
}

fn kind(record: &Object, line: u32) -> Kind {
    let message = record.object("message");
    match (&*record.text("type"), &*message.text("role")) {
        ("session", _) => Kind::Header {
            id: record.text("id").into(),
            cwd: record.text("cwd").into(),
            version: record.count("version"),
            forked_from: record
                .filled("parentSession")
                .or(record.filled("branchedFrom"))
                .and_then(|path| Some(path.strip_suffix(".jsonl")?.rsplit_once('_')?.1.to_owned())),
        },
        ("session_info", _) => Kind::Title(crate::first_words(&record.text("name"), 120)),
        ("message", "assistant") => {
            let (counts, ending) = (message.object("usage"), message.text("stopReason"));
            let usage = Usage {
                input: counts.count("input"),
                cache_read: counts.count("cacheRead"),
                cache_write: counts.count("cacheWrite"),
                cache_write_1h: counts.count("cacheWrite1h"),
                output: counts.count("output"),
                output_is_final: ending != "aborted",
                ..Usage::default()
            };
            let id = record.filled("id").map_or_else(|| format!("line-{line}"), String::from);
            let billed = Billed { id, model: message.text("model").into(), usage };
            let provider = message.filled("provider").map(String::from);
            Kind::Reply {
                billed,
                provider,
                failed: ending == "error",
                aborted: ending == "aborted",
            }
        }
        ("message", "system") => {
            let name =
                |tool: Json| tool.string().unwrap_or_else(|| tool.object().text("name")).into();
            Kind::System(message.get("toolsRemoved").list().into_iter().map(name).collect())
        }
        ("message", role) if !ROLES.contains(&role) => Kind::Unknown(crate::first_words(role, 40)),
        ("compaction", _) => Kind::Compaction {
            first: record.key("firstKeptEntryId"),
            place: record.count("firstKeptEntryIndex") as usize,
            tokens: record.count("tokensBefore"),
        },
        ("context_edit", _) => Kind::Edit(record.key("targetId")),
        ("message" | "custom_message" | "branch_summary", _) => Kind::Plain,
        (other, _) if BOOKKEEPING.contains(&other) => Kind::Plain,
        (other, _) => Kind::Unknown(crate::first_words(other, 40)),
    }
}

pub(super) fn pieces(record: &Object) -> Vec<Piece> {
    let added = |text: String| Piece::new(Category::Reminder, Origin::Client, text);
    match &*record.text("type") {
        "message" => message(&record.object("message")),
        "custom_message" => {
            let text = record.get("content").texts();
            vec![
                Piece::from_hook(&text)
                    .unwrap_or_else(|| added(text).in_group(&record.text("customType"))),
            ]
        }
        "branch_summary" => vec![added(record.text("summary").into())],
        "compaction" => {
            let mut pieces = system(&record.object("systemMessage"));
            pieces.extend(record.filled("summary").map(Piece::summary));
            pieces
        }
        "context_edit" => {
            let new = record.get("replacement");
            let content = Some(new.object().get("content")).filter(|content| content.exists());
            new.exists().then(|| added(content.unwrap_or(new).texts())).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

fn message(message: &Object) -> Vec<Piece> {
    let content = message.get("content");
    let images = |origin| {
        let blocks = content.objects().into_iter().filter(|block| block.text("type") == "image");
        blocks.map(move |block| image::piece(&block.text("mimeType"), &block.text("data"), origin))
    };
    match &*message.text("role") {
        "user" => typed(&content.texts()).into_iter().chain(images(Origin::Attached)).collect(),
        "assistant" => content.objects().iter().filter_map(block).collect(),
        "toolResult" => {
            let all = [tool::result(content.texts(), message.flag("isError"))]
                .into_iter()
                .chain(images(Origin::Result));
            all.map(|piece| piece.of_call(message.key("toolCallId"))).collect()
        }
        "custom" | "hookMessage" => {
            vec![
                Piece::new(Category::Reminder, Origin::Hook, content.texts())
                    .in_group(&message.text("customType")),
            ]
        }
        "bashExecution" if !message.flag("excludeFromContext") => {
            let command = message.text("command");
            let text = format!("{command}\n{}", message.text("output"));
            vec![shell::describe(
                Piece::new(Category::Command, Origin::UserCommand, text),
                &command,
            )]
        }
        "system" => system(message),
        _ => Vec::new(),
    }
}

/// A skill that the user calls, and a file that they name, come whole before what was typed.
fn typed(text: &str) -> Vec<Piece> {
    let (mut rest, mut pieces) = (text, Vec::new());
    while let Some((block, after)) = leading_block(rest, |tag| ["skill", "file"].contains(tag)) {
        let Some((tag, name)) =
            block.split_once(" name=\"").filter(|(tag, _)| tag.len() <= "<skill".len())
        else {
            break;
        };
        let name = name.split('"').next().unwrap_or_default();
        pieces.push(match tag {
            "<skill" => {
                Piece::new(Category::Skill, Origin::OnDemand, block).labelled(name).in_group(name)
            }
            _ => Piece::new(Category::File, Origin::Attached, block).at_path(name),
        });
        rest = after.trim_start();
    }
    pieces.extend(Piece::typed(rest));
    pieces
}

fn block(block: &Object) -> Option<Piece> {
    Some(match &*block.text("type") {
        "text" => Piece::new(Category::Reply, Origin::Reply, block.filled("text")?),
        "thinking" => match block.filled("thinking") {
            Some(thought) => Piece::new(Category::Thinking, Origin::Reply, thought),
            None => Piece::new(Category::Thinking, Origin::Reply, "").with_bulk(Bulk::Opaque {
                bytes: block.get("thinkingSignature").raw().len() as u32,
            }),
        },
        "toolCall" => tool::call(TOOLS, &block.text("name"), block.get("arguments"), None)
            .of_call(block.key("id")),
        _ => return None,
    })
}

/// Each is labelled with its section or tool, by which a later message replaces it.
fn system(message: &Object) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let own = ("content".to_owned(), message.get("content"));
    for (name, text) in message.object("sections").entries().chain([own]) {
        let text = text.texts();
        let files = text.split("<project_instructions path=\"").skip(1).filter_map(|file| {
            let (path, rest) = file.split_once("\">")?;
            Some(Piece::memory(path, rest.split("</project_instructions>").next()?.trim()))
        });
        let known = pieces.len();
        pieces.extend(files.filter(|_| name == "project_context"));
        if pieces.len() == known && !text.is_empty() {
            let label = crate::text::sentence_case(&name);
            pieces.push(Piece::new(Category::System, Origin::Startup, text).labelled(&label));
        }
    }
    pieces.extend(message.get("toolsAdded").list().into_iter().map(|tool| {
        Piece::new(Category::ToolSchema, Origin::Startup, tool.raw())
            .labelled(&tool.object().text("name"))
    }));
    pieces
}
