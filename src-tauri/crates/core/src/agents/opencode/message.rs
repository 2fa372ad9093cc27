//! What the first pass keeps of one message, of 1.x or 2.x, and the pieces that it sends to the model.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::transcript::jsonl::{Json, Object, Part, Place};
use crate::transcript::tool::{self, Use, Uses};
use crate::transcript::{
    Answer, Billed, Bulk, Category, Millis, Origin, Piece, SessionInfo, Trigger, Usage, image,
    shell,
};
use crate::{first_words, paths};

pub(super) const TOOLS: &Uses = &[
    (Use::Read, &["read"]),
    (Use::Edit, &["edit", "write", "multiedit", "patch", "apply_patch"]),
    (Use::Shell, &["bash", "shell"]),
    (Use::Search, &["grep", "glob", "list", "lsp"]),
    (Use::Web, &["webfetch", "websearch", "codesearch"]),
    (Use::Agent, super::HABITS.spawning_tools),
    (Use::Plan, &["todowrite", "todoread", "plan_enter", "plan_exit"]),
    (Use::Skill, &["skill"]),
    (Use::Ask, &["question"]),
];
const PARTS: &[&str] = &[
    "text",
    "reasoning",
    "tool",
    "file",
    "compaction",
    "step-start",
    "step-finish",
    "patch",
    "snapshot",
    "agent",
    "retry",
    "subtask",
];
/// After a compaction, 2.x sends this many characters of each result that it keeps.
const KEPT_OF_RESULT: usize = 1250;
const FEEDBACK: &str =
    "The user rejected permission to use this specific tool call with the following feedback: ";

pub(crate) struct Message {
    pub(super) line: u32,
    pub(super) time: Option<Millis>,
    pub(super) id: Option<u64>,
    pub(super) kind: Kind,
    /// A result with the origin `PutBack` is the start of the one before it, for a compaction to keep.
    pub(super) parts: Vec<Part>,
    /// Each call whose result was pruned, and when.
    pub(super) pruned: Vec<(Option<u64>, Millis)>,
    /// Each call that started a subagent, with that one's session.
    pub(super) spawns: Vec<(Option<u64>, String)>,
    pub(super) unknown: Vec<String>,
    /// The user stopped this reply.
    pub(super) stopped: bool,
}

pub(super) enum Kind {
    /// With the first message that the user has undone.
    Info(Box<SessionInfo>, Option<u64>),
    /// With its provider.
    Reply(Billed, Option<String>),
    /// In 1.x a message asks for the summary, and names the first one that is kept.
    Asked(Trigger, Option<u64>),
    Summary,
    FailedSummary,
    /// In 2.x it is one message.
    Checkpoint(Trigger, Option<u64>),
    /// Its parts join the window.
    Plain,
}

/// What is said about a message, its role, and its parts.
fn opened<'a>(record: &Object<'a>) -> (Object<'a>, String, Vec<Object<'a>>) {
    let (info, role, parts) = match record.get("info").exists() {
        true => (record.object("info"), "role", "parts"),
        false => (record.clone(), "type", "content"),
    };
    let role = info.text(role).into();
    (info, role, record.get(parts).objects())
}

impl Message {
    pub fn new(record: &Object, place: Place) -> Self {
        let (info, role, parts) = opened(record);
        let time = info.object("time").millis("created");
        let calls = || parts.iter().map(|part| (call_id(part), part.object("state")));
        let spawned = |(call, state): (_, Object)| {
            let metadata = state.object("metadata");
            Some((call, metadata.filled("sessionId").or(metadata.filled("sessionID"))?.into()))
        };
        let is_known = matches!(
            &*role,
            "" | "user"
                | "assistant"
                | "compaction"
                | "idle"
                | "system"
                | "synthetic"
                | "skill"
                | "shell"
        ) || role.ends_with("-switched");
        let unknown =
            parts.iter().map(|part| part.text("type")).filter(|kind| !PARTS.contains(&&**kind));
        Self {
            line: place.line,
            time,
            id: info.key("id"),
            stopped: ["name", "type"]
                .iter()
                .any(|key| info.object("error").text(key).to_lowercase().contains("aborted")),
            kind: kind(&info, &role, &parts, place.line),
            parts: place.parts(pieces(record), time, |_| false),
            pruned: calls()
                .filter_map(|(call, state)| Some((call, state.object("time").millis("compacted")?)))
                .collect(),
            spawns: calls().filter_map(spawned).collect(),
            unknown: unknown
                .chain((!is_known).then(|| role.as_str().into()))
                .map(|kind| first_words(&kind, 40))
                .collect(),
        }
    }
}

fn call_id(part: &Object) -> Option<u64> {
    part.key("callID").or(part.key("id"))
}

