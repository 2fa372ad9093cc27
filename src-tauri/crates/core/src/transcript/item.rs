//! One piece of content that a model was sent: a prompt, a tool result, a memory file.

use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::Category;
use crate::text::first_words;

/// Position in `Session::items`.
pub type ItemIndex = usize;
/// Milliseconds since 1970, UTC.
pub type Millis = i64;

const LABEL_LENGTH: usize = 90;
/// Of an item, this many bytes are compared and searched. No window has room for as many.
pub(crate) const MOST_READ: usize = 4 << 20;

#[derive(Debug, Clone, PartialEq)]
pub struct Item {
    pub line: u32,
    /// Tells apart the items of one line.
    pub(crate) part: u32,
    pub(crate) span: Span,
    pub category: Category,
    pub origin: Origin,
    /// From the content: a command, a prompt's first words. May be empty.
    pub(crate) label: Arc<str>,
    /// Which of the client's lists it is, if it is one that ctxscope has a name for.
    pub(crate) list: Option<List>,
    /// The file that this holds, changes or names, as recorded.
    pub(crate) path: Option<Arc<str>>,
    /// The program, server or skill that this belongs with.
    pub(crate) group: Option<Arc<str>>,
    /// The tool's name, on its call and on its result.
    pub(crate) tool: Option<Arc<str>>,
    /// On a result, its call.
    pub(crate) call: Option<ItemIndex>,
    /// On a part of a reply, the request that it answers.
    pub(crate) reply_to: Option<usize>,
    pub(crate) failed: bool,
    /// On a call: its result is the user's answer. On a refusal: the client itself says whose it is.
    pub(crate) attested: bool,
    /// It changes the assistant's list of tasks.
    pub(crate) lists_tasks: bool,
    /// A read of some lines, not of the whole file.
    pub(crate) ranged: bool,
    pub(crate) bulk: Bulk,
    pub time: Option<Millis>,
}

/// Where an item's text can be read back: a record's bytes, and which of its pieces.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Span {
    pub offset: u64,
    pub length: u32,
    pub piece: u32,
}

/// What an item's size can be estimated from without reading it again.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Bulk {
    Text {
        bytes: u32,
    },
    Image {
        width: u32,
        height: u32,
    },
    /// Encrypted or binary: it takes room, but cannot be read.
    Opaque {
        bytes: u32,
    },
}

impl Bulk {
    /// Base64 of encrypted text, less its envelope.
    pub const SEALED_BYTES_PER_TOKEN: f64 = 5.5;

    /// Of something that cannot be read, and is said to have this size.
    pub fn sealed(tokens: u32) -> Self {
        Self::Opaque { bytes: (f64::from(tokens) * Self::SEALED_BYTES_PER_TOKEN) as u32 }
    }
}

/// How an item came into the window.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    Typed,
    /// Typed while the assistant was working.
    Queued,
    /// Sent from a chat app.
    Channel,
    /// A plan that the user accepted, as the start of a session.
    Plan,
    SlashCommand,
    /// Said while refusing a tool call.
    Rejection,
    /// Given in answer to a question from the assistant.
    Answer,
    /// The task that a subagent was given.
    Briefing,
    /// The output of a command that the user ran.
    UserCommand,
    Reply,
    Call,
    Result,
    /// Sent at the start of every window.
    Startup,
    /// Loaded because something needed it: a nested memory file, a skill.
    OnDemand,
    /// A file that the user mentioned, or that changed on disk.
    Attached,
    /// Content that the client put back after a compaction.
    PutBack,
    /// A path that the client listed after a compaction, without its content.
    Pointer,
    Compaction,
    Hook,
    /// A recovery note that the user pasted.
    Note,
    /// From a background task or a teammate.
    Notice,
    Client,
}

impl Origin {
    /// A message that starts a turn.
    pub(crate) fn is_prompt(self) -> bool {
        matches!(
            self,
            Self::Typed
                | Self::Queued
                | Self::Channel
                | Self::Plan
                | Self::SlashCommand
                | Self::Briefing
        )
    }
}

