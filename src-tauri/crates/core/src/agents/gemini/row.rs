//! What the first pass keeps of one record, and the pieces of its messages.

use rustc_hash::FxHashSet;

use crate::transcript::jsonl::{Object, Part, Place};
use crate::transcript::tool::{self, Use, Uses};
use crate::transcript::wrapper::split_off_hook;
use crate::transcript::{Answer, Billed, Bulk, Category, Millis, Origin, Piece, Usage, image};

pub(super) const TOOLS: &Uses = &[
    (Use::Read, &["read_file", "read_many_files"]),
    (Use::Edit, &["replace", "write_file"]),
    (Use::Shell, &["run_shell_command"]),
    (Use::Search, &["glob", "grep_search", "search_file_content", "list_directory"]),
    (Use::Web, &["web_fetch", "google_web_search"]),
    (Use::Agent, super::HABITS.spawning_tools),
    (Use::Plan, &["write_todos", "enter_plan_mode", "exit_plan_mode"]),
    (Use::Skill, &["activate_skill"]),
    (Use::Ask, &["ask_user"]),
];
const ACKNOWLEDGEMENT: &str = "Got it. Thanks for the additional context!";

pub(crate) struct Row {
    pub(super) line: u32,
    pub(super) kind: Kind,
    pub(super) messages: Vec<Message>,
    /// What it says of the session as a whole.
    pub(super) facts: Vec<(&'static str, String)>,
}

#[derive(PartialEq)]
pub(super) enum Kind {
    /// Its one message joins the history, or replaces an earlier line's.
    Message,
    /// Its messages are the history from now on.
    History,
    /// Its messages replace those with their ids. Then these go, and those move to the end.
    Patch {
        removed: Vec<u64>,
        moved: Vec<u64>,
    },
    Rewind(Option<u64>),
    Facts,
    Unknown(String),
}

pub(super) struct Message {
    pub id: Option<u64>,
    pub time: Option<Millis>,
    pub parts: Vec<Part>,
    pub has_content: bool,
    pub billed: Billed,
    /// Each call that started a subagent, with that one's id.
    pub spawns: Vec<(Option<u64>, String)>,
    /// A line for the screen that has no text. One follows `/compress`.
    pub is_blank_info: bool,
    /// It tells that the user stopped the agent.
    pub stopped: bool,
}

fn messages<'a>(record: &Object<'a>) -> Vec<Object<'a>> {
    match record.get("id").exists() {
        true => vec![record.clone()],
        false if record.get("$patch").exists() => {
            let patch = record.object("$patch");
            let is_update = patch.get("id").exists();
            patch.get("updates").objects().into_iter().chain(is_update.then_some(patch)).collect()
        }
        false => record.object("$set").get("messages").objects(),
    }
}

pub(super) fn pieces(record: &Object) -> Vec<Piece> {
    let is_rewritten = !record.get("id").exists();
    messages(record).iter().flat_map(|message| pieces_of(message, is_rewritten)).collect()
}

