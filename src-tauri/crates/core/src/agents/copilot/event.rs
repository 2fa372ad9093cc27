//! What the first pass keeps of one event, and the pieces that it sends to the model.

use crate::transcript::jsonl::{Object, Part, Place};
use crate::transcript::tool::{self, Use, Uses};
use crate::transcript::wrapper::split_off_hook;
use crate::transcript::{Answer, Category, Millis, Origin, Piece, Trigger, Usage};

pub(super) const TOOLS: &Uses = &[
    (Use::Read, &["view"]),
    (Use::Edit, &["edit", "create", "apply_patch", "str_replace"]),
    (
        Use::Shell,
        &["bash", "powershell", "read_bash", "write_bash", "read_powershell", "write_powershell"],
    ),
    (Use::Search, &["grep", "rg", "glob"]),
    (Use::Web, &["web_fetch", "web_search"]),
    (Use::Agent, &["task", "read_agent", "write_agent", "list_agents"]),
    (Use::Plan, &["exit_plan_mode", "update_todo", "report_intent", "task_complete"]),
    (Use::Skill, &["skill"]),
    (Use::Ask, &["ask_user"]),
];
/// Events of these families that are not read below send nothing to the model.
const BOOKKEEPING: &[&str] =
    &["assistant", "tool", "hook", "permission", "subagent", "skill", "model"];
/// The same, of the family in which a new event may well change the window.
const OF_SESSION: &[&str] = &[
    "auto_mode_resolved",
    "context_changed",
    "error",
    "handoff",
    "idle",
    "info",
    "mode_changed",
    "model_change",
    "permissions_changed",
    "plan_changed",
    "resume",
    "shutdown",
    "task_complete",
    "title_changed",
    "usage_checkpoint",
    "usage_info",
    "warning",
    "workspace_file_changed",
];
/// A summary repeats this many characters of the first prompt.
pub(super) const KEPT_OF_PROMPT: usize = 6000;

pub(crate) struct Event {
    pub(super) line: u32,
    pub(super) time: Option<Millis>,
    /// The subagent whose event it is.
    pub(super) agent: Option<u64>,
    pub(super) kind: Kind,
    pub(super) parts: Vec<Part>,
    pub(super) model: Option<String>,
    pub(super) stated: Option<Stated>,
    /// The most that the client lets a request hold, or 0.
    pub(super) window: u32,
}

/// The client's own count of the window, now and then.
#[derive(Clone, Copy)]
pub(super) struct Stated {
    pub text: u32,
    pub tools: u32,
}

pub(super) enum Kind {
    Start(Box<Start>),
    System,
    /// Several with one id are one reply.
    Reply {
        id: String,
        output: u32,
    },
    Usage {
        id: String,
        usage: Usage,
        provider: &'static str,
    },
    /// With how many of the newest prompts it carries over whole.
    CompactionStart(usize),
    CompactionFailed,
    Compacted(Trigger),
    Truncated,
    Cleared,
    Rewound,
    Stopped,
    /// By the call that started it.
    Spawned(Option<u64>),
    /// Its parts join the window.
    Plain,
    Unknown(String),
}

pub(super) struct Start {
    pub id: String,
    pub cwd: String,
    pub branch: Option<String>,
    pub client: Option<String>,
    pub format: u32,
}

impl Event {
    pub fn new(record: &Object, place: Place) -> Self {
        let (time, data, kind) =
            (record.time("timestamp"), record.object("data"), record.text("type"));
        let model = ["newModel", "chosenModel", "selectedModel", "model"]
            .iter()
            .find_map(|key| data.filled(key));
        let stated = Stated {
            text: data.count("systemTokens") + data.count("conversationTokens"),
            tools: data.count("toolDefinitionsTokens"),
        };
        Self {
            line: place.line,
            time,
            agent: record.key("agentId").or(data.key("parentToolCallId")),
            parts: place.parts(pieces(record), time, |piece| piece.item.origin == Origin::Startup),
            model: model
                .filter(|model| model != "auto" && !kind.contains("compaction"))
                .map(String::from),
            stated: Some(stated)
                .filter(|stated| stated.text > 0 && kind != "session.compaction_complete"),
            window: data.count("tokenLimit"),
            kind: Kind::of(record, &kind, &data),
        }
    }
}

impl Kind {
    fn of(record: &Object, kind: &str, data: &Object) -> Self {
        match kind {
            "session.start" => Self::Start(Box::new(Start {
                id: data.text("sessionId").into(),
                cwd: data.object("context").text("cwd").into(),
                branch: data.object("context").filled("branch").map(String::from),
                client: data.filled("copilotVersion").map(String::from),
                format: data.count("version"),
            })),
            "system.message" => Self::System,
            "assistant.message" => Self::Reply {
                id: data.filled("apiCallId").unwrap_or_else(|| record.text("id")).into(),
                output: data.count("outputTokens"),
            },
            "session.usage_record" => {
                let counts = data.object("usage");
                let [all, read, written] = ["inputTokens", "cacheReadTokens", "cacheWriteTokens"]
                    .map(|key| counts.count(key));
                let usage = super::sizes::including_cache(all, read, written);
                Self::Usage {
                    id: data.filled("apiCallId").unwrap_or_else(|| counts.text("apiCallId")).into(),
                    usage,
                    provider: if counts.flag("isByok") {
                        super::asking::USERS_OWN
                    } else {
                        super::asking::GITHUB
                    },
                }
            }
            "session.compaction_start" => {
                Self::CompactionStart(data.count("retainedInputMessages") as usize)
            }
            "session.compaction_complete" if data.flag("success") => {
                Self::Compacted(if data.text("trigger") == "manual" {
                    Trigger::Manual
                } else {
                    Trigger::Auto
                })
            }
            "session.compaction_complete" => Self::CompactionFailed,
            "abort" => Self::Stopped,
            "session.truncation" => Self::Truncated,
            "session.context_cleared" => Self::Cleared,
            "session.info" if data.text("infoType") == "rewind" => Self::Rewound,
            "subagent.started" => Self::Spawned(data.key("toolCallId")),
            "user.message" | "system.notification" => Self::Plain,
            _ if kind.strip_prefix("session.").is_some_and(|name| OF_SESSION.contains(&name)) => {
                Self::Plain
            }
            _ if BOOKKEEPING.iter().any(|family| kind.split('.').next() == Some(family)) => {
                Self::Plain
            }
            _ => Self::Unknown(crate::first_words(kind, 40)),
        }
    }
}