/// An item's text, read back from the file.
#[derive(Debug, Clone, Default)]
pub(crate) struct Content {
    /// As the model saw it.
    pub text: String,
    /// What the speaker wrote, where `text` wraps it in the client's words.
    pub words: Option<String>,
    /// On the user's answers to questions.
    pub answers: Vec<Answer>,
    /// On a call whose answers name each question only by an id: each id, and the question.
    pub questions: Vec<(String, String)>,
    /// An image, as a data URL.
    pub image: Option<String>,
    /// What a task tool put on the list.
    pub tasks: Option<Tasks>,
    /// On a call to a shell, the whole command.
    pub command: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Answer {
    pub question: String,
    pub words: String,
    /// How the assistant had described the option that was picked.
    pub meaning: String,
}

/// What the user said in an item.
#[derive(Default)]
pub(crate) struct Words {
    pub text: String,
    /// The assistant's words in it: each question, and after its answer what that option meant.
    pub asked: Vec<(Range<usize>, Option<Range<usize>>)>,
}

#[derive(Debug, Clone)]
pub(crate) enum Tasks {
    /// The whole list: each task, and whether it is done.
    List(Vec<(String, bool)>),
    Added(String),
    /// On the result of the call that added a task: the number it was given.
    Numbered(usize),
    Closed(usize),
}

/// Whose words an item holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Author {
    User,
    Assistant,
    /// The assistant, in a summary.
    Summary,
    /// The assistant, in a call to a tool.
    Call,
    Tool,
    Client,
}