impl Row {
    pub fn new(record: &Object, place: Place) -> Self {
        let (set, is_message) = (record.object("$set"), record.get("id").exists());
        let facts = ["sessionId", "summary", "kind", super::project::KEY]
            .into_iter()
            .filter(|_| !is_message);
        let facts: Vec<_> = facts
            .filter_map(|key| Some((key, set.filled(key).or(record.filled(key))?.into())))
            .collect();
        let kind = match &*record.text("type") {
            "user" | "gemini" | "info" | "warning" | "error" if is_message => Kind::Message,
            _ if set.get("messages").exists() => Kind::History,
            _ if record.get("$patch").exists() => {
                let ids = |key| {
                    record
                        .object("$patch")
                        .get(key)
                        .list()
                        .into_iter()
                        .filter_map(|id| id.key())
                        .collect()
                };
                Kind::Patch { removed: ids("removeIds"), moved: ids("orderIds") }
            }
            _ if record.get("$rewindTo").exists() => Kind::Rewind(record.key("$rewindTo")),
            _ if record.get("$set").exists() || !facts.is_empty() => Kind::Facts,
            "" => Kind::Unknown(record.entries().next().map(|(key, _)| key).unwrap_or_default()),
            other => Kind::Unknown(other.into()),
        };
        let mut taken = 0;
        let read = |message: &Object| {
            let time = message.time("timestamp");
            let mut parts = place.parts(pieces_of(message, !is_message), time, |piece| {
                piece.content.image.is_none()
            });
            for part in &mut parts {
                (part.item.part, part.item.span.piece) =
                    (place.first_part.saturating_add(taken), taken);
                taken += 1;
            }
            let spawned = |call: &Object| Some((call.key("id"), call.filled("agentId")?.into()));
            Message {
                id: message.key("id"),
                time,
                parts,
                has_content: message.get("content").exists(),
                billed: billed(message),
                spawns: message.get("toolCalls").objects().iter().filter_map(spawned).collect(),
                stopped: message.text("type") == "info"
                    && message.get("content").texts().starts_with("Request cancelled"),
                is_blank_info: message.text("type") == "info"
                    && message.get("content").texts().is_empty(),
            }
        };
        Self {
            line: place.line,
            kind,
            messages: messages(record).iter().map(read).collect(),
            facts,
        }
    }
}

fn billed(message: &Object) -> Billed {
    let counts = message.object("tokens");
    let (input, cached) = (counts.count("input"), counts.count("cached"));
    let usage = Usage {
        input: input.saturating_sub(cached),
        cache_read: cached.min(input),
        output: counts.count("output") + counts.count("thoughts"),
        output_is_final: true,
        ..Usage::default()
    };
    Billed { id: message.text("id").into(), model: message.text("model").into(), usage }
}

fn pieces_of(message: &Object, is_rewritten: bool) -> Vec<Piece> {
    let (content, calls) = (message.get("content"), message.get("toolCalls").objects());
    let is_user = match &*message.text("type") {
        "user" => true,
        "gemini" => false,
        // An update does not say whose message it is.
        "" if is_rewritten => calls.is_empty() && !content.raw().contains("\"functionCall\""),
        _ => return Vec::new(),
    };
    // Thoughts go back to the model only with the calls that they led to.
    let mut pieces: Vec<Piece> =
        thinking(message).filter(|_| !calls.is_empty()).into_iter().collect();
    let mut is_attached = false;
    let mut say = |text: &str| {
        is_attached |=
            is_user && text.trim_start().starts_with("--- Content from referenced files");
        match text {
            _ if text.trim().is_empty() => Vec::new(),
            ACKNOWLEDGEMENT if !is_user => {
                vec![Piece::new(Category::Reminder, Origin::Client, text)]
            }
            _ if !is_user => vec![Piece::new(Category::Reply, Origin::Reply, text)],
            _ if is_attached => vec![Piece::new(Category::File, Origin::Attached, text)],
            _ if text.starts_with("<session_context>") => context(text),
            _ if text.contains("<state_snapshot>")
                && (is_rewritten || text.trim_end().ends_with("</state_snapshot>")) =>
            {
                vec![Piece::tagged_summary(text)]
            }
            _ if text.starts_with("System: ") => {
                vec![Piece::new(Category::Reminder, Origin::Client, text)]
            }
            _ => Piece::typed(text),
        }
    };
    pieces.extend(content.string().iter().flat_map(|text| say(text)));
    for block in content.objects().iter().filter(|block| !block.flag("thought")) {
        pieces.extend(say(&block.text("text")));
        pieces.extend(
            Some(block.object("functionCall"))
                .filter(|call| call.get("name").exists())
                .as_ref()
                .map(call),
        );
        pieces.extend(returned(
            block,
            if is_user { Origin::Attached } else { Origin::Reply },
            false,
        ));
    }
    let made: FxHashSet<Option<u64>> = pieces.iter().map(|piece| piece.call_id).collect();
    pieces.extend(
        calls
            .iter()
            .filter(|one| one.get("name").exists())
            .filter(|one| one.key("id").is_none() || !made.contains(&one.key("id")))
            .map(call),
    );
    for one in &calls {
        let results = one.get("result").objects();
        let failed = matches!(&*one.text("status"), "error" | "cancelled");
        let results = results.iter().flat_map(|block| returned(block, Origin::Result, failed));
        pieces.extend(results.map(|piece| {
            if piece.item.origin == Origin::Hook { piece } else { piece.of_call(one.key("id")) }
        }));
    }
    pieces
}