pub(super) fn pieces(record: &Object) -> Vec<Piece> {
    let data = record.object("data");
    match &*record.text("type") {
        "system.message" => system(&data.text("content")),
        "user.message" => user(&data),
        "system.notification" => {
            let agent = data.object("kind").text("agentId");
            let category = if agent.is_empty() { Category::Reminder } else { Category::Subagent };
            vec![Piece::new(category, Origin::Notice, data.text("content")).in_group(&agent)]
        }
        "assistant.message" => {
            let said =
                [("reasoningText", Category::Thinking), ("content", Category::Reply)].into_iter();
            let said = said.filter_map(|(key, category)| {
                Some(Piece::new(category, Origin::Reply, data.filled(key)?))
            });
            let call = |call: Object| {
                let server = call.filled("mcpServerName");
                tool::call(TOOLS, &call.text("name"), call.get("arguments"), server.as_deref())
                    .of_call(call.key("toolCallId"))
            };
            said.chain(data.get("toolRequests").objects().into_iter().map(call)).collect()
        }
        "tool.execution_complete" => {
            let text = data
                .object("result")
                .filled("content")
                .unwrap_or_else(|| data.object("error").text("message"));
            let (text, added) = split_off_hook(&text);
            // A command that fails is still a call that succeeded.
            let code =
                text.trim_end().strip_suffix('>').and_then(|text| text.rsplit_once("exit code "));
            let failed = !data.flag("success")
                || code.is_some_and(|(_, code)| code.parse::<i64>().is_ok_and(|code| code != 0));
            let piece = answer(text).unwrap_or_else(|| tool::result(text, failed));
            [piece.of_call(data.key("toolCallId"))].into_iter().chain(added).collect()
        }
        "session.compaction_complete" => data
            .filled("summaryContent")
            .map(|text| Piece::tagged_summary(&text))
            .into_iter()
            .collect(),
        _ => Vec::new(),
    }
}

/// In an unattended run the client answers for the user.
fn answer(text: &str) -> Option<Piece> {
    let words = text.strip_prefix("User selected: ").or(text.strip_prefix("User responded: "))?;
    let own = Some(words).filter(|words| !words.starts_with("The user is not available"))?;
    Piece::answering(
        text,
        vec![Answer { question: "0".into(), words: own.into(), ..Answer::default() }],
    )
}

/// The prompt, with the memory files taken out of it. Their names are not recorded.
fn system(text: &str) -> Vec<Piece> {
    let (mut rest, mut pieces) = (String::new(), Vec::new());
    for (at, run) in text.split("<custom_instruction>").enumerate() {
        let file = run.split_once("</custom_instruction>").filter(|_| at > 0);
        pieces.extend(file.map(|(text, _)| {
            let heading = text.lines().find_map(|line| line.strip_prefix("# "));
            Piece::memory("", text.trim()).labelled(heading.unwrap_or(text))
        }));
        rest += file.map_or(run, |(_, after)| after);
    }
    pieces.insert(0, Piece::new(Category::System, Origin::Startup, rest).labelled(""));
    pieces
}

fn user(data: &Object) -> Vec<Piece> {
    let (typed, source) = (data.text("content"), data.text("source"));
    let sent = data.filled("transformedContent").unwrap_or_else(|| typed.clone());
    let added = |text: &str| {
        Piece::from_hook(text)
            .unwrap_or_else(|| Piece::new(Category::Reminder, Origin::Client, text))
    };
    if let Some(skill) = source.strip_prefix("skill-") {
        return vec![
            Piece::new(Category::Skill, Origin::OnDemand, sent).labelled(skill).in_group(skill),
        ];
    }
    let origin = match &*source {
        _ if source.starts_with("agent-") => Origin::Briefing,
        "" | "user" if data.text("delivery") == "steering" => Origin::Queued,
        "" | "user" if !typed.trim().is_empty() => Origin::Typed,
        _ => return vec![added(&sent)],
    };
    let mut pieces = Piece::typed(&typed);
    pieces
        .iter_mut()
        .filter(|piece| piece.item.origin == Origin::Typed)
        .for_each(|piece| piece.item.origin = origin);
    let around = sent.replacen(&*typed, "", 1);
    pieces.extend((!around.trim().is_empty()).then(|| added(around.trim())));
    // The start of a long prompt joins no window until a compaction keeps it.
    pieces.extend(
        typed.char_indices().nth(KEPT_OF_PROMPT).map(|(end, _)| Piece::retold(&typed[..end])),
    );
    pieces
}