impl Content {
    pub fn own_words(&self) -> &str {
        self.words.as_deref().unwrap_or(&self.text)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum List {
    Skills,
    Subagents,
    DeferredTools,
    ServerInstructions,
}

impl Item {
    pub(crate) fn author(&self) -> Author {
        if self.category == Category::User {
            Author::User
        } else if self.category == Category::Reply {
            Author::Assistant
        } else if self.category == Category::Summary {
            Author::Summary
        } else if self.origin == Origin::Call {
            Author::Call
        } else if self.origin == Origin::Result {
            Author::Tool
        } else {
            Author::Client
        }
    }

    /// The same in every window that holds the item, and after the file has grown.
    pub fn id(&self) -> String {
        format!("{}:{}", self.line, self.part)
    }

    /// A call to ctxscope's own MCP server, or its result.
    pub(crate) fn is_recall(&self) -> bool {
        let is_ours = self.tool.as_deref().is_some_and(|tool| tool.contains("ctxscope"));
        is_ours && matches!(self.category, Category::Mcp | Category::OtherTool)
    }

    /// A note, a hook or a recall brought it in, to remind the model.
    pub(crate) fn is_reminding(&self) -> bool {
        matches!(self.origin, Origin::Hook | Origin::Note)
            || self.origin == Origin::Result && self.is_recall()
    }

    /// What a recall asks for is not known for being asked.
    pub(crate) fn is_asking(&self) -> bool {
        self.origin == Origin::Call && self.is_recall()
    }

    pub(crate) fn is_opaque(&self) -> bool {
        matches!(self.bulk, Bulk::Opaque { .. })
    }

    pub(crate) fn bytes(&self) -> u32 {
        match self.bulk {
            Bulk::Text { bytes } | Bulk::Opaque { bytes } => bytes,
            Bulk::Image { .. } => 0,
        }
    }
}

/// An item with its text, as an importer reads it out of one record.
pub(crate) struct Piece {
    pub item: Item,
    pub content: Content,
    /// Joins a tool's call and result.
    pub call_id: Option<u64>,
}

impl Piece {
    /// Labelled by its first words.
    pub fn new(category: Category, origin: Origin, text: impl Into<String>) -> Self {
        let text = text.into();
        let item = Item {
            line: 0,
            part: 0,
            span: Span::default(),
            category,
            origin,
            list: None,
            label: first_words(without_opening_tags(&text), LABEL_LENGTH).into(),
            path: None,
            group: None,
            tool: None,
            call: None,
            reply_to: None,
            failed: false,
            attested: false,
            lists_tasks: false,
            ranged: false,
            bulk: Bulk::Text { bytes: text.len() as u32 },
            time: None,
        };
        let content = Content { text, ..Content::default() };
        Self { item, content, call_id: None }
    }

    /// Text in the user's role, less what a program wrapped around it.
    pub fn typed(text: &str) -> Vec<Self> {
        super::wrapper::unwrap(
            text,
            |_| false,
            |text| Self::new(Category::User, Origin::Typed, text),
        )
    }

    pub fn summary(text: impl Into<String>) -> Self {
        Self::new(Category::Summary, Origin::Compaction, text).labelled("")
    }

    /// One whose sections are tags. Its words have headings in their place.
    pub fn tagged_summary(text: &str) -> Self {
        Self::summary(text).with_words(&super::wrapper::as_markdown(text))
    }

    /// A memory file that is sent with every request.
    pub fn memory(path: &str, text: impl Into<String>) -> Self {
        Self::new(Category::Memory, Origin::Startup, text).at_path(path)
    }

    /// A result that holds the user's answers. None without any.
    pub fn answering(text: &str, mut answers: Vec<Answer>) -> Option<Self> {
        answers.retain(|answer| !answer.words.trim().is_empty());
        let mut piece =
            Self::new(Category::User, Origin::Answer, text).labelled(&answers.first()?.words);
        piece.content.answers = answers;
        Some(piece)
    }

    /// Makes this a call that the user answers.
    pub fn asking(mut self, questions: Vec<(String, String)>) -> Self {
        (self.item.attested, self.content.questions) = (true, questions);
        self
    }

    /// The call with this id, or its result.
    pub fn of_call(mut self, id: Option<u64>) -> Self {
        self.call_id = id;
        self
    }

    pub fn labelled(mut self, label: &str) -> Self {
        self.item.label = first_words(label, LABEL_LENGTH).into();
        self
    }

    pub fn at_path(mut self, path: &str) -> Self {
        self.item.path = (!path.is_empty()).then(|| path.into());
        self
    }

    pub fn in_group(mut self, group: &str) -> Self {
        self.item.group = (!group.is_empty()).then(|| first_words(group, LABEL_LENGTH).into());
        self
    }

    pub fn with_words(mut self, words: &str) -> Self {
        self.content.words = Some(words.to_owned());
        self
    }

    pub fn with_bulk(mut self, bulk: Bulk) -> Self {
        self.item.bulk = bulk;
        self
    }
}

/// Clients wrap text in tags such as `<system-reminder>`, which make a poor label.
fn without_opening_tags(mut text: &str) -> &str {
    while let Some(rest) = text.trim_start().strip_prefix('<') {
        match crate::text::head(rest, 200).find('>') {
            Some(end) if end + 1 < rest.len() => text = &rest[end + 1..],
            _ => break,
        }
    }
    text
}

impl Item {
    /// Makes this the result of `call`, which knows what it is about.
    pub(crate) fn answer(&mut self, index: ItemIndex, call: &Self) {
        self.call = Some(index);
        self.tool.clone_from(&call.tool);
        // Any tool can print the words that announce the user's. A command cannot forge a refusal,
        // since the client puts the exit code first; a server or a page can.
        let is_forged = self.origin == Origin::Answer && !call.attested
            || self.origin == Origin::Rejection
                && matches!(call.category, Category::Mcp | Category::Web)
                && !self.attested;
        if is_forged {
            self.origin = Origin::Result;
        }
        if self.origin != Origin::Result {
            return;
        }
        if self.category != Category::Image {
            self.category = call.category;
        }
        self.label = call.label.clone();
        self.path.clone_from(&call.path);
        self.group.clone_from(&call.group);
        self.ranged = call.ranged;
    }
}
