//! What an agent must tell for ctxscope's hook to run inside it.

pub(crate) mod entry;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::error::At;
use crate::transcript::jsonl::Object;
use crate::transcript::tool::{self, Uses};
use crate::transcript::{Category, Content, Item, SessionKey, Source};
use crate::{Places, Result, Text};

/// Where the hook is installed, and how things stand there.
pub struct Site {
    pub file: PathBuf,
    pub form: Form,
    /// Each settings file that a session obeys, if there are others than `file`.
    pub in_force: Vec<(PathBuf, Value)>,
    /// The file that turns on ctxscope's plugin, which has the hook and the recall server.
    pub plugin: Option<PathBuf>,
    /// The user has turned all hooks off.
    pub is_off: bool,
    /// What the user must do after an install.
    pub next_step: Option<Text>,
}

pub enum Form {
    /// Entries among the user's own, under `hooks`: each event, and the matcher that it needs.
    Entries(&'static [(&'static str, Option<&'static str>)]),
    /// A file of its own, whose text follows from the program's path.
    OwnFile(fn(&str) -> String),
}

impl Site {
    pub(super) fn new(file: PathBuf, form: Form, next_step: Option<Text>) -> Self {
        Self { file, form, in_force: Vec::new(), plugin: None, is_off: false, next_step }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Moment {
    BeforeSummary,
    /// A compaction is over, but its summary cannot be read yet.
    FirstRequest,
    /// A compaction is over, and its summary can be read.
    Summarised,
    /// What is added here is sent once, and forgotten.
    OneRequest,
    Prompt,
    /// A tool is about to run, and can still be stopped.
    BeforeTool,
    ToolResult,
}

/// A run of the hook.
pub struct Call<'a> {
    pub moment: Moment,
    pub session: SessionKey,
    pub input: &'a Value,
}

pub struct Answer<'a> {
    /// For the model. May be empty.
    pub text: &'a str,
    /// For the user.
    pub news: Option<&'a str>,
    /// A brief is on its way, so it is worth asking again.
    pub has_more: bool,
}

/// What a call that is about to be made would do.
#[derive(Default)]
pub struct Intent {
    pub command: Option<String>,
    pub edits: Vec<String>,
    pub reads: Vec<String>,
    /// The name of an MCP server's tool.
    pub server_tool: Option<String>,
}

impl Intent {
    /// Some clients pass the arguments as a text of JSON.
    pub(super) fn of(tools: &Uses, name: &Value, arguments: &Value) -> Self {
        let parsed = arguments.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
        let record = json!({ "arguments": parsed.as_ref().unwrap_or(arguments) }).to_string();
        let arguments = Object::parse(&record).unwrap_or_default().get("arguments");
        let call = tool::call(tools, name.as_str().unwrap_or_default(), arguments, None);
        Self::of_call(&call.item, call.content)
    }

    pub(crate) fn of_call(call: &Item, content: Content) -> Self {
        let path = || call.path.as_deref().map(String::from).into_iter();
        let patched = tool::patched_files(&content.text).map(String::from);
        Self {
            edits: if call.category == Category::Edit {
                path().chain(patched).collect()
            } else {
                Vec::new()
            },
            reads: if call.category == Category::File { path().collect() } else { Vec::new() },
            server_tool: call
                .tool
                .as_deref()
                .filter(|_| call.category == Category::Mcp)
                .map(String::from),
            command: content.command,
        }
    }
}

/// Stops a call, or has the user asked about it.
pub struct Veto<'a> {
    pub asks: bool,
    pub reason: &'a str,
}

impl Veto<'_> {
    pub(super) fn decision(&self) -> &'static str {
        if self.asks { "ask" } else { "deny" }
    }

    pub(super) fn as_permission(&self) -> Value {
        json!({ "permissionDecision": self.decision(), "permissionDecisionReason": self.reason })
    }

    /// In the form of the clients whose event is called `PreToolUse`.
    pub(super) fn before_tool_use(&self) -> String {
        let mut output = self.as_permission();
        output["hookEventName"] = "PreToolUse".into();
        json!({ "hookSpecificOutput": output }).to_string()
    }
}