fn thinking(message: &Object) -> Option<Piece> {
    let tokens = Some(message.object("tokens").count("thoughts")).filter(|tokens| *tokens > 0)?;
    let thoughts = message.get("thoughts").objects();
    let text: Vec<String> = thoughts
        .iter()
        .map(|one| format!("{}: {}", one.text("subject"), one.text("description").trim()))
        .collect();
    Some(
        Piece::new(Category::Thinking, Origin::Reply, text.join("\n"))
            .with_bulk(Bulk::sealed(tokens)),
    )
}

fn call(call: &Object) -> Piece {
    let name = call.text("name");
    let server = name.strip_prefix("mcp_").and_then(|rest| rest.split('_').next());
    tool::call(TOOLS, &name, call.get("args"), server).of_call(call.key("id"))
}

/// An image, or a tool's result and what the hook joined to it.
fn returned(block: &Object, origin: Origin, failed: bool) -> Vec<Piece> {
    let (result, inline) = (block.object("functionResponse"), block.object("inlineData"));
    if let Some(kind) = inline.filled("mimeType").filter(|kind| kind.starts_with("image/")) {
        return vec![image::piece(&kind, &inline.text("data"), origin)];
    }
    if !result.get("response").exists() {
        return Vec::new();
    }
    let response = result.object("response");
    let text = response
        .filled("output")
        .or(response.filled("error"))
        .map_or_else(|| response.readable(), String::from);
    let (text, added) = split_off_hook(&text);
    // It is written twice, like the result, and told from that by its id.
    let added = added.map(|piece| piece.of_call(result.key("id").map(|id| !id)));
    let given = Object::parse(text)
        .filter(|_| result.text("name") == "ask_user")
        .unwrap_or_default()
        .object("answers");
    let answers = given.entries().map(|(question, words)| Answer {
        question,
        words: words.lines(),
        ..Answer::default()
    });
    let piece = Piece::answering(text, answers.collect());
    let code = text.rsplit_once("\nExit Code: ").map(|(_, code)| code);
    let failed = failed
        || response.get("error").exists()
        || result.text("name") == "run_shell_command"
            && code.is_some_and(|code| code.starts_with(|c| ('1'..='9').contains(&c)));
    let piece = piece.unwrap_or_else(|| tool::result(text, failed)).of_call(result.key("id"));
    [piece].into_iter().chain(added).collect()
}

/// The message that opens each window, with the project's memory files taken out of it.
fn context(text: &str) -> Vec<Piece> {
    let (mut rest, mut pieces) = (String::new(), Vec::new());
    for (at, run) in text.split("--- Context from: ").enumerate() {
        let file = run.split_once(" ---").filter(|_| at > 0).and_then(|(path, after)| {
            Some((path, after.split_once(&format!("--- End of Context from: {path} ---"))?))
        });
        pieces.extend(file.map(|(path, (text, _))| Piece::memory(path, text.trim())));
        rest += file.map_or(run, |(_, (_, after))| after);
    }
    pieces
        .insert(0, Piece::new(Category::System, Origin::Startup, rest).labelled("Session context"));
    pieces
}