fn kind(info: &Object, role: &str, parts: &[Object], line: u32) -> Kind {
    let trigger = |is_automatic| if is_automatic { Trigger::Auto } else { Trigger::Manual };
    match (role, parts.iter().find(|part| part.text("type") == "compaction")) {
        _ if line == 1 => {
            Kind::Info(Box::new(session_info(info)), info.object("revert").key("messageID"))
        }
        ("user", Some(part)) => Kind::Asked(trigger(part.flag("auto")), part.key("tail_start_id")),
        ("assistant", _) if is_summary(info) => Kind::Summary,
        ("assistant", _) if info.flag("summary") && info.get("error").exists() => {
            Kind::FailedSummary
        }
        ("assistant", _) if !info.flag("summary") => {
            let (counts, cache) = (info.object("tokens"), info.object("tokens").object("cache"));
            let usage = Usage {
                input: counts.count("input"),
                cache_read: cache.count("read"),
                cache_write: cache.count("write"),
                output: counts.count("output") + counts.count("reasoning"),
                output_is_final: true,
                ..Usage::default()
            };
            let model = info.filled("modelID").unwrap_or_else(|| info.object("model").text("id"));
            let provider = info.filled("providerID").or(info.object("model").filled("providerID"));
            Kind::Reply(
                Billed { id: info.text("id").into(), model: model.into(), usage },
                provider.map(String::from),
            )
        }
        ("compaction", _) if info.text("status") == "completed" => Kind::Checkpoint(
            trigger(info.text("reason") != "manual"),
            info.object("metadata").key("keepID"),
        ),
        _ => Kind::Plain,
    }
}

fn is_summary(info: &Object) -> bool {
    info.flag("summary") && info.get("finish").exists() && !info.get("error").exists()
}

fn session_info(info: &Object) -> SessionInfo {
    let text = |key| info.filled(key).map(String::from);
    let folder =
        text("directory").unwrap_or_else(|| info.object("location").text("directory").into());
    SessionInfo {
        agent: super::HABITS.id,
        id: info.text("id").into(),
        project: paths::normalise(&folder),
        title: text("title")
            .filter(|title| !title.starts_with("New session - "))
            .map(|title| first_words(&title, 120))
            .unwrap_or_default(),
        client_version: text("version"),
        parent: text("parentID"),
        forked_from: text("forkOf"),
        ..SessionInfo::default()
    }
}

pub(super) fn pieces(record: &Object) -> Vec<Piece> {
    let (info, role, parts) = opened(record);
    let (text, is_v2) = (info.text("text"), !record.get("info").exists());
    match &*role {
        "" => record
            .get("instructions")
            .objects()
            .iter()
            .map(|file| Piece::memory(&file.text("path"), file.text("content")))
            .collect(),
        "assistant" if info.flag("summary") => {
            let texts = parts
                .iter()
                .filter(|part| part.text("type") == "text")
                .map(|part| part.text("text"));
            is_summary(&info)
                .then(|| Piece::summary(texts.collect::<String>()))
                .into_iter()
                .collect()
        }
        "compaction" if info.text("status") == "completed" => of_checkpoint(&info),
        "assistant" => parts.iter().flat_map(|part| of_reply(part, is_v2)).collect(),
        "user" => {
            let files = info.get("files").objects();
            let skills = info.get("skills").objects();
            let added = files.iter().filter_map(attached).chain(skills.iter().map(skill));
            typed(&text).into_iter().chain(added).chain(of_user(&parts)).collect()
        }
        "skill" => vec![skill(&info)],
        "shell" => {
            let (command, output) = (info.text("command"), info.get("output"));
            let text = format!(
                "{command}\n{}",
                output.string().unwrap_or_else(|| output.object().text("output"))
            );
            vec![shell::describe(
                Piece::new(Category::Command, Origin::UserCommand, text),
                &command,
            )]
        }
        "system" | "synthetic" => vec![added(&text)],
        _ => Vec::new(),
    }
}

fn added(text: &str) -> Piece {
    Piece::from_hook(text).unwrap_or_else(|| Piece::new(Category::Reminder, Origin::Client, text))
}

/// Plugins send their nudges as the user's text, between a banner and a marker.
fn typed(text: &str) -> Vec<Piece> {
    let marker = text.trim_end().strip_suffix("-->").and_then(|text| text.rsplit_once("<!--"));
    match text.starts_with("[SYSTEM ")
        || marker.is_some_and(|(_, marker)| marker.contains("INTERNAL"))
    {
        true => vec![added(text)],
        false => Piece::typed(text),
    }
}

fn skill(skill: &Object) -> Piece {
    Piece::new(Category::Skill, Origin::OnDemand, skill.text("text")).in_group(&skill.text("name"))
}