/// What holds for an agent's hooks.
#[derive(Clone, Copy, Default)]
pub struct HookHabits {
    /// Its settings also take a status line, and it has settings for each project.
    pub has_status_line: bool,
    pub allows_comments: bool,
    /// It calls at `FirstRequest`, so the hook answers in two steps.
    pub has_first_step: bool,
    /// It writes a summary down a moment after it has begun to use it.
    pub writes_late: bool,
    /// It reads files only through the shell.
    pub lacks_read_tool: bool,
}

pub trait Hooked {
    fn hook_habits(&self) -> HookHabits {
        HookHabits::default()
    }

    /// For one project, or for all.
    fn hook_site(&self, places: &Places, project: Option<&Path>) -> Site;

    /// Whether an entry can name the program and its arguments apart, so that no shell is needed.
    fn takes_hook_args(&self, _places: &Places) -> bool {
        false
    }

    /// None if there is nothing to do at this event.
    fn hear<'a>(&self, places: &Places, event: &str, input: &'a Value) -> Option<Call<'a>>;

    /// What the hook prints. This is the form that ctxscope's own plugin files read.
    fn answer(&self, _call: &Call, answer: &Answer) -> String {
        json!({ "text": answer.text, "news": answer.news, "more": answer.has_more }).to_string()
    }

    /// For `Moment::BeforeTool`.
    fn intent(&self, input: &Value) -> Intent;

    /// What the hook prints. This too is the form that ctxscope's own plugin files read.
    fn veto(&self, veto: &Veto) -> String {
        json!({ "decision": veto.decision(), "reason": veto.reason }).to_string()
    }

    /// Whether the last compaction was automatic and the user has not spoken since. None if only
    /// reading the whole session tells.
    fn is_unattended(&self, _transcript: &Path) -> Result<Option<bool>> {
        Ok(None)
    }

    /// The offset of a compaction that no event announced, within the last `reach` bytes.
    fn unannounced_compaction(&self, _transcript: &Path, _reach: u64) -> Result<Option<u64>> {
        Ok(None)
    }

    /// The session that called ctxscope's MCP server, by what came with the call.
    fn calling_session(&self, _places: &Places, _meta: &Value) -> Option<SessionKey> {
        None
    }
}

impl<'a> Call<'a> {
    /// From input that has the transcript's path.
    pub(super) fn at(moment: Moment, input: &'a Value) -> Self {
        Self {
            moment,
            session: input["transcript_path"].as_str().unwrap_or_default().into(),
            input,
        }
    }
}

/// The events that ctxscope's own plugin files send.
pub(super) fn plugin_moment(event: &str) -> Option<Moment> {
    match event {
        "BeforeSummary" => Some(Moment::BeforeSummary),
        "Summarised" => Some(Moment::Summarised),
        "BeforeTool" => Some(Moment::BeforeTool),
        "ToolResult" => Some(Moment::ToolResult),
        "Prompt" => Some(Moment::Prompt),
        _ => None,
    }
}

/// A plugin file: the part that calls the hook, and then the agent's own.
pub(super) fn plugin_file(program: &str, agent: &str, own: &str) -> String {
    let shim = include_str!("shim.js").replace("'AGENT'", &json!(agent).to_string());
    format!("{}\n{own}", shim.replace("'PROGRAM'", &json!(program).to_string()))
}

/// The answer of the clients that take `additionalContext`. Empty if there is nothing to say.
pub(super) fn added_context(call: &Call, answer: &Answer) -> String {
    let mut output = serde_json::Map::new();
    if !answer.text.is_empty() {
        let context = json!({ "hookEventName": call.input["hook_event_name"], "additionalContext": answer.text });
        output.insert("hookSpecificOutput".into(), context);
    }
    // The client shows this to the user, and not to the model.
    output.extend(answer.news.map(|news| ("systemMessage".into(), news.into())));
    if output.is_empty() { String::new() } else { format!("{}\n", Value::Object(output)) }
}

/// The offset of the last of these signs within the last `reach` bytes of a file.
pub(super) fn last_sign(path: &Path, reach: u64, signs: &[&str]) -> Result<Option<u64>> {
    let (start, mut end) = (path.metadata().at(path)?.len().saturating_sub(reach), Vec::new());
    Source::open(path)?.append(start, usize::MAX, &mut end).at(path)?;
    let found = signs.iter().filter_map(|sign| memchr::memmem::rfind(&end, sign.as_bytes()));
    Ok(found.max().map(|at| start + at as u64))
}
