//! What the first pass keeps of one record.

use super::item;
use crate::transcript::jsonl::{Object, Part, Place};
use crate::transcript::{Category, Millis, Origin, Piece, Usage};

const BOOKKEEPING: &[&str] = &[
    "inter_agent_communication",
    "inter_agent_communication_metadata",
    "realtime_item",
    "retained_context",
    "security_risk_score",
    "token_usage_record",
    "world_state",
];

pub(crate) struct Row {
    pub(super) line: u32,
    pub(super) time: Option<Millis>,
    pub(super) kind: Kind,
    pub(super) parts: Vec<Part>,
}

pub(super) enum Kind {
    Meta(Box<Meta>),
    Model(String),
    Usage {
        usage: Usage,
        /// Over the whole session. The same figure twice is one request.
        lifetime: u64,
        window: u32,
    },
    Items,
    /// Old clients give only the summary, and keep the user's messages without saying so.
    Compacted {
        lists_history: bool,
        /// Of the reply that the summary was made from.
        reply: u64,
    },
    RolledBack(usize),
    Stopped,
    Spawned {
        call: Option<u64>,
        thread: String,
    },
    Unknown(String),
    Other,
}

pub(super) struct Meta {
    pub(super) id: String,
    pub(super) cwd: String,
    pub(super) version: Option<String>,
    pub(super) provider: Option<String>,
    pub(super) branch: Option<String>,
    pub(super) parent: Option<String>,
    pub(super) forked_from: Option<String>,
    /// Its history is in another file.
    pub(super) inherits: bool,
}

impl Row {
    pub fn new(record: &Object, place: Place) -> Self {
        let (time, payload) = (record.time("timestamp"), record.object("payload"));
        let is_message = |piece: &Piece| piece.call_id.is_none() && !piece.item.is_opaque();
        let parts = place.parts(pieces_of(record, &payload), time, is_message);
        Self { line: place.line, time, kind: kind(record, &payload), parts }
    }
}

pub(super) fn pieces(record: &Object) -> Vec<Piece> {
    pieces_of(record, &record.object("payload"))
}

fn pieces_of(record: &Object, payload: &Object) -> Vec<Piece> {
    match &*record.text("type") {
        "session_meta" => {
            let prompt = payload.object("base_instructions").filled("text");
            prompt
                .map(|text| Piece::new(Category::System, Origin::Startup, text).labelled(""))
                .into_iter()
                .collect()
        }
        "response_item" => {
            let limits = ["history_truncation_token_limit", "fallback_token_limit_override"];
            let limit = limits
                .iter()
                .map(|key| record.object("metadata").count(key))
                .find(|limit| *limit > 0);
            item::pieces(payload, limit)
        }
        "compacted" => {
            let mut pieces: Vec<Piece> = payload
                .get("replacement_history")
                .objects()
                .iter()
                .flat_map(item::restated)
                .collect();
            if let Some(summary) = payload.filled("message") {
                let own = pieces.iter().rposition(|piece| piece.content.text.contains(&*summary));
                let text = own.map_or(summary.to_string(), |at| pieces.remove(at).content.text);
                pieces.push(Piece::summary(text));
            } else if payload.get("replacement_history").exists()
                && pieces.iter().all(|piece| piece.item.category != Category::Summary)
            {
                pieces.push(Piece::summary(""));
            }
            pieces
        }
        _ => Vec::new(),
    }
}

fn kind(record: &Object, payload: &Object) -> Kind {
    let text = |object: &Object, key| object.filled(key).map(String::from);
    match (&*record.text("type"), &*payload.text("type")) {
        ("session_meta", _) => Kind::Meta(Box::new(Meta {
            id: payload.text("id").into(),
            cwd: payload.text("cwd").into(),
            version: text(payload, "cli_version"),
            provider: text(payload, "model_provider"),
            branch: text(&payload.object("git"), "branch"),
            parent: text(payload, "parent_thread_id").or(text(
                &payload.object("source").object("subagent").object("thread_spawn"),
                "parent_thread_id",
            )),
            forked_from: text(payload, "forked_from_id"),
            inherits: payload.object("history_base").filled("thread_id").is_some(),
        })),
        ("turn_context", _) => Kind::Model(payload.text("model").into()),
        ("response_item", kind) if item::is_known(kind) => Kind::Items,
        ("response_item", kind) => Kind::Unknown(crate::first_words(kind, 40)),
        ("compacted", _) => {
            let message = payload.text("message");
            let reply = crate::text::key(message.split_once('\n').map_or("", |(_, reply)| reply));
            Kind::Compacted { lists_history: payload.get("replacement_history").exists(), reply }
        }
        ("event_msg", "token_count") => usage(&payload.object("info")),
        ("event_msg", "turn_aborted") => Kind::Stopped,
        ("event_msg", "thread_rolled_back") => {
            Kind::RolledBack(payload.count("num_turns") as usize)
        }
        ("event_msg", "sub_agent_activity") if payload.text("kind") == "started" => Kind::Spawned {
            call: payload.key("event_id"),
            thread: payload.text("agent_thread_id").into(),
        },
        ("event_msg", "item_completed")
            if payload.object("item").text("type") == "SubAgentActivity" =>
        {
            let item = payload.object("item");
            Kind::Spawned {
                call: item.key("id").or(item.key("event_id")),
                thread: item.text("agent_thread_id").into(),
            }
        }
        ("event_msg", _) => Kind::Other,
        (other, _) if BOOKKEEPING.contains(&other) => Kind::Other,
        (other, _) => Kind::Unknown(crate::first_words(other, 40)),
    }
}

fn usage(info: &Object) -> Kind {
    let last = info.object("last_token_usage");
    let (input, cached) = (last.count("input_tokens"), last.count("cached_input_tokens"));
    let usage = Usage {
        input: input.saturating_sub(cached),
        cache_read: cached.min(input),
        output: last.count("output_tokens"),
        output_is_final: true,
        ..Usage::default()
    };
    Kind::Usage {
        usage,
        lifetime: crate::text::key(info.get("total_token_usage").raw()),
        window: info.count("model_context_window"),
    }
}