fn attached(file: &Object) -> Option<Piece> {
    let Some(data) = file.filled("data") else {
        return image::from_url(&file.text("uri"), Origin::Attached);
    };
    if file.text("mime").starts_with("image/") {
        return Some(image::piece(&file.text("mime"), &data, Origin::Attached));
    }
    let piece = |text: String| {
        Piece::new(Category::File, Origin::Attached, text).at_path(&file.text("name"))
    };
    let text = BASE64_STANDARD.decode(&*data).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    Some(text.map_or_else(
        || piece(String::new()).with_bulk(Bulk::Opaque { bytes: data.len() as u32 }),
        piece,
    ))
}

/// The summary, and the newest messages where the row itself has them.
fn of_checkpoint(info: &Object) -> Vec<Piece> {
    let (summary, metadata) = (info.text("summary"), info.object("metadata"));
    // A provider's own compaction is encrypted, and lists the prompts that it keeps.
    let native =
        [info, &metadata].map(|dir| dir.get("native")).into_iter().find(|native| native.exists());
    let mut pieces = vec![match native.filter(|_| summary.is_empty()) {
        Some(native) => {
            Piece::summary("").with_bulk(Bulk::Opaque { bytes: native.raw().len() as u32 })
        }
        None => Piece::summary(summary),
    }];
    let kept = native.map(|native| native.object().get("messages").objects()).unwrap_or_default();
    let prompts = kept.iter().filter(|message| message.text("role") == "user");
    pieces.extend(prompts.map(|prompt| Piece::retold(prompt.get("content").texts())));
    let recent = info.filled("recent").or(metadata.filled("recent"));
    pieces.extend(recent.filter(|_| !metadata.get("keepID").exists()).map(Piece::retold));
    pieces
}

fn of_user(parts: &[Object]) -> Vec<Piece> {
    let (mut pieces, mut mentioned) = (Vec::new(), None::<String>);
    for part in parts.iter().filter(|part| !part.flag("ignored")) {
        let text = part.text("text");
        match &*part.text("type") {
            "text" if !part.flag("synthetic") => pieces.extend(typed(&text)),
            // A file that the user mentions comes as a made-up call, and then its content.
            "text" => pieces.push(match mentioned.take() {
                Some(path) => Piece::new(Category::File, Origin::Attached, text).at_path(&path),
                None => {
                    let input =
                        text.strip_prefix("Called the Read tool with the following input: ");
                    mentioned = input
                        .and_then(Object::parse)
                        .map(|input| input.text("filePath").into_owned());
                    added(&text)
                }
            }),
            "file" => pieces.extend(image::from_url(&part.text("url"), Origin::Attached)),
            _ => {}
        }
    }
    pieces
}

fn of_reply(part: &Object, is_v2: bool) -> Vec<Piece> {
    let said = |category| {
        part.filled("text")
            .map(|text| Piece::new(category, Origin::Reply, text))
            .into_iter()
            .collect()
    };
    match &*part.text("type") {
        "text" => said(Category::Reply),
        "reasoning" => said(Category::Thinking),
        "tool" => {
            of_tool(part, is_v2).into_iter().map(|piece| piece.of_call(call_id(part))).collect()
        }
        _ => Vec::new(),
    }
}

fn of_tool(part: &Object, is_v2: bool) -> Vec<Piece> {
    let (name, state) =
        (part.filled("tool").unwrap_or_else(|| part.text("name")), part.object("state"));
    let mut pieces = vec![tool::call(TOOLS, &name, state.get("input"), None)];
    let error = state.filled("error").or(state.object("error").filled("message"));
    let Some(text) = state
        .filled("output")
        .or(error.clone())
        .map(String::from)
        .or(state.get("content").exists().then(|| state.get("content").texts()))
    else {
        return pieces;
    };
    let metadata = state.object("metadata");
    let answer = |(at, words): (usize, Json)| Answer {
        question: at.to_string(),
        words: words.lines(),
        ..Answer::default()
    };
    let answers = Piece::answering(
        &text,
        metadata.get("answers").list().into_iter().enumerate().map(answer).collect(),
    );
    let feedback =
        error.as_ref().and_then(|error| error.trim_start_matches("Error: ").strip_prefix(FEEDBACK));
    let refusal = feedback.map(|words| {
        Piece::new(Category::User, Origin::Rejection, &*text).labelled(words).with_words(words)
    });
    pieces.push(
        answers
            .or(refusal)
            .unwrap_or_else(|| tool::result(&*text, error.is_some() || metadata.count("exit") > 0)),
    );
    if let Some((end, _)) = text.char_indices().nth(KEPT_OF_RESULT).filter(|_| is_v2) {
        pieces.push(Piece::new(Category::OtherTool, Origin::PutBack, &text[..end]));
    }
    let attached =
        state.get("attachments").objects().into_iter().chain(state.get("content").objects());
    pieces.extend(attached.filter_map(|file| {
        image::from_url(&file.filled("url").or(file.filled("uri"))?, Origin::Result)
    }));
    pieces
}
