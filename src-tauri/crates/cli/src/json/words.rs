//! The word that JSON has for each value of the core's enums. A new or renamed variant does not
//! compile until it has a word here, so none reaches the output by accident.

use ctxscope_core::checkup::{AdviceKind, Urgency, Way};
use ctxscope_core::fates::{
    Caveat, Happened, HarmKind, Judge, Kind, Matter, Presence, Route, Status, WordRoute,
};
use ctxscope_core::matching::Fate;
use ctxscope_core::memory::Loads;
use ctxscope_core::transcript::{Category, EventKind, Trigger};
use ctxscope_core::turns::{ActionKind, State};
use ctxscope_core::window::Basis;

pub type Word = &'static str;

pub trait Worded {
    fn word(&self) -> Word;
}

macro_rules! words {
    ($kind:ident { $($variant:ident => $word:literal,)* }) => {
        impl Worded for $kind {
            fn word(&self) -> Word {
                match self { $(Self::$variant => $word),* }
            }
        }
    };
}

words!(EventKind {
    Compaction => "compaction",
    FailedCompaction => "failed-compaction",
    Clearing => "clearing",
    Drop => "drop",
    Rewind => "rewind",
    ModelSwitch => "model-switch",
});

words!(Trigger {
    Auto => "auto",
    Manual => "manual",
});

words!(Category {
    System => "system",
    ToolSchema => "tool-schema",
    Listing => "listing",
    Memory => "memory",
    Skill => "skill",
    Summary => "summary",
    User => "user",
    Image => "image",
    Reply => "reply",
    Thinking => "thinking",
    Edit => "edit",
    Plan => "plan",
    File => "file",
    Search => "search",
    Command => "command",
    Web => "web",
    Mcp => "mcp",
    OtherTool => "other-tool",
    Subagent => "subagent",
    Reminder => "reminder",
    Unrecorded => "unrecorded",
});

words!(Basis {
    Measured => "measured",
    Estimated => "estimated",
    Unrecorded => "unrecorded",
});

words!(Loads {
    Start => "start",
    OnDemand => "on-demand",
    Never => "never",
});

words!(Presence {
    Held => "held",
    Reworded => "reworded",
    Contradicted => "contradicted",
    NamedOnly => "named-only",
    Left => "left",
    Unsure => "unsure",
    Later => "later",
    Never => "never",
});

words!(Route {
    StillThere => "still-there",
    Reloaded => "reloaded",
    Verbatim => "verbatim",
    Reattached => "reattached",
    CutShort => "cut-short",
    Summarised => "summarised",
    NamedOnly => "named-only",
    Unknown => "unknown",
    Dropped => "dropped",
    New => "new",
});

words!(Status {
    Lost => "lost",
    NoAlarm => "no-alarm",
    Clear => "clear",
    Unreadable => "unreadable",
});

words!(Caveat {
    Provisional => "provisional",
    EarlierHistory => "earlier-history",
    PutBackUnrecorded => "put-back-unrecorded",
    NoSummary => "no-summary",
    KeptUnrecorded => "kept-unrecorded",
    Estimated => "estimated",
});

words!(WordRoute {
    Verbatim => "verbatim",
    Reworded => "reworded",
    Condensed => "condensed",
    Gone => "gone",
    OtherLanguage => "unknown",
    Unreadable => "unknown",
});

words!(Kind {
    Rule => "rule",
    Correction => "correction",
    Decision => "decision",
    Request => "task",
    Fact => "fact",
    Paste => "paste",
    Task => "task",
});

words!(Fate {
    Kept => "kept",
    Cut => "partial",
    Gone => "lost",
    Unknown => "unsure",
});

words!(State {
    Open => "open",
    Interrupted => "interrupted",
    Answered => "answered",
});

words!(ActionKind {
    Commit => "commit",
    Push => "push",
    Merge => "merge",
    Release => "release",
    Deploy => "deploy",
    Publish => "publish",
    Send => "send",
    Delete => "delete",
    Reset => "reset",
    Database => "database",
});

words!(Judge {
    Words => "words",
    Model => "model",
});

words!(Urgency {
    Low => "low",
    Medium => "medium",
    High => "high",
});

words!(AdviceKind {
    Filling => "filling",
    MidTask => "mid-task",
    Thrashing => "thrashing",
    HugeOutput => "huge-output",
    HugeRead => "huge-read",
    HeldTwice => "held-twice",
    Thinking => "thinking",
    StartUp => "start-up",
    Exploring => "exploring",
    Rewrites => "rewrites",
    LongPastes => "long-pastes",
    Images => "images",
    LongReports => "long-reports",
    LongSkills => "long-skills",
    HookOutput => "hook-output",
    Unexplained => "unexplained",
    StaleReads => "stale-reads",
    UnusedServer => "unused-server",
    UnusedSkills => "unused-skills",
    CacheRebuilt => "cache-rebuilt",
    Corrections => "corrections",
    RecurringError => "recurring-error",
    UnrelatedTask => "unrelated-task",
    ChatOnlyRule => "chat-only-rule",
    LongMemory => "long-memory",
    MemoryCut => "memory-cut",
    RepeatedLines => "repeated-lines",
    Contradiction => "contradiction",
    MissingPaths => "missing-paths",
    IdleGlobs => "idle-globs",
    NoCompactInstructions => "no-compact-instructions",
});

words!(Matter {
    Rule => "rule",
    Task => "task",
    Decision => "decision",
    Rejected => "rejected",
    Finding => "finding",
    Fact => "fact",
});

words!(Way {
    GoOn => "go-on",
    Compact => "compact",
    Afresh => "afresh",
});

words!(Happened {
    Message => "message",
    Action => "action",
    RanAgain => "ran-again",
    ReadAgain => "read-again",
    Language => "language",
});

words!(HarmKind {
    Broken => "broken",
    Repeated => "repeated",
    Redone => "redone",
});
