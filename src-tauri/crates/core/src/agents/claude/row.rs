//! What the first pass keeps of one record.

use std::sync::{Arc, LazyLock};

use memchr::memmem::Finder;

use super::{attachment, message, speaker};
use crate::text::tagged;
use crate::transcript::jsonl::{Json, Object};
use crate::transcript::jsonl::{Part, Place};
use crate::transcript::{Millis, Origin, Piece, Trigger, Usage, Version, version};

/// Records that hold nothing the model was sent.
const BOOKKEEPING: &[&str] = &[
    "agent-color",
    "agent-name",
    "agent-setting",
    "api-request-blob",
    "api-request-route",
    "atis-latch",
    "bridge-session",
    "call-started",
    "cost-state",
    "file-history-delta",
    "file-history-snapshot",
    "last-prompt",
    "mode",
    "permission-mode",
    "pr-link",
    "progress",
    "tag",
    "tools-used",
    "worktree-state",
];

pub(crate) struct Row {
    pub(super) line: u32,
    pub(super) uuid: Option<u64>,
    pub(super) parent: Option<u64>,
    pub(super) sidechain: bool,
    pub(super) time: Option<Millis>,
    pub(super) version: Option<Version>,
    pub(super) setting: Option<Box<Setting>>,
    pub(super) kind: Kind,
    pub(super) parts: Vec<Part>,
}

/// Where the session ran. Every record repeats this; prompts and roots keep it.
pub(super) struct Setting {
    pub cwd: String,
    pub session_id: String,
    pub branch: String,
}

pub(super) enum Kind {
    User {
        agent_id: Option<String>,
        partial_summary: bool,
    },
    Reply(Box<Reply>),
    Attachment {
        rendered: bool,
        /// Given where it names the model.
        long_window: Option<bool>,
    },
    /// The system prompt, with or without the tool schemas.
    Snapshot,
    /// The same from the request log, under its hash.
    Shape(u64),
    LoggedRequest {
        id: u64,
        shape: u64,
        long_window: bool,
    },
    Boundary(Box<Boundary>),
    /// The calls whose results were blanked.
    Clearing(Vec<u64>),
    Queue(Queue),
    Title {
        text: String,
        rank: TitleRank,
        leaf: Option<u64>,
    },
    /// The session moved to this folder.
    Relocated(String),
    Unknown(String),
    Other,
}

pub(super) struct Reply {
    pub id: String,
    pub model: Arc<str>,
    pub usage: Usage,
    pub detours: Vec<(Arc<str>, Usage)>,
    pub logged_request: Option<u64>,
}

pub(super) struct Boundary {
    pub logical_parent: Option<u64>,
    pub trigger: Trigger,
    pub tokens: u32,
    pub focus: Option<String>,
    pub anchor: Option<u64>,
    pub kept: Vec<u64>,
    /// The first and last kept record, for clients that do not list them all.
    pub segment: Option<(u64, u64)>,
}

pub(super) enum Queue {
    Add,
    /// Taken as the next turn's prompt, which has a record of its own.
    Next,
    /// Handed to the model in the middle of a turn.
    Deliver,
    Clear,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum TitleRank {
    Summary,
    Generated,
    Chosen,
}

impl Row {
    pub fn new(record: &Object, place: Place, with_work: bool) -> Self {
        let time = record.time("timestamp");
        let message = record.object("message");
        let is_compared = |piece: &Piece| {
            matches!(
                piece.item.origin,
                Origin::Startup | Origin::Queued | Origin::Channel | Origin::Notice | Origin::Note
            )
        };
        let parts = place.parts(pieces(record, &message, with_work), time, is_compared);
        let parent = record.key("parentUuid");
        let routine = parent.is_some() && !parts.iter().any(|part| part.item.origin.is_prompt());
        let setting = (!routine || place.line < 20).then(|| Setting {
            cwd: record.text("cwd").into(),
            session_id: record.text("sessionId").into(),
            branch: record.text("gitBranch").into(),
        });
        Self {
            line: place.line,
            uuid: record.key("uuid"),
            parent,
            sidechain: record.flag("isSidechain"),
            time,
            version: version(&record.text("version")),
            setting: setting.filter(|setting| !setting.cwd.is_empty()).map(Box::new),
            kind: kind(record, &message, with_work),
            parts,
        }
    }

    pub(super) fn is_message(&self) -> bool {
        matches!(self.kind, Kind::User { .. } | Kind::Reply(_))
    }

    /// A prompt that began a turn.
    pub(super) fn is_typed(&self) -> bool {
        [Origin::Typed, Origin::Plan, Origin::Channel].into_iter().any(|origin| self.has(origin))
    }

    pub(super) fn has(&self, origin: Origin) -> bool {
        self.parts.iter().any(|part| part.item.origin == origin)
    }
}

/// Everything in a record that the model was sent.
pub(super) fn pieces(record: &Object, message: &Object, with_work: bool) -> Vec<Piece> {
    match &*record.text("type") {
        "user" => message::user(record, message.get("content"), with_work),
        "assistant" if with_work && !record.flag("isApiErrorMessage") => {
            let mut pieces = message::assistant(message.get("content"));
            // The client's own filler, as after a resume, answers nothing.
            if message.text("model") == "<synthetic>" {
                let texts = pieces.iter_mut().filter(|piece| piece.item.origin == Origin::Reply);
                texts.for_each(|piece| piece.item.origin = Origin::Client);
            }
            pieces
        }
        "attachment" => attachment::pieces(record),
        "api-request-shape" => {
            let shape = record.object("shape");
            attachment::setup(message::plain_text(shape.get("system")), shape.get("tools"))
        }
        "system" if record.text("subtype") == "local_command" => {
            speaker::text(&record.text("content"), record, Origin::Typed)
        }
        "queue-operation" if record.text("operation") == "enqueue" => {
            let text = message::plain_text(record.get("content"));
            speaker::text(&text, record, Origin::Queued)
        }
        _ => Vec::new(),
    }
}

fn kind(record: &Object, message: &Object, with_work: bool) -> Kind {
    let title = |field, rank| Kind::Title {
        text: crate::text::first_words(&record.text(field), 120),
        rank,
        leaf: record.key("leafUuid"),
    };
    match &*record.text("type") {
        "user" if message.get("content").exists() => Kind::User {
            agent_id: with_work.then(|| agent_id(record, message)).flatten(),
            partial_summary: record.get("summarizeMetadata").exists(),
        },
        "assistant" if message.get("content").exists() => {
            let (usage, detours) = usage(message);
            Kind::Reply(Box::new(Reply {
                id: message.filled("id").unwrap_or_else(|| record.text("uuid")).into(),
                model: message.text("model").into(),
                usage,
                detours,
                logged_request: record.key("requestRef"),
            }))
        }
        "attachment" => {
            let attachment = record.object("attachment");
            let long_window =
                attachment.object("identity").filled("modelId").map(|id| id.contains("[1m]"));
            match &*attachment.text("type") {
                "prompt_snapshot" => Kind::Snapshot,
                _ => Kind::Attachment { rendered: record.get("rendered").exists(), long_window },
            }
        }
        "system" => match &*record.text("subtype") {
            "compact_boundary" => Kind::Boundary(Box::new(boundary(record))),
            "microcompact_boundary" => {
                Kind::Clearing(keys(record.object("microcompactMetadata").get("compactedToolIds")))
            }
            _ => Kind::Other,
        },
        "api-request-shape" => Kind::Shape(record.key("shapeHash").unwrap_or_default()),
        "api-request" => Kind::LoggedRequest {
            id: record.key("id").unwrap_or_default(),
            shape: record.key("shapeHash").unwrap_or_default(),
            long_window: record.object("params").get("betas").raw().contains("context-1m"),
        },
        "queue-operation" => Kind::Queue(match &*record.text("operation") {
            "enqueue" => Queue::Add,
            "dequeue" => Queue::Next,
            "remove" => Queue::Deliver,
            _ => Queue::Clear,
        }),
        "relocated" => Kind::Relocated(record.text("relocatedCwd").into()),
        "summary" => title("summary", TitleRank::Summary),
        "ai-title" => title("aiTitle", TitleRank::Generated),
        "custom-title" => title("customTitle", TitleRank::Chosen),
        other if BOOKKEEPING.contains(&other) => Kind::Other,
        other => Kind::Unknown(crate::text::first_words(other, 40)),
    }
}

/// That of the window, and each other step that the server took and billed.
fn usage(message: &Object) -> (Usage, Vec<(Arc<str>, Usage)>) {
    let total = message.object("usage");
    let read = |usage: &Object| Usage {
        input: usage.count("input_tokens"),
        cache_read: usage.count("cache_read_input_tokens"),
        cache_write: usage.count("cache_creation_input_tokens"),
        cache_write_1h: usage.object("cache_creation").count("ephemeral_1h_input_tokens"),
        output: usage.count("output_tokens"),
        output_is_final: message.get("stop_reason").exists(),
        fast: total.text("speed") == "fast",
        us_only: total.text("inference_geo") == "us",
    };
    // The top level sums the server's iterations; the window is that of the last.
    let iterations = total.get("iterations");
    let mut iterations =
        if iterations.list().len() > 1 { iterations.objects() } else { Vec::new() };
    let last = iterations.iter().rposition(|iteration| iteration.text("type") == "message");
    let Some(last) = last.map(|at| iterations.remove(at)) else {
        return (read(&total), Vec::new());
    };
    let detour =
        |step: &Object| (step.filled("model").unwrap_or(message.text("model")).into(), read(step));
    (read(&last), iterations.iter().map(detour).collect())
}

fn boundary(record: &Object) -> Boundary {
    let metadata = record.object("compactMetadata");
    let (listed, segment) =
        (metadata.object("preservedMessages"), metadata.object("preservedSegment"));
    Boundary {
        logical_parent: record.key("logicalParentUuid"),
        trigger: if metadata.text("trigger") == "manual" { Trigger::Manual } else { Trigger::Auto },
        tokens: metadata.count("preTokens"),
        focus: metadata.filled("userContext").map(String::from),
        anchor: listed.key("anchorUuid").or(segment.key("anchorUuid")),
        kept: keys(listed.get("uuids")),
        segment: segment.key("headUuid").zip(segment.key("tailUuid")),
    }
}

fn keys(list: Json) -> Vec<u64> {
    list.list().into_iter().filter_map(Json::key).collect()
}

/// The subagent that a tool result or a task notification reports on.
fn agent_id(record: &Object, message: &Object) -> Option<String> {
    let result = record.get("toolUseResult");
    static KEY: LazyLock<Finder> = LazyLock::new(|| Finder::new("\"agentId\""));
    if KEY.find(result.raw().as_bytes()).is_some() {
        return result.object().filled("agentId").map(String::from);
    }
    let content = message.get("content").raw();
    let notice = content.starts_with("\"<task-notification>").then_some(content)?;
    tagged(notice, "task-id").map(String::from)
}
